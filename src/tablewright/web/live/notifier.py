"""After a write, one look at its table for all the open sockets there.

The look also draws what each page is about to refetch. Five seats cost far less together than apart: the
database is read once, and their requests are then answered without waking a thread.
"""

import asyncio
import threading
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from fastapi import WebSocket

from tablewright.phrase import _
from tablewright.present.translation import LANGUAGES
from tablewright.refusal import Refusal
from tablewright.table.club import Club
from tablewright.table.history import Head
from tablewright.table.table import Table
from tablewright.web.http import limits
from tablewright.web.http.access import Door, Sitting
from tablewright.web.http.refusals import TooMany
from tablewright.web.live.work_queue import in_turn
from tablewright.web.pages.drawings import Drawings

# A larger table is looked at in several turns, so that others get theirs between.
_SOCKETS_A_TURN = 8


class Stamp(NamedTuple):
    """Where a page stands."""

    told: object
    moment: Head


def stamp_of(sitting: Sitting) -> Stamp:
    """Its table must be paused."""
    table, seat = sitting.table, sitting.seat
    names = [each.name for each in table.seating.all()]
    # The whole entry and not its ref, which a restored backup can reuse. A drawing reads the same two.
    return Stamp((table.feed(seat, limit=2)[0], seat, names), table.moment())


@dataclass(eq=False, slots=True)
class Watcher:
    """One open socket."""

    socket: WebSocket
    door: Door
    # Of the credentials that it came with.
    digests: list[str]
    table: Table
    seat: str
    stamp: Stamp
    bell: asyncio.Event = field(default_factory=asyncio.Event)
    # Why it must close.
    trouble: Exception | None = None
    # The language that its browser asks for, once its page has refetched; and that page as it is now.
    language: str | None = None
    drawn: bytes | None = None
    # Its page is waiting for that already, and needs no telling.
    fetching: bool = False


@dataclass(slots=True)
class _Room:
    watchers: list[Watcher] = field(default_factory=list)
    revision: object = -1
    # The latest look, and whether it has yet to begin.
    look: asyncio.Task[None] | None = None
    due: bool = False


class Bells:
    def __init__(self, club: Club, drawings: Drawings) -> None:
        self._club, self._drawings = club, drawings
        self._rooms: dict[str, _Room] = {}
        self.sockets: Counter[tuple[str, str]] = Counter()

    @contextmanager
    def hung(self, watcher: Watcher) -> Iterator[None]:
        table, seat = watcher.table.campaign.id, watcher.seat
        if self.sockets[table, seat] >= limits.SOCKETS_OF_A_SEAT:
            most = limits.SOCKETS_OF_A_SEAT
            raise TooMany(_("This seat has {most} pages open, which is the limit. Close one.", most=most))
        if self.sockets.total() >= limits.SOCKETS_IN_ALL:
            most = limits.SOCKETS_IN_ALL
            raise TooMany(_("This server has {most} pages open, which is the limit. Try later.", most=most))
        room = self._rooms.setdefault(table, _Room())
        room.watchers.append(watcher)
        self.sockets[table, seat] += 1
        # Something may have been written since its stamp was taken.
        self._ring(table)
        try:
            yield
        finally:
            self.sockets[table, seat] -= 1
            if not self.sockets[table, seat]:
                del self.sockets[table, seat]
            room.watchers.remove(watcher)
            if not room.watchers:
                del self._rooms[table]

    def watchers(self, table: str) -> Sequence[Watcher]:
        return room.watchers if (room := self._rooms.get(table)) else ()

    def look_at(self, table: str) -> asyncio.Task[None] | None:
        """The latest, which may be over."""
        return room.look if (room := self._rooms.get(table)) else None

    async def drawn_for(self, watcher: Watcher, language: str) -> bytes | None:
        """Its page with every write that this server knows of, if that has been drawn. From now on it is."""
        look = self.look_at(watcher.table.campaign.id)
        if look and not look.done():
            watcher.fetching = True
            try:
                await asyncio.wait([look])
            finally:
                watcher.fetching = False
        if watcher.language != language:
            watcher.language, watcher.drawn = language, None
        return watcher.drawn

    def _ring(self, table: str) -> None:
        if (room := self._rooms.get(table)) and not room.due:
            room.due, room.look = True, asyncio.create_task(self._look(room, room.look))

    async def _look(self, room: _Room, previous: asyncio.Task[None] | None) -> None:
        if previous and not previous.done():
            await asyncio.wait([previous])
        room.due, waiting = False, list(room.watchers)
        while some := waiting[:_SOCKETS_A_TURN]:
            del waiting[:_SOCKETS_A_TURN]
            for watcher in await in_turn(self._with_news, some):
                if not (watcher.fetching and watcher.drawn):
                    watcher.bell.set()

    def _with_news(self, watchers: list[Watcher]) -> list[Watcher]:
        store = self._club.store.remembering()
        digests = [digest for watcher in watchers for digest in watcher.digests]
        paused: Table | None = None
        told = []
        for watcher in watchers:
            try:
                seats = store.seats(watcher.table.campaign.id)
                seat = next((seat for seat in seats if seat.id == watcher.seat), None)
                # The door is slower, so it is asked only if something that let the socket in has gone.
                if seat is None or not store.standing(digests).issuperset(watcher.digests):
                    seat = watcher.door(watcher.socket).seat
                paused = paused or watcher.table.paused(store)
                if not self._update(watcher, Sitting(paused, seat)):
                    continue
            except Exception as trouble:
                watcher.trouble, watcher.drawn = trouble, None
            told.append(watcher)
        return told

    def _update(self, watcher: Watcher, sitting: Sitting) -> bool:
        last, watcher.stamp = watcher.stamp, stamp_of(sitting)
        # Only what the seat can see counts, since even the timing of a message could betray a secret.
        if watcher.stamp.told == last.told and sitting.table.looks_as_at(sitting.seat, last.moment):
            return False
        if watcher.language:
            language = sitting.seat.language if sitting.seat.language in LANGUAGES else watcher.language
            watcher.drawn = self._drawings.latest(sitting, language)
        return True

    @asynccontextmanager
    async def ringing(self) -> AsyncIterator[None]:
        loop, lock = asyncio.get_running_loop(), threading.Lock()

        def written(table: str) -> None:
            """This server's own writes are reported twice: at once, and by the store's watcher."""
            if not (room := self._rooms.get(table)):
                return
            revision: object = object()
            with suppress(Refusal):
                revision = self._club.store.revision(table)
            # Whichever comes second must find the bell rung, or a writer could refetch the page as it was.
            with lock:
                if revision != room.revision:
                    room.revision = revision
                    loop.call_soon_threadsafe(self._ring, table)

        self._club.listeners.append(written)
        try:
            # Other processes write too: the command line, or a second server.
            with self._club.store.watch(written):
                yield
        finally:
            self._club.listeners.remove(written)
