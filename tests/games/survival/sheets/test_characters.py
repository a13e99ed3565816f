"""A new character, and the sheet that makes one again."""

import pytest

from tablewright.games.survival.book.ready_made import READY_MADE
from tests.support.sitting import Sitting


def table_with(*lines):
    sitting = Sitting("survival")
    for line in lines:
        sitting.do(line)
    return sitting


@pytest.mark.parametrize(
    "extra",
    [f"--ready-made {key}" for key in READY_MADE]
    + [
        "--npc --rating 3 --side party --hide-wounds"
        " --slot tail=normal --slot heart=critical --wound tail=normal",
        "--item 'Gun=2, inferior, made normal, Long Arms,"
        " magazine 5, loaded 0, recoil 0, range short, jammed'",
        "--armor 1 --item 'Vest=1, armor 2, eaten 1, wearing' --item 'Bag=1, surgery kit'"
        " --item 'Orb=1, unknown' --item 'Grenade=1, tool'"
        " --item 'Slugs=16, price 1, per 2, feeds Gun, the big one'",
        "--condition prone --tick Stealth --counter Morale=2 --supplies 0 --power 'Hex=1, blood, slow, sure'",
    ],
)
def test_a_sheet_makes_the_same_character_again(extra):
    first, second = table_with(f"add-character Mara {extra}"), table_with()
    sheet = first.table.game.sheet(first.state, first.character("Mara"))
    second.table.do(second.table.seat_as(), "add-character", sheet)
    assert second.character("Mara") == first.character("Mara")


def test_a_sheet_keeps_its_wound_slots_at_a_table_that_has_others():
    first, second = table_with("setting normal-slots 'wing, tail'", "add-character Mara"), table_with()
    sheet = first.table.game.sheet(first.state, first.character("Mara"))
    second.table.do(second.table.seat_as(), "add-character", sheet)
    assert list(second.character("Mara").slots) == ["wing", "tail", "head", "torso"]


def test_a_late_arrival_starts_where_the_party_is():
    sitting = table_with("add-character Bo", "zones Road Barn", "adjust Bo --zone Barn", "add-character Ivy")
    assert sitting.character("Ivy").zone == "Barn"
