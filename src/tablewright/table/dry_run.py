"""Commands played on a draft of a table, which is then kept whole or thrown away."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from tablewright.dice.source import NeedsFaces, TypedDice
from tablewright.kernel.audience import Viewer
from tablewright.phrase import _
from tablewright.refusal import Impossible
from tablewright.table.entry import Entry
from tablewright.table.history import Head
from tablewright.table.seat import Seat
from tablewright.table.stores.sql import Row, Store
from tablewright.table.table import Table
from tablewright.table.view import SeenEntry

T = TypeVar("T")

_MOST_TRIES = 5


class _Draft:
    """A store whose log stops at one entry and goes on in memory, so that playing holds no lock."""

    def __init__(self, store: Store, start: Head) -> None:
        self.start = start
        self.entries: list[Entry] = []
        self._store = store
        self._last = start.number
        self._undone: set[int | None] = set()
        self._requests: dict[tuple[str, str], Entry] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    def _row(self, entry: Entry, undone: bool = False) -> Row:
        return Row(entry, undone or entry.number in self._undone)

    def append(self, campaign: str, entry: Entry, follows: str | None = None) -> bool:
        self.entries.append(entry)
        self._undone.add(entry.retracts)
        self._requests[entry.seat, entry.request] = entry
        return True

    def since(self, campaign: str, number: int, limit: int) -> list[Row]:
        stored = self._store.since(campaign, number, limit) if number <= self._last else []
        rows = [self._row(row.entry, row.undone) for row in stored if row.entry.number <= self._last]
        start = max(number - self._last - 1, 0)
        return rows + [self._row(entry) for entry in self.entries[start : start + limit - len(rows)]]

    def until(
        self, campaign: str, number: int, limit: int, *, live: bool = False, viewer: Viewer | None = None
    ) -> list[Row]:
        rows: list[Row] = []
        while len(rows) < limit and number > 0:
            if number > self._last:
                found = [Row(self.entries[number - self._last - 1], undone=False)]
            elif not (found := self._store.until(campaign, number, limit, live=live, viewer=viewer)):
                break
            number = found[-1].entry.number - 1
            heard = (row for row in found if viewer is None or row.entry.reaches(viewer))
            drafted = (self._row(row.entry, row.undone) for row in heard)
            rows += [row for row in drafted if not live or (not row.undone and row.entry.retracts is None)]
        return rows[:limit]

    def rewriting(self, campaign: str, low: int, high: int) -> list[Row]:
        stored = [row for row in self._store.rewriting(campaign, low, high) if row.entry.number <= self._last]
        drafted = (e for e in self.entries if e.rewrite and e.number > low and e.rewrite.since <= high)
        return [self._row(row.entry, row.undone) for row in stored] + [*map(self._row, drafted)]

    def by_request(self, campaign: str, seat: str, request: str) -> Row | None:
        if entry := self._requests.get((seat, request)):
            return self._row(entry)
        row = self._store.by_request(campaign, seat, request)
        return row and self._row(row.entry, row.undone)

    def put_snapshot(self, campaign: str, body: str) -> None:
        """A draft must leave no trace."""


def _drafted(table: Table) -> tuple[Table, _Draft]:
    draft = _Draft(table.store, table.history.head())
    return Table(cast(Store, draft), table.campaign, lambda: None), draft


def foresee(table: Table, seat: Seat, word: str, args: Mapping[str, object]) -> SeenEntry | None:
    """What a command would tell, or its refusal, with nothing stored. None if that is up to the dice.

    It runs on the whole state and leaves no entry, so it is only for whoever holds the database.
    """
    try:
        return _drafted(table)[0].do(seat, word, args, dice=TypedDice(())).entry
    except NeedsFaces:
        if args.get("faces"):
            raise
        return None


def all_or_nothing(table: Table, play: Callable[[Table], T]) -> T:
    """Store everything that `play` does in one transaction, or nothing if it raises.

    If somebody else writes meanwhile it is played again, so it must show no dice before this returns.
    """
    for _try in range(_MOST_TRIES):
        copy, draft = _drafted(table)
        outcome = play(copy)
        if not draft.entries:
            return outcome
        if table.store.append_all(table.campaign.id, draft.entries, draft.start.mark):
            table.history.save(copy.history.head())
            return outcome
    raise Impossible(_("The table is too busy to take that. Nothing changed; try again."))
