"""Writing to a terminal: results to stdout, notes to stderr, and nobody's text as a control sequence."""

import io
import os
import sys
from typing import TextIO

import click

from tablewright.controls import CURSOR_CONTROLS, LAYOUT_CONTROLS
from tablewright.phrase import Words, _

_VISIBLE = {ord(control): ascii(control)[1:-1] for control in CURSOR_CONTROLS + LAYOUT_CONTROLS}
_LANGUAGE = "tablewright.language"


def printable(words: Words) -> str:
    """Translated, with control characters spelt out and stray bytes from the shell replaced."""
    return translated(words).translate(_VISIBLE).encode(errors="backslashreplace").decode()


def one_line(words: Words) -> str:
    return " ".join(printable(words).split())


def on_terminal(stream: TextIO | None) -> bool:
    """A stream that the shell closed is None."""
    return stream is not None and stream.isatty()


def note(words: Words) -> None:
    click.echo(printable(words), err=True)


def print_json(value: object) -> None:
    import json  # noqa: PLC0415 (starts faster)

    click.echo(json.dumps(value, indent=2))


def print_outcome(as_json: bool, document: object, words: Words) -> None:
    if as_json:
        print_json(document)
    else:
        click.echo(printable(words))


def escape_unwritable_letters() -> None:
    """A letter that a legacy code page lacks is spelt out, instead of stopping a command that is done."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def abandon_output() -> None:
    """Or Python, as it exits, would try again to write what failed, and complain."""
    if sys.__stdout__ is not None and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())


def choose_language(typed: str | None) -> None:
    if not typed:
        return
    from tablewright.kernel.names import pick  # noqa: PLC0415 (starts faster)
    from tablewright.present.translation import LANGUAGES  # noqa: PLC0415 (starts faster)

    names = [(name, code) for code, title in LANGUAGES.items() for name in (code, title)]
    unknown = _("There is no language called “{name}”.", name=typed[:60])
    click.get_current_context().meta[_LANGUAGE] = pick(typed, names, unknown)


def language() -> str:
    return str(click.get_current_context().meta.get(_LANGUAGE, "en"))


def translated(words: Words) -> str:
    """Words in the language that the command line asked for."""
    if isinstance(words, str) or language() == "en":
        return str(words)
    from tablewright.present.translation import say  # noqa: PLC0415 (starts faster)

    # A terminal spells direction marks out, so there are none to end.
    return say(words, language(), embed=str)
