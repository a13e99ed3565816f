"""Random tables with each row's exact chance, for people and for programs."""

from fractions import Fraction
from typing import Any, NamedTuple

from tablewright.cards.random_tables import tables_of
from tablewright.cards.random_tables.cells import words_in
from tablewright.cards.random_tables.table import RandomTable
from tablewright.kernel.random_tables.shipped import SHIPPED, Shipped
from tablewright.phrase import Words, joined
from tablewright.present.narration import plain
from tablewright.table.binder.binder import Binder
from tablewright.table.binder.random_tables import Listed, as_table, shipped_called, tables_on
from tablewright.table.seat import Seat


class Chance(NamedTuple):
    range: str
    chance: Fraction
    results: list[Words]


class Chances(NamedTuple):
    # What `roll-table` takes. Text that is not saved yet has none.
    address: str
    title: Words
    roll: str
    columns: list[str]
    rows: list[Chance]
    faults: list[Words]
    secret: bool = False


def _chances(address: str, title: Words, table: RandomTable) -> Chances:
    pairs = zip(table.rows, table.chances, strict=True)
    rows = [Chance(row.label, chance, [*map(words_in, row.cells)]) for row, chance in pairs]
    columns = [*map(words_in, table.columns)]
    return Chances(address, title, table.roll.label, columns, rows, table.faults, table.secret)


def shipped_chances(shipped: Shipped) -> Chances:
    bare = _chances(shipped.id, shipped.title, as_table(shipped))
    results = (joined(filter(None, (each.dice, each.words)), " ") for each in shipped.outcomes)
    return bare._replace(rows=[row._replace(results=[r]) for row, r in zip(bare.rows, results, strict=True)])


def chances_on(binder: Binder, seat: Seat, id: str) -> list[Chances]:
    """Of the tables that the seat may read on a card."""
    finder = binder.finder(seat)
    tables = tables_on(finder, card) if (card := finder.by_id(id)) else []
    return [_chances(each.address, each.title, each.table) for each in tables]


def chances_called(binder: Binder, seat: Seat, typed: str) -> list[Chances]:
    """On a card, or on one of ours."""
    if shipped := shipped_called(binder.finder(seat), typed, SHIPPED):
        return [shipped_chances(shipped)]
    return chances_on(binder, seat, binder.finder(seat).find(typed).id)


def chances_in(text: str) -> list[Chances]:
    """For a card that is not saved yet."""
    return [_chances("", table.name, table) for table in tables_of(text)]


def chances_document(table: Chances, language: str) -> Any:
    return plain(table._asdict() | {"rows": [row._asdict() for row in table.rows]}, language)


def listed_document(table: Listed, language: str) -> Any:
    return plain(table._asdict(), language)
