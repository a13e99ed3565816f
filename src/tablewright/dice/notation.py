"""From text to a roll."""

import re
from collections.abc import Callable
from functools import partial

from tablewright.dice import limits
from tablewright.dice.model.tree import COMBINATIONS, SCALES, Base, Group, Modifier, Pool
from tablewright.dice.roll import Roll
from tablewright.dice.text.conditions import parse_condition
from tablewright.dice.text.grammar import Grammar
from tablewright.dice.text.misreading import Ambiguous, Misread, explained
from tablewright.dice.text.modifiers import read_modifiers
from tablewright.dice.text.tokens import END, Tokens
from tablewright.dice.text.writing import formula_text
from tablewright.phrase import Phrase, _
from tablewright.refusal import Impossible, Unreadable

# What may follow like dice, as the way that they combine and the way that each scores.
_ENDINGS = {
    "": ("sum", ""),
    **{symbol: (word, "") for word, symbol in COMBINATIONS.items()},
    **{symbol: ("sum", word) for word, symbol in SCALES.items()},
}
_ENDING_CHARACTERS = "".join(_ENDINGS)

Formula = tuple[Base, tuple[Modifier, ...]]


def parse(
    text: str,
    notation: str | None = "chassis",
    critical: str | None = None,
    fumble: str | None = None,
    hyperbole: str | None = None,
    average: int | None = None,
) -> Roll:
    """Read a typed roll with its modifiers and label, or refuse it.

    With no notation, a text that the book and arithmetic read differently is refused.
    """
    if notation not in ("chassis", "common", None):
        raise Unreadable(_("There is no notation “{name}”. Use chassis or common.", name=notation))
    return _roll(text, notation, _typed, (critical, fumble, hyperbole), average)


def parse_free(text: str, notation: str) -> Roll:
    """A table's free roll is arithmetic. A Chassis table also takes what only the book can read."""
    return _roll(text, None if notation == "chassis" else notation, partial(_typed, arithmetic=True))


def parse_stored(
    text: str,
    notation: str = "chassis",
    critical: str | None = None,
    fumble: str | None = None,
    hyperbole: str | None = None,
    average: int | None = None,
) -> Roll:
    """Read a stored `Roll.formula` to the letter, so that it keeps the meaning that it was stored with."""
    return _roll(text, notation, _stored, (critical, fumble, hyperbole), average)


def _roll(
    text: str,
    notation: str | None,
    read: Callable[[str, str | None], Formula],
    conditions: tuple[str | None, str | None, str | None] = (None, None, None),
    average: int | None = None,
) -> Roll:
    if average is not None:
        limits.checked(average)
    formula = text.partition("#")[0].partition("＃")[0]
    label = text[len(formula) + 1 :].strip()
    if len(label) > limits.MAX_LABEL:
        raise Impossible(
            _("The label is too long: the limit is {limit} characters.", limit=f"{limits.MAX_LABEL:,}")
        )
    pool = _like_dice(formula) if notation != "common" else None
    try:
        base, modifiers = (Base(pool), ()) if pool else read(formula, notation)
    except Ambiguous as ambiguous:
        raise explained(ambiguous, lambda spelling: Roll(*read(spelling, notation)).reading) from None
    critical, fumble, hyperbole = conditions
    typed = read is not _stored
    specials = (
        parse_condition(critical, typed) if critical else (),
        parse_condition(fumble, typed) if fumble else (),
        parse_condition(hyperbole, typed) if hyperbole else (),
    )
    return Roll(base, modifiers, specials, average, label, notation)


def _like_dice(formula: str) -> Pool | None:
    """Most rolls are like `3D6+`, and cost less to work out than to put through the whole grammar."""
    number, _d, rest = formula.upper().partition("D")
    sides = rest.rstrip(_ENDING_CHARACTERS)
    ending, digits = rest[len(sides) :], number + sides
    if ending not in _ENDINGS or not (number and sides and digits.isascii() and digits.isdigit()):
        return None
    if len(digits) > limits.MAX_DIGITS:
        return None
    combine, scale = _ENDINGS[ending]
    group = Group(int(number), int(sides), scale)
    # After one die, a sign may be unfinished arithmetic. The grammar words every refusal.
    fits = (2 if ending else 1) <= group.number <= limits.MAX_DICE and 1 <= group.sides <= limits.MAX_SIDES
    return Pool((group,), combine) if fits else None


def _stored(formula: str, notation: str | None) -> Formula:
    return _read(Grammar(Tokens(formula, typed=False), notation))


def _typed(formula: str, notation: str | None, arithmetic: bool = False) -> Formula:
    grammar = Grammar(Tokens(formula), notation)
    found = _read(grammar)
    settled = arithmetic or notation is not None
    if grammar.disputed is None or (settled and not grammar.unusual):
        return found
    book = _read(Grammar(Tokens(formula), "chassis"))
    if book == found:
        return found
    error = grammar.tokens.ambiguous(grammar.disputed, grammar.disputed)
    error.spellings = tuple(formula_text(*each, "common") for each in (found, book))
    if not grammar.unusual:
        error.advice = _("Or name the notation: common for arithmetic, or chassis for the book's roll.")
    raise error


def _read(grammar: Grammar) -> Formula:
    tokens = grammar.tokens
    if tokens.kind == END:
        raise Misread(_("There is nothing to roll: the roll is empty. Write dice, as in 2D6 or 1d20+5."))
    base, modifiers = grammar.roll()
    word, bracketed, later = tokens.at, grammar.bracketed_offset, []
    if tokens.skip("mod"):
        later = read_modifiers(grammar)
    if tokens.kind != END:
        raise tokens.unexpected(_mend(tokens))
    if bracketed and any(modifier.kind in ("times", "over", "again") for modifier in later):
        # The brackets say to add first, and the order of modifiers says to add last.
        error = tokens.ambiguous(word, word, "")
        error.spellings += (formula_text(base, modifiers + later, "common"),)
        raise error
    return base, (*modifiers, *later)


def _mend(tokens: Tokens) -> Phrase:
    kind, start = tokens.kind, tokens.items[tokens.at][2]
    rest, before = tokens.text[start:].lower(), tokens.text[start - 1]
    # First, how to write here what other dice programs write in their own way.
    if re.match(r"(dis)?adv(antage)?\b", rest):
        return _("For advantage write 2d20kh1, and for disadvantage 2d20kl1. Put # before a label.")
    if re.match(r"r[or]?\s*[<>=0-9]", rest):
        return _("To reroll the lowest die once, write 4d6 MOD reroll{{D<}}.")
    if re.match(r"d[0-9]", rest) and before.isdigit():
        return _("To drop dice write dl or dh, as in 4d6dl1.")
    if re.match(r"[<>]=\s*[0-9]", rest):
        return _("To set a target, give an average. To count dice, score their faces, as in 5D[0,0,0,0,1,1].")
    if kind == ")":
        return _("No bracket is open there. Remove it.")
    if kind in ("reroll", "again", "{", "±", "~", "="):
        return _("A modifier follows the word MOD, as in 1D10 MOD reroll{{failure}}.")
    if kind in ("!", "kh", "kl", "dh", "dl"):
        return _("Write ! and then kh, kl, dh or dl straight after the dice, as in 4d6!kh3.")
    if tokens.text[start].isalpha() and kind not in ("d", "df"):
        return _("If it is a label, put # before it.")
    return _("Join the parts of a roll with + - * or /, and put # before a label.")
