"""The entries in which two versions of a list or a mapping differ, so that the rest need not be stored."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any

# The positions of the entries that leave the old version, and of those that enter the new one.
# Both are empty where a mapping keeps its keys and their order, and only some of its values change.
Positions = tuple[tuple[int, ...], tuple[int, ...]]

Collection = Mapping[str, Any] | Sequence[Any]


def _entries(value: Collection) -> list[Any]:
    return list(value.items() if isinstance(value, Mapping) else value)


def _same(one: Any, other: Any) -> bool:
    # Compared as text, since the order of a mapping is part of its value on a sheet.
    return one is other or repr(one) == repr(other)


def difference(old: Collection, new: Collection) -> tuple[Collection, Collection, Positions]:
    """What leaves, what enters, and where."""
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        if list(old) == list(new):
            keys = [key for key in old if not _same(old[key], new[key])]
            return {key: old[key] for key in keys}, {key: new[key] for key in keys}, ((), ())
        unchanged = {key for key in old if key in new and _same(old[key], new[key])}
        at = _unmatched([*old], [key if key in unchanged else (key,) for key in new])
        return dict(_picked(old, at[0])), dict(_picked(new, at[1])), at
    # Most entries are the very same objects in both, and only the others need putting into text.
    shared = set(map(id, old)) & set(map(id, new))
    at = _unmatched(*([id(e) if id(e) in shared else repr(e) for e in value] for value in (old, new)))
    return tuple(_picked(old, at[0])), tuple(_picked(new, at[1])), at


def _unmatched(old: list[Any], new: list[Any]) -> Positions:
    """All but the longest run that both have in the same order. difflib's time grows with the square."""
    unused = defaultdict[Any, list[int]](list)
    for position in reversed(range(len(old))):
        unused[old[position]].append(position)
    # For each length, the run that ends earliest in `old`: its last pair of positions, and the rest of it.
    runs: list[tuple[int, int, Any]] = []
    for position, entry in enumerate(new):
        if unused[entry]:
            was = unused[entry].pop()
            length = bisect(runs, was, key=itemgetter(0))
            runs[length : length + 1] = [(was, position, runs[length - 1] if length else None)]
    leaving, entering, run = set(range(len(old))), set(range(len(new))), runs[-1] if runs else None
    while run:
        was, position, run = run
        leaving.remove(was)
        entering.remove(position)
    return tuple(sorted(leaving)), tuple(sorted(entering))


def _picked(value: Collection, positions: Sequence[int]) -> list[Any]:
    entries = _entries(value)
    return [entries[at] for at in positions if at < len(entries)]


def fits(value: Collection, leaving: Collection, entering: Collection, at: Positions) -> bool:
    """Whether what should leave is there, and what should enter is not."""
    if isinstance(value, Mapping) and isinstance(leaving, Mapping):
        if any(key in value and key not in leaving for key in entering):
            return False
        if not any(at):
            return all(key in value and value[key] == item for key, item in leaving.items())
    return _picked(value, at[0]) == _entries(leaving)


def spliced(value: Collection, entering: Collection, at: Positions) -> Collection:
    if not any(at) and isinstance(value, Mapping) and isinstance(entering, Mapping):
        return {**value, **entering}
    leaving = set(at[0])
    entries = [entry for position, entry in enumerate(_entries(value)) if position not in leaving]
    for position, entry in zip(at[1], _entries(entering), strict=True):
        entries.insert(position, entry)
    return dict(entries) if isinstance(value, Mapping) else entries
