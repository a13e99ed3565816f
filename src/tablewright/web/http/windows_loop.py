"""An event loop for Windows that outlasts dropped connections.

asyncio's Proactor loop closes the listener for good when one accept fails (python/cpython#93821), and its
other loop watches at most 512 sockets there.
"""

import asyncio
import select
import socket
import sys
from contextlib import suppress
from typing import Any

from tablewright.web.http.server_log import log

# Seconds between looks at whether the server is stopping.
_WAIT = 0.25
# Windows' socket errors for too many sockets, and for no buffers left.
_EXHAUSTED = (10024, 10055)


class _Accepted(socket.socket):
    def shutdown(self, how: int, /) -> None:
        """If this fails on a reset connection, the loop logs a traceback and never counts it as closed."""
        with suppress(OSError):
            super().shutdown(how)


async def next_connection(listener: socket.socket) -> tuple[socket.socket, Any]:
    """Fails only once the listener, which must not block, is closed."""
    while True:
        try:
            plain, address = listener.accept()
            accepted = _Accepted(plain.family, plain.type, plain.proto, plain.detach())
            accepted.setblocking(False)
        except OSError as error:
            if listener.fileno() == -1:
                raise
            if error.errno in _EXHAUSTED:
                log.warning("A connection could not be accepted: %s", error)
                await asyncio.sleep(1)
            # Otherwise nobody is waiting, or the one who was has gone.
            await asyncio.to_thread(select.select, [listener], [], [], _WAIT)
        else:
            return accepted, address


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(next_connection(listener))

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
