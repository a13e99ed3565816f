"""A campaign's state, kept level with its log."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from tablewright.kernel.audience import Viewer
from tablewright.kernel.change import apply, dump
from tablewright.kernel.game import Game
from tablewright.kernel.model import Model
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Refusal
from tablewright.table.entry import Entry
from tablewright.table.stores.failures import Damaged, damaged_entry
from tablewright.table.stores.rows import Row, mark
from tablewright.table.stores.sql import Store, deleted

SNAPSHOT_EVERY = 25
_PAGE = 500


@dataclass(frozen=True, slots=True)
class Head:
    """The state after one entry."""

    number: int = 0
    mark: str = ""
    state: State = field(default_factory=State)

    def after(self, entry: Entry, game: Game) -> Head:
        return Head(entry.number, mark(entry), apply(self.state, entry.changes, entry.counters, game.kinds))


class _Snapshot(Model):
    number: int
    mark: str
    counters: dict[str, int]
    records: list[tuple[str, int, dict[str, Any]]]


class History:
    def __init__(self, store: Store, campaign: str, game: Game) -> None:
        self._store = store
        self._campaign = campaign
        self._game = game
        self._head: Head | None = None
        self._lock = threading.Lock()

    def head(self) -> Head:
        """The present, including what other processes have written."""
        with self._lock:
            head = self._head and self._caught_up(self._head)
            head = head or ((saved := self._load()) and self._caught_up(saved))
            if head is None and (head := self._caught_up(Head())) and head.number >= SNAPSHOT_EVERY:
                self.save(head)
            if head is None:
                raise deleted()
            self._head = head
            return head

    def _caught_up(self, head: Head) -> Head | None:
        rows = self.forwards(head.number)
        if head.number and ((first := next(rows, None)) is None or mark(first.entry) != head.mark):
            return None
        for row in rows:
            try:
                head = head.after(row.entry, self._game)
            except (KeyError, ValueError):
                raise unreadable_entry(row.entry) from None
        return head if head.number else None

    def forwards(self, number: int = 0) -> Iterator[Row]:
        while rows := self._store.since(self._campaign, number, _PAGE):
            if rows[-1].entry.number != max(number, 1) + len(rows) - 1:
                raise damaged_entry()
            yield from rows
            if len(rows) < _PAGE:
                return
            number = rows[-1].entry.number + 1

    def backwards(
        self, number: int, page: int, *, live: bool = False, viewer: Viewer | None = None
    ) -> Iterator[Row]:
        while rows := self._store.until(self._campaign, number, page, live=live, viewer=viewer):
            # The store's index only saves time. The entry itself says who may see it.
            yield from (row for row in rows if viewer is None or row.entry.reaches(viewer))
            if len(rows) < page:
                return
            number, page = rows[-1].entry.number - 1, min(page * 2, _PAGE)

    def is_latest(self, head: Head, number: int) -> bool:
        """Whether all that followed an entry has been undone, without a replay that reached back to it."""
        live = next(self.backwards(head.number, 1, live=True))
        replays = self._store.rewriting(self._campaign, number, number)
        return live.entry.number == number and all(row.undone for row in replays)

    def save(self, head: Head) -> None:
        """A snapshot is only a cache, so failing to write one fails nothing."""
        state = head.state
        records = [(record.kind, state.places[id], dump(record)) for id, record in state.records.items()]
        snapshot = _Snapshot(
            number=head.number, mark=head.mark, counters=dict(state.counters), records=records
        )
        with suppress(Refusal):
            self._store.put_snapshot(self._campaign, snapshot.model_dump_json())

    def _load(self) -> Head | None:
        try:
            saved = _Snapshot.model_validate_json(self._store.snapshot(self._campaign) or "")
            records = {v["id"]: self._game.kinds[kind].stored(v) for kind, _place, v in saved.records}
        except (KeyError, ValueError):
            return None
        places = {values["id"]: place for _kind, place, values in saved.records}
        return Head(saved.number, saved.mark, State(records, places, saved.counters))


def unreadable_entry(entry: Entry) -> Refusal:
    return Damaged(
        _(
            "Entry {ref} cannot be read: it is damaged, or a newer Tablewright wrote it."
            " Upgrade, or restore a backup.",
            ref=entry.ref,
        )
    )
