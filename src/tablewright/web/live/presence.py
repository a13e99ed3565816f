"""Who is connected now. It is kept in memory, and stored when somebody comes or goes, for other servers."""

import secrets
import threading
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from fastapi import FastAPI

from tablewright.table.credentials import short
from tablewright.table.stores.database import Database
from tablewright.table.stores.failures import StorageFailure
from tablewright.table.stores.presence_rows import LEASE, Visit, read_visits, write_visits

# In seconds: how long a poll counts for, and how often changes are looked for and all rows are renewed.
POLL_COUNTS_FOR = 10
_LOOK_EVERY = 2
_RENEW_EVERY = LEASE / 3

_Key = tuple[str, Visit]


def _keys(table: str, seat: str, digests: Iterable[str]) -> list[_Key]:
    return [(table, (seat, short(each))) for each in digests]


class Presence:
    def __init__(self, database: Database, clock: Callable[[], float] = time.monotonic) -> None:
        self._database, self._clock = database, clock
        self._server = secrets.token_hex(8)
        self._lock = threading.Lock()
        self._sockets: Counter[_Key] = Counter()
        self._polls: dict[_Key, float] = {}
        self._stored: dict[str, set[Visit]] = {}
        self._renewal = clock() + _RENEW_EVERY

    @contextmanager
    def connected(self, table: str, seat: str, digests: Iterable[str]) -> Iterator[None]:
        """Around an admitted socket. `digests` are of the credentials that it came with."""
        keys = _keys(table, seat, digests)
        with self._lock:
            self._sockets.update(keys)
        try:
            yield
        finally:
            with self._lock:
                self._sockets.subtract(keys)
                for key in keys:
                    self._polls.pop(key, None)
                    if not self._sockets[key]:
                        del self._sockets[key]

    def polled(self, table: str, seat: str, digests: Iterable[str]) -> None:
        with self._lock:
            self._polls.update(dict.fromkeys(_keys(table, seat, digests), self._clock() + POLL_COUNTS_FOR))

    def at(self, table: str) -> set[Visit]:
        """On every server."""
        return self._here().get(table, set()) | read_visits(self._database, table, except_at=self._server)

    def _here(self) -> dict[str, set[Visit]]:
        with self._lock:
            now = self._clock()
            self._polls = {key: until for key, until in self._polls.items() if until > now}
            keys = [*self._sockets, *self._polls]
        tables: dict[str, set[Visit]] = {}
        for table, visit in keys:
            tables.setdefault(table, set()).add(visit)
        return tables

    def share(self) -> None:
        """One write for all the tables at which somebody has come or gone, and none if nobody has."""
        here, stored = self._here(), self._stored
        changed = {id: here.get(id, set()) for id in {*here, *stored} if here.get(id) != stored.get(id)}
        if here and self._clock() >= self._renewal:
            write_visits(self._database, self._server, here, whole=True)
            self._renewal = self._clock() + _RENEW_EVERY
        elif changed:
            write_visits(self._database, self._server, changed, whole=False)
        self._stored = here

    def share_until(self, stop: threading.Event) -> None:
        # The store's watcher already logs an outage, and the next turn tries again.
        while not stop.wait(_LOOK_EVERY):
            with suppress(StorageFailure):
                self.share()
        if self._stored:
            with suppress(StorageFailure):
                write_visits(self._database, self._server, {}, whole=True)


@asynccontextmanager
async def keeping_presence(app: FastAPI) -> AsyncIterator[None]:
    """A lifespan, during which `app.state.presence` is shared with other servers."""
    presence = app.state.presence = Presence(app.state.club.store.database)
    stop = threading.Event()
    thread = threading.Thread(target=presence.share_until, args=[stop], name="presence", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        # It may be waiting for the database, which should not hold up a server that is stopping.
        thread.join(timeout=1)
