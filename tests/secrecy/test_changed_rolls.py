"""What a player is told or refused on changing a roll, or on an undo, does not depend on a later secret."""

import pytest

from tests.secrecy.twins import Twins

GIVEN = ["score --foe Rat=1", "add-character Spy --hidden", "label Rat Slow --mod -1"]
# Each is changed by Ana. A success would fell the rat, or stun Cole and so change his next roll.
ROLLS = {
    "a blow": "check Ruth --target Rat --faces 3",
    "a state": "check Ruth --aside --effect duration --state Stunned --target Cole --faces 3",
}
# What follows in one campaign, and in the other.
SECRETS = {
    "a note": (["note Ambush --secret"], []),
    "secret rolls": (["check Cole --secret --target Rat", "check Ruth --secret"], []),
    "a private roll": (["check Cole --private --as Cole"], []),
    "an amended secret roll": (["check Cole --secret", "amend Cole --mod +1D6"], []),
    "a roll set aside": (["check Cole --secret --target Rat", "dismiss Cole"], []),
    "a secret taken back": (["check Cole --secret", "undo"], []),
    "a hidden NPC": (["add-character Lurker --hidden", "label Spy Armed", "adjust Spy --damage 2"], []),
    "an NPC's reserves": (["grant Baron reroll", "adjust Baron --emphasis 2"], []),
    "a covered roll's terms": (["check Cole --covered --target Rat --mod +1D6"], ["check Cole --covered"]),
    "a covered request's terms": (["ask Cole --covered --target Rat --stress 2"], ["ask Cole --covered"]),
}
RUTH = {"character": "Ruth"}
CHANGES = [("reroll", RUTH | {"faces": [9]}), ("reroll", RUTH), ("overexert", RUTH)]


def parted(public, secrets):
    twins = Twins("chassis")
    for world in twins.worlds:
        for line in [*GIVEN, *public]:
            world.play(line)
    twins.part(*secrets)
    twins.assert_alike()
    return twins


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("roll", ROLLS)
def test_changing_a_roll_tells_nothing(roll, secret):
    for word, args in CHANGES:
        twins = parted([ROLLS[roll]], SECRETS[secret])
        assert twins.play_both("Ana", word, args)
        assert not twins.one.show()["records"].get("proposal")
        assert not twins.play_both("Ana", "undo", {})


@pytest.mark.parametrize("secret", [name for name, (_one, other) in SECRETS.items() if not other])
def test_an_undo_tells_nothing(secret):
    twins = parted(["valorize Ruth --as Ruth"], SECRETS[secret])
    assert twins.play_both("Ana", "undo", {})
    assert twins.one.character("Ruth").emphasis == 20


def test_a_secret_that_a_change_refuses_is_taken_back_and_only_the_gm_is_told():
    failure = "check Ruth --aside --effect duration --state Stunned --faces 3"
    twins = parted([failure], (["check Ruth --secret --drop Stunned"], []))
    assert twins.play_both("Ana", "overexert", RUTH)
    assert "Taken back with it" in twins.one.log()[-1]["text"]


def test_undoing_an_effect_that_changed_its_roll_tells_nothing():
    twins = Twins("survival")
    for world in twins.worlds:
        for line in (
            "add-foe Rat",
            "attack Ruth Rat --unarmed --kept 20 --as Ruth",
            "effect silent --as Ruth",
        ):
            world.play(line)
    twins.part(["note Ambush --secret"], [])
    assert twins.play_both("Ana", "undo", {})
