"""A game's terms, explained: the one source of the `rules` command, the rules page and the reference."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import InitVar, dataclass
from types import ModuleType
from typing import Literal

from tablewright.kernel.names import folded
from tablewright.phrase import Phrase, Words, _

Source = Literal["printed", "inferred", "ours"]

# The name of the table that every example is played at.
SAMPLE_TABLE = "demo"

# The place of a term that gives none.
LAST = 1000

_WORDY = 100


@dataclass(frozen=True, slots=True)
class Ruling:
    """What the table does where the book is silent, garbled or wrong."""

    text: Words
    source: Source = "ours"
    # The table setting that changes it, and that setting's default.
    setting: str | None = None
    default: int | str | None = None
    # It belongs to the dice engine, whose own page of the docs lists it.
    of_dice: bool = False

    @property
    def mark(self) -> Phrase:
        return {"ours": _("Ours"), "inferred": _("Inferred"), "printed": _("As printed")}[self.source]


@dataclass(frozen=True, slots=True)
class Chart:
    title: Words
    head: tuple[Words, ...]
    rows: tuple[tuple[Words | int, ...], ...]

    @property
    def wordy(self) -> bool:
        """Whether its cells are prose, which reads badly in a narrow column."""
        return any(len(str(cell)) > _WORDY for row in self.rows for cell in row)


@dataclass(frozen=True, slots=True)
class Term:
    name: Phrase
    text: Phrase
    # `do` lines that play the rule, parted by "; ". There are none for pure narration.
    play: str = ""
    # Lines that set the scene for those.
    given: str = ""
    # Other names that find it, the book's own spellings among them, parted by ", ".
    also: str = ""
    # The names of things that it lists, which find it too.
    lists: tuple[Words, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    charts: tuple[Chart, ...] = ()
    # For one of a module's `TERMS`: the title of its topic, and its place there, from 1. By default, last.
    chapter: Phrase | None = None
    place: int = LAST
    # Short for rulings of our own that have nothing but their text.
    ours: InitVar[Phrase | list[Phrase] | None] = None

    def __post_init__(self, ours: Phrase | list[Phrase] | None) -> None:
        if ours:
            texts = ours if isinstance(ours, list) else [ours]
            object.__setattr__(self, "rulings", (*self.rulings, *map(Ruling, texts)))

    @property
    def slug(self) -> str:
        return slug_of(self.name)

    @property
    def commands(self) -> list[str]:
        return list(dict.fromkeys(line.split()[0] for line in _parted(self.play, "; ")))

    @property
    def lines(self) -> list[str]:
        return _parted(self.given, "; ") + _parted(self.play, "; ")

    @property
    def other_names(self) -> list[str]:
        return _parted(self.also, ", ")


@dataclass(frozen=True, slots=True)
class Topic:
    title: Phrase
    terms: tuple[Term, ...] = ()


def with_terms_of(modules: Iterable[ModuleType], *topics: Topic) -> tuple[Topic, ...]:
    """These topics, with the `TERMS` that a game's modules declare beside their commands."""
    chapters = {str(topic.title): list(topic.terms) for topic in topics}
    declared = (term for module in modules for term in getattr(module, "TERMS", ()))
    for term in sorted(declared, key=lambda term: term.place):
        chapters[str(term.chapter)].insert(term.place - 1, term)
    return tuple(Topic(topic.title, tuple(chapters[str(topic.title)])) for topic in topics)


@dataclass(frozen=True, slots=True)
class Glossary:
    game: str
    title: Phrase
    credit: Phrase
    # The options of `new`, and then the `do` lines, that make the sample table.
    opening: str
    cast: tuple[str, ...]
    topics: tuple[Topic, ...]
    # The tables that a GM wants in sight all evening.
    charts: tuple[Chart, ...] = ()
    # Where the credit points, as (label, address).
    links: tuple[tuple[Words, str], ...] = ()

    def __iter__(self) -> Iterator[Term]:
        return (term for topic in self.topics for term in topic.terms)


def slug_of(name: Words) -> str:
    """From the English name, so that a link is the same in every language."""
    return "-".join(re.findall(r"\w+", folded(str(name))))


def _parted(text: str, separator: str) -> list[str]:
    return text.split(separator) if text else []
