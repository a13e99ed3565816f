"""An entry as rows in the database, and back."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tablewright.kernel.audience import Audience, Viewer
from tablewright.table.entry import Entry
from tablewright.table.stores.failures import damaged_entry, newer_entry

_EVERYONE = "*"

# Some entries' rows, their hearers' rows, and the numbers that they retract.
Batch = tuple[list[tuple[object, ...]], list[tuple[object, ...]], list[int]]


@dataclass(frozen=True, slots=True)
class Row:
    entry: Entry
    undone: bool


def mark(entry: Entry) -> str:
    """Tells an entry from another with its number, which a restored backup can bring."""
    return f"{entry.at} {entry.request}"


def checksum(body: str) -> int:
    """SQLite has none of its own, and would hand back a 6 that had rotted into a 2."""
    return zlib.crc32(body.encode())


def intact(body: object, stored: object) -> bool:
    return isinstance(body, str) and checksum(body) == stored


def batch(campaign: str, entries: Sequence[Entry]) -> Batch:
    return (
        [_entry_values(campaign, entry) for entry in entries],
        [values for entry in entries for values in _hearer_values(campaign, entry)],
        [entry.retracts for entry in entries if entry.retracts is not None],
    )


def _entry_values(campaign: str, entry: Entry) -> tuple[object, ...]:
    standing = "live" if entry.retracts is None and entry.number > 1 else "fixed"
    body = entry.model_dump_json()
    names, rewrites = (entry.ref, entry.seat, entry.request), entry.rewrite.since if entry.rewrite else 0
    return campaign, entry.number, *names, standing, body, checksum(body), rewrites


# After a command, every seat at the table asks for the same few rows.
@lru_cache(maxsize=128)
def read_row(standing: str, body: str, stored_checksum: int) -> Row:
    if not intact(body, stored_checksum):
        raise damaged_entry()
    try:
        return Row(Entry.model_validate_json(body), standing == "undone")
    except ValueError:
        raise newer_entry() from None


def _hearer_values(campaign: str, entry: Entry) -> list[tuple[object, ...]]:
    return [(campaign, each, entry.number) for each in hearers_in([event.audience for event in entry.events])]


def hearers_in(audiences: Sequence[Audience]) -> set[str]:
    if any(audience.everyone for audience in audiences):
        return {_EVERYONE}
    hearers = {f"seat {seat}" for audience in audiences for seat in audience.seats}
    return hearers | {f"character {character}" for audience in audiences for character in audience.characters}


def hearers_of(viewer: Viewer) -> list[str]:
    """Every name under which a seat that is not a GM's is told things."""
    return [_EVERYONE, f"seat {viewer.seat}", *(f"character {each}" for each in viewer.characters)]
