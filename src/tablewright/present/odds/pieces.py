"""The pieces that the builder offers, so that nobody has to type a symbol.

A piece's pattern is its notation, with a `$name` in small letters for each slot. A slot holds a number, a
list of numbers, or another piece.
"""

from typing import NamedTuple

from tablewright.phrase import Words, _

NUMBER, DECIMAL, LIST = "number", "decimal", "list"


class Slot(NamedTuple):
    label: Words
    # NUMBER, DECIMAL, LIST or the name of a family.
    holds: str
    default: str = ""
    least: int | None = None


class Piece(NamedTuple):
    pattern: str
    label: Words
    # The heading that it is listed under.
    kind: Words = ""


SLOTS = {
    "count": Slot(_("Dice"), NUMBER, "1", 1),
    "sides": Slot(_("Sides"), NUMBER, "6", 1),
    "amount": Slot(_("How much"), NUMBER, "1", 0),
    "many": Slot(_("How many"), NUMBER, "1", 1),
    "number": Slot(_("Number"), NUMBER, "6"),
    "factor": Slot(_("By"), DECIMAL, "2"),
    "values": Slot(_("Value of each face"), LIST, "0,0,1,1,2,3"),
    "faces": Slot(_("Faces"), LIST, "1,1"),
    "die": Slot(_("Faces score"), "die"),
    "combine": Slot(_("The total is"), "combine"),
    "special": Slot(_("Side die for specials"), "special"),
    "modifier": Slot(_("Modifier"), "modifier"),
    "check": Slot(_("When"), "check"),
    "relation": Slot(_("Is"), "relation"),
    "joiner": Slot(_("It takes"), "joiner"),
    "rerolled": Slot(_("What"), "rerolled"),
    "parity": Slot(_("Which gain"), "parity"),
    "changed": Slot(_("Which"), "changed"),
}

_ONE_DIE = (Piece("D<", _("The lowest die")), Piece("D>", _("The highest die")))
_PARITY = (Piece("EVEN", _("Even dice")), Piece("ODD", _("Odd dice")))

FAMILIES: dict[str, tuple[Piece, ...]] = {
    "die": (
        Piece("$countD$sides", _("As numbered")),
        Piece("$countD$sides∅", _("Unitary: high half is 0")),
        Piece("$countD$sides°", _("Binary: 0 or 1")),
        Piece("$countD$sidesΔ", _("Ternary: -1, 0 or 1")),
        Piece("$countD$sides□", _("Quaternary: -1 to 2")),
        Piece("$countDF", _("Fate dice")),
        Piece("$countD[$values]", _("My own values")),
    ),
    "combine": (
        Piece("", _("The sum, or a single die")),
        Piece(" highest", _("Higher: the highest die")),
        Piece(" lowest", _("Lower: the lowest die")),
        Piece(" center", _("Center: the middle die")),
        Piece(" product", _("Multiplied: the product")),
        Piece(" subtracted", _("Subtracted: highest minus lowest")),
        Piece(" retracted", _("Retracted: first minus second")),
        Piece(" divided", _("Divided: highest over lowest")),
        Piece(" undivided", _("Undivided: first over second")),
        Piece(" numerator", _("Numerator: dice as digits")),
        Piece("kh$many", _("Keep the highest"), _("From other games")),
        Piece("kl$many", _("Keep the lowest"), _("From other games")),
        Piece("dl$many", _("Drop the lowest"), _("From other games")),
        Piece("dh$many", _("Drop the highest"), _("From other games")),
        Piece("!", _("The sum, with top faces exploding"), _("From other games")),
    ),
    "special": (Piece("", _("None")), Piece("&1D$sides", _("Mixed roll"))),
    "modifier": (
        Piece("+$amount", _("Add"), _("Basic")),
        Piece("-$amount", _("Subtract"), _("Basic")),
        Piece("*$factor", _("Multiply"), _("Basic")),
        Piece("÷$factor", _("Divide"), _("Basic")),
        Piece("+$countD$sides", _("Add dice to the total"), _("Basic")),
        Piece("-$countD$sides", _("Take dice off the total"), _("Basic")),
        Piece("+D$many", _("More sides"), _("Qualitative")),
        Piece("-D$many", _("Fewer sides"), _("Qualitative")),
        Piece("+$manyD", _("More dice"), _("Quantitative")),
        Piece("-$manyD", _("Fewer dice"), _("Quantitative")),
        Piece("=$die$combine", _("Throw other dice"), _("Atypical")),
        Piece(" reroll{$rerolled}", _("Reroll once"), _("Remodifier")),
        Piece("+D>", _("Extra die, keep the best"), _("Extramodifier")),
        Piece("-D<", _("Extra die, keep the worst"), _("Extramodifier")),
        Piece("+$countD$sides{$check}", _("Add dice when…"), _("Metamodifier")),
        Piece(" again{$check}", _("Throw again and add when…"), _("Metamodifier")),
        Piece("~+$sides", _("A bonus turned into a die"), _("Desmodifier")),
        Piece("~+$countD$sides", _("Dice turned into a bonus"), _("Desmodifier")),
        Piece("±$amount{$parity}", _("Gain or lose, die by die"), _("Ambimodifier")),
        Piece("±$amount", _("Up or down, as you choose"), _("Ambimodifier")),
        Piece("$amount{$changed}", _("Some dice become…"), _("Transmodifier")),
        Piece("$amount-{$changed}", _("Some dice become minus…"), _("Transmodifier")),
    ),
    "check": (
        Piece("total$relation$number", _("The natural total")),
        Piece("doubles", _("Two dice match")),
        Piece("all$relation$number", _("Every die")),
        Piece("has $faces", _("These faces show")),
        Piece("no $faces", _("None of these shows")),
        Piece("special$relation$number", _("The side die")),
    ),
    "relation": (Piece("=", _("Exactly")), Piece(">=", _("At least")), Piece("<=", _("At most"))),
    "joiner": (Piece(" and ", _("All of these")), Piece(" or ", _("Any of these"))),
    "rerolled": (
        Piece("failure", _("A failure")),
        Piece("neutral", _("A neutral")),
        Piece("success", _("A success")),
        *_ONE_DIE,
    ),
    "parity": _PARITY,
    "changed": (*_PARITY, *_ONE_DIE),
}
