"""Quick bounds on a total, which also catch totals that are too long and divisions by zero."""

from collections.abc import Callable, Sequence
from math import prod

from tablewright.dice import limits
from tablewright.dice.model.arithmetic import calculate
from tablewright.dice.model.faces import ONE_DIE, changed, face_value, value_range
from tablewright.dice.model.scoring import combine, window
from tablewright.dice.model.tree import RISING, Group, Modifier, Node, Pool

Range = tuple[int, int]


def bounds(
    node: Node,
    changes: Sequence[Modifier] = (),
    check_divisor: Callable[[Node, tuple[Modifier, ...], Range], None] | None = None,
) -> Range:
    """No total lies outside these, explosions apart. They are reached, except where `measures` says not."""
    if isinstance(node, Pool):
        return _pool_bounds(node, changes)
    if isinstance(node, int):
        return node, node
    reach = bounds(node.first, changes, check_divisor)
    for sign, part in node.rest:
        other = bounds(part, changes, check_divisor)
        if check_divisor and sign == "/" and not isinstance(part, int):
            check_divisor(part, tuple(changes), other)
        reach = combined(reach, sign, other)
    return reach


def combined(left: Range, sign: str, right: Range) -> Range:
    ends = list(right)
    if sign == "/" and right[0] < right[1]:
        ends = [end for end in (*right, -1, 1) if end and right[0] <= end <= right[1]]
    corners = [calculate(a, sign, b) for a in left for b in ends]
    low, high = min(corners), max(corners)
    if max(-low, high).bit_length() > limits.MAX_TOTAL_BITS:
        raise limits.total_too_long()
    return low, high


def _pool_bounds(pool: Pool, changes: Sequence[Modifier]) -> Range:
    how, number = pool.combine, pool.number
    groups = pool.groups + pool.extra
    ranges = [value_range(groups[0], changes)]
    low, high = ranges[0]
    for group in groups[1:]:
        ranges.append(value_range(group, changes))
        low, high = min(low, ranges[-1][0]), max(high, ranges[-1][1])
    if how in RISING and len(groups) == 1:
        if how != "sum":
            return low, high
        first, last = window(pool, number) if pool.keeps else (0, number)
        return low * (last - first), high * (last - first)
    if how == "subtracted":
        return 0, high - low
    if how in ("divided", "undivided"):
        divisors = groups[-1:] if how == "undivided" and not pool.extra else groups
        if low <= 0 and any(_can_score_zero(group, changes) for group in divisors):
            raise limits.divides_by_zero()
        size = max(-low, high)
        return (0 if low > 0 else -size), size
    if how == "numerator":
        if number > limits.MAX_TOTAL_DIGITS:
            raise limits.total_too_long()
        return min(0, low) * 10**number, max(1, high // 9 + (high > 10)) * 10**number
    dice = [reach for group, reach in zip(pool.groups, ranges, strict=False) for _die in range(group.number)]
    if pool.extra:
        dice = [(low, high)] * number
    if how in RISING:
        first, last = window(pool._replace(extra=()), number)
        lows, highs = zip(*dice, strict=True)
        return combine(how, lows[first:last]), combine(how, highs[first:last])
    if how == "product" and low > 0 and number * high.bit_length() <= limits.MAX_TOTAL_BITS:
        lows, highs = zip(*dice, strict=True)
        return prod(lows), prod(highs)
    reach = dice[0]
    for die in dice[1:]:
        reach = combined(reach, "*" if how == "product" else "-", die)
    return reach


def _can_score_zero(group: Group, changes: Sequence[Modifier]) -> bool:
    # A plain or unitary die scores 0 only near its ends, or where additions cancel its face.
    faces = {1, 2, group.sides // 2, group.sides // 2 + 1, group.sides - 1, group.sides}
    if isinstance(group.scale, tuple):
        faces = set(range(1, group.sides + 1))
    places = [(), ONE_DIE[:1], ONE_DIE[1:]]
    faces |= {-changed(0, parity, changes, place) for parity in (1, 2) for place in places}
    return any(
        changed(face_value(group, face), face, changes, place) == 0
        for face in faces
        if 1 <= face <= group.sides
        for place in places
    ) or (bool(changes) and _can_score_zero(group, ()))
