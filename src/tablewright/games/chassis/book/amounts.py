"""Numbers typed inside other text, such as a weapon's "x1,500" or a foe's "Ogre=1,200"."""

import re

from tablewright.phrase import _
from tablewright.refusal import Unreadable

_THOUSANDS_OR_DECIMALS = re.compile(r"(?<![\d.,])([1-9]\d{0,2})[.,](\d{3})(?!\d)")
_SPACED = re.compile(r"(\d{1,9})\s+(\d{1,9})")


def refuse_two_readings(typed: str, *, decimals: bool = False) -> None:
    """`decimals` says that the number may have some, as a multiplier may."""
    if grouped := _THOUSANDS_OR_DECIMALS.search(typed):
        whole, rest = grouped.groups()
        small = f"{whole}.{rest}".rstrip("0").rstrip(".") if decimals else whole
        one, other = (typed.replace(grouped[0], number, 1)[:60] for number in (whole + rest, small))
    elif spaced := _SPACED.search(typed):
        numbers = (spaced[1] + spaced[2], f"{spaced[1]}+{spaced[2]}" if decimals else spaced[1])
        one, other = (typed.replace(spaced[0], number, 1)[:60] for number in numbers)
    else:
        return
    raise two_readings(typed, one, other)


def two_readings(typed: str, one: str, other: str) -> Unreadable:
    return Unreadable(
        _("“{text}” has two readings. Write {one} or {other}.", text=typed[:60], one=one, other=other)
    )
