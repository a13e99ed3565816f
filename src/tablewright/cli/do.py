"""`tablewright do`: one of a game's commands."""

import shlex

import click

from tablewright.cli.database import as_option, chosen_db, db_option, json_option, table_at
from tablewright.cli.do_line import REPEATED, read_order
from tablewright.cli.explain import command_help, command_list, commands_for
from tablewright.cli.game_commands import SWITCHES, VALUED, Line, read_line, usage
from tablewright.cli.layout import echo
from tablewright.cli.terminal import choose_language, document, language_option, note, spoken
from tablewright.phrase import _
from tablewright.refusal import Unreadable
from tablewright.table.table import Table


class GameWords(click.Command):
    """A command whose options depend on the game. It reads its own words; its parameters are for --help."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.params = {"words": args}
        return []


@click.command(cls=GameWords)
@click.argument("name")
@click.argument("command", required=False, metavar="[COMMAND [ARGS]...]")
@as_option
@click.option("--request-id", metavar="ID", help="Sent again with the same id, a command acts once.")
@click.option("--preview", is_flag=True, help="Show the exact odds, or what would happen, and do nothing.")
@json_option
@language_option
@db_option
def do(words: list[str]) -> None:
    """Do something at a table.

    With no COMMAND, list the game's commands. COMMAND --help explains one.
    """
    name, line = read_line(words, (*VALUED, "--db", "--language"), SWITCHES).shift()
    choose_language(line.options.get("--language"))
    if name is None and "--help" in line.options:
        click.echo(click.get_current_context().get_help())
    elif name is None:
        raise Unreadable(_("Name a table and a command: tablewright do NAME COMMAND"))
    else:
        with table_at(chosen_db(line.options.get("--db")), name) as table:
            obey(table, line, f"tablewright do {shlex.quote(name)}")


def obey(table: Table, line: Line, opening: str = "") -> None:
    word, line = line.shift()
    if word is None:
        view = table.view(table.seat_as(line.options.get("--as")))
        if "--json" in line.options:
            listed = [
                {"command": command.word, "usage": usage(command), "summary": spoken(command.summary)}
                for command in commands_for(view)
            ]
            document({"commands": listed})
        else:
            echo(command_list(view))
    elif "--help" in line.options:
        echo(command_help(table.game.command(word), opening))
    else:
        order = read_order(table.game, word, line)
        answer = order.carry_out(table)
        echo(order.printed(answer))
        if answer.repeated:
            note(spoken(REPEATED))
