"""Products of dice."""

from __future__ import annotations

from collections.abc import Iterator
from math import comb, log2, prod
from operator import mul

from tablewright.dice.odds.job import Weights, paired

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29)
# Packing weights longer than this many bits costs more than it saves.
_WIDEST = 128


def product(mix: list[tuple[Weights, int]]) -> Weights:
    width = prod([sum(die.values()) ** number for die, number in mix]).bit_length()
    if width > _WIDEST or any(min(die) < 1 or max(die) > _PRIMES[-1] + 1 for die, _number in mix):
        return _multiplied(mix)
    # Each odd number carries the weights of all its doublings, side by side in one integer. Multiplying
    # two of those adds the exponents of 2 at the speed of Python's own arithmetic.
    packed = []
    for die, number in mix:
        odd: Weights = {}
        for value, weight in die.items():
            twos = (value & -value).bit_length() - 1
            odd[value >> twos] = odd.get(value >> twos, 0) + (weight << twos * width)
        packed.append((odd, number))
    result: Weights = {}
    mask = (1 << width) - 1
    for total, weights in _multiplied(packed).items():
        while weights:
            if weight := weights & mask:
                result[total] = weight
            weights >>= width
            total += total
    return result


def _multiplied(mix: list[tuple[Weights, int]]) -> Weights:
    result = {1: 1}
    for die, number in mix:
        if result == {1: 1} and (lone := _lone_primes(die)):
            result = _split_power(die, lone, number)
        else:
            for _die in range(number):
                result = paired(result, die, mul)
    return result


def _lone_primes(die: Weights) -> Weights:
    """The prime faces that divide no other face, as the 7 of a D10."""
    return {
        prime: die[prime]
        for prime in _PRIMES
        if prime in die and len(die) > 1 and all(value % prime for value in die if value != prime)
    }


def _powers(die: Weights, number: int) -> Iterator[Weights]:
    weights = {1: 1}
    for _die in range(number):
        yield weights
        weights = paired(weights, die, mul)
    yield weights


def _split_power(die: Weights, lone: Weights, number: int) -> Weights:
    """A product tells which lone primes went into it, so their dice and the others never coincide."""
    others = {value: weight for value, weight in die.items() if value not in lone}
    primes = list(_powers(lone, number))
    result: Weights = {}
    for count, weights in enumerate(_powers(others, number)):
        for factor, ways in primes[number - count].items():
            ways *= comb(number, count)
            result.update({total * factor: weight * ways for total, weight in weights.items()})
    return result


def distinct_products(dice: list[tuple[int, int]]) -> float:
    """About the most products that so many plain dice of so many sides give: the exponents of each prime."""
    if max(sides for _number, sides in dice) > _PRIMES[-1] + 1:
        return float("inf")
    exponents = [
        1.0 + sum([number * int(log2(sides) / log2(prime) + 1e-9) for number, sides in dice])
        for prime in _PRIMES
    ]
    return prod(exponents) / max(1, sum(exponent > 1 for exponent in exponents) - 1) ** 2 * 2
