"""One search, and what it finds."""

import time
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode

from tablewright.phrase import Words
from tablewright.present.search.words import Query, Span, Term, tidy
from tablewright.present.translation import say
from tablewright.table.table import Table
from tablewright.table.view import View

_SNIPPET = 160
# How much of a snippet comes before its first match.
_LEAD = 40


class Marked(NamedTuple):
    """Text, and the stretches of it that were searched for."""

    text: str
    marks: tuple[Span, ...] = ()

    def pieces(self) -> list[tuple[str, bool]]:
        """All of the text, each piece with whether it is marked."""
        cuts = [0, *(cut for span in self.marks for cut in span), len(self.text)]
        return [(self.text[cuts[n] : cuts[n + 1]], n % 2 == 1) for n in range(len(cuts) - 1)]


@dataclass(frozen=True, slots=True)
class Result:
    # That of the card or the character, the entry's ref, or the rule's anchor.
    id: str
    title: Marked
    snippet: Marked
    # The dialog that shows it, under the seat's page; or with a slash before it, a page of its own.
    place: str

    @property
    def link(self) -> str:
        """Relative to the seat's page."""
        return self.place if self.place.startswith("/") else "?" + urlencode({"open": self.place}, safe="/")


@dataclass(slots=True)
class Search:
    """What every source is given."""

    table: Table
    view: View
    query: Query
    language: str
    # By the monotonic clock, when to stop indexing and answer with what is there.
    deadline: float
    # A source ran out of time, so asking again may find more.
    unfinished: bool = False

    @property
    def is_late(self) -> bool:
        return time.monotonic() > self.deadline

    def say(self, words: Words) -> str:
        return say(words, self.language, embed=str)

    def result(self, id: str, title: str, text: str, place: str) -> Result:
        """The title and the text are as the seat may read them."""
        title, text = tidy(title), tidy(text)
        in_title = _joined(span for span, _term in self.query.found_in(title))
        return Result(id, Marked(title, in_title), _snippet(text, self.query.found_in(text)), place)


def _joined(spans: Iterable[Span]) -> tuple[Span, ...]:
    marks: list[Span] = []
    for start, end in spans:
        if marks and start <= marks[-1][1]:
            marks[-1] = marks[-1][0], max(end, marks[-1][1])
        else:
            marks.append((start, end))
    return tuple(marks)


def _snippet(text: str, found: list[tuple[Span, Term]]) -> Marked:
    """The first stretch that holds the most of the words, cut at spaces where there are any."""
    starts = [start for (start, _end), _term in found]

    def terms_from(n: int) -> int:
        return len({term for _span, term in found[n : bisect_left(starts, starts[n] + _SNIPPET - _LEAD)]})

    first = starts[max(range(len(found)), key=terms_from)] if found else 0
    low = 0 if len(text) <= _SNIPPET else max(0, first - _LEAD)
    if low:
        low = text.find(" ", low - 1, first) + 1 or low
    if (high := low + _SNIPPET) < len(text) and (space := text.rfind(" ", high - _LEAD, high + 1)) > 0:
        high = space
    before, after = "…" * (low > 0), "…" * (high < len(text))
    shift = len(before) - low
    inside = ((start + shift, min(end, high) + shift) for (start, end), _term in found if low <= start < high)
    return Marked(before + text[low:high] + after, _joined(inside))
