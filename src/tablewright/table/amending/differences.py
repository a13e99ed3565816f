"""How two states differ, in the words of their records' own panels."""

from collections.abc import Iterator

from tablewright.kernel.record import Judged, Panel, Pending, Record
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, counted, joined

_MOST_LINES = 30


def differences(old: State, new: State) -> list[Words]:
    lines = [line for id in {**old.records, **new.records} if (line := _difference(old, new, id))]
    if len(lines) > _MOST_LINES:
        more = len(lines) - _MOST_LINES
        lines[_MOST_LINES:] = [counted("{n} more thing changes.", "{n} more things change.", more)]
    return lines


def _difference(old: State, new: State, id: str) -> Words | None:
    was, now = (_panel(state, state.records.get(id)) for state in (old, new))
    if was and now and was != now and isinstance(new.records[id], Pending):
        return joined((_("Gone: {what}", what=_whole(was)), _("New: {what}", what=_whole(now))), " ")
    if was and now:
        rows = list(_changed_rows(was, now))
        if was.title != now.title:
            rows.insert(0, _("was {what}", what=was.title))
        return _("{title}: {rows}.", title=now.title, rows=joined(rows, "; ")) if rows else None
    if now:
        return _("New: {what}", what=_whole(now))
    return _("Gone: {what}", what=_whole(was)) if was else None


def _panel(state: State, record: Record | None) -> Panel | None:
    """A roll has a card of its own."""
    if record is None or isinstance(record, Judged):
        return None
    return Panel(record.question(state)) if isinstance(record, Pending) else record.outline(state)


def _whole(panel: Panel) -> Words:
    rows = joined((joined(filter(None, row), " ") for row in panel.rows), "; ")
    words = joined((panel.title, rows), ": ") if panel.rows else panel.title
    return words if str(words).endswith((".", "?")) else joined((words, "."), "")


def _changed_rows(was: Panel, now: Panel) -> Iterator[Words]:
    for label in dict.fromkeys(label for label, _value in (*was.rows, *now.rows)):
        old, new = (joined(value for name, value in each.rows if name == label) for each in (was, now))
        if old != new:
            change = joined((each if str(each) else _("none") for each in (old, new)), " → ")
            yield joined((label, change), " ") if label else change
