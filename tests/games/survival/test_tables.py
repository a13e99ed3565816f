"""What the rule cases cannot say: odds by brute force, previews, sheets and old rolls."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tablewright.games.survival.book import odds
from tablewright.games.survival.book.ready_made import READY_MADE
from tablewright.games.survival.state.roll_records import Roll
from tablewright.kernel.fields import read_command
from tablewright.kernel.play import Play
from tablewright.present.narration import passages
from tests.support.sitting import Sitting


def table_with(*lines):
    sitting = Sitting("survival")
    for line in lines:
        sitting.do(line)
    return sitting


@pytest.mark.parametrize("net", [-2, -1, 0, 1, 2])
def test_the_odds_match_every_possible_throw(net):
    verdicts = ["catastrophic"] + ["failure"] * 9 + ["success"] * 9 + ["exceptional"]
    throws = list(product(range(20), repeat=1 + abs(net)))
    counts = Counter(verdicts[max(throw) if net > 0 else min(throw)] for throw in throws)
    assert odds.chances(net) == {verdict: Fraction(n, len(throws)) for verdict, n in counts.items()}


@pytest.mark.parametrize(
    "extra",
    [f"--ready-made {key}" for key in READY_MADE]
    + [
        "--npc --rating 3 --side party --hide-wounds"
        " --slot tail=normal --slot heart=critical --wound tail=normal",
        "--item 'Gun=2, inferior, made normal, Long Arms,"
        " magazine 5, loaded 0, recoil 0, range short, jammed'",
        "--condition prone --tick Stealth --counter Morale=2 --supplies 0 --power 'Hex=1, blood, slow, sure'",
    ],
)
def test_a_sheet_makes_the_same_character_again(extra):
    first, second = table_with(f"add-character Mara {extra}"), table_with()
    sheet = first.table.game.sheet(first.state, first.character("Mara"))
    second.table.do(second.table.seat_as(), "add-character", sheet)
    assert second.character("Mara") == first.character("Mara")


def test_a_preview_gives_reasons_that_can_be_struck_out():
    sitting = table_with("add-character Mara --skill Persuade=5", "circumstance fog")
    preview = sitting.preview("test Mara Persuade --with good-arguments")
    assert [(each.key, each.effect) for each in preview.reasons] == [
        (None, "+1"),
        ("fog", "-1"),
        ("good-arguments", "+1"),
    ]
    assert "2 dice, keep the best: 75%" in str(preview.summary)
    assert sitting.preview("test Mara Persuade --with good-arguments --without fog").dice == (20, 20, 20)


def test_only_the_circumstances_that_fit_are_suggested():
    view = table_with("add-character Bo --wound 'left leg=normal'").view("Bo")
    command = read_command(view.game.command("task"), {"character": "Bo", "task": "jump"})
    fitting = command.fitting(Play(view.state, view.viewer, None, view.game.kinds))
    assert [each.key for each in fitting] == [
        "wounded",
        "momentum",
        "no-equipment",
        "encumbered",
        "very-high",
    ]


def test_the_clock_shows_what_it_will_do_and_one_undo_takes_it_all_back():
    sitting = table_with(
        "add-character Bo --supplies 0", "hazard bleed Bo", "hazard burn Bo", "adjust Bo --stain 2"
    )
    before, lines = sitting.show(), [str(line) for line in sitting.preview("advance scene").lines]
    assert {"Bo burns.", "Bo is dying.", "Bo suffers privation.", "The stain dissolves."} <= set(lines)
    assert sitting.do("advance scene")["text"] == " ".join(lines)
    sitting.do("undo")
    assert sitting.show() == before


def test_old_rolls_are_forgotten_but_open_ones_never_push_out_an_unrevealed_one():
    sitting = table_with(
        "add-character Bo", "test Bo Stealth --covered --kept 3", *["test Bo Stealth --kept 12"] * 45
    )
    assert len(sitting.state.all(Roll)) == 41
    assert sitting.do("reveal")["faces"] == [3]


def test_a_sheet_keeps_its_wound_slots_at_a_table_that_has_others():
    first, second = table_with("setting normal-slots 'wing, tail'", "add-character Mara"), table_with()
    sheet = first.table.game.sheet(first.state, first.character("Mara"))
    second.table.do(second.table.seat_as(), "add-character", sheet)
    assert list(second.character("Mara").slots) == ["wing", "tail", "head", "torso"]


def test_a_card_of_several_rolls_tells_each_apart_and_says_whose_each_button_is():
    sitting = table_with("add-character Bo", "add-character Ivy", "initiative --difficulty 0 --kept 12,3")
    told = passages(sitting.table.feed(sitting.table.seat_as(), 1)[0])
    assert [(dice[0].total, "Ivy" in str(words)) for dice, words in told] == [(12, False), (3, True)]
    assert {"Amend: Bo", "Amend: Ivy"} <= {str(offer.label) for offer in sitting.view().offers()}


def test_a_late_arrival_starts_where_the_party_is():
    sitting = table_with("add-character Bo", "zones Road Barn", "adjust Bo --zone Barn", "add-character Ivy")
    assert sitting.character("Ivy").zone == "Barn"
