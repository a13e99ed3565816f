"""Narration is read aloud, so an entry says each thing once."""

import pytest

from tablewright.games.chassis.checks.asking import Asked
from tablewright.games.chassis.checks.terms import Terms
from tablewright.kernel.event import sentences
from tests.support.sitting import Sitting

FIGHT = "fight --foe Ogre=x2 --foe Imp=minion"

TOLD = [
    (["level 1"], "The scene is level 1: 24 stress for the party in all. Ruth, Cole: 12 stress each."),
    (["ask all --label Dodge --mod -1"], "The GM asks Ruth, Cole for a roll: Dodge, MOD-1."),
    (["ask all --covered --label Poison"], "The GM asks Ruth, Cole for a covered roll: Poison."),
    (
        ["check Ruth --covered --auto success"],
        "Ruth pays 6 emphasis on the reveal. Covered for Ruth: no dice, success +1.",
    ),
    ([FIGHT], "Combat begins: Ruth, Cole against Ogre (24), Imp (6)."),
    ([FIGHT, "wait Ruth --as Ruth"], "Ruth waits this round. Ruth's next action has MOD+2."),
    (
        [FIGHT, "check Ruth --faces 9", "amend Ruth --mod +1"],
        "Amended for Ruth: 9 + 1 = 10, success +4. Ogre takes 4 damage (20 HP left). "
        "As things now stand: Ogre (NPC): Hit points 21/24 → 20/24.",
    ),
    (
        [FIGHT, "check Ruth --faces 9", "amend Ruth --mod -3"],
        "Amended for Ruth: 9 - 3 = 6, neutral. As things now stand: Ogre (NPC): Hit points 21/24 → 24/24.",
    ),
    (
        ["check Ruth --faces 2", "stress Ruth", "amend Ruth --mod +2"],
        "Amended for Ruth: 2 + 2 = 4, failure -2 → success +1. Ruth takes 2 stress (now 2). "
        "As things now stand: Ruth: Stress 4 → 2.",
    ),
    (
        ["grant Ruth 2D6 --until scene", "intervene Dawn"],
        "Cut: Dawn. Ruth no longer has 2 reserve D6 dice. Scene 2 begins.",
    ),
    (["settings --off leveling --extreme +1D"], "Switched off: Leveling. Extreme degree: +1D."),
    (["settings --base 3D10°"], "Chassis is played with 3D10°: average 0. With no penalty, it cannot fail."),
]


@pytest.mark.parametrize(("lines", "text"), TOLD, ids=[lines[-1] for lines, _text in TOLD])
def test_an_entry_is_told_in_one_plain_line(lines, text):
    sitting = Sitting("chassis", "--base 1D12")
    for line in ["add-character Ruth --emphasis 6", "add-character Cole", *lines]:
        told = sitting.do(line)["text"]
    assert told == text


def test_a_covered_request_of_format_1_is_told_to_the_gm_once():
    whole = Asked(request="p1", name="Ruth", terms=Terms(covered=True, label="Pass", stress=2))
    outline = whole.edit(terms=Terms(covered=True, stress=2))
    assert list(map(str, sentences([whole, outline]))) == [
        "The GM asks Ruth for a covered roll: Pass, 2 stress."
    ]
