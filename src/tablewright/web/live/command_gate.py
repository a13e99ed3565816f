"""A command has the server to itself until its table's pages are drawn.

Python runs one thread at a time, so commands that overlap are all late, cost more, and overtake each other.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

# The most seconds that others wait. A slower command may only be waiting for a disk or a database.
_FOR_A_COMMAND, _FOR_ITS_DRAWING = 0.02, 0.1


class CommandGate:
    def __init__(self, drawing_at: Callable[[str], asyncio.Future[None] | None]) -> None:
        self._drawing_at = drawing_at
        self._held = asyncio.Lock()
        self._tables: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def entered(self, table: str) -> AsyncIterator[None]:
        """Leaving the block does not wait for the drawing, but the next to enter it does."""
        # A table has one place in the queue, so that a flood at one cannot keep the others waiting.
        async with self._tables.setdefault(table, asyncio.Lock()):
            await self._held.acquire()
        loop = asyncio.get_running_loop()
        hold = loop.create_future()
        hold.add_done_callback(lambda _hold: self._held.release())
        timer = loop.call_later(_FOR_A_COMMAND, hold.cancel)
        try:
            yield
        finally:
            timer.cancel()
            if drawing := self._drawing_at(table):
                drawing.add_done_callback(lambda _drawing: hold.cancel())
                loop.call_later(_FOR_ITS_DRAWING, hold.cancel)
            else:
                hold.cancel()
