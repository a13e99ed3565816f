"""Putting a backup back, whole or one table of it, while servers go on using the database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tablewright.kernel.names import hint
from tablewright.phrase import _, joined
from tablewright.refusal import Impossible, Unreadable
from tablewright.table.seat import Grant, Seat
from tablewright.table.stores import prepare, schema, trouble
from tablewright.table.stores.backup import damaged_tables
from tablewright.table.stores.copies import automatic_path, dated, sync_folder, write_copy
from tablewright.table.stores.database import Clash, Connection, Database
from tablewright.table.stores.sql import Campaign, campaign_called, campaigns_in, erase
from tablewright.table.stores.sqlite import SIDE_FILES, SqliteConnection, SqliteDatabase, beside, explained


@dataclass(frozen=True, slots=True)
class Restored:
    tables: int
    # Where what was replaced has been kept, if there was anything.
    kept: Path | None
    # Some of the backup's own links came back, and nothing shows whether they had been revoked since.
    old_links: bool


@contextmanager
def _checked(path: Path, table: str | None) -> Iterator[SqliteConnection]:
    """A scratch copy of a backup, or of one table, at today's version. The backup itself is only read."""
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
            if table is not None:
                _keep_only(copy, table)
            damaged = damaged_tables(copy)
        except trouble.Damaged:
            raise Unreadable(
                _(
                    "{path} is damaged, or is not a backup. Nothing changed. Try another backup;"
                    " for an exported table, use: tablewright import",
                    path=name,
                )
            ) from None
        if damaged:
            raise Unreadable(
                _(
                    "In {path}, these are damaged: {tables}. Nothing changed. Try another backup,"
                    " or bring back one of its other tables with --table NAME.",
                    path=name,
                    tables=damaged,
                )
            )
        yield copy


def _keep_only(copy: SqliteConnection, name: str) -> None:
    campaigns = campaigns_in(copy.run)
    if (kept := campaign_called(name, campaigns)) is None:
        unknown = _("That backup has no table called “{name}”.", name=name[:200])
        raise Impossible(joined([unknown, *hint(name, sorted(each.name for each in campaigns))], " "))
    # The host's links belong to no table.
    for other in {"", *(each.id for each in campaigns)} - {kept.id}:
        erase(copy, other)


def restore(database: Database, path: Path, table: str | None = None) -> Restored:
    """All tables, or the one named, in one transaction: a running server sees either the old or the new."""
    with _checked(path, table) as backup:
        campaigns = campaigns_in(backup.run)
        only = None if table is None else campaigns[0]
        try:
            prepare(database)
            return Restored(len(campaigns), *_replace_rows(database, backup, only))
        except trouble.Damaged:
            if not isinstance(database, SqliteDatabase):
                raise
            if only:
                raise trouble.Damaged(
                    _(
                        "The whole of {database} is damaged, or it is not a database. Nothing changed."
                        " Leave out --table to put the whole backup in its place.",
                        database=database.name,
                    )
                ) from None
            return Restored(len(campaigns), _replace_file(database, backup), old_links=True)
        except Clash as clash:
            raise trouble.damaged(str(path)) from clash


def _replace_rows(
    database: Database, backup: SqliteConnection, only: Campaign | None
) -> tuple[Path | None, bool]:
    kept = None
    with database.writing(None) as live:
        if isinstance(live, SqliteConnection):
            live.check_pages()
        if only and only not in (present := campaigns_in(live.run)) and campaign_called(only.name, present):
            raise Impossible(
                _(
                    "Another table is now called “{name}”. Nothing changed. To have both, export the old one"
                    " with --db BACKUP, and import it with another --name.",
                    name=only.name,
                )
            )
        if live.run("SELECT 1 FROM campaigns LIMIT 1"):
            kept = automatic_path(database, "before-restore")
            write_copy(live, database.name, kept)
        old_links = _carry_credentials_over(live, backup, only)
        # Past every present revision, so that each server's watcher sees each table change.
        [(highest,)] = live.run("SELECT COALESCE(MAX(revision), 0) FROM campaigns")
        backup.run("UPDATE campaigns SET revision = revision + ?", [highest + 1])
        if only:
            erase(live, only.id)
        else:
            for table in reversed(backup.tables()):
                live.run(f"DELETE FROM {table}")
        for table in backup.tables():
            live.insert(table, backup.scan(table))
    return kept, old_links


def _carry_credentials_over(live: Connection, backup: SqliteConnection, only: Campaign | None) -> bool:
    """Whatever exists on both sides keeps today's links. True if anything else gets the backup's."""
    campaigns = {each.id for each in campaigns_in(live.run)} & {each.id for each in campaigns_in(backup.run)}
    seats = {(campaign, id) for campaign, id, *_holder in _seats(live) & _seats(backup)}
    present = [row for row in live.scan("credentials") if not only or Grant(*row[1:4]).campaign == only.id]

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
        for ending in SIDE_FILES:
            with suppress(FileNotFoundError):
                beside(database.path, ending).replace(beside(kept, ending))
        fresh.replace(database.path)
    sync_folder(database.path.parent)
    return kept
