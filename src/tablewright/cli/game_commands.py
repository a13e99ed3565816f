"""A game's commands as a command line, made from their declarations."""

from collections.abc import Sequence
from typing import Any

import click

from tablewright.kernel.command import Command
from tablewright.kernel.fields import Field, fields_of


def _parameter(field: Field) -> click.Parameter:
    # Click only splits the words. `read_command` reads them, so every front end refuses alike.
    several = field.shape != "one"
    if field.ask.positional:
        name = field.name.upper() + "..." * several
        metavar = name if field.required else f"[{name}]"
        return click.Argument([field.name], required=False, nargs=-1 if several else 1, metavar=metavar)
    about = str(field.ask.help or field.ask.label)
    if field.type is bool:
        flags = field.flag if field.default is False else f"{field.flag}/--no-{field.flag[2:]}"
        return click.Option([flags, field.name], is_flag=True, default=None, help=about)
    metavar = "|".join(map(str, field.options)) or ("N" if field.type is int else "TEXT")
    metavar = f"NAME={metavar}" if field.shape == "pairs" else metavar
    return click.Option([field.flag, field.name], multiple=several, metavar=metavar, help=about)


def click_command(command: type[Command]) -> click.Command:
    parameters = [_parameter(field) for field in fields_of(command)]
    return click.Command(command.word, params=parameters, help=str(command.summary))


def given(parsed: dict[str, Any]) -> dict[str, object]:
    return {name: value for name, value in parsed.items() if value not in (None, ())}


def read_words(command: type[Command], words: Sequence[str]) -> dict[str, object]:
    """The arguments in the words that follow a command's name. Raises `click.UsageError`."""
    return given(click_command(command).make_context(command.word, list(words)).params)
