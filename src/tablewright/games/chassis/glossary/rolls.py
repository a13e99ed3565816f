"""The base roll and its sixteen types."""

from tablewright.dice.notation import parse
from tablewright.kernel.glossary import Chart, Ruling, Term
from tablewright.phrase import Phrase, _


def dice_ruling(text: Phrase) -> Ruling:
    return Ruling(text, of_dice=True)


def _roll_type(name: Phrase, text: Phrase, sign: str, also: str, examples: str, *rulings: Phrase) -> Term:
    rolls = {written: parse(written) for written in examples.split()}
    rows = tuple((written, roll.minimum, roll.average, roll.maximum) for written, roll in rolls.items())
    return Term(
        name,
        text,
        play=f'settings --base "{next(iter(rolls))}"; check Ruth',
        also=f"{also}, {sign}",
        rulings=tuple(map(dice_ruling, rulings)),
        charts=(Chart(_("Examples"), (_("The roll"), _("Minimum"), _("Average"), _("Maximum")), rows),),
    )


_ROUNDED = _("A result is rounded to the nearest whole number, and a half goes toward zero.")
_TWO_DICE = _("It takes exactly two dice.")

ROLLS = (
    Term(
        _("Base roll"),
        _(
            "The dice that every test at the table uses. The GM picks them, from any of sixteen types; the "
            "characters need no change to suit. The base roll sets the average to beat, and its maximum sets "
            "hit points and the prices in emphasis and stress."
        ),
        play="settings --base 2D6+; check Ruth",
        also="roll, dice, die, roll types, what die does Chassis use",
        ours=_("A table uses 1D12 unless the GM picks another base roll."),
    ),
    Term(
        _("Average"),
        _(
            "The line between success and failure: a total above it succeeds, one below it fails, and one "
            "equal to it is a neutral."
        ),
        play="settings --average 7; check Ruth",
        also="mean",
        rulings=(
            dice_ruling(
                _(
                    "It is the base roll's exact mean, rounded down, unless the GM sets another. That fits "
                    "all of the book's examples but one, where 2D8+ should fail on 8 or less."
                )
            ),
            dice_ruling(_("Modifiers never move it, even those that change the dice.")),
        ),
    ),
    Term(
        _("Maximum"),
        _(
            "The best total that the base roll can show. Starting hit points, the prices of rerolls and "
            "automatic results, and the stress of a levelled scene all come from it."
        ),
        play="settings --base 3D6+",
        rulings=(dice_ruling(_("Modifiers and the further dice of an open roll do not count toward it.")),),
    ),
    Term(
        _("Rounding"),
        _(
            "The book divides in several places, for instance to halve the maximum, and shows only whole "
            "results."
        ),
        play="check Ruth --mod /2",
        rulings=(dice_ruling(_ROUNDED),),
    ),
    _roll_type(
        _("Single roll"),
        _("One die of any size, read as it lands. Every total is equally likely."),
        "D",
        "single",
        "1D20 1D12 1D100",
    ),
    _roll_type(
        _("Summative roll"),
        _(
            "Written D+. The total is the sum of the dice, so middling results are the most common. You can "
            "type “3d6 sum”."
        ),
        "D+",
        "summative, sum",
        "3D6+ 2D10+ 1D6+1D8",
    ),
    _roll_type(
        _("Multiplied roll"),
        _(
            "Written D*. The total is the product of the dice: usually low, now and then huge. You can type "
            "“2d5 product”."
        ),
        "D*",
        "multiplied, product",
        "2D5* 1D6*1D4",
    ),
    _roll_type(
        _("Higher roll"),
        _("Written D>. Only the best face counts. You can type “4d10 highest”."),
        "D>",
        "higher, highest",
        "4D10> 1D12>1D10",
    ),
    _roll_type(
        _("Lower roll"),
        _("Written D<. Only the worst face counts. You can type “3d6 lowest”."),
        "D<",
        "lower, lowest",
        "3D6< 1D8<1D10",
    ),
    _roll_type(
        _("Center roll"),
        _(
            "Written D<> or D><. Line the faces up by size and read the middle one; with two dice, take "
            "their mean. You can type “3d10 center”."
        ),
        "D<>",
        "center, centre, centre roll, central, D><",
        "3D10<> 2D12<>",
        _("With any even number of dice, the middle two are averaged and rounded."),
    ),
    _roll_type(
        _("Subtracted roll"),
        _(
            "Written D-. The total is the gap between the highest and lowest faces, so it is never negative. "
            "You can type “2d6 subtracted”."
        ),
        "D-",
        "subtracted",
        "2D6- 1D8-1D4",
        _("On its own, a roll such as 1D8-1D4 is read as this type, and not as plain subtraction."),
    ),
    _roll_type(
        _("Retracted roll"),
        _(
            "Written D±. The total is the first face minus the second, so order matters and it can be "
            "negative. You can type “2d6 retracted”."
        ),
        "D±",
        "retracted",
        "2D6± 1D20±1D10",
        _TWO_DICE,
    ),
    _roll_type(
        _("Divided roll"),
        _(
            "Written D÷. The total is the larger face over the smaller, so it is at least 1. You can type "
            "“2d10 divided”."
        ),
        "D÷",
        "divided, D/",
        "2D10÷ 1D10÷1D6",
        _ROUNDED,
    ),
    _roll_type(
        _("Undivided roll"),
        _(
            "Written D÷÷. The total is the first face over the second, whichever is larger. You can type "
            "“2d8 undivided”."
        ),
        "D÷÷",
        "undivided, D//",
        "2D8÷÷ 1D20÷÷1D4",
        _TWO_DICE,
        _ROUNDED,
    ),
    _roll_type(
        _("Numerator roll"),
        _(
            "Written D%. The faces are read as the digits of one number: a 3 and then a 5 make 35. You can "
            "type “2d6 numerator”."
        ),
        "D%",
        "numerator, percentile",
        "2D6% 1D8%1D10",
        _(
            "A 10 is the digit 0, and all zeros are the top result, such as 100. No die can be larger than a "
            "D10."
        ),
    ),
    _roll_type(
        _("Unitary roll"),
        _(
            "Written D∅. Faces in a die's upper half score nothing, and the others score as they read. You "
            "can type “1d12 unitary”."
        ),
        "D∅",
        "unitary",
        "1D12∅ 2D8∅+",
        _(
            "Each die is read like this before the dice are combined. On an odd die the middle face scores "
            "nothing."
        ),
    ),
    _roll_type(
        _("Binary roll"),
        _(
            "Written D° or D^o. Each die scores 1 on a high face and 0 otherwise, and the scores are added: "
            "on a D6, the high faces are 5 and 6. You can type “4d6 binary”."
        ),
        "D°",
        "binary, D^o",
        "4D6° 3D10°",
        _("On any die the high faces are the top third, rounded."),
    ),
    _roll_type(
        _("Ternary roll"),
        _(
            "Written DΔ. Each die scores -1 on a low face, +1 on a high one and 0 between, and the scores "
            "are added. You can type “5d6 ternary”."
        ),
        "DΔ",
        "ternary",
        "5D6Δ 4D12Δ",
        _("On any die a quarter of the faces, rounded, are low, and as many are high."),
    ),
    _roll_type(
        _("Quaternary roll"),
        _(
            "Written D□. Each die scores -1 on its lowest face, +2 on its highest, and 0 or +1 between; the "
            "scores are added. You can type “3d10 quaternary”."
        ),
        "D□",
        "quaternary",
        "3D10□ 2D12□",
        _("On any die the other faces score 0 up to half its size, rounded down, and +1 above that."),
    ),
    _roll_type(
        _("Mixed roll"),
        _(
            "Written D&. The dice before the sign give the total. The die after it adds nothing, and only "
            "decides criticals, fumbles and the like. You can type “1d12 with 1d6”."
        ),
        "D&",
        "mixed, special die",
        "1D12&1D6 2D6+&1D8",
        _("Unless a condition names the side die, its top face is a critical and its 1 a fumble."),
    ),
)
