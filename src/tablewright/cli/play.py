"""`tablewright play`: a file of `do` lines, or a prompt for them."""

import sys
from typing import IO

import click

from tablewright.cli.database import as_option, db_option, json_option, table_at
from tablewright.cli.layout import echo
from tablewright.cli.orders import Answer, Order, read_order
from tablewright.cli.script import is_blank, line_for
from tablewright.cli.streams import opened
from tablewright.cli.terminal import document, language_option, note, spoken
from tablewright.phrase import _, joined
from tablewright.refusal import Impossible, Refusal, Unreadable
from tablewright.table.decoding import MEGABYTE, on_line, read_lines
from tablewright.table.rehearsal import all_or_nothing
from tablewright.table.stores.trouble import Unconfirmed
from tablewright.table.table import Table

MAX_SCRIPT = 20 * MEGABYTE


@click.command()
@click.argument("name")
@click.argument("script", required=False)
@as_option
@json_option
@language_option
@db_option
def play(name: str, script: str | None, character: str | None, as_json: bool, db: str | None) -> None:
    """Play at a prompt, or from a file of `do` lines.

    Each line is what follows `tablewright do NAME`. A SCRIPT, or standard input, is played whole
    or not at all.
    """
    with table_at(db, name) as table:
        if script is None and sys.stdin and sys.stdin.isatty() and not as_json:
            from tablewright.cli.prompt import converse

            converse(table, character)
            return
        with opened(script or "-") as stream:
            played = _play_script(table, stream, character)
    if as_json:
        document({"entries": [answer.document for _order, answer in played]})
    else:
        echo(line for order, answer in played for line in order.printed(answer))
    if not played:
        note(spoken(_("The script has no commands. Nothing changed.")))


def _play_script(table: Table, stream: IO[bytes], character: str | None) -> list[tuple[Order, Answer]]:
    try:
        lines = [(number, text) for number, text in read_lines(stream, MAX_SCRIPT) if not is_blank(text)]
        orders = [(number, _read(table, number, text, character)) for number, text in lines]
        return all_or_nothing(table, lambda draft: [_played(draft, *each) for each in orders])
    except Unconfirmed:
        # The one refusal after which the script may have been saved, whole.
        raise
    except Refusal as refusal:
        outcome = _("No line of the script was played, and the table is unchanged.")
        raise Impossible(joined([refusal.words, outcome], "\n")) from None


def _read(table: Table, number: int, text: str, character: str | None) -> Order:
    with on_line(number):
        word, line = line_for(table, text).seated(character).shift()
        if word is None or "--help" in line.options:
            raise Unreadable(_("A script's line is a command to play, such as: add-character Ruth"))
        return read_order(table.game, word, line)


def _played(table: Table, number: int, order: Order) -> tuple[Order, Answer]:
    with on_line(number):
        return order, order.carry_out(table)
