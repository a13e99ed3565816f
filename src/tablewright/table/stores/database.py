"""The little that the store asks of a kind of database."""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from tablewright.table.stores import failures, schema

# How many seconds to wait for another writer before refusing.
TIMEOUT = 10.0


def retry(attempt: Callable[[], object], is_busy: Callable[[Exception], bool], seconds: float) -> None:
    """For the few calls that fail at once, where others wait for another program to finish."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            attempt()
            return
        except Exception as error:
            if not is_busy(error) or time.monotonic() > deadline:
                raise
        time.sleep(0.01)


class Clash(Exception):
    """A row breaks a constraint, or holds text that cannot be stored."""


class Connection(ABC):
    """Raises `StorageFailure` or `Clash`, never its driver's errors."""

    # What messages call its database.
    name: str
    # Whether a pool may keep it for the next borrower.
    reusable = True

    @abstractmethod
    def run(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """One statement, with `?` placeholders."""

    @abstractmethod
    def insert(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        """Any number of whole rows, in the order of the table's columns."""

    @abstractmethod
    def scan(self, table: str, columns: str = "*") -> Iterator[Sequence[Any]]:
        """Every row, without holding them all in memory."""

    @abstractmethod
    def version(self) -> int:
        """How many migrations have been applied."""

    @abstractmethod
    def set_version(self, version: int) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def known_version(self) -> int:
        if (version := self.version()) > len(schema.MIGRATIONS):
            raise failures.newer(self.name)
        return version


def migrate(connection: Connection, version: int) -> None:
    """Bring a database up to that version, inside the caller's transaction."""
    for migration in schema.MIGRATIONS[connection.version() : version]:
        for statement in migration:
            connection.run(statement)
    connection.set_version(version)


class Database(ABC):
    """Safe to share between threads."""

    # What messages call it. It never holds a password.
    name: str
    # Automatic copies are kept at this path, with their reason and time added.
    copies: Path

    @abstractmethod
    def read(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """Never waits for a writer."""

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """A transaction that sees one moment, while writers go on."""

    @abstractmethod
    def locking(self, campaign: str | None) -> AbstractContextManager[Connection]:
        """A transaction that no other writer to the campaign overlaps; with None, no other writer at all."""

    @abstractmethod
    def hints(self, stop: threading.Event) -> Iterator[None]:
        """Yields whenever somebody may have written, until `stop` is set."""

    @abstractmethod
    def close(self) -> None: ...

    @contextmanager
    def writing(self, campaign: str | None) -> Iterator[Connection]:
        with self.locking(campaign) as connection:
            # A newer Tablewright may have migrated the database since this process opened it.
            connection.known_version()
            yield connection

    def known_version(self) -> int:
        with self.reading() as connection:
            return connection.known_version()
