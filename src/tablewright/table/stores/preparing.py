"""Making a new database, and bringing an old one up to today's version."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from tablewright.table.stores import failures, schema
from tablewright.table.stores.copies import fill, rename_dated, write_dated_copy
from tablewright.table.stores.database import Connection, Database, migrate
from tablewright.table.stores.pool import Pool
from tablewright.table.stores.sqlite import SqliteConnection, explained
from tablewright.table.stores.sqlite_file import SqliteDatabase, beside

_log = logging.getLogger(__name__)


def _set_leftovers_aside(path: Path) -> None:
    """A file that was moved or deleted leaves its side files, which a new one must not take for its own.

    The log may hold that file's latest commands, and a running server may have both open.
    """
    log = beside(path, "-wal")
    with explained(str(path)):
        if log.exists() and not path.exists():
            beside(path, "-shm").unlink(missing_ok=True)
            kept = rename_dated(log, path, "left-behind", ".db-wal")
            _log.warning("%s has gone, and a new one is being made. Its -wal file is kept at %s", path, kept)


def prepare(database: Database) -> None:
    """Make the database if it is new. If it is old, keep a copy and migrate it."""
    if isinstance(database, SqliteDatabase):
        _set_leftovers_aside(database.path)
        database.create()
    latest, kept = len(schema.MIGRATIONS), None
    if database.known_version() == latest:
        return
    try:
        with database.locking(None) as connection:
            # Another process may have got here first.
            if (version := connection.known_version()) == latest:
                return
            if version:
                kept = write_dated_copy(connection, database.copies, f"before-version-{latest}")
            migrate(connection, latest)
    except failures.Unwritable:
        # Nothing was migrated, and a copy for each try would take what room is left.
        if kept:
            with suppress(OSError):
                kept.unlink()
        raise
    if kept:
        _log.warning("The database has been upgraded. The old one is kept at %s", kept)


def prepared(database: Database) -> Database:
    """An old database can be read even where it is too full, or not allowed, to migrate."""
    try:
        prepare(database)
    except failures.Unwritable as refusal:
        with suppress(failures.StorageFailure):
            if database.known_version():
                return _Unmigrated(database)
        raise refusal
    return database


class _Unmigrated(Database):
    """Reads come from a migrated copy in memory, until a write succeeds in migrating the real one."""

    def __init__(self, real: Database) -> None:
        self.name, self.copies = real.name, real.copies
        self._real = real
        self._migrated = False
        self._copy = Pool(self._copy_to_memory, lambda copy: True, 1)

    def _copy_to_memory(self) -> SqliteConnection:
        copy = SqliteConnection(self.name, ":memory:")
        with self._real.reading() as source:
            fill(copy, source)
        migrate(copy, len(schema.MIGRATIONS))
        return copy

    def read(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        if self._migrated:
            return self._real.read(sql, values)
        with self._copy.lend() as copy:
            return copy.run(sql, values)

    def reading(self) -> AbstractContextManager[Connection]:
        return self._real.reading() if self._migrated else self._copy.lend()

    @contextmanager
    def locking(self, campaign: str | None) -> Iterator[Connection]:
        if not self._migrated:
            prepare(self._real)
            self._migrated = True
            self._copy.empty()
        with self._real.locking(campaign) as connection:
            yield connection

    def hints(self, stop: threading.Event) -> Iterator[None]:
        return self._real.hints(stop)

    def close(self) -> None:
        self._copy.empty()
        self._real.close()
