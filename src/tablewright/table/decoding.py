"""Text files as people's editors and shells save them."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from tablewright.phrase import Words, _
from tablewright.refusal import Refusal, Unreadable

MEGABYTE = 1_000_000
MAX_LINE = 32 * MEGABYTE

# What would move a cursor or turn text around, if a file that we write were shown in a terminal.
CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

_CHUNK = 1 << 16
# The UTF-32 marks go first, since one of them opens like UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_STRAY = re.compile("[\udc80-\udcff]")
_UTF8_LETTER = re.compile("[^\0-\x7f\udc80-\udcff]")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def at_line(number: int, problem: Words) -> Words:
    return _("Line {number}: {problem}", number=number, problem=problem)


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Any refusal inside names the line."""
    try:
        yield
    except Refusal as refusal:
        raise Unreadable(at_line(number, refusal.words)) from None


def read_lines(stream: IO[bytes], limit: int) -> Iterator[tuple[int, str]]:
    """Numbered lines without their endings, from UTF-8, UTF-16, UTF-32 or Windows-1252, as they arrive."""
    first_utf8 = first_windows = 0
    for number, line in enumerate(_split(_decoded(stream, limit)), 1):
        # A byte-order mark can open any line of files that were joined.
        line = line.lstrip("\ufeff")
        if number == 1 and line.startswith("SQLite format 3\0"):
            raise Unreadable(
                _(
                    "This is a database or a backup. Bring all of it back with restore,"
                    " or take one table out with: tablewright export NAME --db FILE"
                )
            )
        if not line.isascii():
            first_utf8 = first_utf8 or (number if _UTF8_LETTER.search(line) else 0)
            if _STRAY.search(line):
                first_windows = first_windows or number
                line = line.encode(errors="surrogateescape").decode("cp1252", "surrogateescape")
        if _NOT_TEXT.search(line):
            raise _not_text(number)
        if first_windows and first_utf8:
            raise Unreadable(
                _(
                    "Line {number}: this is not UTF-8, though line {other} holds UTF-8, so its accents"
                    " cannot be told. Type them again and save the file as UTF-8.",
                    number=first_windows,
                    other=first_utf8,
                )
            )
        yield number, line


def _not_text(number: int) -> Refusal:
    problem = _("This is not plain text. Unpack the file, or save it as plain text in UTF-8.")
    return Unreadable(at_line(number, problem))


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte beside the first letter.
    if start[:2].count(0) == 1:
        return "utf-16-le" if start[0] else "utf-16-be"
    return "utf-8"


def _decoded(stream: IO[bytes], limit: int) -> Iterator[str]:
    chunk = stream.read(_CHUNK)
    encoding = _encoding(chunk)
    # Bytes that are not UTF-8 are kept, to be read as Windows-1252 once their line is whole.
    errors = "surrogateescape" if encoding == "utf-8" else "strict"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    size = 0
    try:
        while chunk:
            if (size := size + len(chunk)) > limit:
                raise Unreadable(
                    _("The file is larger than the limit of {most:g} MB.", most=limit / MEGABYTE)
                )
            yield decoder.decode(chunk)
            chunk = stream.read(_CHUNK)
        yield decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        raise Unreadable(
            _("The file opens as {encoding}, but is cut short or damaged.", encoding=encoding[:6].upper())
        ) from None


def _split(chunks: Iterator[str]) -> Iterator[str]:
    unfinished, number = "", 1
    for chunk in chunks:
        *lines, rest = chunk.split("\n")
        for line in lines:
            yield unfinished + line
            unfinished, number = "", number + 1
        unfinished += rest
        if len(unfinished) > MAX_LINE:
            raise _not_text(number)
    # DOS tools end a file with Ctrl-Z.
    if unfinished := unfinished.removesuffix("\x1a"):
        yield unfinished
