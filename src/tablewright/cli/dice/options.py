"""What `roll`, `odds` and `compare` share. It imports little, because `roll` must start fast."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from tablewright.cli.console.options import combined, json_option
from tablewright.cli.console.output import printable
from tablewright.dice.text.misreading import Misread
from tablewright.phrase import joined
from tablewright.refusal import Unreadable

# A roll may start with a minus sign, so Click must not take that for an option.
SETTINGS = {"ignore_unknown_options": True}

_TONES: dict[str, dict[str, Any]] = {
    "critical": {"fg": "yellow"},
    "success": {"fg": "green"},
    "neutral": {"fg": "cyan"},
    "hyperbole": {"fg": "blue"},
    "failure": {"fg": "red"},
    "fumble": {"fg": "magenta"},
    "strong": {"bold": True},
    "faint": {"dim": True},
}


roll_options = combined(
    click.option("--critical", metavar="COND", help="The condition for a critical, such as total=20."),
    click.option("--fumble", metavar="COND", help="The condition for a fumble, such as 'all<=2'."),
    click.option(
        "--hyperbole",
        metavar="COND",
        help="The condition for a hyperbole (a critical and a fumble at once), such as 'has 1,1,6,6'.",
    ),
    click.option(
        "--average", type=int, metavar="N", help="The total to beat, in place of the roll's average."
    ),
    click.option(
        "--notation",
        type=click.Choice(["chassis", "common"], case_sensitive=False),
        help="Read a roll such as 1d8-1d4 as Chassis Micro does, or as arithmetic.",
    ),
    json_option,
)


def refuse_unknown_options(words: Sequence[str]) -> None:
    for word in words:
        if word.startswith("#"):
            return
        if found := re.fullmatch(r"(--[a-z][a-z-]{2,}|-h)(=.*)?", word):
            context = click.get_current_context()
            known = [flag for parameter in context.command.get_params(context) for flag in parameter.opts]
            raise click.NoSuchOption(found[1], possibilities=known, ctx=context)


@contextmanager
def showing_misread_place() -> Iterator[None]:
    """A refusal to read some text also shows the text, with carets under the place."""
    try:
        yield
    except Misread as misread:
        if not misread.text.strip():
            raise
        raise Unreadable(joined((misread.words, misread.pointer()), "\n")) from None


def can_write(characters: str) -> bool:
    try:
        characters.encode(sys.stdout.encoding)
    except (UnicodeError, AttributeError, TypeError):
        return False
    return True


def print_styled(lines: Iterable[Sequence[tuple[str, str]]]) -> None:
    """Print lines made of runs of text, each with a tone. Click drops the colours in a pipe."""
    tones = {} if os.environ.get("NO_COLOR") else _TONES
    painted = []
    for line in lines:
        runs = [(printable(text), tone if text.strip() else "") for text, tone in line]
        while runs and not (runs[-1][0].strip()):
            runs.pop()
        if runs:
            runs[-1] = (runs[-1][0].rstrip(), runs[-1][1])
        painted.append(
            "".join(click.style(text, **tones[tone]) if tone in tones else text for text, tone in runs)
        )
    click.echo("\n".join(painted))
