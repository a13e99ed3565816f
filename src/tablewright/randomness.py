"""The random sources that are handed to the dice."""

from __future__ import annotations

from collections.abc import Callable
from os import urandom

# Dice are drawn a handful at a time, as the digits of one random number.
_HANDFUL = 16


def _system_bits(count: int) -> int:
    return int.from_bytes(urandom((count + 7) >> 3)) >> (-count & 7)


class RandomDice:
    """Unbiased dice: from the operating system, or repeatable when given a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self._bits: Callable[[int], int] = _system_bits
        if seed is not None:
            from random import Random  # noqa: PLC0415 (starts faster)

            self._bits = Random(seed).getrandbits

    def faces(self, count: int, sides: int) -> list[int]:
        if count > _HANDFUL:
            return [
                face for left in range(count, 0, -_HANDFUL) for face in self.faces(min(left, _HANDFUL), sides)
            ]
        throws = sides**count
        # Numbers past the last whole multiple would favour low faces, so they are drawn again.
        # Eight spare bits make that rare.
        size = throws.bit_length() + 8
        number = self._bits(size)
        while number >= (1 << size) // throws * throws:
            number = self._bits(size)
        faces = []
        for _die in range(count):
            faces.append(number % sides + 1)
            number //= sides
        return faces
