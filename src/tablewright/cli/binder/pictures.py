"""Listing, saving and deleting pictures."""

from typing import get_args

import click

from tablewright.cli.binder.cards import action_options
from tablewright.cli.console.files import write_bytes
from tablewright.cli.console.layout import columns, echo
from tablewright.cli.console.output import note, print_json, print_outcome
from tablewright.cli.database import table_at
from tablewright.phrase import _, joined
from tablewright.present.pictures import facts, in_use, pictures_document, total
from tablewright.table.pictures.files import Size

_picture = click.argument("picture")


@click.command()
@action_options
def pictures(name: str, character: str | None, as_json: bool) -> None:
    """List your pictures, and where each is in use."""
    with table_at(name) as table:
        seat, table = table.seat_as(character), table.paused()
        if as_json:
            print_json(pictures_document(table, seat))
            return
        if listed := table.pictures.listed(seat):
            about = (joined([facts(each), in_use(table.pictures.uses(seat, each))], "; ") for each in listed)
            echo(columns([(", ".join(each.names), words) for each, words in zip(listed, about, strict=True)]))
        note(total(seat, listed))


@click.command("save-picture")
@_picture
@click.option("--output", "-o", metavar="FILE", required=True, help="The new file to write.")
@click.option("--size", type=click.Choice(get_args(Size)), default="full", help="By default, full.")
@action_options
def save(name: str, picture: str, output: str, size: Size, character: str | None, as_json: bool) -> None:
    """Write a picture to a file: one of yours by its name, or any that you are shown by its id."""
    with table_at(name) as table:
        seat = table.seat_as(character)
        id = (table.pictures.seen(seat, picture) or table.pictures.find(seat, picture)).id
        write_bytes([table.pictures.file(seat, id, size)], output)
    if output != "-":
        print_outcome(
            as_json, {"id": id, "path": output}, _("The picture is saved as “{path}”.", path=output)
        )


@click.command("delete-picture")
@_picture
@click.option("--anyway", is_flag=True, help="Delete it even if cards name it.")
@action_options
def delete(name: str, picture: str, anyway: bool, character: str | None, as_json: bool) -> None:
    """Delete one of your pictures for good."""
    with table_at(name) as table:
        gone = table.pictures.delete(table.seat_as(character), picture, off_cards=anyway)
    print_outcome(as_json, {"deleted": gone.id}, _("The picture “{name}” is deleted.", name=gone.name))


COMMANDS = (pictures, save, delete)
