"""Where campaigns are kept."""

import os
import re
from pathlib import Path

from platformdirs import user_data_path

from tablewright.phrase import _
from tablewright.refusal import Unreadable
from tablewright.table.stores import failures
from tablewright.table.stores.database import Database
from tablewright.table.stores.preparing import prepared
from tablewright.table.stores.sql import Store
from tablewright.table.stores.sqlite import explained
from tablewright.table.stores.sqlite_file import SqliteDatabase

# Another kind of URL, a mistyped one, or PostgreSQL's other way to name a database.
_NO_PATH = re.compile(r"^[\w+]{2,}:/|://|password=|^:memory:$|\x00")


def open_store(location: str | None, *, create: bool = True) -> Store:
    """A SQLite path or a PostgreSQL URL, or with none, the database in the user's data folder."""
    database = locate(location)
    if not create and isinstance(database, SqliteDatabase):
        with explained(database.name):
            if not database.path.exists():
                raise failures.missing(database.name)
    try:
        return Store(prepared(database))
    except BaseException:
        database.close()
        raise


def _data_folder() -> Path:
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
            # Psycopg is optional, and slow to import.
            from tablewright.table.stores.postgres import PostgresDatabase  # noqa: PLC0415
        except ImportError:
            raise failures.StorageFailure(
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
        raise failures.no_file(location)
    return SqliteDatabase(Path(os.path.expanduser(location)))  # noqa: PTH111 (Path's raises on ~nobody)
