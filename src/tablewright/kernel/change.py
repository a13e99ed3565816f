"""What an entry did to the records of a state: finding it, applying it and reversing it."""

from collections.abc import Iterable, Mapping
from typing import Any

from tablewright.kernel.model import Model
from tablewright.kernel.splice import Positions, difference, spliced
from tablewright.kernel.state import Record, State

Values = dict[str, Any]

# Up to this length, a list is about as small whole as with the positions of its differences.
_STORED_WHOLE = 8


class Change(Model):
    """A record made (no `before`), removed (no `after`), or edited (only the fields that differ)."""

    kind: str
    id: str
    place: int
    before: Values | None = None
    after: Values | None = None
    # For a long list or mapping, `before` and `after` hold only the entries that differ. This says where.
    at: dict[str, Positions] = {}  # noqa: RUF012 (pydantic copies defaults)
    # Its earlier place in the order, if an edit moved it.
    was: int | None = None

    def applied(self, values: Mapping[str, Any]) -> Values:
        """The edited fields, whole, given the record's values before the edit."""
        return {
            name: spliced(values[name], value, self.at[name]) if name in self.at else value
            for name, value in (self.after or {}).items()
        }

    def reversed(self) -> "Change":
        at = {name: (entering, leaving) for name, (leaving, entering) in self.at.items()}
        moved = {} if self.was is None else {"place": self.was, "was": self.place}
        return self.model_copy(update={"before": self.after, "after": self.before, "at": at, **moved})


def dump(record: Record) -> Values:
    return record.model_dump(mode="json")


def changes_between(old: State, new: State) -> tuple[Change, ...]:
    changes = [
        Change(kind=record.kind, id=id, place=old.places[id], before=dump(record))
        for id, record in old.records.items()
        if id not in new.records
    ]
    moving = old.places is not new.places
    for id, record in new.records.items():
        earlier = old.records.get(id)
        if earlier is None:
            changes.append(Change(kind=record.kind, id=id, place=new.places[id], after=dump(record)))
        elif earlier is not record or (moving and old.places[id] != new.places[id]):
            edit = _edit(earlier, record, old.places[id], new.places[id])
            changes += [edit] if edit.after or edit.was is not None else []
    return tuple(changes)


def _edit(earlier: Record, record: Record, was: int, place: int) -> Change:
    was_then, at = earlier.__dict__, {}
    new = {name: value for name, value in record.__dict__.items() if value is not was_then[name]}
    old = {name: was_then[name] for name in new}
    for name, value in [*new.items()]:
        # A field that was None has no items to compare.
        if old[name] is None:
            continue
        if isinstance(value, tuple | dict) and max(len(old[name]), len(value)) > _STORED_WHOLE:
            old[name], new[name], at[name] = difference(old[name], value)
    before = earlier.unchecked(**old).model_dump(mode="json", include={*old})
    after = record.unchecked(**new).model_dump(mode="json", include={*new})
    # Compared as text, since the order of a mapping is part of its value on a sheet.
    names = [name for name in after if any(at.get(name, ())) or repr(before[name]) != repr(after[name])]
    return Change(
        kind=record.kind,
        id=record.id,
        place=place,
        before={name: before[name] for name in names},
        after={name: after[name] for name in names},
        at={name: at[name] for name in names if name in at},
        was=None if was == place else was,
    )


def apply(
    state: State, changes: Iterable[Change], counters: Mapping[str, int], kinds: Mapping[str, type[Record]]
) -> State:
    """Replay stored changes. No rule is consulted, so mending a rule never rewrites an old campaign."""
    records, places = dict(state.records), dict(state.places)
    for change in changes:
        if change.after is None:
            del records[change.id], places[change.id]
        elif change.before is None:
            records[change.id] = kinds[change.kind].stored(change.after)
            places[change.id] = change.place
        else:
            record = records[change.id]
            records[change.id] = record.edit(**change.applied(record.__dict__))
            if change.was is not None:
                places[change.id] = change.place
    return in_order(records, places, {**state.counters, **counters})


def in_order(records: Mapping[str, Record], places: Mapping[str, int], counters: Mapping[str, int]) -> State:
    return State({id: records[id] for id in sorted(records, key=places.__getitem__)}, places, counters)
