"""Backing up and restoring a whole database, while servers go on using it."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tablewright.phrase import _
from tablewright.refusal import Impossible, Unreadable
from tablewright.table.seat import Grant, Seat
from tablewright.table.stores import prepare, rows, schema, trouble
from tablewright.table.stores.copies import automatic_path, dated, sync_folder, write_copy
from tablewright.table.stores.database import Clash, Connection, Database
from tablewright.table.stores.sqlite import SqliteConnection, SqliteDatabase, beside, explained

_SIDE_FILES = ("-wal", "-shm", "-journal")


@dataclass(frozen=True, slots=True)
class Restored:
    tables: int
    # Where what was replaced has been kept, if there was anything.
    kept: Path | None
    # Some of the backup's own links came back, and nothing shows whether they had been revoked since.
    old_links: bool


def back_up(database: Database, place: Path | None = None) -> Path:
    """Write a checked copy of one moment: to a new file, into a folder, or beside the automatic ones."""
    with explained(str(place or database.name)):
        if isinstance(database, SqliteDatabase) and not database.path.is_file():
            raise _nothing_to_back_up(database)
        if place is None:
            place = automatic_path(database, "backup")
        elif place.is_dir():
            place = dated(place / database.copies.name, "backup")
        elif os.path.lexists(place) or place.name.endswith(_SIDE_FILES):
            raise Impossible(_("{path} is taken. Choose another name for the backup.", path=str(place)))
        if not place.parent.is_dir():
            raise trouble.StorageTrouble(
                _("There is no folder {folder}. Make it, or name another place.", folder=str(place.parent))
            )
    with database.reading() as connection:
        if not database.known_version(connection):
            raise _nothing_to_back_up(database)
        write_copy(connection, database.name, place, lambda copy: _check_rows(copy, database.name))
    return place


def _nothing_to_back_up(database: Database) -> Impossible:
    return Impossible(_("There is nothing to back up at {database}. Check --db.", database=database.name))


def _check_rows(copy: SqliteConnection, name: str) -> None:
    last = 0
    query = "SELECT rowid, body, checksum FROM entries WHERE rowid > ? ORDER BY rowid LIMIT 500"
    while found := copy.run(query, [last]):
        if not all(rows.intact(body, checksum) for _rowid, body, checksum in found):
            raise trouble.damaged(name)
        last = found[-1][0]
    if copy.run("SELECT 1 FROM entries GROUP BY campaign HAVING COUNT(*) != MAX(number)"):
        raise trouble.damaged(name)
    try:
        for (body,) in copy.run("SELECT body FROM seats"):
            Seat.model_validate_json(body)
    except ValueError:
        raise trouble.damaged(name) from None


@contextmanager
def _checked(path: Path) -> Iterator[SqliteConnection]:
    """A scratch copy of a backup, at today's version. The backup itself is only read."""
    name = str(path)
    with explained(name):
        if not path.is_file():
            raise Impossible(_("There is no file {path}. Name a backup.", path=name))
        # Side files mean a live database or a raw copy of one. Without any, SQLite must not make them.
        mode = "mode=ro" if beside(path.resolve(), "-wal").exists() else "immutable=1"
    with closing(SqliteConnection(name, "")) as copy:
        try:
            with closing(SqliteConnection(name, f"{path.resolve().as_uri()}?{mode}")) as original:
                if (version := original.version()) > len(schema.MIGRATIONS):
                    raise trouble.newer(name)
                if not version:
                    raise trouble.damaged(name)
                original.copy_to(copy)
            copy.check_pages()
            schema.migrate(copy, len(schema.MIGRATIONS))
            _check_rows(copy, name)
        except trouble.Damaged:
            raise Unreadable(
                _(
                    "{path} is damaged, or is not a backup. Nothing changed. Try another backup;"
                    " for an exported table, use: tablewright import",
                    path=name,
                )
            ) from None
        yield copy


def restore(database: Database, path: Path) -> Restored:
    """Replace everything in one transaction, so that a running server sees either the old or the new."""
    with _checked(path) as backup:
        [(tables,)] = backup.run("SELECT COUNT(*) FROM campaigns")
        try:
            prepare(database)
            return Restored(tables, *_replace_rows(database, backup))
        except trouble.Damaged:
            if not isinstance(database, SqliteDatabase):
                raise
            return Restored(tables, _replace_file(database, backup), old_links=True)
        except Clash as clash:
            raise trouble.damaged(str(path)) from clash


def _replace_rows(database: Database, backup: SqliteConnection) -> tuple[Path | None, bool]:
    kept = None
    with database.writing(None) as live:
        if isinstance(live, SqliteConnection):
            live.check_pages()
        if live.run("SELECT 1 FROM campaigns LIMIT 1"):
            kept = automatic_path(database, "before-restore")
            write_copy(live, database.name, kept)
        old_links = _carry_credentials_over(live, backup)
        # Past every present revision, so that each server's watcher sees each table change.
        [(highest,)] = live.run("SELECT COALESCE(MAX(revision), 0) FROM campaigns")
        backup.run("UPDATE campaigns SET revision = revision + ?", [highest + 1])
        for table in reversed(backup.tables()):
            live.run(f"DELETE FROM {table}")
        for table in backup.tables():
            live.insert(table, backup.scan(table))
    return kept, old_links


def _carry_credentials_over(live: Connection, backup: SqliteConnection) -> bool:
    """Whatever exists on both sides keeps today's links. True if anything else gets the backup's."""
    campaigns = _campaigns(live) & _campaigns(backup)
    seats = {(campaign, id) for campaign, id, *_holder in _seats(live) & _seats(backup)}
    present = list(live.scan("credentials"))

    def lasting(grant: Grant) -> bool:
        if grant.kind == "seat":
            return (grant.campaign, grant.subject) in seats
        return grant.campaign in campaigns if grant.campaign else bool(present or campaigns)

    chosen = {row[0]: row for row in backup.scan("credentials") if not lasting(Grant(*row[1:4]))}
    old_links = bool(chosen)
    chosen |= {row[0]: row for row in present if lasting(Grant(*row[1:4]))}
    backup.run("DELETE FROM credentials")
    backup.insert("credentials", chosen.values())
    return old_links


def _campaigns(connection: Connection) -> set[str]:
    return {id for (id,) in connection.run("SELECT id FROM campaigns")}


def _seats(connection: Connection) -> set[tuple[str, ...]]:
    """With their names and roles, since on the other side the same id may have gone to somebody else."""
    seats: set[tuple[str, ...]] = set()
    for campaign, id, body in connection.run("SELECT campaign, id, body FROM seats"):
        with suppress(ValueError):
            seat = Seat.model_validate_json(body)
            seats.add((campaign, id, seat.name, seat.role))
    return seats


def _replace_file(database: SqliteDatabase, backup: SqliteConnection) -> Path:
    """A damaged file is moved aside byte for byte. A running server notices, and opens the new one."""
    kept, fresh = dated(database.path, "damaged"), dated(database.path, "restored")
    write_copy(backup, backup.name, fresh)
    with explained(database.name):
        # The file goes first, so that nobody opens it again and makes new side files.
        database.path.replace(kept)
        for ending in _SIDE_FILES:
            with suppress(FileNotFoundError):
                beside(database.path, ending).replace(beside(kept, ending))
        fresh.replace(database.path)
    sync_folder(database.path.parent)
    return kept
