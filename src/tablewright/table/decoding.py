"""Files as text: UTF-8, or UTF-16 with a byte-order mark. Nothing is guessed."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import webencodings

from tablewright.controls import CURSOR_CONTROLS, DIRECTION_CONTROLS
from tablewright.phrase import Words, _
from tablewright.refusal import Refusal, Unreadable

MEGABYTE = 1_000_000

# What would move a cursor or turn text around, if a file that we write were shown in a terminal.
CONTROLS = re.compile(f"[{CURSOR_CONTROLS}{DIRECTION_CONTROLS}]")

_CHUNK = 1 << 16


def at_line(number: int, problem: Words) -> Words:
    return _("Line {number}: {problem}", number=number, problem=problem)


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Any refusal inside names the line."""
    try:
        yield
    except Refusal as refusal:
        raise Unreadable(at_line(number, refusal.words)) from None


def read_text(stream: IO[bytes], limit: int) -> str:
    """A whole file of at most `limit` bytes."""
    # DOS tools end a file with Ctrl-Z.
    return "".join(read_pieces(stream, limit)).removesuffix("\x1a")


def read_pieces(stream: IO[bytes], limit: int) -> Iterator[str]:
    """A file's text as it arrives, with every line ending in a newline."""
    endings = io.IncrementalNewlineDecoder(None, translate=True)
    number = 1
    try:
        pieces, _encoding = webencodings.iter_decode(_chunks(stream, limit), "utf-8", errors="strict")
        for piece in map(endings.decode, pieces):
            # UTF-16 without its mark, and UTF-32, decode without error but are full of zeros.
            if "\0" in piece:
                raise _not_text(number + piece.count("\n", 0, piece.index("\0")))
            number += piece.count("\n")
            yield piece
    except UnicodeDecodeError as error:
        before = endings.decode(error.object[: error.start].decode(error.encoding), final=True)
        raise _not_text(number + before.partition("\0")[0].count("\n")) from None
    yield endings.decode("", final=True)


def _not_text(number: int) -> Refusal:
    problem = _(
        "This is not UTF-8 text, so its letters cannot be read for sure. Open the file in a text editor"
        " and save it as UTF-8. If it is compressed, unpack it first."
    )
    return Unreadable(at_line(number, problem))


def _chunks(stream: IO[bytes], limit: int) -> Iterator[bytes]:
    if stream.seekable():
        start = stream.tell()
        _require_within(stream.seek(0, io.SEEK_END) - start, limit)
        stream.seek(start)
    size = 0
    while chunk := stream.read(_CHUNK):
        if not size and chunk.startswith(b"SQLite format 3\0"):
            raise Unreadable(
                _(
                    "This is a database or a backup. Bring all of it back with restore,"
                    " or take one table out with: tablewright export NAME --db FILE"
                )
            )
        _require_within(size := size + len(chunk), limit)
        yield chunk


def _require_within(size: int, limit: int) -> None:
    if size > limit:
        raise Unreadable(_("The file is larger than the limit of {most:g} MB.", most=limit / MEGABYTE))
