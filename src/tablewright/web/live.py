"""Telling open pages that something they can see has changed, and nothing more."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool

from tablewright.phrase import _
from tablewright.refusal import NotAllowed, Refusal
from tablewright.table.club import Club
from tablewright.web import limits
from tablewright.web.access import SEAT_PATH, Door, admitted, by_cookie
from tablewright.web.refusals import TooMany, in_json
from tablewright.web.turns import in_turn

_NO_SEAT, _TRY_LATER = 4403, 1013

router = APIRouter(prefix=SEAT_PATH)


class Bells:
    """One for each open socket, rung by any write to its table. The socket judges whether to pass it on."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._bells: dict[str, set[asyncio.Event]] = {}
        self._rung: dict[str, int | None] = {}
        self.sockets: Counter[tuple[str, str]] = Counter()

    @contextmanager
    def hung(self, table: str, seat: str) -> Iterator[asyncio.Event]:
        if self.sockets[table, seat] >= limits.SOCKETS_OF_A_SEAT:
            most = limits.SOCKETS_OF_A_SEAT
            raise TooMany(_("This seat has {most} pages open, which is the limit. Close one.", most=most))
        if self.sockets.total() >= limits.SOCKETS_IN_ALL:
            most = limits.SOCKETS_IN_ALL
            raise TooMany(_("This server has {most} pages open, which is the limit. Try later.", most=most))
        bell = asyncio.Event()
        self._bells.setdefault(table, set()).add(bell)
        self.sockets[table, seat] += 1
        try:
            yield bell
        finally:
            self.sockets[table, seat] -= 1
            if not self.sockets[table, seat]:
                del self.sockets[table, seat]
            self._bells[table].remove(bell)
            if not self._bells[table]:
                del self._bells[table]

    def _is_news(self, table: str) -> bool:
        """This server's own writes are reported twice: at once, and by the store's watcher."""
        try:
            revision = self._club.store.revision(table)
        except Refusal:
            return True
        last, self._rung[table] = self._rung.get(table, -1), revision
        return revision != last

    def _ring(self, table: str) -> None:
        for bell in self._bells.get(table, ()):
            bell.set()

    @asynccontextmanager
    async def ringing(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def written(table: str) -> None:
            if table in self._bells and self._is_news(table):
                loop.call_soon_threadsafe(self._ring, table)

        self._club.listeners.append(written)
        try:
            # Other processes write too: the command line, or a second server.
            with self._club.store.watch(written):
                yield
        finally:
            self._club.listeners.remove(written)


def _stamp(socket: WebSocket, door: Door) -> object:
    """Moves only with what the seat can see, since even the timing of a message could betray a secret."""
    sitting = door(socket)
    names = [each.name for each in sitting.table.seating.all()]
    # The whole entry and not its ref, which a restored backup can reuse.
    return sitting.table.feed(sitting.seat, limit=1), sitting.seat, names


async def tell_changes(socket: WebSocket, door: Door) -> None:
    bells: Bells = socket.app.state.bells
    with suppress(WebSocketDisconnect):
        try:
            sitting = await run_in_threadpool(admitted, socket, door)
            with bells.hung(sitting.table.campaign.id, sitting.seat.id) as bell:
                stamp = await run_in_threadpool(_stamp, socket, door)
                await socket.accept()
                await _pass_on(socket, door, bell, stamp)
        except Refusal as refusal:
            await socket.send_denial_response(in_json(socket, refusal))


async def _pass_on(socket: WebSocket, door: Door, bell: asyncio.Event, stamp: object) -> None:
    # A page sends nothing, so whatever arrives is its goodbye.
    leaving = asyncio.create_task(socket.receive())
    leaving.add_done_callback(lambda task: bell.set())
    try:
        while await bell.wait() and not leaving.done():
            bell.clear()
            last, stamp = stamp, await in_turn(_stamp, socket, door)
            if stamp != last and not leaving.done():
                await socket.send_text("changed")
    except Refusal as refusal:
        if not leaving.done():
            await socket.close(_NO_SEAT if isinstance(refusal, NotAllowed) else _TRY_LATER, refusal.kind)
    finally:
        leaving.cancel()


@router.websocket("/socket")
async def watch(socket: WebSocket) -> None:
    await tell_changes(socket, by_cookie)
