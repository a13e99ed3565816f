"""The options that commands on a campaign share: which database, and whose seat."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from tablewright.cli.console.options import combined, json_option, language_option
from tablewright.table.club import Club
from tablewright.table.stores import open_store
from tablewright.table.table import Table
from tablewright.table.view import View


def chosen_db(typed: str | None) -> str | None:
    """What follows the command outranks what came before it, and both outrank the environment."""
    before: str | None = click.get_current_context().find_root().params.get("db")
    return typed or before or os.environ.get("TABLEWRIGHT_DB") or None


db_option = click.option(
    "--db",
    metavar="PATH|URL",
    callback=lambda ctx, param, typed: chosen_db(typed),
    help="A SQLite file or a PostgreSQL URL. Default: TABLEWRIGHT_DB, or a file in your data folder.",
)
as_option = click.option(
    "--as", "character", metavar="CHARACTER", help="Act and see as this character's player. Default: the GM."
)
table_options = combined(json_option, language_option, db_option)
yes_option = click.option("--yes", is_flag=True, help="Do not ask for confirmation.")


@contextmanager
def club_at(db: str | None, *, create: bool = True) -> Iterator[Club]:
    with closing(open_store(db, create=create)) as store:
        yield Club(store)


@contextmanager
def table_at(db: str | None, name: str) -> Iterator[Table]:
    """A mistyped path is refused, and leaves no empty database behind."""
    with club_at(db, create=False) as club:
        yield club.named(name)


def view_at(db: str | None, name: str, character: str | None) -> View:
    with table_at(db, name) as table:
        return table.view(table.seat_as(character))
