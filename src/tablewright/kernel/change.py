"""What an entry did to one record, and how to take it back."""

from collections.abc import Collection, Mapping
from typing import Any

from tablewright.kernel.model import Model
from tablewright.kernel.splice import Positions, fits, spliced

Values = dict[str, Any]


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


class Entangled(Exception):
    """Later play has changed the same thing, so there is no one right way back."""


_ABSENT: Any = object()


def taken_back(now: Values, change: Change, tallies: Collection[str]) -> Values:
    """The fields of an edit as they would be without it, keeping whatever else has happened since."""
    back, values = change.reversed(), {}
    for name, after in (change.after or {}).items():
        before = (change.before or {})[name]
        if name in back.at and fits(now[name], after, before, back.at[name]):
            values[name] = spliced(now[name], before, back.at[name])
        else:
            values[name] = _merged(now[name], before, after, name in tallies)
    return values


def _merged(now: Any, before: Any, after: Any, tally: bool) -> Any:
    if now == after:
        return before
    if before == after:
        return now
    versions = (now, before, after)
    if tally and all(type(value) is int or value is _ABSENT for value in versions):
        now, before, after = (0 if value is _ABSENT else value for value in versions)
        return now - after + before
    if now == before:
        return now
    if all(isinstance(value, dict) for value in versions):
        merged = {
            key: _merged(now.get(key, _ABSENT), before.get(key, _ABSENT), after.get(key, _ABSENT), tally)
            for key in now | before | after
        }
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    if all(isinstance(value, list) for value in versions):
        added, removed = _without(after, before), _without(before, after)
        if not _without(added, now):
            return _without(now, added) + removed
    raise Entangled


def overtakes(later: Change, earlier: Change, tallies: Collection[str], fading: Collection[str]) -> bool:
    """Whether a change does again what one to the same record did, after that had worn off.

    The record then looks as the earlier change left it, and taking that back would remove the later one.
    """
    if not (earlier.before and earlier.after and later.before and later.after):
        return False
    return any(
        _again(
            earlier.before[name],
            earlier.after[name],
            later.before[name],
            later.after[name],
            count=name in fading,
        )
        for name in earlier.after.keys() & later.after.keys()
        # What was spent is still owed, whatever has been earned since.
        if name in fading or name not in tallies
    )


def _again(*versions: Any, count: bool) -> bool:
    before, after, old, new = versions
    if before == after or old == new:
        return False
    if all(isinstance(value, dict) for value in versions):
        missing = 0 if count else _ABSENT
        return any(
            _again(*(each.get(key, missing) for each in versions), count=count) for key in before | after
        )
    if count:
        return bool(old < min(new, after - before))
    if all(isinstance(value, list) for value in versions):
        came = any(item in new and item not in old for item in _without(after, before))
        return came or any(item in old and item not in new for item in _without(before, after))
    return bool(new == after)


def _without(items: list[Any], others: list[Any]) -> list[Any]:
    rest = list(items)
    for other in others:
        if other in rest:
            rest.remove(other)
    return rest
