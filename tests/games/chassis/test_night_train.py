from pathlib import Path

import pytest

from tablewright.games.chassis.state.contest import Contest
from tablewright.games.chassis.state.labels import Label
from tests.support.sitting import Sitting

SCRIPT = Path(__file__).parents[3] / "examples" / "night-train.txt"


@pytest.fixture(scope="module")
def evening():
    """The table at the end, and what each line printed and left behind, by the line's opening words."""
    sitting, beats = Sitting("chassis", "--base 1D12"), []
    for line in SCRIPT.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            beats.append((line, sitting.do(line), sitting.state))

    def beat(opening):
        return next((entry, state) for line, entry, state in beats if line.startswith(opening))

    return sitting, beat


def test_ruth_bluffs_the_conductor_by_two(evening):
    entry, _state = evening[1]("amend Ruth")
    assert "7 + 2 - 1 = 8, success +2" in entry["text"]


def test_the_forged_pass_is_unknown_until_it_is_revealed(evening):
    assert "outcome" not in evening[1]("check Ruth --faces 3")[0]
    assert evening[1]("reveal")[0]["degree"] == -3


def test_the_chase_is_won_three_to_two(evening):
    entry, state = evening[1]("check Cole --faces 7")
    assert (state.one(Contest).ok, state.one(Contest).ko, entry["result"]) == (3, 2, "won")


def test_the_first_volley_drops_three_outlaws_and_carries_a_point(evening):
    skirmish = evening[1]("check Wren --faces 8")[1].one(Contest)
    assert (skirmish.minions_left, skirmish.damage) == (5, 7)


def test_the_missed_bonus_takes_one_stress_off_cole_and_leaves_later_rolls(evening):
    _entry, before = evening[1]("check Ruth --faces 9")
    entry, after = evening[1]("amend Cole")
    assert entry["faces"] == [3]
    assert (before.records["c2"].stress, after.records["c2"].stress) == (2 + 3, 2 + 2)
    assert after.one(Contest) == before.one(Contest)


def test_the_baron_is_disarmed_and_blown_up(evening):
    assert evening[1]("accept --as Cole")[1].one(Label).text == "Disarmed"
    assert evening[1]("reroll Ruth")[1].records["c1"].damage == 5
    assert evening[1]("check Wren --quality")[0]["effect"] == 22
    assert evening[0].character("Baron").damage == 1 + 22


def test_everyone_goes_home_with_what_they_earned(evening):
    ruth, cole, wren = (evening[0].character(name) for name in ("Ruth", "Cole", "Wren"))
    assert [(each.emphasis, each.stress, each.damage) for each in (ruth, cole, wren)] == [
        (2, 0, 0),
        (2, 4, 0),
        (2, 0, 0),
    ]
    assert "Bad shoulder" in ruth.answers("disability")
    assert len(cole.answers("ability")) == 2
