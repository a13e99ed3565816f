"""A database as the first release left it, of either kind."""

from contextlib import closing
from pathlib import Path

from tablewright.table.seat import Seat, digest
from tablewright.table.stores import locate
from tablewright.table.stores.database import migrate
from tablewright.table.stores.sqlite import SqliteConnection
from tablewright.table.stores.sqlite_file import SqliteDatabase

STORED = Path(__file__).parents[1] / "campaigns" / "format-1" / "club.db"


def write_format_1(location, seats=(), links=()):
    """The stored club, whose Chassis table gains seats as (name, role) and links as (token, kind, subject).

    Its first two seats are gm and s1.
    """
    with (
        closing(SqliteConnection("stored", f"{STORED.as_uri()}?immutable=1")) as stored,
        closing(locate(str(location))) as database,
    ):
        if isinstance(database, SqliteDatabase):
            database.create()
        [(campaign,)] = stored.run("SELECT id FROM campaigns WHERE game = 'chassis'")
        with database.locking(None) as connection:
            migrate(connection, 1)
            for table in stored.tables():
                connection.insert(table, stored.scan(table))
            for place, (name, role) in enumerate(seats, 2):
                seat = Seat(id=f"s{place}", name=name, role=role)
                connection.insert("seats", [(campaign, seat.id, place, seat.model_dump_json())])
            for token, kind, subject in links:
                connection.insert(
                    "credentials", [(digest(token), kind, "" if kind == "host" else campaign, subject)]
                )
