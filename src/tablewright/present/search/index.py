"""Keeping a source's index up to date, and asking it where to look.

The index only proposes. A source opens each item as the seat, and matches what it reads there.

Every token starts with a digest of its table and of who may read it. A search looks up only its own seat's
tokens, so not even the time that a look-up takes depends on other tables' words or on secret ones.
"""

import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib.metadata import version
from typing import NamedTuple

from tablewright.present.search.results import Search
from tablewright.table.stores.failures import StorageFailure
from tablewright.table.stores.search_rows import Item, Part, SearchRows, Token

# Raise it when `words.py` or a source would make other tokens of the same text.
_FORMAT = 2
# Up to this many of the latest writes are read directly, so that most searches write nothing.
BACKLOG = 16
# One transaction takes this many items or tokens. A command on SQLite may have to wait for one.
_BATCH_ITEMS, _BATCH_TOKENS = 250, 8_000
# PostgreSQL takes a megabyte of tokens for an item. One with more bytes than this is always proposed.
_MOST_BYTES = 500_000
_FIRST_PAGE = 32


class Document(NamedTuple):
    # Its place among the source's writes.
    serial: int
    item: Item
    # The forms of its words, under the name of each group that may read them.
    forms: Mapping[str, set[str]]


@cache
def _edition() -> str:
    """A new release may tell the log in other words, or stem them in another way."""
    return f"{_FORMAT} {version('tablewright')} {version('snowballstemmer')}"


@lru_cache(1_000)
def _turn(campaign: str, name: str) -> threading.Lock:
    """So that the searches of one typist do not all index the same items."""
    return threading.Lock()


def _scope(part: Part, readers: str) -> str:
    return f"{zlib.crc32(f'{part.id} {readers}'.encode()):08x}"


def _tokens(part: Part, document: Document) -> list[str]:
    scopes = {_scope(part, readers): forms for readers, forms in document.forms.items()}
    tokens = [scope + form for scope, forms in scopes.items() for form in forms]
    return tokens if len(" ".join(tokens).encode()) <= _MOST_BYTES else list(scopes)


class Index:
    """`written_after(serial, limit)` gives a source's next writes in order, and `latest` is its last."""

    def __init__(
        self, search: Search, name: str, latest: int, written_after: Callable[[int, int], Iterable[Document]]
    ) -> None:
        campaign = search.table.campaign.id
        self._search, self._written_after = search, written_after
        self._rows = SearchRows(search.table.store.database, campaign, name, _edition())
        self._part = self._rows.part()
        # Time ran out. What the index lacks is then too much for the source to read through.
        self.is_short = False
        # Where nothing can be written, the source reads all that the index lacks.
        with suppress(StorageFailure):
            # Once it has to write at all, it leaves nothing for later searches to read directly.
            is_behind = latest - self.serial > BACKLOG
            while is_behind and self.serial < latest and not self.is_short:
                with _turn(campaign, name):
                    if not self._extend():
                        break
                self.is_short = search.is_late and latest - self.serial > BACKLOG
        search.unfinished |= self.is_short

    @property
    def serial(self) -> int:
        """The source's writes after this one are not in the index."""
        return self._part.serial if self._part else 0

    def _extend(self) -> bool:
        """False if there is nothing to add after all, as when the table has been deleted."""
        if (part := self._rows.part() or self._rows.begin()) is None:
            return False
        items, size, serial = [], 0, part.serial
        for document in self._written_after(part.serial, _BATCH_ITEMS):
            tokens = _tokens(part, document)
            items.append((document.item, tokens))
            size, serial = size + len(tokens), document.serial
            if size >= _BATCH_TOKENS:
                break
            # Python would otherwise keep another thread's command waiting for 5 ms at each of its queries.
            time.sleep(0)
        if items:
            self._rows.extend(part, serial, items)
        self._part = self._rows.part()
        return bool(items)

    def proposals(self, readers: Sequence[str]) -> Iterator[Item]:
        """In order, the items in which these groups between them may read all the words."""
        if self._part is None:
            return
        scopes = [_scope(self._part, each) for each in readers]
        all_of = [
            [Token(scope + form, form == term.start) for scope in scopes for form in sorted(term.forms)]
            for term in self._search.query.terms
        ]
        too_long, after, limit = [*map(Token, scopes)], "", _FIRST_PAGE
        while items := self._rows.matching(all_of, too_long, after, limit):
            yield from items
            if len(items) < limit:
                return
            after, limit = items[-1].place, limit * 4
