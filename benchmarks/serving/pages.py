"""A client that asks of the server all that an open page does.

It speaks HTTP by hand, so that the load takes little of the machine from the server.
"""

import asyncio
import gzip
import json
import re
import secrets
import time
from urllib.parse import urlencode

from websockets.asyncio.client import connect

from serving.fragments import Fragments

PATIENCE = 60
# A phone stays on Play, so it has no sight of Sheet or Story.
_BEHIND_TABS = ("sheets", "earlier")
# The server closes an idle connection a little later. A browser that meets that moment asks again.
_KEPT_OPEN = 65
_TAG = re.compile(r'data-tag="([^"]+)"')
_ENTRY = re.compile(r'class="entry\b[^"]*" id="[a-z]+-(\d+)"')


class Failure(Exception):
    """The server refused a request, hung up, or left a page behind."""


class Page:
    def __init__(self, port, phone, root, cookie):
        self.port, self.root, self.cookie = port, root, cookie
        self.out_of_sight = _BEHIND_TABS if phone else ()
        # The number of the newest entry of the log that the page shows.
        self.newest = 0
        self._idle, self._tasks, self._asked_at = [], set(), 0
        self._updated = asyncio.Event()
        self._tag = self._socket = self.failure = None
        self._stale = self._fetching = False
        self._fragments, self._sight = Fragments(), {}

    async def ask(self, method, part, body=""):
        while self._idle and (self._idle[-1][0].at_eof() or time.monotonic() - self._asked_at > _KEPT_OPEN):
            self._idle.pop()[1].close()
        reader, writer = (
            self._idle.pop() if self._idle else await asyncio.open_connection("127.0.0.1", self.port)
        )
        by_script = "X-Fragment: 1\r\nContent-Type: application/x-www-form-urlencoded\r\n" if part else ""
        writer.write(
            f"{method} {self.root}{part} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nCookie: {self.cookie}\r\n"
            f"Accept-Encoding: gzip\r\n{by_script}Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
        content = await reader.readexactly(int(headers.get("content-length", 0)))
        html = (gzip.decompress(content) if "content-encoding" in headers else content).decode()
        self._idle.append((reader, writer))
        self._asked_at = time.monotonic()
        if status.split()[1] not in (("204",) if method == "POST" else ("200", "204")):
            raise Failure(f"{method} {part} {body[:200]}: {status} {html[:400]}")
        return headers, html

    def _query(self):
        return urlencode({"tag": self._tag, **self._sight}, doseq=True)

    def _show(self, html):
        self.newest = max([self.newest, *map(int, _ENTRY.findall(html))])
        if self._tag:
            before, self._sight = self._sight, {"shown": [], "hidden": []}
            for name in self._fragments.absorb(html):
                self._sight["hidden" if name.partition(":")[0] in self.out_of_sight else "shown"].append(name)
            if self._socket and self._sight != before:
                self._start(self._socket.send(json.dumps(self._sight)))
        self._updated.set()

    def _start(self, work):
        async def watched():
            try:
                await work
            except Exception as failure:
                self.failure = failure
                self._updated.set()

        task = asyncio.create_task(watched())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def load(self):
        _headers, html = await self.ask("GET", "")
        # The released page has no tag. Its socket says only `changed`, and it then fetches everything again.
        self._tag = found[1] if (found := _TAG.search(html)) else None
        self._show(html)
        return html

    async def open(self):
        await self.load()
        self._name = secrets.token_hex(5)
        query = self._query() if self._tag else f"page={self._name}"
        self._socket = await connect(
            f"ws://127.0.0.1:{self.port}{self.root}/socket?{query}",
            additional_headers={"cookie": self.cookie},
            ping_interval=None,
            open_timeout=PATIENCE,
            max_size=None,
            proxy=None,
        )
        await (self._take(await self._socket.recv()) if self._tag else self._refetch())
        self._start(self._listen())

    async def close(self):
        for task in self._tasks:
            task.cancel()
        if self._socket:
            await self._socket.close()
        while self._idle:
            self._idle.pop()[1].close()
        self._socket = None

    async def _listen(self):
        async for message in self._socket:
            if self._tag:
                await self._take(message)
            else:
                self._start(self._refetch())
        raise Failure(f"The server closed the socket of {self.root}.")

    async def _take(self, text):
        message = json.loads(text)
        if message.get("at", message.get("from")) not in (None, self._tag):
            await self._catch_up()
        elif "to" in message:
            self._tag = message["to"]
            self._show(message["html"])

    async def _catch_up(self):
        asked = self._tag
        headers, html = await self.ask("GET", f"/live?{self._query()}")
        # A push that has come meanwhile is at least as new.
        if self._tag == asked:
            self._tag = headers.get("x-tag", asked)
            self._show(html)

    async def _refetch(self):
        self._stale = True
        if self._fetching:
            return
        self._fetching = True
        while self._stale:
            self._stale = False
            self._show((await self.ask("GET", f"/live?page={self._name}"))[1])
        self._fetching = False

    async def send(self, word, args):
        form = {"_args": json.dumps(args), "_request": secrets.token_hex(16)}
        await self.ask("POST", f"/do/{word}", urlencode(form))
        if self._socket and not self._tag:
            self._start(self._refetch())

    async def showing(self, entry):
        """The moment at which the page shows this entry of the log."""
        while self.newest < entry and not self.failure:
            self._updated.clear()
            await self._updated.wait()
        if self.failure:
            raise Failure(repr(self.failure))
        return time.perf_counter()
