"""`tablewright play`: a file of `do` lines, or a prompt for them."""

import sys

import click

from tablewright.cli.console.files import opened
from tablewright.cli.console.output import note, on_terminal
from tablewright.cli.database import as_option, table_at, table_options
from tablewright.cli.playing.batch import MAX_SCRIPT, play_script, print_played
from tablewright.phrase import _
from tablewright.table.decoding import read_text


@click.command()
@click.argument("name")
@click.argument("script", required=False)
@as_option
@table_options
def play(name: str, script: str | None, character: str | None, as_json: bool) -> None:
    """Play at a prompt, or play a script of commands.

    Each line is what follows `tablewright do NAME`. A SCRIPT, or standard input, is played whole
    or not at all.
    """
    with table_at(name) as table:
        if script is None and on_terminal(sys.stdin) and not as_json:
            from tablewright.cli.playing.prompt import run_prompt  # noqa: PLC0415 (starts faster)

            run_prompt(table, character)
            return
        with opened(script or "-") as stream:
            played = play_script(table, lambda: read_text(stream, MAX_SCRIPT), character)
    print_played(played, as_json=as_json)
    if not played:
        note(_("The script has no commands. Nothing changed."))
