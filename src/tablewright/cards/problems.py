"""What a card's author should mend."""

from tablewright.cards.parsing import parse
from tablewright.cards.random_tables import tables_of
from tablewright.phrase import Words, joined


def problems_of(text: str) -> list[Words]:
    """Slips in its front matter and its secrets, and the gaps and overlaps of its random tables."""
    tables = tables_of(text)
    faults = (
        joined([table.name or str(number), fault], ": ") if tables[1:] else fault
        for number, table in enumerate(tables, 1)
        for fault in table.faults
    )
    return [*parse(text).problems, *faults]
