"""The rows of a table that was copied from a book's page, where a long result takes several lines."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from tablewright.cards.random_tables.ranges import DASH, ENDLESS, spans_in
from tablewright.cards.random_tables.rolls import ROLL

_ONE = rf"[<>≤≥]?\d{{1,5}}(?: ?{DASH} ?\d{{1,5}}|\+| or (?:more|less|higher|lower)| o (?:más|menos))?"
_NUMBERED = re.compile(rf"({_ONE}(?:, ?{_ONE})*?)(?:([.):])(?!\d)|( {DASH})(?= )|(?= |$)) ?(.*)")
_BULLET = re.compile(r"[-*+•◦▪‣–] (.*)")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


class Numbered(NamedTuple):
    label: str
    # What follows the number, such as a full stop.
    mark: str
    result: str
    low: int
    high: int


def numbered(line: str) -> Numbered | None:
    found = _NUMBERED.fullmatch(line)
    if not (found and (spans := spans_in(found[1], 100))):
        return None
    return Numbered(found[1], found[2] or found[3] or "", found[4], spans[0].low, spans[-1].high)


def _is_wrapped(line: Numbered, above: Numbered, below: Numbered | None) -> bool:
    """Whether a line only happens to start with a number, as the end of "A purse with / 30 coins" does."""
    if not above.result or (above.mark and not line.mark):
        return bool(above.result) or line.low != above.high + 1
    if line.mark or not line.result[:1].islower():
        return False
    if below and below.low == above.high + 1:
        return True
    return line.low != above.high + 1 and above.high != ENDLESS and not above.result[0].islower()


def _joined(start: str, rest: str) -> str:
    """A hyphen stays, since nothing tells "gob-lin" from "well-known"."""
    if re.search(r"[^\W\d][-\xad]$", start):
        return start.removesuffix("\xad") + rest
    return f"{start} {rest}".strip()


def lines_of(text: str) -> list[str]:
    spelt = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return [" ".join(words) for line in spelt.splitlines() if (words := line.split())]


def records_of(lines: list[str]) -> list[list[str]]:
    """The lines above the first row as they are, and then each row as its range and its result."""
    starts = [numbered(line) for line in lines]
    later = filter(None, starts)
    next(later, None)
    above, rows = list[list[str]](), list[Numbered]()
    for line, row in zip(lines, starts, strict=True):
        below = next(later, None) if row else None
        if row and not (rows and _is_wrapped(row, rows[-1], below)):
            rows.append(row)
        elif rows:
            rows[-1] = rows[-1]._replace(result=_joined(rows[-1].result, line))
        elif roll := ROLL.match(line):
            above.append([roll[0], line[roll.end() :].strip()])
        elif above and above[-1][1:] == [""]:
            # Some pages are copied with each cell on a line of its own.
            above[-1][1] = line
        else:
            above.append([line])
    return [*above, *([row.label, row.result] for row in rows)]


def is_numbered(lines: list[str]) -> bool:
    """Its numbers are ranges, and not the counts in a plain list such as "3 wolves / A bear / 2 crows"."""
    rows = [row for row in map(numbered, lines) if row]
    return len(rows) > 1 and any(a.high + 1 == b.low or a.mark or a.low < a.high for a, b in pairwise(rows))


def items_of(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines above a list, and its items: one for each bullet, or without bullets, for each line."""
    above, items = list[str](), list[str]()
    for line in lines:
        if bullet := _BULLET.fullmatch(line):
            items.append(bullet[1])
        elif items:
            items[-1] = _joined(items[-1], line)
        else:
            above.append(line)
    return (above, items) if items else ([], above)
