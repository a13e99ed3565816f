"""A path to a server on loopback, which a test can break in the ways that a network does."""

import asyncio
import re
import threading
import time
from contextlib import suppress

_REQUEST = re.compile(rb"(?:GET|HEAD|POST) (\S+) HTTP/1\.1\r\n")


class _Connection:
    def __init__(self, client):
        self.writers = [client]
        self.silent = False

    def cut(self):
        for writer in self.writers:
            writer.transport.abort()


class Proxy:
    """Passes TCP from `port` to the server's port. `requests` lists the paths that it is asked for.

    A connection that has stalled stays open and silent for good, as when a router has forgotten it.
    """

    def __init__(self, target):
        self.requests = []
        self._target = target
        self._connections = set()
        self._new = self._upgrades = "pass"
        self._delay = 0
        started = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(started)], daemon=True)
        self._thread.start()
        started.wait()

    def drop(self):
        """Cut every connection, and each new one."""
        self._new = "drop"
        self._to_each(_Connection.cut)

    def stall(self, *, old=True, new=True):
        if new:
            self._new = "stall"
        if old:
            self._to_each(lambda connection: setattr(connection, "silent", True))

    def stall_upgrades(self):
        """New sockets never finish connecting, whether or not the path is healed."""
        self._upgrades = "stall"

    def drop_upgrades(self):
        """New sockets are cut, whether or not the path is healed."""
        self._upgrades = "drop"

    def pass_upgrades(self):
        self._upgrades = "pass"

    def delay(self, seconds):
        """In each direction."""
        self._delay = seconds

    def heal(self):
        """New connections get through again."""
        self._new = "pass"

    def close(self):
        self.drop()
        self._loop.call_soon_threadsafe(self._closed.set)
        self._thread.join()

    def _to_each(self, action):
        async def act():
            for connection in self._connections:
                action(connection)

        asyncio.run_coroutine_threadsafe(act(), self._loop).result()

    async def _serve(self, started):
        self._loop, self._closed = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = listener.sockets[0].getsockname()[1]
        started.set()
        await self._closed.wait()
        listener.close()

    async def _carry(self, from_client, to_client):
        connection = _Connection(to_client)
        self._connections.add(connection)
        self._meet(connection, self._new)
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
            connection.writers.append(to_server)
            await asyncio.gather(
                self._pass_on(connection, from_client, to_server),
                self._pass_on(connection, from_server, to_client),
            )
        connection.cut()
        self._connections.remove(connection)

    def _meet(self, connection, fate):
        connection.silent |= fate != "pass"
        if fate == "drop":
            connection.cut()

    async def _pass_on(self, connection, reader, writer):
        on_the_way = asyncio.Queue()

        async def read():
            with suppress(OSError):
                while data := await reader.read(65536):
                    if request := _REQUEST.match(data):
                        self.requests.append(request[1].decode())
                        if b"\r\nupgrade: websocket" in data.lower():
                            self._meet(connection, self._upgrades)
                    on_the_way.put_nowait((time.monotonic() + self._delay, data))
            on_the_way.put_nowait((time.monotonic() + self._delay, b""))

        async def write():
            data = True
            while data:
                due, data = await on_the_way.get()
                await asyncio.sleep(due - time.monotonic())
                if connection.silent or writer.is_closing():
                    continue
                if data:
                    writer.write(data)
                else:
                    writer.close()

        await asyncio.gather(read(), write())
