"""What is shown of a test, before and after its dice."""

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
    fitting = command.fitting(Play(view.state, view.viewer, None))
    assert [each.key for each in fitting] == [
        "wounded",
        "momentum",
        "no-equipment",
        "encumbered",
        "very-high",
    ]


def test_old_rolls_are_forgotten_but_open_ones_never_push_out_an_unrevealed_one():
    sitting = table_with(
        "add-character Bo", "test Bo Stealth --covered --kept 3", *["test Bo Stealth --kept 12"] * 45
    )
    assert len(sitting.state.all(Roll)) == 41
    assert sitting.do("reveal")["faces"] == [3]


def test_a_card_of_several_rolls_tells_each_apart_and_says_whose_each_button_is():
    sitting = table_with("add-character Bo", "add-character Ivy", "initiative --difficulty 0 --kept 12,3")
    told = passages(sitting.table.feed(sitting.table.seat_as(), 1)[0])
    assert [(who, shown.total, "Bo" in str(words)) for [(who, shown)], words in told] == [
        ("Bo", 12, True),
        ("Ivy", 3, False),
    ]
    assert {"Amend: Bo", "Amend: Ivy"} <= {str(offer.label) for offer in sitting.view().offers()}
