"""Files that are named on the command line."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

import click

from tablewright.phrase import _
from tablewright.refusal import Impossible

output_option = click.option(
    "--output", "-o", metavar="FILE", help="Write to this new file, in UTF-8, instead of to standard output."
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
    write_bytes((piece.encode() for piece in pieces), path)


def write_bytes(encoded: Iterable[bytes], path: str | None) -> None:
    if path is None or path == "-":
        if sys.stdout is None:
            raise Impossible(_("Standard output is closed. Name a file with --output."))
        sys.stdout.buffer.writelines(encoded)
        sys.stdout.buffer.flush()
        return
    try:
        with ExitStack() as unless_whole, Path(path).open("xb") as file:
            # Half a file could be taken for a whole one.
            unless_whole.callback(Path(path).unlink)
            file.writelines(encoded)
            file.close()
            unless_whole.pop_all()
    except FileExistsError:
        raise Impossible(_("“{path}” already exists. Remove it, or give another name.", path=path)) from None
    except OSError as error:
        raise Impossible(_("Cannot write “{path}”: {reason}.", path=path, reason=error.strerror)) from None
