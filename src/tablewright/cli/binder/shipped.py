"""Beginning the adventure that comes with a table's game."""

import shlex

import click

from tablewright.cli.binder.cards import action_options
from tablewright.cli.console.layout import entry_text
from tablewright.cli.console.output import language, note, print_json
from tablewright.cli.console.progress import spinner
from tablewright.cli.database import table_at
from tablewright.phrase import _
from tablewright.present.shipped import begun_document
from tablewright.table.adventures.shipped import begin_adventure


@click.command()
@click.option("--request-id", metavar="ID", help="Sent again with the same id, it plays only once.")
@action_options
def begin(name: str, request_id: str | None, character: str | None, as_json: bool) -> None:
    """Add our own adventure for the table's game, and start its first scene."""
    with table_at(name) as table, spinner():
        begun = begin_adventure(table, table.seat_as(character), language(), request_id)
    if as_json:
        print_json(begun_document(begun, language()))
    else:
        click.echo(entry_text(begun.first_scene.entry))
        command = shlex.join(["tablewright", "binder", name, "show", begun.guide.title])
        note(_("“{title}” is in the binder. Read this first: {command}", title=begun.title, command=command))


COMMANDS = (begin,)
