"""A session's story, and the file that a player keeps."""

import click

from tablewright.cards.parsing import MAX_CARD
from tablewright.cli.console.files import opened, output_option, write_out
from tablewright.cli.console.output import language, note, print_json, printable
from tablewright.cli.database import as_option, common_options, table_at, table_options
from tablewright.phrase import _
from tablewright.present.narration import narrate
from tablewright.present.player_file import player_file
from tablewright.present.recap.previously import CUT, NOTHING, Previously
from tablewright.refusal import Unreadable
from tablewright.table.decoding import read_pieces


@click.command()
@click.argument("name")
@click.option("--session", type=int, metavar="N", help="Default: the last game session that ended.")
@click.option("--secrets", is_flag=True, help="Include the secrets that you know, and mark each of them.")
@click.option(
    "--save", "file", metavar="FILE", help="Give everybody this Markdown in its place. FILE can be -."
)
@click.option("--rebuild", is_flag=True, help="Drop your edit, and go back to the built story.")
@click.option("--show", is_flag=True, help="Put it on every screen, without secrets.")
@as_option
@table_options
def previously(
    name: str,
    session: int | None,
    secrets: bool,
    file: str | None,
    rebuild: bool,
    show: bool,
    character: str | None,
    as_json: bool,
) -> None:
    """Tell the story of a game session, for reading aloud."""
    if file and rebuild:
        raise Unreadable(_("Give either --save or --rebuild."))
    with table_at(name) as table:
        story = Previously.of(table, table.seat_as(character), session, language(), secrets)
        if file:
            with opened(file) as stream:
                text = "".join(read_pieces(stream, 4 * MAX_CARD))
            story = story.save(text, story.version)
        elif rebuild:
            story = story.rebuild()
        if show:
            note(narrate(story.show()))
        if as_json:
            print_json(story.document())
            return
        click.echo(printable(story.text() or NOTHING))
        if story.is_behind:
            note(_("Play has gone on since you edited this. Add --rebuild to go back to the built story."))
        elif story.session.cut and not story.edit:
            note(CUT)


@click.command()
@click.argument("name")
@output_option
@as_option
@common_options
def export_player(name: str, output: str | None, character: str | None) -> None:
    """Write a player's sheets and cards as one HTML file.

    Name the player with --as. The file holds its pictures, and needs no server.
    """
    if character is None:
        raise Unreadable(_("Say whose file it is, with --as CHARACTER."))
    with table_at(name) as table:
        write_out(player_file(table, table.seat_as(character), language()), output)
