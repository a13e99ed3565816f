"""The random sources that are handed to the dice."""

from __future__ import annotations

import random


class RandomDice:
    """Unbiased dice: from the operating system, or repeatable when given a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self._source = random.SystemRandom() if seed is None else random.Random(seed)

    def faces(self, count: int, sides: int) -> list[int]:
        return [self._source.randrange(sides) + 1 for _ in range(count)]
