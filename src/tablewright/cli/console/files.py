"""Files that are named on the command line, and progress through long ones."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from tablewright.cli.console.output import translated
from tablewright.phrase import _
from tablewright.refusal import Impossible

_WORTH_PROGRESS = 500

output_option = click.option(
    "--output", "-o", metavar="FILE", help="Write a new file, in UTF-8, instead of to standard output."
)


@contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    """A file to read, or standard input for a dash."""
    if path == "-" and sys.stdin is None:
        raise Impossible(_("Standard input is closed. Name a file."))
    try:
        stream = click.open_file(path, "rb")
    except OSError as error:
        raise Impossible(_("Cannot read “{path}”: {reason}.", path=path, reason=error.strerror)) from None
    with stream:
        yield stream


def write_out(pieces: Iterable[str], path: str | None) -> None:
    """Always UTF-8, whatever the terminal's code page: this is a file, even when it goes through a pipe."""
    encoded = (piece.encode() for piece in pieces)
    if path in (None, "-"):
        if sys.stdout is None:
            raise Impossible(_("Standard output is closed. Name a file with --output."))
        sys.stdout.buffer.writelines(encoded)
        sys.stdout.buffer.flush()
        return
    target = Path(str(path))
    try:
        with _new_file(target) as file:
            file.writelines(encoded)
    except FileExistsError:
        raise Impossible(_("“{path}” already exists. Remove it, or give another name.", path=path)) from None
    except OSError as error:
        raise Impossible(_("Cannot write “{path}”: {reason}.", path=path, reason=error.strerror)) from None


@contextmanager
def _new_file(path: Path) -> Iterator[IO[bytes]]:
    file = path.open("xb")
    try:
        with file:
            yield file
    except BaseException:
        # Half a file could be taken for a whole one.
        path.unlink()
        raise


@contextmanager
def progress_shown() -> Iterator[Callable[[int, int], None]]:
    """On standard error: one line that moves on a terminal, and otherwise a line for each tenth."""
    live = sys.stderr is not None and sys.stderr.isatty()
    steps, line = 100 if live else 10, ""

    def advance(done: int, total: int) -> None:
        nonlocal line
        if total >= _WORTH_PROGRESS and done * steps // total > (done - 1) * steps // total:
            line = translated(
                _("{done} of {total} entries ({share}%)", done=done, total=total, share=done * 100 // total)
            )
            click.echo("\r" * live + line, err=True, nl=not live)

    try:
        yield advance
    finally:
        if live and line:
            click.echo("\r" + " " * len(line) + "\r", err=True, nl=False)
