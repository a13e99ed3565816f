"""An archive's lines: one JSON object each, with a checksum that covers it and every line before it."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from typing import Any

from tablewright.phrase import _
from tablewright.refusal import Unreadable
from tablewright.table.archive.objects import Item, objects_in
from tablewright.table.decoding import at_line

FORMAT = 2
KIND = "archive"

# How far down to forgive the case of keys. Below a record's own fields, keys can be people's words.
_DEPTHS = (1, 2, 3, 20)


def _compact(item: Item, sort: bool = False) -> str:
    # ASCII only, so that no shell's code page can harm it.
    return json.dumps(item, separators=(",", ":"), sort_keys=sort)


def _check(previous: str, item: Item) -> str:
    """Of the content and not its spelling, so spaces, encodings and the order of keys do not count."""
    return hashlib.sha256((previous + _compact(item, sort=True)).encode()).hexdigest()[:16]


def sealed(items: Iterable[Item]) -> Iterator[str]:
    check = ""
    for item in items:
        check = _check(check, item)
        yield _compact(item | {"check": check}) + "\n"


def unsealed(pieces: Iterator[str]) -> Iterator[tuple[int, Item]]:
    check = ""
    for number, readings in objects_in(pieces):
        if not check:
            _require_header(number, _lowered(readings[0], 1) if readings else {})
        if not readings:
            problem = _("This is not a whole line of an archive: the file is cut short or damaged.")
            raise Unreadable(at_line(number, problem))
        tries = (_verified(check, _lowered(reading, depth)) for depth in _DEPTHS for reading in readings)
        if not (found := next(filter(None, tries), None)):
            problem = _(
                "The checksum does not match: this line was edited (letter case counts) or damaged, or one"
                " before it is missing. Use an untouched copy, or export the table again."
            )
            raise Unreadable(at_line(number, problem))
        check, item = found
        yield number, item


def _verified(previous: str, item: Item) -> tuple[str, Item] | None:
    claimed = item.pop("check", None)
    return (claimed, item) if claimed == _check(previous, item) else None


def _lowered(value: Any, depth: int) -> Any:
    if depth and isinstance(value, dict):
        lowered = {key.strip().lower(): _lowered(item, depth - 1) for key, item in value.items()}
        # Merging two keys would hide one of them from the checksum.
        return lowered if len(lowered) == len(value) else dict(value)
    if depth and isinstance(value, list):
        return [_lowered(item, depth) if isinstance(item, dict) else item for item in value]
    return value


def _require_header(number: int, item: Item) -> None:
    if item.get("tablewright") != KIND:
        problem = _(
            "This is not how a Tablewright archive opens. Give a file that export wrote, with its lines"
            " as they were. A character sheet needs import-sheet."
        )
        raise Unreadable(at_line(number, problem))
    if type(version := item.get("format")) is int and version > FORMAT:
        raise Unreadable(
            _(
                "This archive is in format {found}, from a newer Tablewright; this one reads formats 1 to"
                " {known}."
                " Upgrade to import it.",
                found=version,
                known=FORMAT,
            )
        )
