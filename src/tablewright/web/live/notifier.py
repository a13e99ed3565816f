"""After a write, one refresh of its table for all the open sockets there.

The refresh also draws what each page is about to refetch. Five seats cost far less together than apart: the
database is read once, and their requests are then answered without waking a thread.
"""

import asyncio
import threading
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
from tablewright.web.http.access import Access, Authenticator
from tablewright.web.http.limits import too_many
from tablewright.web.live.work_queue import run_queued
from tablewright.web.pages.drawings import Drawings

# A larger table is refreshed in several batches, so that other tables are served between them.
_SOCKETS_A_BATCH = 8


class Stamp(NamedTuple):
    """Where a page stands."""

    told: object
    moment: Head


def stamp_of(access: Access) -> Stamp:
    """Its table must be paused."""
    table, seat = access.table, access.seat
    names = [each.name for each in table.seating.all()]
    # The whole entry and not its ref, which a restored backup can reuse. A drawing reads the same two.
    return Stamp((table.feed(seat, limit=2)[0], seat, names), table.moment())


@dataclass(eq=False, slots=True)
class Watcher:
    """One open socket."""

    socket: WebSocket
    authenticate: Authenticator
    # Of the credentials that it came with.
    digests: list[str]
    table: Table
    seat: str
    stamp: Stamp
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    # Why it must close.
    failure: Exception | None = None
    # The language that its browser asks for, once its page has refetched; and that page as it is now.
    language: str | None = None
    drawn: bytes | None = None
    # Its page is waiting for that already, and needs no telling.
    fetching: bool = False


@dataclass(slots=True)
class _WatchedTable:
    watchers: list[Watcher] = field(default_factory=list)
    revision: object = -1
    # The latest refresh, and whether it has yet to begin.
    refresh: asyncio.Task[None] | None = None
    due: bool = False


class Notifier:
    def __init__(self, club: Club, drawings: Drawings) -> None:
        self._club, self._drawings = club, drawings
        self._tables: dict[str, _WatchedTable] = {}

    @contextmanager
    def registered(self, watcher: Watcher) -> Iterator[None]:
        table, seat = watcher.table.campaign.id, watcher.seat
        if sum(each.seat == seat for each in self.watchers(table)) >= (most := limits.SOCKETS_OF_A_SEAT):
            raise too_many(_("This seat has {most} pages open, which is the limit. Close one.", most=most))
        if sum(len(each.watchers) for each in self._tables.values()) >= (most := limits.SOCKETS_IN_ALL):
            raise too_many(_("This server has {most} pages open, which is the limit. Try later.", most=most))
        watched = self._tables.setdefault(table, _WatchedTable())
        watched.watchers.append(watcher)
        # Something may have been written since its stamp was taken.
        self._schedule_refresh(table)
        try:
            yield
        finally:
            watched.watchers.remove(watcher)
            if not watched.watchers:
                del self._tables[table]

    def watchers(self, table: str) -> Sequence[Watcher]:
        return watched.watchers if (watched := self._tables.get(table)) else ()

    def latest_refresh(self, table: str) -> asyncio.Task[None] | None:
        """The latest, which may be over."""
        return watched.refresh if (watched := self._tables.get(table)) else None

    async def drawn_for(self, watcher: Watcher, language: str) -> bytes | None:
        """Its page with every write that this server knows of, if that has been drawn. From now on it is."""
        refresh = self.latest_refresh(watcher.table.campaign.id)
        if refresh and not refresh.done():
            watcher.fetching = True
            try:
                await asyncio.wait([refresh])
            finally:
                watcher.fetching = False
        if watcher.language != language:
            watcher.language, watcher.drawn = language, None
        return watcher.drawn

    def _schedule_refresh(self, table: str) -> None:
        if (watched := self._tables.get(table)) and not watched.due:
            watched.due, watched.refresh = True, asyncio.create_task(self._refresh(watched, watched.refresh))

    async def _refresh(self, watched: _WatchedTable, previous: asyncio.Task[None] | None) -> None:
        if previous and not previous.done():
            await asyncio.wait([previous])
        watched.due, waiting = False, list(watched.watchers)
        while some := waiting[:_SOCKETS_A_BATCH]:
            del waiting[:_SOCKETS_A_BATCH]
            for watcher in await run_queued(self._with_news, some):
                if not (watcher.fetching and watcher.drawn):
                    watcher.wake.set()

    def _with_news(self, watchers: list[Watcher]) -> list[Watcher]:
        store = self._club.store.remembering()
        digests = [digest for watcher in watchers for digest in watcher.digests]
        paused: Table | None = None
        told = []
        for watcher in watchers:
            try:
                seats = store.seats(watcher.table.campaign.id)
                seat = next((seat for seat in seats if seat.id == watcher.seat), None)
                # Authenticating is slower, so it is done only if something that let the socket in has gone.
                if seat is None or not store.standing(digests).issuperset(watcher.digests):
                    seat = watcher.authenticate(watcher.socket).seat
                paused = paused or watcher.table.paused(store)
                if not self._update(watcher, Access(paused, seat)):
                    continue
            except Exception as failure:
                watcher.failure, watcher.drawn = failure, None
            told.append(watcher)
        return told

    def _update(self, watcher: Watcher, access: Access) -> bool:
        last, watcher.stamp = watcher.stamp, stamp_of(access)
        # Only what the seat can see counts, since even the timing of a message could betray a secret.
        if watcher.stamp.told == last.told and access.table.looks_as_at(access.seat, last.moment):
            return False
        if watcher.language:
            language = access.seat.language if access.seat.language in LANGUAGES else watcher.language
            watcher.drawn = self._drawings.latest(access, language)
        return True

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        loop, lock = asyncio.get_running_loop(), threading.Lock()

        def written(table: str) -> None:
            """This server's own writes are reported twice: at once, and by the store's watcher."""
            if not (watched := self._tables.get(table)):
                return
            revision: object = object()
            with suppress(Refusal):
                revision = self._club.store.revision(table)
            # Whichever comes second must find a refresh due, or a writer could refetch the page as it was.
            with lock:
                if revision != watched.revision:
                    watched.revision = revision
                    loop.call_soon_threadsafe(self._schedule_refresh, table)

        self._club.listeners.append(written)
        try:
            # Other processes write too: the command line, or a second server.
            with self._club.store.watch(written):
                yield
        finally:
            self._club.listeners.remove(written)
