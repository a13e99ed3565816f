"""After a write, one refresh of its table for all the open sockets there, so the database is read once."""

import asyncio
import threading
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field

from tablewright.phrase import _
from tablewright.refusal import Refusal
from tablewright.table.club import Club
from tablewright.table.table import Table
from tablewright.web.http import limits
from tablewright.web.http.access import Access
from tablewright.web.http.limits import too_many
from tablewright.web.live.watchers import Beside, PageWatcher, Watcher
from tablewright.web.pages.drawing import Drawing, finish


@dataclass(slots=True)
class _WatchedTable:
    watchers: list[Watcher] = field(default_factory=list)
    revision: object = -1
    # Those that the next refresh is for.
    due: set[Watcher] = field(default_factory=set)
    refreshing: asyncio.Task[None] | None = None
    finishing: asyncio.Task[None] | None = None


class Notifier:
    def __init__(self, club: Club) -> None:
        self._club = club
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
        self.refresh(table, [watcher])
        try:
            yield
        finally:
            watched.watchers.remove(watcher)
            if not watched.watchers:
                del self._tables[table]

    def watchers(self, table: str) -> Sequence[Watcher]:
        return watched.watchers if (watched := self._tables.get(table)) else ()

    def drawing_of(self, access: Access) -> Drawing | None:
        """The latest for one of the seat's sockets here."""
        own = (each for each in [*self.watchers(access.table.campaign.id)] if each.seat == access.seat.id)
        return next((each.drawing for each in own if isinstance(each, PageWatcher) and each.drawing), None)

    def refresh(self, table: str, only: Collection[Watcher] = ()) -> None:
        if watched := self._tables.get(table):
            watched.due.update(only or watched.watchers)
            if watched.refreshing is None or watched.refreshing.done():
                watched.refreshing = asyncio.create_task(self._refresh(watched))

    async def _refresh(self, watched: _WatchedTable) -> None:
        """Commands that come during one refresh share the next."""
        while due := [each for each in watched.watchers if each in watched.due]:
            watched.due.clear()
            await asyncio.to_thread(self._look, due)
            for watcher in due:
                watcher.wake.set()
            if _unfinished(watched) and (watched.finishing is None or watched.finishing.done()):
                watched.finishing = asyncio.create_task(_finish(watched))

    def _look(self, watchers: list[Watcher]) -> None:
        store = self._club.store.remembering()
        digests = [digest for watcher in watchers for digest in watcher.digests]
        paused: Table | None = None
        beside: Beside = {}
        for watcher in watchers:
            try:
                paused = paused or watcher.table.paused(store)
                seat = paused.seating.get(watcher.seat)
                # Authenticating is slower, so it is done only if something that let the socket in has gone.
                if seat is None or not store.standing(digests).issuperset(watcher.digests):
                    seat = watcher.authenticate(watcher.socket).seat
                watcher.look(Access(paused, seat), beside)
            except Exception as failure:
                watcher.failure = _cause(watcher, failure)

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
            with lock:
                if revision != watched.revision:
                    watched.revision = revision
                    loop.call_soon_threadsafe(self.refresh, table)

        self._club.listeners.append(written)
        try:
            # Other processes write too: the command line, or a second server.
            with self._club.store.watch(written):
                yield
        finally:
            self._club.listeners.remove(written)


def _cause(watcher: Watcher, failure: Exception) -> Exception:
    """A table that has been deleted has no seats, which is what its pages must hear."""
    try:
        watcher.authenticate(watcher.socket)
    except Refusal as refusal:
        return refusal
    return failure


def _unfinished(watched: _WatchedTable) -> PageWatcher | None:
    pages = (each for each in watched.watchers if isinstance(each, PageWatcher))
    return next((each for each in pages if each.drawing and each.drawing.unfinished), None)


async def _finish(watched: _WatchedTable) -> None:
    """Apart from the refreshes, so that none of them waits for a late fragment."""
    while (watcher := _unfinished(watched)) and watcher.drawing:
        try:
            await asyncio.to_thread(finish, watcher.drawing)
        except Exception as failure:
            watcher.failure = failure
        watcher.wake.set()
