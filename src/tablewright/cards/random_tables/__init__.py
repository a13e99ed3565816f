"""The random tables on a card: how they are read, pasted and checked."""

from tablewright.cards.parsing import parse
from tablewright.cards.random_tables.reading import tables_in
from tablewright.cards.random_tables.table import RandomTable


def tables_of(text: str, *, open_only: bool = False) -> tuple[RandomTable, ...]:
    """Those of a whole card, or of its open side."""
    parsed = parse(text)
    return tables_in(parsed.open if open_only else parsed.body, parsed.kind == "table")
