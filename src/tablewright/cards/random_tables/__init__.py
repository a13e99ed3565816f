"""The random tables on a card: how they are read, pasted and checked."""

from tablewright.cards.parsing import parse
from tablewright.cards.random_tables.reading import tables_in
from tablewright.cards.random_tables.table import RandomTable
from tablewright.phrase import Words, joined


def tables_of(text: str, *, open_only: bool = False) -> tuple[RandomTable, ...]:
    """Those of a whole card, or of its open side."""
    parsed = parse(text)
    return tables_in(parsed.open if open_only else parsed.body, parsed.kind == "table")


def faults_of(text: str) -> list[Words]:
    """The gaps, the overlaps and the rows that cannot come up, in all of a card's tables."""
    tables = tables_of(text)
    return [
        joined([table.name or str(number), fault], ": ") if tables[1:] else fault
        for number, table in enumerate(tables, 1)
        for fault in table.faults
    ]
