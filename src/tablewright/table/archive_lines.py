"""An archive's lines: one JSON object each, with a checksum that covers it and every line before it."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from typing import Any

from tablewright.phrase import _
from tablewright.refusal import Unreadable
from tablewright.table.decoding import at_line

FORMAT = 1
KIND = "archive"

Item = dict[str, Any]

_STRAIGHT = str.maketrans("“”„‘’\u00a0", '"""\'\' ')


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


def unsealed(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Item]]:
    check = ""
    for number, line in lines:
        if not (line := line.strip()):
            continue
        # An editor may have curled our quotes. The checksum tells which reading is right.
        spellings = [line] if line.isascii() else [line, line.translate(_STRAIGHT)]
        readings = [item for item in map(_parsed, spellings) if item is not None]
        if not check:
            _require_header(number, readings[0] if readings else {})
        if not readings:
            problem = _("This is not a whole line of an archive: the file is cut short or damaged.")
            raise Unreadable(at_line(number, problem))
        for item in readings:
            if (claimed := item.pop("check", None)) == _check(check, item):
                check = claimed
                yield number, item
                break
        else:
            problem = _(
                "The checksum does not match: this line was edited (letter case counts) or damaged, or one"
                " before it is missing. Use an untouched copy, or export the table again."
            )
            raise Unreadable(at_line(number, problem))


def _parsed(line: str) -> Item | None:
    try:
        item = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return {key.strip().lower(): value for key, value in item.items()} if isinstance(item, dict) else None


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
                "This archive is in format {found}, from a newer Tablewright; this one reads format {known}."
                " Upgrade to import it.",
                found=version,
                known=FORMAT,
            )
        )
