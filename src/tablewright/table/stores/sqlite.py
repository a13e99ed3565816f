"""A database in one SQLite file, which several processes may share.

The file is never read with `open`: closing it again would drop this process's SQLite locks.
"""

import errno
import os
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from tablewright.table.stores import database, trouble
from tablewright.table.stores.database import Clash, Connection, Database
from tablewright.table.stores.pool import Pool
from tablewright.table.stores.trouble import StorageTrouble

# In the file's header, to tell it from other programs' SQLite files.
APPLICATION_ID = int.from_bytes(b"TblW")
PRIVATE = 0o600
SIDE_FILES = ("-wal", "-shm", "-journal")
_READERS = 8
_POLL = 0.2

_TROUBLES = {
    sqlite3.SQLITE_BUSY: trouble.locked,
    sqlite3.SQLITE_LOCKED: trouble.locked,
    sqlite3.SQLITE_FULL: trouble.full,
    sqlite3.SQLITE_IOERR: trouble.full,
    sqlite3.SQLITE_READONLY: trouble.read_only,
    sqlite3.SQLITE_CORRUPT: trouble.damaged,
    sqlite3.SQLITE_NOTADB: trouble.damaged,
}


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turn what SQLite or the file system raises about a file into a refusal."""
    try:
        yield
    except (sqlite3.IntegrityError, UnicodeEncodeError, OverflowError) as error:
        raise Clash from error
    except UnicodeDecodeError as error:
        raise trouble.damaged(name) from error
    except sqlite3.Error as error:
        # Python's own complaint, that stored text is not UTF-8, has no code.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        known = _TROUBLES.get(code & 0xFF)
        raise (known(name) if known else trouble.unusable(name, error)) from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise trouble.full(name) from error
        raise trouble.unusable(name, error.strerror) from error


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


class SqliteConnection(Connection):
    def __init__(self, name: str, uri: str) -> None:
        """With an empty `uri`, a scratch database that vanishes on closing."""
        self.name = name
        with explained(name):
            self._db = sqlite3.connect(
                uri, uri=True, timeout=database.PATIENCE, isolation_level=None, check_same_thread=False
            )

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        with explained(self.name):
            return self._db.execute(sql, values).fetchall()

    def insert(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        rest = iter(rows)
        if first := next(rest, None):
            marks = ", ".join("?" * len(first))
            with explained(self.name):
                self._db.executemany(f"INSERT INTO {table} VALUES ({marks})", chain([first], rest))

    def scan(self, table: str) -> Iterator[Sequence[Any]]:
        with explained(self.name):
            cursor = self._db.execute(f"SELECT * FROM {table}")
            while rows := cursor.fetchmany(500):
                yield from rows

    def version(self) -> int:
        [(application, version, tables)] = self.run(
            "SELECT application_id, user_version, (SELECT COUNT(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if application != APPLICATION_ID and (application or version or tables):
            raise trouble.foreign(self.name)
        return int(version)

    def set_version(self, version: int) -> None:
        self.run(f"PRAGMA application_id = {APPLICATION_ID}")
        self.run(f"PRAGMA user_version = {version}")

    def tables(self) -> list[str]:
        """In the order of their making, so that each comes after those that it refers to."""
        listed = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        return [name for (name,) in self.run(f"{listed} ORDER BY rowid")]

    def check_pages(self) -> None:
        if self.run("PRAGMA integrity_check(1)") != [("ok",)]:
            raise trouble.damaged(self.name)

    def copy_to(self, other: "SqliteConnection") -> None:
        with explained(other.name):
            self._db.backup(other._db)

    @contextmanager
    def transaction(self, begin: str) -> Iterator["SqliteConnection"]:
        try:
            self.run(begin)
            yield self
            self._commit()
        finally:
            if self._db.in_transaction:
                self.run("ROLLBACK")

    def _commit(self) -> None:
        try:
            self.run("COMMIT")
        except StorageTrouble as refusal:
            # The pages were written, so a later recovery may find them.
            if getattr(refusal.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_IOERR_FSYNC:
                raise trouble.unconfirmed(self.name) from refusal
            raise

    def close(self) -> None:
        self._db.close()


class _FileConnection(SqliteConnection):
    _MODE = "mode=rw"

    def __init__(self, path: Path) -> None:
        self._path = path
        with explained(str(path)):
            self._opened = path.stat()
        super().__init__(str(path), f"{path.as_uri()}?{self._MODE}")

    def in_place(self) -> bool:
        """False once the file has been moved or replaced: nobody would ever read what this wrote."""
        try:
            return os.path.samestat(self._opened, self._path.stat())
        except OSError:
            return False

    def close(self) -> None:
        with suppress(StorageTrouble, OSError):
            if not self._path.exists():
                # Moved away, the file lacks whatever is still in the log that it left behind.
                self.run("PRAGMA wal_checkpoint(PASSIVE)")
        super().close()


class _FrozenConnection(_FileConnection):
    """Reads a file that this user may not write, and that no writer has open.

    An ordinary reader would make the side files, read-only too, and they would outlast the cause.
    """

    _MODE = "immutable=1"

    def in_place(self) -> bool:
        """It would never see a write, so it serves once."""
        return False


class SqliteDatabase(Database):
    def __init__(self, path: Path) -> None:
        self.path = self.copies = Path(os.path.realpath(path))
        self.name = str(self.path)
        self._readers = Pool(self._connect, lambda connection: connection.in_place(), _READERS)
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
                raise trouble.no_file(self.name)
            size = self.path.stat().st_size
            # SQLite would take both for a new database, and write over what is left.
            if size == 1 or (size == 0 and had_content):
                raise trouble.damaged(self.name)
            if size == 0:
                self._require_writable()
                with suppress(PermissionError):
                    self.path.chmod(PRIVATE)

    def _unwritable(self) -> Path | None:
        places = (self.path, self.path.parent)
        return next((path for path in places if not os.access(path, os.W_OK) and path.exists()), None)

    def _require_writable(self) -> None:
        if path := self._unwritable():
            raise trouble.read_only(str(path))

    def _connect(self, *, to_write: bool = False) -> _FileConnection:
        with explained(self.name):
            if not beside(self.path, "-wal").exists() and self._unwritable():
                return _FrozenConnection(self.path)
        connection = _FileConnection(self.path)
        try:
            # Before anything that could alter a file which is not ours to alter.
            self.known_version(connection)
            if to_write:
                # A backup that is only read stays as it was, byte for byte.
                _switch_to_wal(connection)
            for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
                connection.run(f"PRAGMA {pragma}")
        except BaseException:
            connection.close()
            raise
        return connection

    def read(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            with self._readers.lend() as connection:
                return connection.run(sql, values)
        except StorageTrouble:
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
        with self._writer.lend() as connection, connection.transaction("BEGIN IMMEDIATE"):
            yield connection

    def hints(self, stop: threading.Event) -> Iterator[None]:
        while not stop.wait(_POLL):
            yield

    def close(self) -> None:
        self._readers.empty()
        self._writer.empty()


def _switch_to_wal(connection: SqliteConnection) -> None:
    # When several processes switch a new file at once, SQLite refuses all but one without waiting.
    deadline = time.monotonic() + database.PATIENCE
    while True:
        try:
            connection.run("PRAGMA journal_mode = WAL")
        except StorageTrouble as refusal:
            busy = getattr(refusal.__cause__, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
            if not busy or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return
