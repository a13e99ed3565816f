"""Copying any database into one SQLite file, which is what a backup is."""

import os
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from tablewright.table.stores import schema, trouble
from tablewright.table.stores.database import Clash, Connection, Database
from tablewright.table.stores.sqlite import SqliteConnection, explained


def dated(path: Path, reason: str, ending: str = ".db") -> Path:
    """An unused path such as tables.before-restore-20310412-193000.db for tables.db."""
    stem = f"{path.name.removesuffix('.db')}.{reason}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (f"{stem}{ending}" if n == 1 else f"{stem}-{n}{ending}" for n in count(1))
    return next(found for name in names if not os.path.lexists(found := path.with_name(name)))


def automatic_path(database: Database, reason: str) -> Path:
    with explained(str(database.copies.parent)):
        database.copies.parent.mkdir(0o700, parents=True, exist_ok=True)
    return dated(database.copies, reason)


def write_copy(
    source: Connection, name: str, target: Path, check: Callable[[SqliteConnection], None] | None = None
) -> None:
    """All that the source's transaction sees. The file appears whole, private and on disk, or not at all."""
    with explained(str(target)):
        handle, made = tempfile.mkstemp(prefix=".tablewright-", suffix=".partial", dir=target.parent)
        os.close(handle)
    partial = Path(made).absolute()
    try:
        with closing(SqliteConnection(str(target), partial.as_uri())) as copy:
            copy.run("PRAGMA journal_mode = MEMORY")
            copy.run("PRAGMA synchronous = FULL")
            with copy.transaction("BEGIN"):
                schema.migrate(copy, source.version())
                for table in copy.tables():
                    copy.insert(table, source.scan(table))
            if check:
                check(copy)
        with explained(str(target)):
            partial.replace(target)
        sync_folder(target.parent)
    except Clash as clash:
        raise trouble.damaged(name) from clash
    finally:
        partial.unlink(missing_ok=True)


def sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut, where the system can."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
