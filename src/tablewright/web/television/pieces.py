"""What each game tells the shared screen about its table. All of it comes from that seat's view."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from tablewright.kernel.state import Character
from tablewright.phrase import Words

_HUES = 8


class Meter(NamedTuple):
    label: Words
    filled: int
    # None where the players may not know.
    size: int | None
    # An outcome, for its colour.
    tone: str = "success"
    # It fills in separate steps, and not as one bar.
    notched: bool = False


class Figure(NamedTuple):
    """A character as a portrait and a few words."""

    id: str
    name: str
    portrait: str | None
    # "party", "foes" or "others".
    side: str
    # "up", "active", "acted", "down" or nothing.
    turn: str
    caption: Words
    health: Meter | None
    counts: Sequence[tuple[Words, int]]
    marks: Sequence[Words]

    @property
    def initials(self) -> str:
        """Raider 2 is R2."""
        words = [word for word in self.name.split() if word[0].isalnum()] or [self.name]
        last = "" if len(words) == 1 else words[-1][:3] if words[-1].isdigit() else words[-1][0]
        return (words[0][0] + last).upper()

    @property
    def hue(self) -> int:
        return zlib.crc32(self.name.encode()) % _HUES


class Standing(NamedTuple):
    """A character's part in what is going on, which is quick to work out for hundreds."""

    who: Character
    side: str
    turn: str


class Banner(NamedTuple):
    """A fight, a competition, a long test or a journey."""

    id: str
    title: Words
    headline: Words
    details: Sequence[Words] = ()
    meters: Sequence[Meter] = ()
    # An outcome, once it is decided.
    tone: str = ""
    # It sets two sides against each other.
    fight: bool = False


class Notice(NamedTuple):
    id: str
    title: Words
    text: Words = ""
    # The table is waiting for somebody's answer.
    asked: bool = False
