"""Drawing a few whole pages at a time. After a restart, every open page asks for one at once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import WebSocket, WebSocketDisconnect

AT_ONCE = 8
# Seconds. A page that has been told to wait gives up after 10 of silence.
_REMINDER = 3.0


class Arrivals:
    def __init__(self) -> None:
        self._sockets = asyncio.Semaphore(AT_ONCE)
        # Apart from the sockets, so that a page that can only poll does not wait behind them all.
        self.polls = asyncio.Semaphore(AT_ONCE)

    @asynccontextmanager
    async def turn(self, socket: WebSocket) -> AsyncIterator[None]:
        """A page that has to wait is told so. It would take silence for a dead path, and keep asking."""
        reminding = None
        if self._sockets.locked():
            await socket.accept()
            reminding = asyncio.create_task(_remind(socket))
        try:
            async with self._sockets:
                # It has left meanwhile.
                if reminding and reminding.done():
                    raise WebSocketDisconnect
                yield
        finally:
            if reminding:
                reminding.cancel()


async def _remind(socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect):
        while True:
            await socket.send_json({"wait": True})
            await asyncio.sleep(_REMINDER)
