"""The --db option, which every command that touches a campaign takes."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from tablewright.table.club import Club
from tablewright.table.stores import open_store

db_option = click.option(
    "--db",
    envvar="TABLEWRIGHT_DB",
    metavar="PATH|URL",
    help="A SQLite file or a PostgreSQL URL. Default: TABLEWRIGHT_DB, or a file in your data folder.",
)


@contextmanager
def club_at(db: str | None) -> Iterator[Club]:
    with closing(open_store(db)) as store:
        yield Club(store)
