"""From a degree to its effect: extreme degree, then weapon, then armour."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from tablewright.dice.numbers import rounded
from tablewright.games.chassis.book.amounts import refuse_two_readings, two_readings
from tablewright.games.chassis.state.labels import Span
from tablewright.kernel.audience import Viewer
from tablewright.kernel.model import Model
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Unreadable

Effect = Literal["damage", "healing", "range", "duration", "modification", "reservation"]

EFFECTS: dict[str, Words] = {
    "damage": _("Damage"),
    "healing": _("Healing"),
    "range": _("Range"),
    "duration": _("Duration"),
    "modification": _("Modification"),
    "reservation": _("Reservation"),
}

# Their target is helped, not faced.
HELPFUL = ("healing", "reservation")

_STEP = re.compile(r"([x/])(\d{1,4}(?:\.\d{1,2})?)|([+-]\d{1,6})")
_RATIO = re.compile(r"(\d{1,4})/(\d{1,4})")
_SIGNS = str.maketrans({"*": "x", "×": "x", "÷": "/", "−": "-", "–": "-", ",": ".", " ": None})
_NAMED = {"semi": "/2", "super": "x2", "none": "", "0": "", "": ""}


class Stake(Model):
    """What a roll's degree will be turned into."""

    effect: Effect | None = None
    target: str | None = None
    # What each point of effect is worth, and for a range, in what.
    unit: int = 1
    measure: str = ""
    # For a duration: the state that it leaves, and what it is counted in.
    state: str = ""
    span: Span = "rounds"
    weapon: str | None = None
    # The GM insisted on a target who had already fallen.
    on_fallen: bool = False
    # The roller's armour does not count.
    bare: bool = False
    # A player chose to heal, where the GM had not asked for that.
    declared: bool = False

    def over(self, other: "Stake") -> "Stake":
        """Both stakes, with whatever this one says prevailing."""
        return other.edit(**self.model_dump(exclude_defaults=True))


def _read_category(typed: str | None, bare_sign: str) -> str | None:
    refuse_two_readings(typed or "", decimals=True)
    text = (typed or "").casefold().translate(_SIGNS)
    if ratio := _RATIO.fullmatch(text):
        above, below = ratio.groups()
        share = f"/{below}" if above == "1" else f"x{above}/{below}"
        raise two_readings(typed or "", share, bare_sign + text)
    text = _NAMED.get(text, bare_sign + text if text[:1].isdigit() else text)
    steps = list(_STEP.finditer(text))
    whole = "".join(step[0] for step in steps) == text and len(steps) <= 4
    if not whole or any(step[1] and not Fraction(step[2]) for step in steps):
        raise Unreadable(
            _("“{text}” does not change a degree. Write x2, /2, +6, -2 or none.", text=(typed or "")[:60])
        )
    return text or None


def read_weapon(typed: str | None) -> str | None:
    return _read_category(typed, "+")


def read_armour(typed: str | None) -> str | None:
    return _read_category(typed, "-")


@lru_cache(maxsize=4096, typed=True)
def effect_of(degree: int, extreme: bool | int, weapon: str | None = None, armour: str | None = None) -> int:
    """`extreme` is True for half as much again, or the face of the extra die."""
    if not degree:
        return 0
    size = Fraction(abs(degree))
    size = size * Fraction(3, 2) if extreme is True else size + extreme
    for sign, factor, added in _STEP.findall((weapon or "") + (armour or "")):
        size = size + int(added) if added else size * Fraction(factor) ** (1 if sign == "x" else -1)
    return max(1, rounded(size.numerator, size.denominator))


def weapons(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    return [
        ("/2", _("Semi-degree: half")),
        ("x2", _("Super-degree: double")),
        ("x4", _("Super-degree: four times")),
        ("+2", _("2 more")),
        ("+6", _("6 more")),
        ("none", _("None")),
    ]


def armours(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    return [("-2", _("2 less")), ("-4", _("4 less")), ("/2", _("Half")), ("none", _("None"))]


ONE_DIE = _("Where the book says only “1D”, the table throws one die of the largest size in the base roll.")
