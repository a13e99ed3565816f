"""The JSON objects of a file, one at a time, whether they are one to a line, indented or in a list."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import ValidationError

from tablewright.kernel.model import Model
from tablewright.phrase import _
from tablewright.refusal import Unreadable
from tablewright.table.decoding import MEGABYTE, at_line

MAX_HEADER = MEGABYTE
MAX_ENTRY = 32 * MEGABYTE
# Parsed, a value of three bytes can take seventy, so size alone does not bound memory.
MAX_VALUES = 1_000_000
# We write ASCII. One other letter can make every character of an entry take this many bytes.
_WIDEST = 4

M = TypeVar("M", bound=Model)
Item = dict[str, Any]

# A byte-order mark can open any of several files that were joined, and DOS tools end one with Ctrl-Z.
_BETWEEN = re.compile(r"[\s,\]\ufeff\x1a]*+\[?\s*+")
_STRAIGHT = dict(zip("“”„‘’\u00a0", '"""\'\' ', strict=True))


class _RepeatedKey(Exception):
    pass


def _distinct(pairs: list[tuple[str, Any]]) -> Item:
    item = dict(pairs)
    if len(item) < len(pairs):
        raise _RepeatedKey
    return item


_DECODER = json.JSONDecoder(object_pairs_hook=_distinct)


def objects_in(pieces: Iterator[str]) -> Iterator[tuple[int, list[Item]]]:
    """The line on which each object starts, and its readings. What has no reading comes last."""
    text, start, number, most = "", 0, 1, MAX_HEADER
    while True:
        between = _BETWEEN.match(text, start)
        assert between
        number, start = number + between[0].count("\n"), between.end()
        if start < len(text) and text[start] != "{":
            break
        try:
            readings, end = _readings(text, start)
        except _RepeatedKey:
            problem = _("A key is given twice. Use an untouched copy, or export the table again.")
            raise Unreadable(at_line(number, problem)) from None
        if readings:
            yield number, readings
            number, start, most = number + text.count("\n", start, end), end, MAX_ENTRY
            continue
        unfinished = text[start:]
        text, start = _extended(unfinished, pieces, most), 0
        if not text:
            return
        if len(text) == len(unfinished):
            if most == MAX_ENTRY and next(pieces, None) and _sound_so_far(text):
                raise _too_large(number)
            break
    yield number, []


def _readings(text: str, start: int) -> tuple[list[Item], int]:
    """An editor may have curled our quotes. The checksum tells which reading is right."""
    readings, end = [], len(text)
    with suppress(ValueError, RecursionError):
        item, end = _DECODER.raw_decode(text, start)
        readings.append(item)
    if not (own := text[start:end]).isascii():
        # On text that is not ASCII, `str.translate` is many times slower.
        for curled, straight in _STRAIGHT.items():
            own = own.replace(curled, straight)
        with suppress(ValueError, RecursionError):
            item, length = _DECODER.raw_decode(own)
            end = end if readings else start + length
            readings.append(item)
    return readings, end


def _extended(text: str, pieces: Iterator[str], most: int) -> str:
    """About twice as long, so that a large object is parsed only a few times; but within the limits."""
    parts, size, values, plain = [text], len(text), _values(text), text.isascii()
    while size <= 2 * len(text) and size * (1 if plain else _WIDEST) < most and values < MAX_VALUES:
        if (piece := next(pieces, None)) is None:
            break
        parts.append(piece)
        size, values, plain = size + len(piece), values + _values(piece), plain and piece.isascii()
    return "".join(parts)


def _values(text: str) -> int:
    return sum(map(text.count, ",{["))


def _sound_so_far(text: str) -> bool:
    """Whether an object is unfinished, and not damaged near its start."""
    try:
        _DECODER.raw_decode(text)
    except json.JSONDecodeError as error:
        return error.msg.startswith("Unterminated") or error.pos > len(text) // 2
    except (ValueError, RecursionError):
        return False
    return True


def _too_large(number: int) -> Unreadable:
    problem = _(
        "This entry is larger than the limit of {most} MB or {values} values.",
        most=MAX_ENTRY // MEGABYTE,
        values=MAX_VALUES,
    )
    return Unreadable(at_line(number, problem))


def require_storable(model: M) -> M:
    """JSON from outside can hold half a character, or nest deeper than the store reads back."""
    model.model_validate_json(model.model_dump_json())
    return model


def misshapen(error: ValueError) -> Unreadable:
    where = error.errors()[0]["loc"] if isinstance(error, ValidationError) else ()
    return Unreadable(
        _(
            "“{field}” cannot be read: it is damaged, or a newer Tablewright wrote it."
            " Upgrade, or use another copy.",
            field=".".join(map(str, where))[:60] or "?",
        )
    )
