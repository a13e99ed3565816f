"""A random table, each row's exact chance, and what is wrong with its ranges."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from tablewright.cards.random_tables.cells import Cell
from tablewright.cards.random_tables.ranges import ENDLESS, Span, is_date
from tablewright.cards.random_tables.rolls import MOST_TOTALS, TableRoll, weights_of
from tablewright.phrase import Words, _, counted

MOST_FAULTS = 12
_QUOTED = 40
# A spreadsheet's numbers for the days of about 1995 to 2050.
_DAYS = range(35_000, 55_000)


@dataclass(frozen=True, slots=True)
class Row:
    # Its range as it was typed, and what that stands for, which is nothing if it cannot be read.
    label: str
    spans: tuple[Span, ...]
    cells: tuple[Cell, ...]
    # Where it ends among its card's tokens, for whatever shows its chance.
    end: int


@dataclass(frozen=True)
class RandomTable:
    # The heading that stands above it on its card, if any does.
    name: str
    roll: TableRoll
    # The headings of its results. A list has none.
    columns: tuple[Cell, ...]
    rows: tuple[Row, ...]
    # All of it is in a secret part of its card.
    secret: bool
    # Where its headings end among the tokens. A table that goes on beside itself has them more than once.
    heading_ends: tuple[int, ...] = ()

    @property
    def listed(self) -> bool:
        return not self.columns

    @cached_property
    def totals(self) -> list[int]:
        """Those that can come up, from the lowest."""
        return list(weights_of(self.roll.formula))

    def _places(self, row: Row) -> list[range]:
        """Where a row's totals stand in `totals`, each only once."""
        places, reached = [], 0
        for low, high in sorted(row.spans):
            place = range(max(reached, bisect_left(self.totals, low)), bisect_right(self.totals, high))
            if place:
                places.append(place)
                reached = place.stop
        return places

    @cached_property
    def chances(self) -> list[Fraction]:
        """For each row, the chance that the dice land in its range."""
        below = [0, *accumulate(weights_of(self.roll.formula).values())]
        ways = (sum(below[each.stop] - below[each.start] for each in self._places(row)) for row in self.rows)
        return [Fraction(each, below[-1] or 1) for each in ways]

    @cached_property
    def faults(self) -> list[Words]:
        if not self.totals:
            why = _(
                "A table cannot be rolled with {roll}. Use fewer dice, with 1 to {most} totals.",
                roll=self.roll.label,
                most=MOST_TOTALS,
            )
            return [why]
        faults = [*filter(None, map(self._fault_of, self.rows)), *self._gaps_and_overlaps()]
        if (more := len(faults) - MOST_FAULTS) > 0:
            faults[MOST_FAULTS:] = [counted("It has {n} more fault.", "It has {n} more faults.", more)]
        return faults

    def _fault_of(self, row: Row) -> Words | None:
        label, roll = row.label[:_QUOTED], self.roll.label
        if not label:
            return _("A row has no range. Give it one, such as 4 or 1-3.")
        if is_date(label) or (label.isdecimal() and int(label) in _DAYS and not self._places(row)):
            return made_a_date(label)
        if not row.spans:
            return _("“{range}” is not a range. Write it like 4, 1-3 or 11+.", range=label)
        if not self._places(row):
            return _("The row {range} cannot come up on {roll}.", range=label, roll=roll)
        ends = [end for span in row.spans for end in span if abs(end) != ENDLESS]
        if not all(self.totals[0] <= end <= self.totals[-1] for end in ends):
            return _("Part of the row {range} cannot come up on {roll}.", range=label, roll=roll)
        return None

    def _gaps_and_overlaps(self) -> Iterator[Words]:
        placed = [(place, row.label[:_QUOTED]) for row in self.rows for place in self._places(row)]
        reached, furthest = 0, ""
        for place, label in sorted(placed, key=lambda each: each[0].start):
            if place.start > reached:
                yield self._gap(reached, place.start)
            elif place.start < reached:
                yield _(
                    "The rows {first} and {second} overlap at {totals}.",
                    first=furthest,
                    second=label,
                    totals=self._between(place.start, min(reached, place.stop)),
                )
            if place.stop > reached:
                reached, furthest = place.stop, label
        if reached < len(self.totals):
            yield self._gap(reached, len(self.totals))

    def _gap(self, start: int, stop: int) -> Words:
        return _("There is a gap: no row has {totals}.", totals=self._between(start, stop))

    def _between(self, start: int, stop: int) -> str:
        return str(Span(self.totals[start], self.totals[stop - 1]))


def made_a_date(label: str) -> Words:
    return _(
        "“{range}” looks like a date that a spreadsheet made of a range. Type the range again, in a column "
        "that is formatted as text.",
        range=label,
    )
