"""The options that commands on a campaign share: which database, and whose seat."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from tablewright.cli.console.options import chosen_db, combined, db_option, json_option, language_option
from tablewright.table.club import Club
from tablewright.table.stores import open_store
from tablewright.table.table import Table
from tablewright.table.view import View

as_option = click.option(
    "--as", "character", metavar="CHARACTER", help="Act and see as this character's player. Default: the GM."
)
common_options = combined(language_option, db_option)
table_options = combined(json_option, common_options)
yes_option = click.option("--yes", is_flag=True, help="Do not ask for confirmation.")


@contextmanager
def club_at(*, create: bool = True) -> Iterator[Club]:
    with closing(open_store(chosen_db(), create=create)) as store:
        yield Club(store)


@contextmanager
def table_at(name: str) -> Iterator[Table]:
    """A mistyped path is refused, and leaves no empty database behind."""
    with club_at(create=False) as club:
        yield club.named(name)


def view_at(name: str, character: str | None) -> View:
    with table_at(name) as table:
        return table.view(table.seat_as(character))
