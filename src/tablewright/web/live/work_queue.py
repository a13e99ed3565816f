"""The work that follows each command, done one piece at a time and in the order of asking.

Python runs one thread at a time, so pieces that are done together are all late, and cost more.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import TypeVar

T = TypeVar("T")

# Seconds. Those behind a piece that has run so long pass it.
_STUCK_AFTER = 0.25

_thread, _spare_thread = ThreadPoolExecutor(1, "queue"), ThreadPoolExecutor(1, "queue-spare")
_last_start = 0.0


def _start(work: Callable[..., T], *args: object) -> T:
    global _last_start
    _last_start = time.monotonic()
    return work(*args)


async def run_queued(work: Callable[..., T], *args: object) -> T:
    piece = _thread.submit(_start, work, *args)
    done = asyncio.wrap_future(piece)
    try:
        # Ever less often, or in a long queue the checking would itself hold everybody up.
        for checks in count():
            if (await asyncio.wait([done], timeout=_STUCK_AFTER * 2**checks))[0]:
                break
            # A queue that is long but moving is quickest left on one thread.
            if time.monotonic() - _last_start > _STUCK_AFTER and piece.cancel():
                return await asyncio.wrap_future(_spare_thread.submit(work, *args))
        return done.result()
    finally:
        # Nobody may be waiting for it any more.
        done.cancel()
