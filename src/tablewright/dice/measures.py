"""A base roll's average and extremes, by formula where there is one, so that big rolls can be thrown."""

from fractions import Fraction
from functools import lru_cache
from math import floor, prod

from tablewright.dice import limits
from tablewright.dice.model.arithmetic import OPERATORS
from tablewright.dice.model.bounds import Range, bounds, combined
from tablewright.dice.model.faces import face_sum
from tablewright.dice.model.scoring import combine
from tablewright.dice.model.tree import RISING, Node, Pool, pools
from tablewright.dice.numbers import rounded


@lru_cache(maxsize=256)
def average(node: Node, limit: float = limits.MEASURING) -> int:
    """`limit` is the share of the budget that all the pools together may take."""
    return floor(_mean(node, limit / len(pools(node))))


def _mean(node: Node, each: float) -> Fraction:
    if isinstance(node, int):
        return Fraction(node)
    if isinstance(node, Pool):
        if node.combine in ("sum", "product") and not node.keeps:
            # An exploding die is thrown sides / (sides - 1) times on average.
            dice = [(Fraction(face_sum(g), g.sides - node.explodes), g.number) for g in node.groups]
            if node.combine == "sum":
                return sum((mean * number for mean, number in dice), Fraction(0))
            return prod((mean**number for mean, number in dice), start=Fraction(1))
    elif all(sign != "/" for sign, _part in node.rest):
        mean = _mean(node.first, each)
        for sign, part in node.rest:
            mean = OPERATORS[sign](mean, _mean(part, each))
        return mean
    from tablewright.dice.methods.means import mean_of  # noqa: PLC0415 (starts faster)

    return mean_of(node, each * len(pools(node)))


@lru_cache(maxsize=256)
def extremes(node: Node, limit: float = limits.MEASURING) -> Range:
    """The lowest and highest totals, not counting explosions."""
    return _extremes(node, limit / len(pools(node)))


def _extremes(node: Node, each: float) -> Range:
    if isinstance(node, int):
        return node, node
    if isinstance(node, Pool):
        if node.combine in (*RISING, "product", "retracted"):
            return bounds(node)
        if not any(group.scale for group in node.groups):
            return _plain_extremes(node)
    else:
        reach = _extremes(node.first, each)
        for sign, part in node.rest:
            other = _extremes(part, each)
            if sign == "/" and prod(other) <= 0:
                break
            reach = combined(reach, sign, other)
        else:
            return reach
    from tablewright.dice.methods.means import extremes_of  # noqa: PLC0415 (starts faster)

    return extremes_of(node, each * len(pools(node)))


def _plain_extremes(pool: Pool) -> Range:
    sides = [group.sides for group in pool.groups for _die in range(group.number)]
    if pool.combine == "undivided":
        return rounded(1, sides[1]), sides[0]
    if pool.combine == "numerator":
        if min(sides) == 10:
            return 1, 10 ** len(sides)
        lowest = [10 if size == 10 else 1 for size in sides]
        return combine("numerator", lowest), combine("numerator", [min(size, 9) for size in sides])
    return combine(pool.combine, [1]), combine(pool.combine, [max(sides), 1] if len(sides) > 1 else [1])
