"""Sums of dice, each die given as its weights."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, repeat
from operator import sub

from tablewright.dice.methods.job import Weights, adding, multiplying, multisets, pour, span
from tablewright.dice.methods.ranks import binomial_terms


def is_fair(die: Weights) -> bool:
    """Whether the die is a run of numbers, each on one face."""
    return max(die) - min(die) + 1 == len(die) == sum(die.values())


def from_row(row: Iterable[int], low: int) -> Weights:
    return {total: weight for total, weight in enumerate(row, low) if weight}


def to_row(weights: Weights) -> list[int]:
    return list(map(weights.get, range(min(weights), max(weights) + 1), repeat(0)))


def convolve(left: Weights, right: Weights) -> Weights:
    if len(left) < len(right):
        left, right = right, left
    result: Weights = {}
    for shift, times in right.items():
        pour(result, left, shift, times)
    return result


def slide(row: list[int], sides: int) -> list[int]:
    """Add one fair die: each new weight is the sum of a window of `sides` old ones."""
    return list(accumulate(map(sub, row + [0] * (sides - 1), [0] * sides + row)))


def fair_sum(number: int, sides: int) -> list[int]:
    """The coefficients of ((1 - x^s) / (1 - x))^n, by a three-term recurrence up to the middle."""
    if number == 1:
        return [1] * sides
    size = number * (sides - 1) + 1
    # Zeros in front let the recurrence reach back without a test.
    row = [0] * sides + [1]
    last, back = 1, 0
    gain, near, far = number - 1, number * sides + sides, number * (sides - 1) + sides + 1
    for k in range(1, (size + 1) // 2):
        further, back = back, row[k]
        last = ((gain + k) * last - (near - k) * back + (far - k) * further) // k
        row.append(last)
    return _mirrored(row[sides:], size)


def _mirrored(start: list[int], size: int) -> list[int]:
    """A row that reads the same both ways, from at least its first half."""
    return start + start[: size - len(start)][::-1]


def _miller(die: Weights, number: int) -> Weights:
    """J. C. P. Miller's recurrence for the power of a polynomial."""
    low, faces = min(die), to_row(die)
    first, width = faces[0], len(faces) - 1
    terms = [
        (-step, weight, (number + 1) * step * weight) for step, weight in enumerate(faces) if step and weight
    ]
    size = number * width + 1
    row = [0] * width + [first**number]
    for k in range(1, (size + 1) // 2 if faces == faces[::-1] else size):
        total = 0
        for back, weight, lead in terms:
            total += (lead - k * weight) * row[back]
        row.append(total // (k * first))
    return from_row(_mirrored(row[width:], size), low * number)


def power(die: Weights, number: int) -> Weights:
    """The sum of `number` like dice."""
    if number == 1:
        return die
    low = min(die)
    if is_fair(die):
        return dict(enumerate(fair_sum(number, len(die)), low * number))
    width = max(die) - low
    if len(die) > width or multisets(number, len(die)) >= width:
        return _miller(die, number)
    # The faces are so far apart that most totals never come up.
    result = {0: 1}
    for _die in range(number):
        result = convolve(result, die)
    return result


def power_steps(kinds: int, low: int, high: int, number: int, bits: float, fair: bool) -> float:
    width = span(low, high) - 1
    if fair or number == 1:
        return (number * width if fair else kinds) * 3 * adding(bits) + 10
    return min(multisets(number, kinds), width) * number * (kinds + 2) * 2 * adding(bits)


def add_dice(weights: Weights, die: Weights, number: int) -> Weights:
    """Add like dice to any total, by whichever way is shorter."""
    width = max(weights) - min(weights) + 1
    if is_fair(die) and width + number * len(die) < len(weights) * len(die):
        row = to_row(weights)
        for _die in range(number):
            row = slide(row, len(die))
        return from_row(row, min(weights) + number * min(die))
    return convolve(weights, power(die, number))


def add_fair_steps(size: float, width: float, bits: float, number: int, sides: int, more: float) -> float:
    if width + number * sides < size * sides:
        return number * (width + number * sides) * adding(bits + more) * 1.5
    return size * number * sides * multiplying(bits, more)


def _lowest_kept(die: Weights, number: int, kept: int) -> Iterator[tuple[int, list[int]]]:
    """Each value as the lowest one kept, with its ways for each count of dice above it, most first."""
    dropped = number - kept
    # C(number, above) and C(number - above - 1, dropped), each from the one before: `comb` is far slower.
    ways_under = accumulate(range(1, kept), lambda last, more: last * (dropped + more) // more, initial=1)
    choices = list(zip(reversed(list(binomial_terms(number, 1, 1, kept))), ways_under, strict=True))
    below = 0
    for value, weight in sorted(die.items()):
        # Ways for the other dice to show at most this value, with no more than `dropped` under it.
        ways, spill = (below + weight) ** dropped, below ** (dropped + 1)
        coefficients = []
        for places, orders in choices:
            ways = (below + weight) * ways - orders * spill
            spill *= weight
            coefficients.append(places * ways)
        below += weight
        yield value, coefficients


def keep_highest(die: Weights, number: int, kept: int) -> Weights:
    """The sum of the highest dice: fix the lowest one kept, then Horner's rule over the dice above it."""
    if is_fair(die):
        return _keep_fair(die, number, kept)
    result: Weights = {}
    for value, coefficients in _lowest_kept(die, number, kept):
        above = {other - value: weight for other, weight in die.items() if other > value}
        poly: Weights = {}
        for coefficient in coefficients:
            poly = convolve(poly, above) | {0: coefficient}
        pour(result, poly, value * kept)
    return result


def _keep_fair(die: Weights, number: int, kept: int) -> Weights:
    """With h faces above the lowest kept, j dice up there are x^j (1 - x^h)^j / (1 - x)^j.

    Dividing by 1 - x is a running sum, and Horner's rule lets all the faces share each one.
    """
    sides = len(die)
    size = kept * (sides - 1) + 1
    by_face = [coefficients for _value, coefficients in _lowest_kept(die, number, kept)]
    row = [0] * (size + kept)
    signed = list(binomial_terms(kept, -1, 1, kept + 1))
    for turn, above in enumerate(reversed(range(kept))):
        row = list(accumulate(row))
        # One power of (1 - x) fewer, by the same running sum.
        signed = list(accumulate(signed[:-1]))
        for face in range(sides - 1):
            coefficient, place, higher = by_face[face][turn], face * kept + above, sides - 1 - face
            for binomial in signed:
                row[place] += coefficient * binomial
                place += higher
    row[size - 1] += by_face[-1][-1]
    return dict(enumerate(row[:size], min(die) * kept))
