"""Commands, and the drawing that follows each, done one piece at a time and in the order of asking.

Python runs one thread at a time, so pieces that are done together are all late, and cost more.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import TypeVar

T = TypeVar("T")


class Lane:
    """Those behind a piece that has run for `patience` seconds pass it, up to `passing` of them at once."""

    def __init__(self, patience: float, passing: int) -> None:
        self._patience = patience
        self._lane, self._passing = ThreadPoolExecutor(1, "lane"), ThreadPoolExecutor(passing, "passing")
        self._last_start = 0.0

    def _start(self, work: Callable[..., T], *args: object) -> T:
        self._last_start = time.monotonic()
        return work(*args)

    async def in_turn(self, work: Callable[..., T], *args: object) -> T:
        piece = self._lane.submit(self._start, work, *args)
        done = asyncio.wrap_future(piece)
        try:
            # Ever less often, or in a long queue the looking would itself hold everybody up.
            for looks in count():
                if (await asyncio.wait([done], timeout=self._patience * 2**looks))[0]:
                    break
                # A queue that is long but moving is quickest left in one lane.
                if time.monotonic() - self._last_start > self._patience and piece.cancel():
                    return await asyncio.wrap_future(self._passing.submit(work, *args))
            return done.result()
        finally:
            # Nobody may be waiting for it any more.
            done.cancel()


# A slow command is mostly waiting for the database, where many can wait at once.
commands = Lane(patience=0.06, passing=40)
drawing = Lane(patience=0.25, passing=1)
