"""A whole party rolls at once, and then the first to roll changes that roll. On 1D12 the average is 6."""

import pytest

from tablewright.kernel.proposals import Proposal
from tests.support.sitting import Sitting

TESTS = [
    "compete --ok 5 --ko 5",
    "compete --ok 2 --ko 1",
    "compete --ok 3 --ko 3 --split",
    "compete --foe Judge",
    "fight --foe Ogre=30",
    "fight --foe Rat=3 --foe Ogre=30",
    "skirmish --minions 20",
    "end round",
]
# Each with its dice, the degree that it comes to, and the emphasis that it leaves of 12.
CHANGES = [("reroll Ann --as Ann", "d12=9", 3, 9), ("overexert Ann --as Ann", "", 1, 3)]


def party(*lines):
    sitting = Sitting("chassis", "--base 1D12")
    for line in [*(f"add-character {name} --emphasis 12" for name in ("Ann", "Bob", "Cy")), *lines]:
        sitting.do(line)
    return sitting


def everybody_rolls(sitting, first=4):
    for name, face in (("Ann", first), ("Bob", 8), ("Cy", 3)):
        sitting.do(f"check {name} --as {name}", f"d12={face}")


def standing(sitting):
    """The records, but for the rolls and what the change cost."""
    kept = (each for each in sitting.state.records.values() if each.kind != "roll")
    return [each.edit(emphasis=0) if each.kind == "character" else each for each in kept]


@pytest.mark.parametrize(("change", "dice", "degree", "left"), CHANGES, ids=["reroll", "overexert"])
@pytest.mark.parametrize("asked", [[], ["ask all --label Dodge"]], ids=["unasked", "asked"])
@pytest.mark.parametrize("test", TESTS)
def test_it_goes_through_without_the_gm(test, asked, change, dice, degree, left):
    sitting, lucky = party(test, *asked), party(test, *asked)
    everybody_rolls(sitting)
    everybody_rolls(lucky, first=6 + degree)
    assert sitting.do(change, dice)["degree"] == degree
    assert sitting.character("Ann").emphasis == left
    assert standing(sitting) == standing(lucky)


# Bob leaves the rat standing, and Ann's success would fell it: his blow at it is then refused,
# or meets another foe's modifiers.
CLASHES = {
    "refused": ([], "check Bob --target Rat --as Bob", 0),
    "another result": (["label Ogre Huge --mod +1"], "check Bob --as Bob", 0),
}


@pytest.mark.parametrize(("change", "dice", "degree", "left"), CHANGES, ids=["reroll", "overexert"])
@pytest.mark.parametrize("clash", CLASHES)
def test_it_waits_with_its_dice_if_it_changes_another_result(clash, change, dice, degree, left):
    given, second, dealt = CLASHES[clash]
    sitting = party(f"fight --foe Rat={degree} --foe Ogre=30", *given, "check Ann --faces 4 --as Ann")
    sitting.do(second, "d12=6")
    before = standing(sitting)
    text = sitting.do(change, dice)["text"]
    assert "waits for the GM" in text
    assert clash in text
    assert standing(sitting) == [*before, *sitting.state.all(Proposal)]
    assert sitting.character("Ann").emphasis == 12

    # The GM may answer after Ann has rolled again, and no die is thrown for it.
    sitting.do("check Ann --aside --as Ann", "d12=7")
    assert sitting.do("approve")["degree"] == degree
    assert (sitting.character("Ann").emphasis, sitting.character("Ann").damage) == (left, 0)
    assert (sitting.character("Rat").damage, sitting.character("Ogre").damage) == (degree, dealt)


def test_a_reroll_that_fails_again_changes_nobody_and_goes_through():
    sitting = party(
        "fight --foe Rat=1 --foe Ogre=30", "check Ann --faces 4", "check Bob --target Rat --faces 8"
    )
    assert sitting.do("reroll Ann --as Ann", "d12=5")["degree"] == -1


def test_what_has_been_asked_of_the_gm_is_not_offered_again():
    sitting = party("fight --foe Rat=2", "check Ann --faces 4", "check Bob --faces 8")

    def offered():
        return {offer.command.word for offer in sitting.view("Ann").offers()}

    assert "reroll" in offered()
    assert "who has already fallen" in sitting.do("reroll Ann --as Ann")["text"]
    assert "reroll" not in offered()
