"""The work that follows each command, done one piece at a time and in the order of asking.

Python runs one thread at a time, so pieces that are done together are all late, and cost more.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# Seconds.
_SLOW = 0.05

# The second lane is for passing a piece that is slow.
_lanes = ThreadPoolExecutor(2, "turns")
_turn = threading.Lock()


def _take_turn(work: Callable[..., T], args: tuple[object, ...]) -> T:
    mine = _turn.acquire(timeout=_SLOW)
    try:
        return work(*args)
    finally:
        if mine:
            _turn.release()


async def in_turn(work: Callable[..., T], *args: object) -> T:
    return await asyncio.get_running_loop().run_in_executor(_lanes, _take_turn, work, args)
