"""The method under all the others: list every hand of dice, and score it as the roller does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from math import comb, factorial, lcm, log2, prod

from tablewright.dice.bounds import bounds
from tablewright.dice.conditions import checks, flags_of
from tablewright.dice.odds.exploding import Tops
from tablewright.dice.odds.job import HUGE, Job, Tally, Weights, adding, multisets, span
from tablewright.dice.odds.marks import special_faces
from tablewright.dice.outcome import BEYOND, HYPERBOLE
from tablewright.dice.plan import Plan
from tablewright.dice.scoring import by_rank, score, single_out
from tablewright.dice.tree import ORDERED, Group, Pool

Hand = list[tuple[Group, int]]
# A hand, its weight, and BEYOND if it stands in for longer ones.
Dealt = tuple[Hand, int, int]


def _group_hands(group: Group, ordered: bool, sides: int) -> Iterator[tuple[Hand, int]]:
    faces = range(1, sides + 1)
    if ordered:
        for throw in product(faces, repeat=group.number):
            yield [(group, face) for face in throw], 1
        return
    orders = factorial(group.number)
    for throw in combinations_with_replacement(faces, group.number):
        yield [(group, face) for face in throw], orders // prod(map(factorial, Counter(throw).values()))


def _hands(pool: Pool, tops: Tops | None) -> Iterator[Dealt]:
    first = pool.groups[0]
    if tops:
        row, _whole = tops.weights()
        for hand, ways in _group_hands(first._replace(number=tops.number), False, first.sides - 1):
            for count, weight in enumerate(row):
                yield hand + [(first, first.sides)] * count, ways * weight, tops.flag * (count > tops.depth)
        return
    ordered = pool.combine in ORDERED
    *others, last = pool.groups + pool.extra
    # The last group is not held in memory, since it is often the only one.
    listed = [list(_group_hands(group, ordered, group.sides)) for group in others]
    for hand, ways in _group_hands(last, ordered, last.sides):
        for parts in product(*listed):
            yield [die for part, _w in parts for die in part] + hand, ways * prod(w for _p, w in parts), 0


def _count(pool: Pool, tops: Tops | None) -> tuple[float, float, float]:
    """The number of hands, the steps to score one, and the bits of their whole weight."""
    groups = pool.groups + pool.extra
    dice = sum(group.number for group in groups)
    if tops:
        hands = multisets(dice, tops.sides - 1) * (tops.depth + 2)
        return hands, 8 * (dice + tops.depth / 2), tops.bits + dice * log2(tops.sides)
    bits = sum(group.number * log2(group.sides) for group in groups)
    hands = min(HUGE, prod(multisets(group.number, group.sides) for group in groups))
    ways = 0 if by_rank(pool) else comb(dice, pool.number)
    return 2 ** min(bits, 100) if pool.combine in ORDERED else hands, (8 + 5 * ways) * dice + 20 * ways, bits


def general_job(plan: Plan, margin: int = 0) -> Job:
    found = checks(plan.triggers)
    named = max((len(check.numbers) for check in found if check.subject == "has"), default=0)
    tops = [Tops(pool, plan.changes, margin, named) if pool.explodes else None for pool in plan.pools]
    counts = list(map(_count, plan.pools, tops))
    specials = special_faces(plan)
    sizes = {group.sides for pool in plan.pools for group in pool.groups + pool.extra}
    # Every hand's weight is scaled by this, so that a rerolled die of any size divides it evenly.
    scale = lcm(*sizes) ** len(plan.rerolled_dice)
    hands = min(HUGE, prod(count[0] for count in counts)) * (1 + max(sizes)) ** len(plan.rerolled_dice)
    bits = sum(count[2] for count in counts) + scale.bit_length()
    each = sum(count[1] for count in counts) * (1 + len(plan.changes)) + 70 * len(counts) + 50
    steps = hands * len(specials) * (each + len(found) * (20 + 5 * named) + 5 * adding(bits))
    low, high = bounds(plan.body, plan.changes)
    if any(tops):
        reach = max(-low, high, 1) * (2 + max(top.depth for top in tops if top))
        low, high = (0 if low >= 0 else -reach), reach

    def run() -> Tally:
        parts: dict[int, Weights] = {}
        listed = [list(_hands(pool, top)) for pool, top in zip(plan.pools[1:], tops[1:], strict=True)]
        for first in _hands(plan.pools[0], tops[0]):
            for others in product(*listed):
                dealt = [first, *others]
                ways, beyond = prod(part[1] for part in dealt), max(part[2] for part in dealt)
                for total, flags, weight in _results(plan, [part[0] for part in dealt], specials, scale):
                    part = parts.setdefault(flags | beyond, {})
                    part[total] = part.get(total, 0) + ways * weight
        tally = Tally(parts, sum(sum(part.values()) for part in parts.values()))
        if not tally.mass(BEYOND):
            return tally
        return tally._replace(excess=tops[0].excess() if tops[0] and isinstance(plan.body, Pool) else None)

    kinds = 2.0 ** min(len(plan.triggers) + any(tops), 60)
    held = hands / max(count[0] for count in counts[:1]) if len(counts) > 1 else 0
    return Job(
        steps, max(held, min(hands * len(specials), span(low, high) * kinds)), bits, low, high, run, kinds
    )


def _results(
    plan: Plan, hands: list[Hand], specials: list[tuple[int, int]], scale: int
) -> Iterator[tuple[int, int, int]]:
    """Total, flags and weight, for each face of the special die and of any rerolled die."""
    scored = score(plan.body, plan.pools, hands, plan.changes)
    for special, count in specials:
        flags = flags_of(plan.triggers, scored.faces, scored.natural, special)
        if flags & HYPERBOLE or not plan.rerolled_dice:
            yield scored.total, flags, count * scale
            continue
        places = sorted({single_out(hands, target) for target in plan.rerolled_dice})
        groups = [hands[pool][place][0] for pool, place in places]
        weight = count * scale // prod(group.sides for group in groups)
        anew = [list(hand) for hand in hands]
        for faces in product(*(range(1, group.sides + 1) for group in groups)):
            for (pool, place), group, face in zip(places, groups, faces, strict=True):
                anew[pool][place] = group, face
            second = score(plan.body, plan.pools, anew, plan.changes)
            yield second.total, flags_of(plan.triggers, second.faces, second.natural, special), weight
