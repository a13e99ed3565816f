"""Characters with points of their own against foes who do not roll, where no roll hurts both sides.

What each deals before falling does not depend on the others, so each is followed alone. The chances of having
dealt 0, 1, 2 ... points are the coefficients of a polynomial, and adding two characters' damage multiplies
their polynomials. Each is therefore kept as its values at some points on a circle (its discrete Fourier
transform), where that takes one product for each point. The sums are in floating point.
"""

from cmath import rect
from collections import deque
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest
from math import comb, pi, prod
from operator import add, mul, truediv

from tablewright.games.chassis.competitions.in_turn import Exchanges, Prospect

# A polynomial, as its value at each point of `_circle`.
Values = Sequence[complex]
# The points that a roll can deal, each with its chance.
_Hits = tuple[tuple[int, float], ...]

# The circle is so small that damage past the last coefficient counts for only this much.
_SPILL = 1e-9
# A character, or the whole fight, is followed until a further roll is this unlikely.
_NEGLIGIBLE = 1e-5
# The foes' points are rounded up to a multiple of this, so that a blow seldom calls for new tables.
_STEP, _LARGEST = 16, 1_024
_MOST_PRODUCTS = 400_000
# In one character's table of rounds, which is kept; and in one round of a party whose blows differ.
_MOST_VALUES, _MOST_IN_A_ROUND = 4_000, 500


def against(party: Sequence[tuple[Exchanges, int]], theirs: Sequence[int]) -> Prospect | None:
    """Each character's roll and points, in turn, and the points of foes who differ in nothing else.

    None where the work would keep a table waiting, or where unlike blows fall on several foes.
    """
    size, kinds = sum(theirs) + -sum(theirs) % _STEP, set(party)
    hits = {tuple((dealt, chance) for dealt, _taken, chance in moves if dealt) for moves, _points in kinds}
    alike = len(hits) == 1 and all(hits)
    work = size * len(party) + sum(_work(*each, size) for each in kinds)
    if len(theirs) > 1:
        work += size * len(theirs) + sum(points * (size + points**2) for points in set(theirs))
    stalls = any(not any(dealt or taken for dealt, taken, _chance in moves) for moves, _points in kinds)
    if size > _LARGEST or work > _MOST_PRODUCTS or stalls or not (alike or len(theirs) == 1):
        return None
    if len(theirs) == 1:
        weights = _weights(theirs[0], size)
    else:
        # What goes past one foe's points is lost, so hits are counted in place of damage.
        party = [(_as_hits(moves), points) for moves, points in party]
        weights = _weights_of_hits(hits.pop(), theirs, size)
    in_all = _product(_before_falling(*each, size) for each in party)
    win = min(1, max(0, 1 - _weighed(in_all, weights)))
    if alike:
        # Every roll adds the same blow to the damage, so the rolls follow from the damage in all.
        change = _change(party[0][0], size)
        rolling = [(value - 1) / step for value, step in zip(in_all, change, strict=True)]
        return Prospect(win=win, rolls=_weighed(rolling, weights))
    rolls = _round_by_round(party, theirs[0], size)
    return None if rolls is None else Prospect(win=win, rolls=rolls)


def _as_hits(moves: Exchanges) -> Exchanges:
    hit = sum(chance for dealt, _taken, chance in moves if dealt)
    return (1, 0, hit), *(each for each in moves if not each[0])


def _work(moves: Exchanges, points: int, size: int) -> int:
    """About how many products `_before_falling` takes."""
    worst = min(points, max(taken for _dealt, taken, _chance in moves))
    return (len(moves) + points) * size + points**2 * (worst + 8) // 4


def _round_by_round(party: Sequence[tuple[Exchanges, int]], theirs: int, size: int) -> float | None:
    """The mean number of rolls is the sum, over all turns, of the chance that the turn is taken."""
    if len(party) * len(_circle(size)) > _MOST_IN_A_ROUND:
        return None
    courses = [_course(moves, points, size) for moves, points in party]
    if not all(courses):
        return None
    changes = [_change(moves, size) for moves, _points in party]
    # With the weights in it from the start, the sum of its values is the chance that the foe stands.
    dealt, rolls = _weights(theirs, size), 0.0
    for turns in zip_longest(*courses):
        before = rolls
        for standing, change in zip(turns, changes, strict=True):
            if standing:
                rolling = list(map(mul, dealt, standing))
                dealt = list(map(add, dealt, map(mul, rolling, change)))
                rolls += sum(rolling).real
        if rolls - before < _NEGLIGIBLE:
            break
    return rolls


@lru_cache(maxsize=160)
def _course(moves: Exchanges, points: int, size: int) -> tuple[Values, ...]:
    """After 0, 1, 2 ... turns, what a character has dealt if still standing, over what they have in any case.

    It is empty if that goes on too long.
    """
    outlives, unhurt, change = _outlives(moves, points), _blow(moves, size), _change(moves, size)
    dealt: Values = [1] * len(unhurt)
    # The powers of `unhurt`, the highest first, and as many as there are hurts to outlive.
    powers, course = deque([dealt], len(outlives)), list[Values]()
    for turns in range(_MOST_VALUES // len(unhurt)):
        ways = [complex(comb(turns, hurts) * outlives[hurts]) for hurts in range(len(powers))]
        standing = [sum(map(mul, ways, values)) for values in zip(*powers, strict=True)]
        if _weighed(standing, _weights(size, size)) < _NEGLIGIBLE:
            return tuple(course)
        course.append(list(map(truediv, standing, dealt)))
        dealt = list(map(add, dealt, map(mul, standing, change)))
        powers.appendleft(list(map(mul, powers[0], unhurt)))
    return ()


@lru_cache(maxsize=256)
def _before_falling(moves: Exchanges, points: int, size: int) -> Values:
    """What a character would deal if the foe never fell."""
    hurt = sum(chance for _dealt, taken, chance in moves if taken)
    falls = [now * hurt - then for now, then in pairwise((*_outlives(moves, points), 0))]
    return _series(falls, [1 / (1 - value) for value in _blow(moves, size)])


@lru_cache(maxsize=256)
def _outlives(moves: Exchanges, points: int) -> tuple[float, ...]:
    """The chance that 0, 1, 2 ... rolls running all hurt a character, and still leave them standing."""
    hurts = [0.0] * min(points, 1 + max(taken for _dealt, taken, _chance in moves))
    for _dealt, taken, chance in moves:
        if 0 < taken < points:
            hurts[taken] += chance
    found, left = [], [0.0] * (points - 1) + [1.0]
    while any(left):
        found.append(sum(left))
        left = [sum(map(mul, hurts, left[at : at + len(hurts)])) for at in range(len(left) - 1)]
    return tuple(found)


@lru_cache(maxsize=256)
def _blow(moves: Exchanges, size: int) -> Values:
    """What one roll deals, leaving out the rolls that hurt the roller."""
    blows = [(min(dealt, size), chance) for dealt, taken, chance in moves if not taken]
    return [sum(chance * point**dealt for dealt, chance in blows) for point in _circle(size)]


def _change(moves: Exchanges, size: int) -> Values:
    """Times what a standing character has dealt, this is what one more roll adds to its polynomial."""
    unhurt = sum(chance for _dealt, taken, chance in moves if not taken)
    return [value - unhurt for value in _blow(moves, size)]


@lru_cache(maxsize=32)
def _circle(size: int) -> Values:
    """Only its upper half, since the values on the lower half mirror these."""
    count = size + size // 8
    return [rect(_SPILL ** (1 / count), pi * odd / count) for odd in range(1, count, 2)]


@lru_cache(maxsize=256)
def _weights(points: int, size: int) -> Values:
    """Weighed by these, a polynomial gives the chance that it has dealt less than so many points."""
    return _weights_for([point**-points for point in _circle(size)], size)


def _weights_of_hits(hits: _Hits, theirs: Sequence[int], size: int) -> Values:
    """The same for fewer hits than it takes to fell every foe."""
    return _weights_for(_product(_hits_to_fell(hits, points, size) for points in theirs), size)


def _weights_for(needed: Values, size: int) -> Values:
    """`needed` is the polynomial of what it takes to win, at the reciprocal of each point."""
    circle = _circle(size)
    return [(1 - value) / (1 - 1 / point) / len(circle) for value, point in zip(needed, circle, strict=True)]


@lru_cache(maxsize=256)
def _hits_to_fell(hits: _Hits, points: int, size: int) -> Values:
    whole = sum(chance for _dealt, chance in hits)
    outlives = _outlives(tuple((0, dealt, chance / whole) for dealt, chance in hits), points)
    falls = [now - then for now, then in pairwise((*outlives, 0))]
    return _series(falls, [1 / point for point in _circle(size)])


def _series(coefficients: Sequence[float], values: Values) -> Values:
    """The first coefficient times each value, plus the second times its square, and so on."""
    total: Values = [0] * len(values)
    for coefficient in reversed(coefficients):
        total = [(so_far + coefficient) * value for so_far, value in zip(total, values, strict=True)]
    return total


def _product(factors: Iterable[Values]) -> Values:
    return list(map(prod, zip(*factors, strict=True)))


def _weighed(values: Values, weights: Values) -> float:
    return sum(map(mul, values, weights)).real
