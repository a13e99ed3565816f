from pathlib import Path

import pytest

from tablewright.games.survival.state.world import Clock
from tests.support.sitting import Sitting

SCRIPT = Path(__file__).parents[3] / "examples" / "pharmacy.txt"


@pytest.fixture(scope="module")
def evening():
    sitting = Sitting("survival")
    lines = [line for line in SCRIPT.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
    return sitting, [(line, sitting.do(line)) for line in lines]


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("answer Mara --faces 6,14", {"net": 1, "outcome": "success", "price": 36}),
        ("test Mara Stealth", {"net": -2, "outcome": "failure", "secret": True}),
        ("answer Bo --kept 17", {"net": 1, "difficulty": 2, "outcome": "success"}),
        ("task Bo climb", {"net": -1, "difficulty": 4, "outcome": "catastrophic"}),
        ('attack Mara "Raider 1"', {"net": 0, "reasons": {"rating": 1, "darkness": -1}}),
        ("amend", {"faces": [15], "outcome": "success"}),
        ("attack Bo hound", {"net": -1, "difficulty": 10}),
        ("attack Mara hound", {"net": 1, "difficulty": 3, "outcome": "exceptional"}),
        ("grenade", {"scatter": {"faces": [16, 11, 4], "right": 3, "far": 0}}),
        ("stabilize Ivy Bo --move", {"difficulty": 2}),
        ("treat", {"difficulty": 5}),
        ("craft", {"difficulty": 3}),
    ],
)
def test_each_beat_comes_out_as_planned(evening, opening, expected):
    entry = next(entry for line, entry in evening[1] if line.startswith(opening))
    assert {key: entry[key] for key in expected} == expected


@pytest.mark.parametrize(
    "words",
    [
        "It breaks.",
        "Chase: done.",
        "The party goes first.",
        "Raider 2 is dying.",
        "Ivy is exhausted.",
        "Bo is dying.",
        "Bo does not recover this time.",
    ],
)
def test_the_log_tells_the_turning_points(evening, words):
    assert any(words in entry["text"] for _line, entry in evening[1])


def test_the_sheets_remember_the_evening(evening):
    sitting = evening[0]
    mara, bo = sitting.character("Mara"), sitting.character("Bo")
    assert (mara.money, mara.items["Pistol"].loaded, mara.skills["Small Arms"]) == (14, 4, 7)
    assert (bo.scraps, bo.items["Grenade"].count, bo.wounds) == (10, 0, {"torso": "critical"})
    assert sitting.state.one(Clock).day == 9


def test_the_players_never_hear_of_the_watcher(evening):
    sitting = evening[0]
    assert "Watcher" not in str(sitting.log("Mara")) + str(sitting.show("Mara"))
    assert "Stealth" not in sitting.character("Mara").ticks
