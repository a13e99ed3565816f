"""The fast method for a pool, chosen by its shape."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from math import log2, prod
from operator import sub

from tablewright.dice.methods import products, ranks, sums
from tablewright.dice.methods.job import (
    HUGE,
    Job,
    Tally,
    Weights,
    adding,
    mapped,
    multiplying,
    multisets,
    paired,
    span,
)
from tablewright.dice.model.bounds import bounds
from tablewright.dice.model.faces import changed, face_value, value_range
from tablewright.dice.model.scoring import quotient, window
from tablewright.dice.model.tree import ORDERED, RISING, Group, Modifier, Pool

Changes = Sequence[Modifier]
# The steps that a method takes, a bound on its totals, and the method.
Method = tuple[float, float, Callable[[], Weights]]
_SCORES = {"binary": 2, "ternary": 3, "quaternary": 4}


class Kind:
    """Like dice, as much as is known of them without listing their faces."""

    __slots__ = ("bits", "changes", "fair", "group", "high", "low", "number", "values", "whole")

    def __init__(self, group: Group, changes: Changes, number: int, without_top: bool = False) -> None:
        self.group = group
        self.changes = changes
        self.number = number
        self.whole = self.values = group.sides - without_top
        self.bits = number * log2(self.whole)
        self.fair = not group.scale and not changes
        self.low, self.high = (1, self.whole) if self.fair else value_range(group, changes)
        if not self.fair:
            scores = _SCORES.get(group.scale, self.whole) if isinstance(group.scale, str) else self.whole
            self.values = min(self.whole, scores * (2 if changes else 1), self.high - self.low + 1)

    def weights(self) -> Weights:
        faces = range(1, self.whole + 1)
        if self.fair:
            return dict.fromkeys(faces, 1)
        values = [face_value(self.group, face) for face in faces]
        if self.changes:
            values = [changed(value, face, self.changes) for face, value in enumerate(values, 1)]
        return dict(Counter(values))

    def listing_steps(self) -> float:
        return self.whole * (1 if self.fair else 8 + 3 * len(self.changes))

    def sum_size(self, number: int) -> float:
        width = span(self.low * number, self.high * number)
        return width if self.fair else min(width, multisets(number, self.values))


def pool_job(pool: Pool, changes: Changes) -> Job | None:
    """None if the pool's shape has no method of its own. `changes` may go by parity only."""
    groups = pool.groups + pool.extra
    if len(groups) == 1 or pool.combine in ORDERED:
        kinds = [Kind(group, changes, group.number) for group in groups]
    else:
        numbers: dict[Group, int] = {}
        for group in groups:
            one = group._replace(number=1)
            numbers[one] = numbers.get(one, 0) + group.number
        kinds = [Kind(group, changes, number) for group, number in numbers.items()]
    bits, steps, number = 0.0, 0.0, 0
    for kind in kinds:
        bits, steps, number = bits + kind.bits, steps + kind.listing_steps(), number + kind.number
    if pool.combine in RISING:
        low, high = window(pool, number) if pool.keeps or pool.extra else (0, number)
        method = _rising(pool.combine, kinds, number, low, high, bits)
    else:
        # The best that extra dice can do for a spread is to keep the two ends of them all.
        ends = pool.combine == "subtracted" or (pool.combine == "divided" and min(k.low for k in kinds) > 0)
        whole_pool = not pool.extra or (ends and pool.best and pool.number > 1)
        method = _other(pool.combine, kinds, number, bits) if whole_pool else None
    if method is None:
        return None
    work, size, weights = method
    low, high = bounds(pool, changes)

    def run() -> Tally:
        return Tally({0: weights()}, prod([kind.whole**kind.number for kind in kinds]))

    return Job(steps + work, min(size, span(low, high)), bits, low, high, run)


def _mix(kinds: list[Kind]) -> ranks.Mix:
    return [(kind.weights(), kind.number) for kind in kinds]


def _rising(how: str, kinds: list[Kind], number: int, low: int, high: int, bits: float) -> Method | None:
    kind = kinds[0]
    if how == "sum" and (high - low != 1 or number == 1):
        if len(kinds) == 1:
            return kept_sum(kind, low, high)
        return _mixed_sum(kinds) if high - low == number else None
    rank = {"highest": high - 1, "lowest": low}.get(how, (low + high - 1) // 2)
    paired_middle = how == "center" and (high - low) % 2 == 0
    at_an_end = rank in (0, number - 1) and not paired_middle
    if len(kinds) > 1:
        values = sum([kind.values for kind in kinds])
        if at_an_end:
            steps = values * len(kinds) * (4 + multiplying(bits, bits) / 3)
            return steps, values, lambda: ranks.mixed_extreme(_mix(kinds), rank > 0)
        size = values**2 / 2 + values if paired_middle else values
        steps = size * (number + len(kinds)) ** 2 * multiplying(bits / 2, bits / 2) / 2 + size * 20 * number
        return steps, size, lambda: ranks.mixed_at_rank(_mix(kinds), rank, paired_middle)
    if at_an_end:
        steps = kind.values * (4 + multiplying(bits, bits) / 3)
        return steps, kind.values, lambda: ranks.extreme(kind.weights(), number, rank > 0)
    steps = kind.values * (multiplying(bits, bits) + min(rank + 1, number - rank) * 3 * adding(bits) + 10)
    if paired_middle:
        steps += kind.values**2 * (4 + multiplying(bits / 2, bits / 2) / 2)
        return steps, kind.values**2, lambda: ranks.middle_pair(kind.weights(), number, rank)
    return steps, kind.values, lambda: ranks.at_rank(kind.weights(), number, rank)


def kept_sum(kind: Kind, low: int, high: int) -> Method | None:
    """The sum of the dice between two ranks, if those reach either end."""
    number, kept, bits = kind.number, high - low, kind.bits
    size = kind.sum_size(kept)
    if kept == number:
        steps = sums.power_steps(kind.values, kind.low, kind.high, number, bits, kind.fair)
        if kind.fair:
            return steps, size, lambda: dict(enumerate(sums.fair_sum(number, kind.whole), number))
        return steps, size, lambda: sums.power(kind.weights(), number)
    if not kept:
        return 0, 1, lambda: {0: kind.whole**number}
    if low > 0 and high < number:
        return None
    # The binomials are this long even where the die has a single face.
    bits = max(bits, number)
    if kind.fair:
        horner = kept * (kept / 2 * multiplying(bits, kept) + kept * adding(bits) / 2)
    else:
        horner = (kept * size / 2 + 1) * kind.values * adding(bits) + size
    steps = (kind.values + 1) * (horner + (kept + 1) * (10 + multiplying(bits, bits)))
    if high == number:
        return steps, size, lambda: sums.keep_highest(kind.weights(), number, kept)
    return steps, size, lambda: negated(sums.keep_highest(negated(kind.weights()), number, kept))


def negated(weights: Weights) -> Weights:
    return {-total: weight for total, weight in weights.items()}


def adding_steps(size: float, width: float, bits: float, kind: Kind) -> float:
    """The cost of `sums.add_dice`."""
    if kind.fair:
        return sums.add_fair_steps(size, width, bits, kind.number, kind.whole, kind.bits)
    own = sums.power_steps(kind.values, kind.low, kind.high, kind.number, kind.bits, False)
    return own + size * kind.sum_size(kind.number) * multiplying(bits, kind.bits)


def _mixed_sum(kinds: list[Kind]) -> Method:
    first, *rest = sorted(kinds, key=lambda kind: (kind.fair, -kind.number))
    steps = sums.power_steps(first.values, first.low, first.high, first.number, first.bits, first.fair)
    size, bits = first.sum_size(first.number), first.bits
    width = span(first.low, first.high) * first.number
    for kind in rest:
        steps += adding_steps(size, width, bits, kind)
        width += span(kind.low, kind.high) * kind.number
        size, bits = min(width, size * kind.sum_size(kind.number)), bits + kind.bits

    def run() -> Weights:
        weights = sums.power(first.weights(), first.number)
        for kind in rest:
            weights = sums.add_dice(weights, kind.weights(), kind.number)
        return weights

    return steps, size, run


def _other(how: str, kinds: list[Kind], number: int, bits: float) -> Method:
    kind = kinds[0]
    values = sum([kind.values for kind in kinds])
    if how == "product":
        size = min(HUGE, prod([multisets(kind.number, kind.values) for kind in kinds]))
        if fair := all(kind.fair for kind in kinds):
            size = min(size, products.distinct_products(number, max([kind.whole for kind in kinds])))
        steps = products.product_steps(size, bits, [(kind.number, kind.values) for kind in kinds], fair)
        return steps, size, lambda: products.product(_mix(kinds))
    if how == "numerator":
        size = min(HUGE, 2 ** min(bits, 100))
        return size * 4 + number * 10, size, lambda: _numerator(kinds)
    combine = sub if how in ("subtracted", "retracted") else quotient
    if how in ORDERED:
        second = kinds[-1]
        pairs = kind.values * second.values
        if how == "retracted" and second.fair:
            steps = sums.add_fair_steps(kind.values, span(kind.low, kind.high), bits, 1, second.whole, bits)
            return steps, pairs, lambda: sums.add_dice(kind.weights(), negated(second.weights()), 1)
        return pairs * 6, pairs, lambda: paired(kind.weights(), second.weights(), combine)
    powering = 4 + multiplying(bits, bits) / 3
    if len(kinds) == 1 and kind.fair:
        method = ranks.fair_subtracted if how == "subtracted" else ranks.fair_divided
        steps = values * (powering + (3 * log2(values + 1) if how == "divided" else 3) * adding(bits))
        return steps, values, partial(method, number, values)
    return values**2 * (5 + len(kinds) * powering) / 2, values**2, lambda: ranks.by_ends(_mix(kinds), combine)


def _numerator(kinds: list[Kind]) -> Weights:
    number, zeros, count = {0: 1}, 1, 0
    for kind in kinds:
        digit = mapped(kind.weights(), lambda value: 0 if value == 10 else value)
        for _die in range(kind.number):
            number = paired(number, digit, lambda left, right: left * 10 + right)
        zeros *= digit.get(0, 0) ** kind.number
        count += kind.number
    if zeros:
        number[0] -= zeros
        number[10**count] = number.get(10**count, 0) + zeros
    return {total: weight for total, weight in number.items() if weight}
