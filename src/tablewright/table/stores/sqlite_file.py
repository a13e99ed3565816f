"""A database in one SQLite file, which several processes may share.

The file is never read with `open`: closing it again would drop this process's SQLite locks.
"""

import os
import sqlite3
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from tablewright.table.stores import database, failures
from tablewright.table.stores.database import Database, retry
from tablewright.table.stores.failures import StorageFailure
from tablewright.table.stores.pool import Pool
from tablewright.table.stores.sqlite import SqliteConnection, code_of, explained, file_uri

PRIVATE = 0o600
SIDE_FILES = ("-wal", "-shm", "-journal")
# Past this many bytes, the write-ahead log is copied into the file and started again.
WAL_SIZE = 4 << 20
_READERS = 8
_POLL = 0.2
# SQLite's own checkpoints are off: see `SqliteDatabase._checkpoint`.
_PRAGMAS = (
    "synchronous = FULL",
    "foreign_keys = ON",
    "wal_autocheckpoint = 0",
    f"journal_size_limit = {WAL_SIZE}",
)


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


class _FileConnection(SqliteConnection):
    def __init__(self, path: Path, options: str = "mode=rw") -> None:
        self._path = path
        with explained(str(path)):
            self._opened = path.stat()
        super().__init__(str(path), file_uri(path, options))

    def in_place(self) -> bool:
        """False once the file has been moved or replaced: nobody would ever read what this wrote."""
        try:
            return os.path.samestat(self._opened, self._path.stat())
        except OSError:
            return False

    def close(self) -> None:
        with suppress(StorageFailure, OSError):
            if not self._path.exists():
                # Moved away, the file lacks whatever is still in the log that it left behind.
                # Unlike PASSIVE, FULL takes the write lock.
                self.run("PRAGMA wal_checkpoint(FULL)")
        super().close()


class _ReadOnlyConnection(_FileConnection):
    """Reads without writing a byte, where an ordinary reader would make or grow the side files."""

    # It might not see a later write, and while it is open, no other connection of this process can write.
    reusable = False

    def __init__(self, path: Path) -> None:
        log = beside(path, "-wal")
        with explained(str(path)):
            logged = log.exists() and (log.stat().st_size or beside(path, "-shm").exists())
        # With `readonly_shm`, SQLite indexes the log in memory. With no log, no writer has the file open.
        super().__init__(path, "mode=ro&readonly_shm=1" if logged else "immutable=1")


class SqliteDatabase(Database):
    def __init__(self, path: Path) -> None:
        self.path = self.copies = Path(os.path.realpath(path))
        self.name = str(self.path)
        self._readers = Pool(self._connect_to_read, lambda connection: connection.in_place(), _READERS)
        self._writer = Pool(lambda: self._connect(to_write=True), lambda connection: connection.in_place(), 1)

    def create(self) -> None:
        """Make the file and its folder if they are missing, for their owner alone: they hold secrets."""
        with explained(self.name):
            if not self.path.parent.exists():
                self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            had_content = self.path.exists() and beside(self.path, "-wal").exists()
            with suppress(FileExistsError):
                self.path.touch(PRIVATE, exist_ok=False)
            if not self.path.is_file():
                raise failures.no_file(self.name)
            size = self.path.stat().st_size
            # SQLite would take both for a new database, and write over what is left.
            if size == 1 or (size == 0 and had_content):
                raise failures.damaged(self.name)
            if size == 0:
                self._require_writable()
                with suppress(PermissionError):
                    self.path.chmod(PRIVATE)

    def _unwritable(self) -> Path | None:
        places = (self.path, self.path.parent)
        return next((path for path in places if not os.access(path, os.W_OK) and path.exists()), None)

    def _require_writable(self) -> None:
        if path := self._unwritable():
            raise failures.read_only(str(path))

    def _connect_to_read(self) -> _FileConnection:
        with explained(self.name):
            # Side files that were made now would be read-only too, and would outlast the cause.
            if not beside(self.path, "-wal").exists() and self._unwritable():
                return _ReadOnlyConnection(self.path)
        try:
            return self._connect()
        except failures.Unwritable:
            return _ReadOnlyConnection(self.path)

    def _connect(self, *, to_write: bool = False) -> _FileConnection:
        connection = _FileConnection(self.path)
        try:
            # Before anything that could alter a file which is not ours to alter.
            connection.known_version()
            if to_write:
                # A backup that is only read stays as it was, byte for byte.
                _switch_to_wal(connection)
            for pragma in _PRAGMAS:
                connection.run(f"PRAGMA {pragma}")
        except BaseException as error:
            connection.close()
            if code_of(error) == sqlite3.SQLITE_CANTOPEN:
                # SQLite does not say why it cannot make a side file. The system does.
                with explained(self.name):
                    tempfile.TemporaryFile(dir=self.path.parent).close()
            raise
        return connection

    def read(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            with self._readers.lend() as connection:
                return connection.run(sql, values)
        except StorageFailure:
            # It may be holding on to a file that is damaged or gone.
            self._writer.empty()
            raise

    @contextmanager
    def reading(self) -> Iterator[SqliteConnection]:
        with self._readers.lend() as connection, connection.transaction("BEGIN"):
            yield connection

    @contextmanager
    def locking(self, campaign: str | None) -> Iterator[SqliteConnection]:
        with explained(self.name):
            self._require_writable()
        # A deferred transaction that reads and then writes fails at once when another process writes.
        try:
            with self._writer.lend() as connection:
                self._checkpoint(connection)
                with connection.transaction("BEGIN IMMEDIATE"):
                    yield connection
        except failures.Unwritable as refusal:
            if code_of(refusal) & 0xFF == sqlite3.SQLITE_READONLY:
                # A reader that was opened beside a read-only one keeps the log's index read-only for all.
                self._readers.empty()
            raise

    def _checkpoint(self, writer: SqliteConnection) -> None:
        """Copy a long log into the file, while holding the write lock.

        SQLite's automatic checkpoint runs without that lock. Up to 3.51.2, it can lose commits if another
        process starts the log again at that instant: the "WAL-reset bug".
        """
        with explained(self.name):
            log = beside(self.path, "-wal")
            if not log.exists() or log.stat().st_size <= WAL_SIZE:
                return
        # A connection cannot checkpoint inside its own transaction. A failure loses nothing.
        with (
            writer.transaction("BEGIN IMMEDIATE"),
            suppress(StorageFailure),
            closing(self._connect()) as other,
        ):
            other.run("PRAGMA wal_checkpoint(PASSIVE)")

    def hints(self, stop: threading.Event) -> Iterator[None]:
        while not stop.wait(_POLL):
            yield

    def close(self) -> None:
        self._readers.empty()
        self._writer.empty()


def _switch_to_wal(connection: SqliteConnection) -> None:
    # When several processes switch a new file at once, SQLite refuses all but one without waiting.
    retry(
        lambda: connection.run("PRAGMA journal_mode = WAL"),
        lambda refusal: code_of(refusal) & 0xFF == sqlite3.SQLITE_BUSY,
        database.TIMEOUT,
    )
