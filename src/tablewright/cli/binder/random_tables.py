"""Listing, pasting and rolling random tables."""

import click

from tablewright.cards.parsing import MAX_CARD
from tablewright.cards.random_tables.pasting import pasted_to_markdown
from tablewright.cli.binder.cards import action_options
from tablewright.cli.binder.chances import chance_lines
from tablewright.cli.console.files import opened
from tablewright.cli.console.layout import columns, echo, entry_text
from tablewright.cli.console.output import language, note, print_json
from tablewright.cli.database import table_at
from tablewright.kernel.random_tables.rolling import RollTable
from tablewright.kernel.random_tables.shipped import SHIPPED
from tablewright.phrase import _, joined
from tablewright.present.narration import entry_document
from tablewright.present.random_tables import (
    Chances,
    chances_called,
    chances_document,
    chances_on,
    listed_document,
)
from tablewright.table.binder.random_tables import rollable
from tablewright.table.decoding import read_pieces


@click.command()
@click.argument("title")
@click.option(
    "--faces",
    metavar="3,4",
    help="The faces that real dice showed, in order. Any further rolls are made for you.",
)
@click.option(
    "--secret", is_flag=True, help="Tell only the GM and you. `do NAME show-result` shows it later."
)
@click.option(
    "--table", metavar="HEADING", help="Which table, by heading or number, if the card has several."
)
@click.option("--column", metavar="HEADING", help="Only this column of results.")
@click.option("--plus", metavar="N", help="Add this to the roll.")
@click.option("--question", metavar="TEXT", help="What the roll is to answer, for the log.")
@click.option("--request-id", metavar="ID", help="A roll sent again with the same id plays only once.")
@action_options
def roll(
    name: str, title: str, request_id: str | None, character: str | None, as_json: bool, **options: object
) -> None:
    """Roll on a random table, or on the oracle."""
    # Nobody knows which dice a result holds until it has come up, and no keypad is here to ask for them.
    args = {"card": title, "throw_rest": True, **options}
    with table_at(name) as table:
        done = table.do(table.seat_as(character), RollTable.word, args, request_id)
    if as_json:
        print_json(entry_document(done.entry, language()))
    else:
        click.echo(entry_text(done.entry))


def _print(found: list[Chances], as_json: bool) -> None:
    if as_json:
        print_json({"tables": [chances_document(each, language()) for each in found]})
    else:
        echo(list(chance_lines(found))[1:])


@click.command()
@click.argument("title", required=False)
@action_options
def tables(name: str, title: str | None, character: str | None, as_json: bool) -> None:
    """List the tables that you may roll on, with the oracle. With a TITLE, print its chances."""
    with table_at(name) as table:
        seat = table.seat_as(character)
        if title is not None:
            _print(chances_called(table.binder, seat, title), as_json)
            return
        listed = rollable(table.binder, seat, SHIPPED)
    if as_json:
        print_json({"tables": [listed_document(each, language()) for each in listed]})
    else:
        echo(columns((t.title, t.roll if t.card else joined([t.roll, _("always there")])) for t in listed))


@click.command()
@click.argument("title")
@click.argument("file", default="-")
@click.option("--folder", default="", help="The folder to put it in.")
@action_options
def paste(name: str, title: str, file: str, folder: str, character: str | None, as_json: bool) -> None:
    """Make a table of rows from a book or a spreadsheet, in a file or on standard input."""
    with opened(file) as stream:
        text = pasted_to_markdown("".join(read_pieces(stream, 4 * MAX_CARD)))
    with table_at(name) as table:
        seat = table.seat_as(character)
        card = table.binder.add(seat, title, text, folder)
        _print(chances_on(table.binder, seat, card.id), as_json)
    note(_("“{title}” is saved.", title=card.title))


COMMANDS = (roll, tables, paste)
