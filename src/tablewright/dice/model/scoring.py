"""From faces to a total: transform, keep, combine."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import prod
from typing import NamedTuple

from tablewright.dice import limits
from tablewright.dice.model.arithmetic import calculate
from tablewright.dice.model.faces import HIGHEST_DIE, LOWEST_DIE, changed, face_value
from tablewright.dice.model.tree import RISING, Group, Modifier, Node, Pool
from tablewright.dice.numbers import rounded

# One pool's dice as they lie.
Hand = Sequence[tuple[Group, int]]


class Score(NamedTuple):
    """`natural` leaves out the per-die modifiers. `values` and `kept` (indexes) have one list a pool."""

    natural: int
    total: int
    faces: list[int]
    values: list[list[int]]
    kept: list[Sequence[int]]


def quotient(top: int, bottom: int) -> int:
    if not bottom:
        raise limits.divides_by_zero()
    return rounded(top, bottom)


def combine(how: str, values: Sequence[int]) -> int:
    match how:
        case "sum":
            return sum(values)
        case "product":
            return prod(values)
        case "highest":
            return max(values)
        case "lowest":
            return min(values)
        case "center":
            ranked = sorted(values)
            return rounded(ranked[len(ranked) // 2] + ranked[(len(ranked) - 1) // 2], 2)
        case "subtracted":
            return max(values) - min(values)
        case "divided":
            return quotient(max(values), min(values))
        case "retracted":
            return values[0] - values[1]
        case "undivided":
            return quotient(values[0], values[1])
    digits = [0 if value == 10 else value for value in values]
    number = 0 if any(digits) else 1
    for digit in digits:
        number = number * 10 + digit
    return number


def evaluate(node: Node, totals: Iterator[int]) -> int:
    """The arithmetic, given each pool's total in the order written."""
    if isinstance(node, Pool):
        return next(totals)
    if isinstance(node, int):
        return node
    total = evaluate(node.first, totals)
    for sign, part in node.rest:
        total = calculate(total, sign, evaluate(part, totals))
    return total


def by_rank(pool: Pool) -> bool:
    """Whether the best dice to keep are simply the highest."""
    return pool.combine in RISING


def window(pool: Pool, thrown: int) -> tuple[int, int]:
    """The ranks that are kept, counted from the lowest die: from the first, up to but not the second."""
    extra = sum([group.number for group in pool.extra])
    low, high = (extra, thrown) if pool.best else (0, thrown - extra)
    for keep, count in pool.keeps:
        if keep == "kh":
            low = max(low, high - count)
        elif keep == "kl":
            high = min(high, low + count)
        elif keep == "dh":
            high = max(low, high - count)
        else:
            low = min(high, low + count)
    return low, high


def _kept(pool: Pool, hand: Hand, values: list[int]) -> Sequence[int]:
    places = range(len(values))
    if not pool.extra and not pool.keeps:
        return places
    if by_rank(pool):
        low, high = window(pool, len(values))
        return sorted(places, key=lambda place: (values[place], hand[place][1]))[low:high]

    def merit(choice: tuple[int, ...]) -> tuple[int, list[int]]:
        faces = sorted([hand[place][1] for place in choice], reverse=pool.best)
        return combine(pool.combine, [values[place] for place in choice]), faces

    return (max if pool.best else min)(combinations(places, pool.number), key=merit)


def single_out(hands: Sequence[Hand], target: str) -> tuple[int, int]:
    """The pool and place of the lowest or highest natural face: the first lowest, or the last highest."""
    dice = [
        (face, pool, place) for pool, hand in enumerate(hands) for place, (_group, face) in enumerate(hand)
    ]
    return (min(dice) if target == LOWEST_DIE else max(dice))[1:]


def score(body: Node, pools: Sequence[Pool], hands: Sequence[Hand], changes: Sequence[Modifier]) -> Score:
    naturals = values = [[face_value(group, face) for group, face in hand] for hand in hands]
    if changes:
        marked: dict[tuple[int, int], list[str]] = {}
        for target in (LOWEST_DIE, HIGHEST_DIE):
            marked.setdefault(single_out(hands, target), []).append(target)
        values = [
            [
                changed(naturals[pool][place], face, changes, marked.get((pool, place), ()))
                for place, (_group, face) in enumerate(hand)
            ]
            for pool, hand in enumerate(hands)
        ]
    kept = list(map(_kept, pools, hands, values))

    def total(scores: list[list[int]]) -> int:
        parts = zip(pools, scores, kept, strict=True)
        return evaluate(
            body, (combine(pool.combine, [row[i] for i in places]) for pool, row, places in parts)
        )

    natural = total(naturals)
    faces = [hand[place][1] for hand, places in zip(hands, kept, strict=True) for place in places]
    return Score(natural, total(values) if changes else natural, faces, values, kept)
