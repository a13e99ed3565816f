"""The work that follows each command, done one piece at a time and in the order of asking.

Python runs one thread at a time, so pieces that are done together are all late, and cost more.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# Seconds. A piece that has waited so long may be behind a slow one, and passes it.
_PATIENCE = 0.25

_lane, _passing_lane = ThreadPoolExecutor(1, "lane"), ThreadPoolExecutor(1, "passing-lane")


async def in_turn(work: Callable[..., T], *args: object) -> T:
    piece = _lane.submit(work, *args)
    done = asyncio.wrap_future(piece)
    try:
        await asyncio.wait([done], timeout=_PATIENCE)
        return await (asyncio.wrap_future(_passing_lane.submit(work, *args)) if piece.cancel() else done)
    finally:
        # Nobody may be waiting for it any more.
        done.cancel()
