"""Backing up a whole database, while servers go on using it."""

import os
from pathlib import Path

from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible
from tablewright.table.seat import Seat
from tablewright.table.stores import rows, trouble
from tablewright.table.stores.copies import automatic_path, dated, write_copy
from tablewright.table.stores.database import Database
from tablewright.table.stores.sqlite import SIDE_FILES, SqliteConnection, SqliteDatabase, explained

_INCOMPLETE = (
    "SELECT campaign FROM entries GROUP BY campaign HAVING COUNT(*) != MAX(number)",
    "SELECT id FROM campaigns WHERE NOT EXISTS (SELECT 1 FROM entries WHERE campaign = campaigns.id)",
    "SELECT id FROM campaigns WHERE NOT EXISTS (SELECT 1 FROM seats WHERE campaign = campaigns.id)",
    # Somebody was told of an entry past the last.
    "SELECT campaign FROM hearers AS h GROUP BY campaign"
    " HAVING MAX(number) > (SELECT MAX(number) FROM entries WHERE campaign = h.campaign)",
)


def back_up(database: Database, place: Path | None = None) -> Path:
    """Write a checked copy of one moment: to a new file, into a folder, or beside the automatic ones."""
    with explained(str(place or database.name)):
        if isinstance(database, SqliteDatabase) and not database.path.is_file():
            raise _nothing_to_back_up(database)
        if place is None:
            place = automatic_path(database, "backup")
        elif place.is_dir():
            place = dated(place / database.copies.name, "backup")
        elif os.path.lexists(place) or place.name.endswith(SIDE_FILES):
            raise Impossible(_("{path} is taken. Choose another name for the backup.", path=str(place)))
        if not place.parent.is_dir():
            raise trouble.no_folder(str(place.parent))
    with database.reading() as connection:
        if not database.known_version(connection):
            raise _nothing_to_back_up(database)
        write_copy(connection, database.name, place, _require_whole)
    return place


def _nothing_to_back_up(database: Database) -> Impossible:
    return Impossible(_("There is nothing to back up at {database}. Check --db.", database=database.name))


def _require_whole(copy: SqliteConnection) -> None:
    if tables := damaged_tables(copy):
        raise trouble.Damaged(
            _(
                "No backup was made, because of damage at: {tables}. The other tables are whole."
                " Delete each damaged one, or bring it back with: tablewright restore BACKUP --table NAME",
                tables=tables,
            )
        )


def damaged_tables(copy: SqliteConnection) -> Words | None:
    """The names of those with an entry or a seat that is altered or missing."""
    damaged, last = {campaign for query in _INCOMPLETE for (campaign,) in copy.run(query)}, 0
    query = "SELECT rowid, campaign, body, checksum FROM entries WHERE rowid > ? ORDER BY rowid LIMIT 500"
    while found := copy.run(query, [last]):
        damaged |= {campaign for _rowid, campaign, *stored in found if not rows.intact(*stored)}
        last = found[-1][0]
    for campaign, body in copy.run("SELECT campaign, body FROM seats"):
        try:
            Seat.model_validate_json(body)
        except ValueError:
            damaged.add(campaign)
    names = dict(copy.run("SELECT id, name FROM campaigns"))
    return joined(sorted(str(names.get(id, id)) for id in damaged)) if damaged else None
