"""Connections, opened when they are needed and lent to one thread at a time."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from tablewright.phrase import _
from tablewright.table.stores import database
from tablewright.table.stores.failures import StorageFailure

C = TypeVar("C", bound=database.Connection)


@contextmanager
def acquired(semaphore: threading.Semaphore) -> Iterator[None]:
    """Waits only so long: behind a locked database, each one in the queue would add a wait of its own."""
    if not semaphore.acquire(timeout=database.TIMEOUT):
        raise StorageFailure(_("The database is locked or too busy. Nothing changed; try again."))
    try:
        yield
    finally:
        semaphore.release()


class Pool(Generic[C]):
    """It connects in the caller's thread and never backs off.

    So a refusal carries the true cause at once, and the first request after an outage succeeds.
    psycopg_pool connects in the background: a wrong password or a stopped server costs its whole timeout,
    and then names no cause. SQLite would need this class anyway.
    """

    def __init__(self, connect: Callable[[], C], fit: Callable[[C], bool], size: int) -> None:
        self._connect = connect
        self._fit = fit
        self._slots = threading.Semaphore(size)
        self._lock = threading.Lock()
        self._idle: list[C] = []
        self._generation = 0

    @contextmanager
    def lend(self) -> Iterator[C]:
        with acquired(self._slots):
            generation, connection = self._generation, None
            try:
                connection = self._take()
                yield connection
            except StorageFailure:
                # Whatever went wrong may linger in the others, as cached pages or dead sockets.
                self.empty()
                raise
            finally:
                if connection is not None:
                    self._give_back(connection, generation)

    def _take(self) -> C:
        with self._lock:
            while self._idle:
                if self._fit(connection := self._idle.pop()):
                    return connection
                connection.close()
        return self._connect()

    def _give_back(self, connection: C, generation: int) -> None:
        with self._lock:
            if connection.reusable and generation == self._generation:
                self._idle.append(connection)
                return
        connection.close()

    def empty(self) -> None:
        """Close the idle connections now, and those on loan when they come back."""
        with self._lock:
            idle, self._idle = self._idle, []
            self._generation += 1
        for connection in idle:
            connection.close()
