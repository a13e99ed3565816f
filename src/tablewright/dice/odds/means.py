"""The mean and extremes of a base roll that has no simple formula."""

from __future__ import annotations

from fractions import Fraction

from tablewright.dice import limits
from tablewright.dice.odds.first_throw import totals
from tablewright.dice.odds.job import adding, multiplying
from tablewright.dice.odds.ranks import binomial_terms
from tablewright.dice.odds.shapes import Kind
from tablewright.dice.scoring import window
from tablewright.dice.tree import Chain, Node, Pool
from tablewright.phrase import _


def mean_of(node: Node) -> tuple[int, int]:
    try:
        kept = isinstance(node, Pool) and node.keeps and not node.explodes
        mean = (
            _kept_mean(node)
            if kept and isinstance(node, Pool)
            else totals(node).done(limits.MEASURING).mean()
        )
    except limits.TooCostly:
        raise limits.TooCostly(
            _(
                "Finding this roll's average would pass the cost limit. Use fewer dice or sides, or set the average."
            )
        ) from None
    return mean.numerator, mean.denominator


def _kept_mean(pool: Pool) -> Fraction:
    """Each step up from one value to the next is taken by every kept die that is above it."""
    kind = Kind(pool.groups[0], (), pool.number)
    number, bits = kind.number, kind.bits
    low, high = window(pool, number)
    steps = kind.values * (multiplying(bits, bits) + 15 + high * 8 * adding(bits)) + kind.listing_steps()
    limits.afford(steps / limits.BUDGET, limits.MEASURING)
    die = kind.weights()
    values = sorted(die)
    moment = under = 0
    for value, following in zip(values, values[1:], strict=False):
        under += die[value]
        terms = enumerate(binomial_terms(number, under, kind.whole - under, high))
        moment += (following - value) * sum(weight * (high - max(low, count)) for count, weight in terms)
    return values[0] * (high - low) + Fraction(moment, kind.whole**number)


def extremes_of(node: Node) -> tuple[int, int]:
    weights = totals(_unexploded(node)).done(limits.MEASURING).parts[0]
    return min(weights), max(weights)


def _unexploded(node: Node) -> Node:
    if isinstance(node, Chain):
        return Chain(_unexploded(node.first), tuple((sign, _unexploded(part)) for sign, part in node.rest))
    return node._replace(explodes=False) if isinstance(node, Pool) else node
