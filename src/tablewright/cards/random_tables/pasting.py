"""From a CSV file, or text that was copied from a spreadsheet or a book, to a card's Markdown."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from tablewright.cards.parsing import parse
from tablewright.cards.random_tables import books
from tablewright.cards.random_tables.ranges import ENDLESS, is_date, is_range, spans_in
from tablewright.cards.random_tables.reading import tables_in
from tablewright.cards.random_tables.rolls import ROLL, read_roll, roll_in, weights_of
from tablewright.cards.random_tables.table import made_a_date
from tablewright.phrase import _
from tablewright.refusal import Unreadable

Record = list[str]

_FRONT_MATTER = "---\nkind: table\n---\n"
_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'\A"?sep=(.)"?.*\n', re.I)
_MARKDOWN_RULE = re.compile(r"^[ >|]*:?-+:? *\|[-:| ]*$", re.M)
# Markdown that spans lines: a quote, front matter, code, a callout, or a %% whose partner is on another line.
_HAS_BLOCKS = re.compile(r"^ *(?:>(?! ?\d)|---|```)|\[!|^(?:[^%\n]*+%%[^%\n]*+%%)*+[^%\n]*+%%", re.M)
_HERE = "\ufffc"
# The dice that a table with no heading is taken to be for, if it starts above 1.
_USUAL = ("2d4", "2d6", "2d8", "2d10", "2d12", "2d20", "3d6", "d66")


@dataclass
class _Block:
    """One table, and the lines that stand above it."""

    above: list[Record]
    rows: list[Record] = field(default_factory=list)


def csv_to_markdown(text: str) -> str:
    """A card of kind table. A file that holds no table is refused."""
    return _card(_records(_lines_ended(text)))


def pasted_into(before: str, pasted: str, after: str, samples: Iterable[str] = ()) -> str | None:
    """A card's text with pasted rows made into a table, in place of any sample. None if they are not rows."""
    before, pasted, after = map(_lines_ended, (before, pasted, after))
    parsed = parse(before + pasted + after)
    # The empty lines around a table would end the secret or the front matter that it was pasted into.
    if _HERE not in parse(before + _HERE + after).open or _HAS_BLOCKS.search(pasted):
        return None
    # On other cards, prose and plain lists are pasted far more often than tables.
    first = pasted.split(maxsplit=1)[0] if pasted.strip() else ""
    if parsed.kind != "table" and not (ROLL.match(first) and books.is_numbered(books.lines_of(pasted))):
        return None
    table = pasted_to_markdown(pasted).removeprefix(_FRONT_MATTER)
    if parsed.kind != "table" and not tables_in(table, False):
        return None
    for sample in samples:
        before, after = before.replace(sample, ""), after.replace(sample, "")
    return "\n\n".join(filter(None, (part.strip("\n") for part in (before, table, after)))) + "\n"


def pasted_to_markdown(text: str) -> str:
    """As `csv_to_markdown`, and it also takes a page of a book, a plain list and Markdown."""
    text = _lines_ended(text)
    if _MARKDOWN_RULE.search(text):
        return text if text.startswith("---\n") else f"{_FRONT_MATTER}{text.strip()}\n"
    lines, records = books.lines_of(text), _records(text)
    from_book = books.records_of(lines) if books.is_numbered(lines) else []
    # A spreadsheet has a tab in every row, and a book has none in the lines that it wraps.
    tabbed = ["\t" in line for line in text.split("\n") if line.strip()]
    if _fit(records) > _fit(from_book) or (_fit(records) and tabbed == sorted(tabbed) and tabbed[-1]):
        return _card(records)
    if from_book:
        return _card(from_book)
    above, items = books.items_of(lines)
    if len(items) < 2:
        raise Unreadable(_("A table needs at least two rows, each on a line of its own."))
    if (roll := roll_in(items[0])) and len(weights_of(roll.formula)) == len(items) - 1:
        above.append(items.pop(0))
    return _FRONT_MATTER + "\n\n".join([*above, "\n".join(f"- {item}" for item in items)]) + "\n"


def _lines_ended(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _records(text: str) -> list[Record]:
    """csv.Sniffer is misled by title rows and by commas in prose, so each separator is tried."""
    declared = _DECLARED.match(text)
    separators, text = (declared[1], text[declared.end() :]) if declared else (_SEPARATORS, text)
    return max((_split(text, separator) for separator in separators), key=_fit)


def _fit(records: list[Record]) -> int:
    return sum(len(each) > 1 and is_range(each[0]) for each in records)


def _split(text: str, separator: str) -> list[Record]:
    """Without empty rows and columns, and with the ranges first."""
    try:
        read = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
    except (csv.Error, ValueError) as error:
        raise Unreadable(_("This cannot be read as CSV: {why}.", why=str(error))) from None
    filled = [{at: " ".join(cell.split()) for at, cell in enumerate(each) if cell.strip()} for each in read]
    ranges = Counter(at for each in filled for at, cell in each.items() if is_range(cell))
    named = (
        at for each in filled if not any(map(is_range, each.values())) for at in each if roll_in(each[at])
    )
    first = next((at for at in named if ranges[at]), None)
    columns = sorted({at for each in filled for at in each}, key=lambda at: (at != first, at))
    place = {at: place for place, at in enumerate(columns)}
    return [
        [each.get(at, "") for at in columns[: max(map(place.__getitem__, each)) + 1]]
        for each in filled
        if each
    ]


def _card(records: list[Record]) -> str:
    blocks, loose = list[_Block](), list[Record]()
    for record in records:
        if not is_range(record[0]):
            loose.append(record)
            continue
        if blocks and loose and loose == blocks[-1].above[-len(loose) :]:
            # The headings again, at the top of the next page.
            loose = []
        if not blocks or any(roll_in(each[0]) for each in loose):
            blocks.append(_Block(loose))
        else:
            blocks[-1].rows += loose
        blocks[-1].rows.append(record)
        loose = []
    if not any(row[1:] for block in blocks for row in block.rows):
        raise Unreadable(
            _("This is not a random table. Its first column needs a roll such as d6, and then ranges.")
        )
    while loose and loose[0][1:]:
        blocks[-1].rows.append(loose.pop(0))
    parts = [*(part for block in blocks for part in _markdown(block)), *map(_prose, loose)]
    return _FRONT_MATTER + "\n\n".join(parts) + "\n"


def _markdown(block: _Block) -> Iterator[str]:
    above, rows = block.above, block.rows
    headed = [at for at, each in enumerate(above) if each[1:]]
    headed = [at for at in headed if roll_in(above[at][0])] or headed
    heading = [""]
    if headed:
        above, heading, rows = above[: headed[-1]], above[headed[-1]], above[headed[-1] + 1 :] + rows
    if not roll_in(heading[0]):
        named = next(filter(None, (roll_in(_prose(each)) for each in reversed(above))), None)
        heading = [named.label if named else _likely_roll(rows), *heading[1:]]
    for at, each in enumerate(above):
        yield _prose(each) if at else f"## {_prose(each).lstrip('# ')}"
    width = max(map(len, (heading, *rows)))
    lines = (heading, ["---"] * width, *rows)
    yield "\n".join(
        "| "
        + " | ".join(_escaped(cell) for cell, _place in zip_longest(line, range(width), fillvalue=""))
        + " |"
        for line in lines
    )


def _prose(record: Record) -> str:
    return " ".join(filter(None, record))


def _escaped(cell: str) -> str:
    return re.sub(r"\\?\|", r"\\|", cell)


def _likely_roll(rows: list[Record]) -> str:
    """For a table that names no dice. The card shows the answer as its first heading."""
    if date := next((row[0] for row in rows if is_date(row[0])), None):
        raise Unreadable(made_a_date(date))
    zero = 100 if any("00" in row[0] for row in rows) else 10
    ends = [end for row in rows for span in spans_in(row[0], zero) for end in span if end != ENDLESS]
    low, high = min(ends), max(ends)
    if low in (1, -ENDLESS):
        return f"d{high}"
    for usual in _USUAL:
        totals = weights_of(read_roll(usual).formula)
        if (min(totals), max(totals)) == (low, high):
            return usual
    raise Unreadable(
        _(
            "The rows go from {low} to {high}, and no dice are named. Put the roll above them, such as 2d6.",
            low=low,
            high=high,
        )
    )
