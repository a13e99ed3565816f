"""One connection to SQLite, and its errors as refusals."""

import errno
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from tablewright.table.stores import database, failures
from tablewright.table.stores.database import Clash, Connection
from tablewright.table.stores.failures import StorageFailure

# In the file's header, to tell it from other programs' SQLite files.
APPLICATION_ID = int.from_bytes(b"TblW")
# Windows will not rename or delete a file that is open.
_SHARING_VIOLATION = 32

_FAILURES = {
    sqlite3.SQLITE_BUSY: failures.locked,
    sqlite3.SQLITE_LOCKED: failures.locked,
    sqlite3.SQLITE_FULL: failures.full,
    sqlite3.SQLITE_IOERR: failures.full,
    sqlite3.SQLITE_READONLY: failures.read_only,
    sqlite3.SQLITE_CORRUPT: failures.damaged,
    sqlite3.SQLITE_NOTADB: failures.damaged,
}


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turn what SQLite or the file system raises about a file into a refusal."""
    try:
        yield
    except (sqlite3.IntegrityError, UnicodeEncodeError, OverflowError) as error:
        raise Clash from error
    except UnicodeDecodeError as error:
        raise failures.damaged(name) from error
    except sqlite3.Error as error:
        # Python's own complaint, that stored text is not UTF-8, has no code.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        known = _FAILURES.get(code & 0xFF)
        raise (known(name) if known else failures.unusable(name, error)) from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise failures.full(name) from error
        if is_held_open(error):
            raise failures.held_open(name) from error
        raise failures.unusable(name, error.strerror) from error


def is_held_open(error: Exception) -> bool:
    return getattr(error, "winerror", None) == _SHARING_VIOLATION


def code_of(refusal: BaseException) -> int:
    """The extended result code that SQLite gave, or 0."""
    return getattr(refusal.__cause__, "sqlite_errorcode", 0)


def file_uri(path: PurePath, options: str) -> str:
    """Slashes are escaped too. `as_uri` makes a network share's server a host, which SQLite refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


class SqliteConnection(Connection):
    def __init__(self, name: str, uri: str) -> None:
        """With an empty `uri`, a scratch database that vanishes on closing."""
        self.name = name
        with explained(name):
            self._db = sqlite3.connect(
                uri, uri=True, timeout=database.TIMEOUT, isolation_level=None, check_same_thread=False
            )
        # On macOS, a plain fsync leaves the data in the drive's cache.
        self.run("PRAGMA fullfsync = ON")

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        with explained(self.name):
            return self._db.execute(sql, values).fetchall()

    def insert(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        rest = iter(rows)
        if first := next(rest, None):
            marks = ", ".join("?" * len(first))
            with explained(self.name):
                self._db.executemany(f"INSERT INTO {table} VALUES ({marks})", chain([first], rest))

    def scan(self, table: str, columns: str = "*") -> Iterator[Sequence[Any]]:
        with explained(self.name):
            cursor = self._db.execute(f"SELECT {columns} FROM {table}")
            while rows := cursor.fetchmany(500):
                yield from rows

    def version(self) -> int:
        [(application, version, tables)] = self.run(
            "SELECT application_id, user_version, (SELECT COUNT(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if application != APPLICATION_ID and (application or version or tables):
            raise failures.foreign(self.name)
        return int(version)

    def set_version(self, version: int) -> None:
        self.run(f"PRAGMA application_id = {APPLICATION_ID}")
        self.run(f"PRAGMA user_version = {version}")

    def tables(self) -> list[str]:
        """In the order of their making, so that each comes after those that it refers to.

        The search index is left out, since it is derived from the others.
        """
        listed = self.run("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid")
        return [name for (name,) in listed if not name.startswith(("sqlite", "search_"))]

    def check_pages(self) -> None:
        if self.run("PRAGMA integrity_check(1)") != [("ok",)]:
            raise failures.damaged(self.name)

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
        except StorageFailure as refusal:
            # The pages were written, so a later recovery may find them.
            if code_of(refusal) == sqlite3.SQLITE_IOERR_FSYNC:
                raise failures.unconfirmed(self.name) from refusal
            raise

    def close(self) -> None:
        self._db.close()
