"""Rolls that Chassis Micro uses in its examples, by type. The descriptions are ours."""

from typing import NamedTuple

from tablewright.phrase import Phrase, _


class RollType(NamedTuple):
    name: Phrase
    about: Phrase
    examples: str


GALLERY = (
    RollType(_("Single"), _("Flat: every total is as likely as the next."), "1D6 1D8 1D10 1D12 1D20 1D100"),
    RollType(
        _("Summative"),
        _("A sum. Middling totals are common, so each +1 counts for a lot."),
        "2D6+ 3D6+ 4D6+ 3D8+ 2D10+ 1D6+1D8",
    ),
    RollType(
        _("Higher"),
        _("The best die. Small successes, and now and then a bad fall."),
        "4D10> 3D8> 2D20> 1D12>1D10",
    ),
    RollType(
        _("Lower"), _("The worst die. Small failures, and a rare triumph."), "3D6< 2D12< 4D20< 1D8<1D10"
    ),
    RollType(_("Center"), _("The middle die. A gentle hump with no adding up."), "3D10<> 5D20<> 2D12<>"),
    RollType(
        _("Multiplied"), _("A product. Mostly low, with a few huge totals."), "2D5* 2D10* 1D6*1D4 1D12*1D2"
    ),
    RollType(_("Subtracted"), _("The gap between the dice, which is never negative."), "2D6- 2D12- 1D8-1D4"),
    RollType(
        _("Retracted"),
        _("First die minus second. With like dice, the total is the degree."),
        "2D6± 2D12± 1D20±1D10",
    ),
    RollType(
        _("Divided"), _("High die over low. Crowded at 1 and 2, with a long tail."), "2D10÷ 2D12÷ 1D10÷1D6"
    ),
    RollType(_("Undivided"), _("First die over second, so it can round to 0."), "2D8÷÷ 2D10÷÷ 1D20÷÷1D4"),
    RollType(_("Numerator"), _("The dice as digits. Flat, with gaps."), "2D4% 2D6% 1D8%1D10"),
    RollType(
        _("Unitary"), _("High faces count for nothing, so 0 is common."), "1D6∅ 1D10∅ 1D12∅ 1D20∅ 2D8∅+"
    ),
    RollType(_("Binary"), _("Count the dice that land in their top third."), "4D6° 3D10°"),
    RollType(_("Ternary"), _("Each die scores -1, 0 or +1."), "5D6Δ 4D12Δ"),
    RollType(_("Quaternary"), _("Each die scores -1, 0, +1 or +2."), "3D10□ 2D12□"),
    RollType(
        _("Mixed"),
        _("A side die brings criticals and fumbles, whatever the total."),
        "1D12&1D6 1D8&1D20 2D6+&1D8",
    ),
)
