"""A stretch of the log as commands to play again, and the state before it."""

from collections.abc import Iterator
from dataclasses import dataclass

from tablewright.kernel.audience import Viewer
from tablewright.kernel.change import apply
from tablewright.kernel.game import Game
from tablewright.kernel.recording import Recording
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible
from tablewright.table.entry import Entry
from tablewright.table.history import Head, History
from tablewright.table.stores.rows import Row

# How far back a roll can be amended, in entries that the actor was told of.
MOST_ENTRIES_BACK = 1_000
_PAGE = 16


class Unplayable(Impossible):
    """The log cannot be played again from there."""


@dataclass(frozen=True, slots=True)
class Line:
    """One command that stands. The one being decided has no entry yet."""

    number: int
    seat: str
    word: str
    recording: Recording
    entry: Entry | None = None


@dataclass(frozen=True, slots=True)
class Stretch:
    start: State
    rows: tuple[Row, ...]

    def lines(self, without: int | None = None) -> list[Line]:
        """As amendments have left them. With `without`, as they would be with that entry undone."""
        entries = [row.entry for row in self.rows if not row.undone and row.entry.number != without]
        later = {n: each for e in entries if e.rewrite for n, each in e.rewrite.recordings.items()}
        lines = []
        for entry in (entry for entry in entries if entry.retracts is None):
            if entry.recording is None:
                raise _earlier_version()
            if recording := later.get(entry.number, entry.recording):
                lines.append(Line(entry.number, entry.seat, entry.command, recording, entry))
        return lines


def _earlier_version() -> Unplayable:
    return Unplayable(
        _("An earlier Tablewright stored that part of the log, and kept too little to play it again.")
    )


def stretch(history: History, game: Game, head: Head, first: int) -> Stretch:
    """From that entry on, or from an earlier one that an amendment or an undo among them reached back to."""
    rows = []
    for row in history.backwards(head.number, _PAGE):
        entry = row.entry
        rows.append(row)
        first = min(first, entry.retracts or first, entry.rewrite.since if entry.rewrite else first)
        if entry.number <= first:
            break
    back = (change.reversed() for row in rows for change in reversed(row.entry.changes))
    return Stretch(apply(head.state, back, {}, game.kinds), tuple(reversed(rows)))


def maker_of(history: History, head: Head, viewer: Viewer, roll: str) -> int | None:
    """The number of the entry that made a roll, if it is within reach."""
    for entry in _within_reach(history, head, viewer):
        if entry.recording is None and entry.retracts is None and entry.number > 1:
            raise _earlier_version()
        recordings = {entry.number: entry.recording, **(entry.rewrite.recordings if entry.rewrite else {})}
        for number, recording in recordings.items():
            if recording and roll in recording.rolls:
                return number
    return None


def _within_reach(history: History, head: Head, viewer: Viewer) -> Iterator[Entry]:
    heard = 0
    for row in history.backwards(head.number, _PAGE):
        if heard > MOST_ENTRIES_BACK:
            return
        # Counting secret entries would let a refusal tell of them.
        heard += row.entry.reaches(viewer)
        if not row.undone:
            yield row.entry
