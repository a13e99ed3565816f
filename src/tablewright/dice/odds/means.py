"""The mean and extremes of a base roll that has no simple formula."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise

from tablewright.dice import limits
from tablewright.dice.faces import face_value
from tablewright.dice.odds.first_throw import totals
from tablewright.dice.odds.job import adding, multiplying
from tablewright.dice.odds.ranks import binomial_terms
from tablewright.dice.odds.shapes import Kind
from tablewright.dice.scoring import window
from tablewright.dice.tree import Chain, Node, Pool
from tablewright.phrase import _


def mean_of(node: Node, limit: float) -> Fraction:
    try:
        if isinstance(node, Pool) and node.combine == "numerator":
            return _numerator_mean(node)
        if isinstance(node, Pool) and node.keeps and not node.explodes:
            return _kept_mean(node, limit)
        return totals(node).done(limit).mean()
    except limits.TooCostly:
        raise limits.TooCostly(
            _("Finding this roll's average would pass the cost limit. Use fewer dice, or set the average.")
        ) from None


def _numerator_mean(pool: Pool) -> Fraction:
    mean, all_zeros = Fraction(0), Fraction(1)
    for group in pool.groups:
        digits = [0 if (value := face_value(group, face + 1)) == 10 else value for face in range(group.sides)]
        for _die in range(group.number):
            mean = 10 * mean + Fraction(sum(digits), group.sides)
            all_zeros *= Fraction(10 * digits.count(0), group.sides)
    return mean + all_zeros


def _kept_mean(pool: Pool, limit: float) -> Fraction:
    """Each step up from one value to the next is taken by every kept die that is above it."""
    kind = Kind(pool.groups[0], (), pool.number)
    number, bits = kind.number, kind.bits
    low, high = window(pool, number)
    steps = kind.values * (multiplying(bits, bits) + 15 + high * 5 * adding(bits)) + kind.listing_steps()
    limits.afford(steps / limits.BUDGET, limit)
    die = kind.weights()
    values = sorted(die)
    moment = under = 0
    for value, following in pairwise(values):
        under += die[value]
        terms = enumerate(binomial_terms(number, under, kind.whole - under, high))
        moment += (following - value) * sum(weight * (high - max(low, count)) for count, weight in terms)
    return values[0] * (high - low) + Fraction(moment, kind.whole**number)


def extremes_of(node: Node, limit: float) -> tuple[int, int]:
    weights = totals(_unexploded(node)).done(limit).parts[0]
    return min(weights), max(weights)


def _unexploded(node: Node) -> Node:
    if isinstance(node, Chain):
        return Chain(_unexploded(node.first), tuple((sign, _unexploded(part)) for sign, part in node.rest))
    return node._replace(explodes=False) if isinstance(node, Pool) else node
