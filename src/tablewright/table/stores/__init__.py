"""Where campaigns are kept."""

import logging
import os
import re
from pathlib import Path

from tablewright.phrase import _
from tablewright.refusal import Unreadable
from tablewright.table.stores import schema, trouble
from tablewright.table.stores.copies import automatic_path, dated, write_copy
from tablewright.table.stores.database import Database
from tablewright.table.stores.sql import Store
from tablewright.table.stores.sqlite import SqliteDatabase, beside, explained

_log = logging.getLogger(__name__)

# Another kind of URL, a mistyped one, or PostgreSQL's other way to name a database.
_NO_PATH = re.compile(r"^[\w+]{2,}:/|://|password=|^:memory:$|\x00")


def open_store(location: str | None, *, create: bool = True) -> Store:
    """A SQLite path or a PostgreSQL URL, or with none, the database in the user's data folder."""
    database = locate(location)
    if not create and isinstance(database, SqliteDatabase):
        with explained(database.name):
            if not database.path.exists():
                raise trouble.missing(database.name)
    try:
        prepare(database)
    except BaseException:
        database.close()
        raise
    return Store(database)


def _data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("tablewright", appauthor=False)


def locate(location: str | None) -> Database:
    """The database that a location names, not yet opened."""
    if not location:
        folder = _data_folder()
        with explained(str(folder)):
            folder.mkdir(0o700, parents=True, exist_ok=True)
        return SqliteDatabase(folder / "tablewright.db")
    if location.startswith(("postgresql://", "postgres://")):
        try:
            from tablewright.table.stores.postgres import PostgresDatabase
        except ImportError:
            raise trouble.StorageTrouble(
                _(
                    "PostgreSQL needs the “postgres” extra. In Tablewright's folder, run:"
                    " pip install '.[postgres]'"
                )
            ) from None
        return PostgresDatabase(location, _data_folder())
    if _NO_PATH.search(location):
        # It is not repeated, since it may hold a password.
        raise Unreadable(_("A database is the path of a file, or a URL that starts with postgresql://"))
    if location.endswith(("/", os.sep)):
        raise trouble.no_file(location)
    return SqliteDatabase(Path(os.path.expanduser(location)))  # noqa: PTH111 (Path's raises on ~nobody)


def _set_leftovers_aside(path: Path) -> None:
    """A file that was moved or deleted leaves its side files, which a new one must not take for its own.

    The log may hold that file's latest commands, and a running server may have both open.
    """
    log = beside(path, "-wal")
    with explained(str(path)):
        if log.exists() and not path.exists():
            beside(path, "-shm").unlink(missing_ok=True)
            kept = log.replace(dated(path, "left-behind", ".db-wal"))
            _log.warning("%s has gone, and a new one is being made. Its -wal file is kept at %s", path, kept)


def prepare(database: Database) -> None:
    """Make the database if it is new. If it is old, keep a copy and migrate it."""
    if isinstance(database, SqliteDatabase):
        _set_leftovers_aside(database.path)
        database.create()
    latest = len(schema.MIGRATIONS)
    with database.reading() as connection:
        if database.known_version(connection) == latest:
            return
    with database.locking(None) as connection:
        # Another process may have got here first.
        if (version := database.known_version(connection)) == latest:
            return
        if version:
            kept = automatic_path(database, f"before-version-{latest}")
            write_copy(connection, database.name, kept)
            _log.warning("Upgrading the database. The old one is kept at %s", kept)
        schema.migrate(connection, latest)
