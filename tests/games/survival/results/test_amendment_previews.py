"""What the GM is shown before amending a roll."""

import pytest

from tablewright.games.survival.game import GAME
from tablewright.kernel.audience import Viewer
from tests.support.sitting import Sitting

CAST = (
    "add-character Ann --rating 2 --scraps 100 --money 50",
    "add-character Bo",
    "add-foe Thug --tier minion",
)


def table_with(lines):
    sitting = Sitting("survival")
    for line in (*CAST, *lines.split("; ")):
        sitting.do(line)
    return sitting


@pytest.mark.parametrize(
    ("played", "change", "listed"),
    [
        (
            "attack Ann Thug --kept 15",
            "amend --kept 5",
            "Wounds body (critical) → none; Conditions Dying → none",
        ),
        ("craft Ann create Lamp --price 20 --kept 15", "amend --kept 5", "Scraps 60 → 100; Lamp"),
        ("task Ann gamble 20 --kept 5", "amend --kept 15", "Money 30 → 70"),
        ("task Ann forage 1 --kept 20", "effect faster", "Time 10:00 → 09:00"),
        ("attack Thug Bo --kept 15", "amend --kept 5", "Now waiting: Where is Bo wounded?"),
        ("test Ann Stealth --kept 20; effect easier", "amend --kept 15", "For a coming test"),
    ],
)
def test_the_preview_lists_what_would_change_and_changes_nothing(played, change, listed):
    sitting = table_with(played)
    before, preview = sitting.show(), sitting.preview(change)
    assert listed in " ".join(map(str, preview.lines))
    assert not preview.clashes
    assert sitting.show() == before


def test_before_anything_is_chosen_the_preview_has_the_reasons_to_strike_out():
    preview = table_with("test Ann Stealth --with darkness --kept 5").preview("amend --roll r1")
    assert [reason.key for reason in preview.reasons] == ["darkness"]


@pytest.mark.parametrize(
    ("played", "effect", "told"),
    [
        ("task Ann forage 1 --kept 20", "faster", "It takes 1 hour."),
        ("add-foe Ogre --tier regular; attack Ann Ogre --kept 20", "chosen-wound --location leg", "leg"),
        ("test Ann Stealth --kept 20; effect easier", "silent", "Done silently"),
    ],
)
def test_a_player_reads_what_an_effect_that_changes_the_roll_will_tell(played, effect, told):
    sitting = table_with(played)
    line = f"effect {effect} --as Ann"
    before, preview = sitting.show(), sitting.preview(line)
    assert told in " ".join(map(str, preview.lines))
    assert not preview.asks_gm
    assert sitting.show() == before
    said = str(sitting.do(line))
    assert all(str(each) in said for each in preview.lines)


def test_an_effect_on_an_item_opens_on_the_one_that_was_worked_on():
    sitting = table_with(
        "trade Ann Rope --price 5 --kind tool; trade Ann Lamp --price 5 --kind tool; "
        "craft Ann dismantle Lamp --kept 1"
    )
    gm = Viewer("", gm=True)
    form = GAME.form(GAME.command("effect"), sitting.state, gm, {"roll": "r1"}, {"effect": "degrade"})
    assert form.args["item"] == "Lamp"


def test_a_player_who_picks_slower_work_is_told_that_the_gm_is_asked():
    sitting = table_with("setting effects roller; task Ann forage 1 --kept 1")
    assert sitting.preview("effect slower --as Ann").asks_gm
