"""A campaign at one moment."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import TypeVar

from tablewright.kernel.audience import Viewer
from tablewright.kernel.change import Change, Values
from tablewright.kernel.record import Character, Judged, Record
from tablewright.kernel.splice import difference

R = TypeVar("R", bound=Record)

# The counter that gives new records their place in the order.
PLACE = "#place"
# What a roll remembers in order to be amended. It can tell of secrets.
UNTOLD = {"made_as": None}
# Up to this length, a list is about as small whole as with the positions of its differences.
_STORED_WHOLE = 8


@dataclass(frozen=True, slots=True)
class State:
    """Records by id, oldest first."""

    records: Mapping[str, Record] = field(default_factory=dict)
    # Each record's place in the order, so that undoing a removal puts it back where it was.
    places: Mapping[str, int] = field(default_factory=dict, compare=False)
    # The last number used in each series of ids. Undo leaves them, so a stale button never hits a new thing.
    counters: Mapping[str, int] = field(default_factory=dict, compare=False)
    # Drawing one page asks for the same few kinds dozens of times.
    _by_kind: dict[type, list[Record]] = field(default_factory=dict, init=False, compare=False, repr=False)

    def all(self, kind: type[R]) -> list[R]:
        if not self._by_kind:
            # Another thread may be asking too, and must not find it half filled.
            self._by_kind.update(_by_kind(self.records.values()))
        return [*self._by_kind.get(kind, ())]

    def get(self, kind: type[R], id: str | None) -> R | None:
        record = self.records.get(id or "")
        # The order of bases is much quicker to search than pydantic's isinstance.
        return record if kind in type(record).__mro__ else None  # type: ignore[return-value]

    def one(self, kind: type[R]) -> R:
        """The record of a kind that a campaign always has exactly one of, such as its settings."""
        for record in self.records.values():
            if kind in type(record).__mro__:
                return record  # type: ignore[return-value]
        raise LookupError(kind)

    def seen_by(self, viewer: Viewer) -> State:
        """The one door by which state reaches a seat. Views, offers and odds are all made from its result."""
        if viewer.gm:
            return self
        seen = {}
        for record in self.records.values():
            part = record.seen_by(viewer, self)
            if part is not None:
                telling = Judged in type(part).__mro__ and part.made_as  # type: ignore[attr-defined]
                seen[record.id] = part.model_copy(update=UNTOLD) if telling else part
        return State(seen, {id: place for place, id in enumerate(seen, 1)}, {PLACE: len(seen)})

    def name_first(self, typed: str) -> str:
        """Commands look for an id before a name. A person who types somebody's name means them, even so."""
        if self.get(Character, typed) is None:
            return typed
        return next((character.id for character in self.all(Character) if character.name == typed), typed)

    def characters_of(self, seat: str) -> frozenset[str]:
        return frozenset(character.id for character in self.all(Character) if character.seat == seat)


@cache
def _kinds_of(own: type[Record]) -> tuple[type, ...]:
    return tuple(kind for kind in own.__mro__ if issubclass(kind, Record))


def _by_kind(records: Iterable[Record]) -> Mapping[type, list[Record]]:
    found = defaultdict[type, list[Record]](list)
    for own, run in groupby(records, type):
        alike = list(run)
        for kind in _kinds_of(own):
            found[kind] += alike
    return found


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
    old, new, at = dict(earlier.__dict__), dict(record.__dict__), {}
    for name, value in record.__dict__.items():
        if isinstance(value, tuple | dict) and max(len(old[name]), len(value)) > _STORED_WHOLE:
            old[name], new[name], at[name] = difference(old[name], value)
    before, after = dump(earlier.model_copy(update=old)), dump(record.model_copy(update=new))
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
            records[change.id] = kinds[change.kind].model_validate(change.after)
            places[change.id] = change.place
        else:
            record = records[change.id]
            records[change.id] = record.edit(**change.applied(record.__dict__))
            if change.was is not None:
                places[change.id] = change.place
    return in_order(records, places, {**state.counters, **counters})


def in_order(records: Mapping[str, Record], places: Mapping[str, int], counters: Mapping[str, int]) -> State:
    return State({id: records[id] for id in sorted(records, key=places.__getitem__)}, places, counters)
