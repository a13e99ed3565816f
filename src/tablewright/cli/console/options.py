"""Options that commands of every kind take."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

import click

from tablewright.cli.console.output import choose_language, printable
from tablewright.refusal import Refusal

_DB = "tablewright.db"

Function = TypeVar("Function", bound=Callable[..., Any])


def combined(*decorators: Callable[[Any], Any]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")


def _language_given(ctx: click.Context, param: click.Parameter, typed: str | None) -> None:
    try:
        choose_language(typed or (None if ctx.parent else os.environ.get("TABLEWRIGHT_LANGUAGE")))
    except Refusal as refusal:
        raise click.BadParameter(printable(str(refusal))) from None


language_option = click.option(
    "--language",
    metavar="en|es",
    expose_value=False,
    callback=_language_given,
    help="The language of the log and of refusals. Default: TABLEWRIGHT_LANGUAGE, or en.",
)


def choose_db(typed: str | None) -> None:
    """What follows the command is read after what came before it, and so outranks it."""
    if typed:
        click.get_current_context().meta[_DB] = typed


def chosen_db() -> str | None:
    return click.get_current_context().meta.get(_DB) or os.environ.get("TABLEWRIGHT_DB") or None


db_option = click.option(
    "--db",
    metavar="PATH|URL",
    expose_value=False,
    callback=lambda ctx, param, typed: choose_db(typed),
    help="A SQLite file or a PostgreSQL URL. Default: TABLEWRIGHT_DB, or a file in your data folder.",
)
