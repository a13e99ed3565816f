"""The random tables that one seat's templates offer, and the chances that they print."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tablewright.cards.random_tables.reading import tables_in
from tablewright.kernel.random_tables.shipped import COMPLICATIONS, ORACLES
from tablewright.phrase import Words, _
from tablewright.present.odds.figures import percent
from tablewright.present.random_tables import Chances, chances_called, shipped_chances
from tablewright.present.translation import say
from tablewright.refusal import Impossible
from tablewright.table.binder.random_tables import Listed, rollable
from tablewright.web.http.access import Access
from tablewright.web.http.render import current_language

_MOST_LISTED = 60


class Group(NamedTuple):
    title: Words
    tables: list[Chances] | list[Listed]
    left_out: int = 0


def figure(chance: Fraction) -> str:
    return percent(chance) if chance.denominator == 1 else f"{percent(chance)} ({chance})"


def chance_notes(markdown: str, lists: bool) -> Iterator[tuple[int, str]]:
    """What `to_html` adds to the rows of each table that can be rolled."""
    for table in tables_in(markdown, lists):
        if table.totals:
            yield from ((end, say(_("Chance"), current_language.get())) for end in table.heading_ends)
            yield from zip((row.end for row in table.rows), map(figure, table.chances), strict=True)


class SeatsTables:
    figure = staticmethod(figure)

    def __init__(self, access: Access) -> None:
        self._binder, self._seat = access.table.binder, access.seat

    def on(self, card: str) -> list[Chances]:
        """A card that has gone, or is hidden from the seat, has nothing to roll."""
        try:
            return chances_called(self._binder, self._seat, card)
        except Impossible:
            return []

    def groups(self) -> list[Group]:
        own = rollable(self._binder, self._seat)
        groups = [
            Group(_("Yes or no"), [*map(shipped_chances, ORACLES)]),
            Group(_("From the binder"), own[:_MOST_LISTED], len(own[_MOST_LISTED:])),
            Group(_("Something goes wrong"), [*map(shipped_chances, COMPLICATIONS)]),
        ]
        return [group for group in groups if group.tables]
