"""A roll taken apart into the builder's pieces, so that the builder can carry on from typed text."""

import re
from functools import cache
from typing import Any

from tablewright.dice.model.tree import Base, Condition, Modifier, Pool
from tablewright.dice.roll import Roll
from tablewright.dice.text.writing import condition_text, group_text, modifier_text
from tablewright.present.odds.pieces import DECIMAL, FAMILIES, LIST, NUMBER, SLOTS

SPECIALS = ("critical", "fumble", "hyperbole")

_SLOT = re.compile(r"\$([a-z]+)")
_NUMBERS = {NUMBER: r"-?\d+", DECIMAL: r"-?[\d.]+", LIST: r"[-\d,]+"}

# A piece's pattern, and what fills each of its slots.
Pick = dict[str, Any]


class _NoSuchPiece(Exception):
    pass


def recipe_of(roll: Roll) -> dict[str, Any] | None:
    """None where the roll holds something that the builder does not offer, such as brackets."""
    try:
        dice, combine = _pool(roll.base)
        return {
            "dice": [_pick("die", text) for text in dice],
            "combine": _pick("combine", combine),
            "special": _pick("special", f"&1D{roll.base.special}" if roll.base.special else ""),
            "modifiers": [_pick("modifier", _modifier(modifier)) for modifier in roll.modifiers],
            **dict(zip(SPECIALS, map(_condition, roll.specials), strict=True)),
        }
    except _NoSuchPiece:
        return None


def _pool(base: Base) -> tuple[list[str], str]:
    pool = base.body
    if not isinstance(pool, Pool) or base.offset:
        raise _NoSuchPiece
    combine = "!" * pool.explodes + "".join(f"{keep}{count}" for keep, count in pool.keeps)
    return list(map(group_text, pool.groups)), combine if pool.combine == "sum" else f" {pool.combine}"


def _modifier(modifier: Modifier) -> str:
    if modifier.base is None:
        return modifier_text(modifier)
    dice, combine = _pool(modifier.base)
    if dice[1:] or modifier.base.special:
        raise _NoSuchPiece
    return f"={dice[0]}{combine}"


def _condition(condition: Condition) -> dict[str, Any]:
    joiner = " or " if condition[1:] else " and "
    checks = condition_text(condition).split(joiner) if condition else []
    return {"joiner": _pick("joiner", joiner), "checks": [_pick("check", check) for check in checks]}


def _pick(family: str, text: str) -> Pick:
    for piece in FAMILIES[family]:
        if found := re.fullmatch(_expression(piece.pattern, named=True), text):
            values = {
                name: _pick(SLOTS[name].holds, value) if SLOTS[name].holds in FAMILIES else value
                for name, value in found.groupdict().items()
            }
            return {"pattern": piece.pattern, "values": values}
    raise _NoSuchPiece


@cache
def _expression(pattern: str, named: bool) -> str:
    """The regular expression for whatever a pattern can write."""
    parts = _SLOT.split(pattern)
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = (f"(?{f'P<{name}>' if named else ':'}{_held(SLOTS[name].holds)})" for name in parts[1::2])
    return "".join(parts)


def _held(holds: str) -> str:
    return _NUMBERS.get(holds) or "|".join(_expression(piece.pattern, False) for piece in FAMILIES[holds])
