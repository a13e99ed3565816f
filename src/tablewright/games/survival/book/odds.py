"""The die: how many to throw, which to keep, and what it means."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from tablewright.games.survival.book.vocabulary import rounded
from tablewright.phrase import Phrase, _

SIDES = 20

Outcome = Literal["catastrophic", "failure", "success", "exceptional"]

OUTCOMES: Mapping[Outcome, Phrase] = {
    "catastrophic": _("catastrophic failure"),
    "failure": _("failure"),
    "success": _("success"),
    "exceptional": _("exceptional success"),
}
# What a defender's result is for the attacker.
MIRRORED: Mapping[Outcome, Outcome] = dict(zip(OUTCOMES, reversed(list(OUTCOMES)), strict=True))
BANDS: Mapping[Outcome, tuple[int, int]] = {
    "catastrophic": (1, 1),
    "failure": (2, 10),
    "success": (11, 19),
    "exceptional": (20, 20),
}


def _bands(to_match: int) -> Mapping[Outcome, tuple[int, int]]:
    """In answer to another player's die, success starts at that die."""
    return {**BANDS, "failure": (2, to_match - 1), "success": (to_match, SIDES - 1)} if to_match else BANDS


def outcome_of(face: int, to_match: int = 0) -> Outcome:
    return next(outcome for outcome, (_low, high) in _bands(to_match).items() if face <= high)


def succeeds(outcome: Outcome) -> bool:
    return outcome in ("success", "exceptional")


def tier(rating: int, difficulty: int, step: int) -> int:
    """Advantages for a rating above the difficulty; below it, disadvantages."""
    gap = rating - difficulty
    return 0 if gap == 0 else (1 + abs(gap) // step) * (1 if gap > 0 else -1)


def dice_for(net: int) -> int:
    return 1 + abs(net)


def kept_of(faces: Sequence[int], net: int) -> int:
    return max(faces) if net >= 0 else min(faces)


def at_most(face: int, net: int) -> Fraction:
    """The chance that the kept die is no higher."""
    share = Fraction(face, SIDES)
    return share ** dice_for(net) if net >= 0 else 1 - (1 - share) ** dice_for(net)


def chances(net: int, to_match: int = 0) -> dict[str, Fraction]:
    return dict(_chances(net, to_match))


@lru_cache(maxsize=256)
def _chances(net: int, to_match: int) -> dict[str, Fraction]:
    bands = _bands(to_match).items()
    return {outcome: at_most(high, net) - at_most(low - 1, net) for outcome, (low, high) in bands}


def reading(net: int) -> Phrase:
    if net < 0:
        return _("{n} dice, keep the worst", n=dice_for(net))
    return _("{n} dice, keep the best", n=dice_for(net)) if net else _("1 die")


def to_succeed(odds: Mapping[str, Fraction]) -> Fraction:
    return odds["success"] + odds["exceptional"]


def percent(net: int) -> str:
    return as_percent(to_succeed(chances(net)))


@lru_cache(maxsize=256)
def as_percent(chance: Fraction) -> str:
    """It is never shown as certain or impossible."""
    share = 100 * chance
    hundredths = rounded(100 * share.numerator, share.denominator)
    return "<0.01" if share < 0.01 else ">99.99" if share > 99.99 else f"{hundredths / 100:g}"
