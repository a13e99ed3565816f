"""A card's text, taken apart into what the GM keeps and what a player may be shown."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from markdown_it.token import Token

from tablewright.cards import front_matter, secret_side
from tablewright.cards.front_matter import with_properties
from tablewright.cards.links import WIKILINK, Link, NothingResolves, wikilink
from tablewright.cards.syntax import flattened, tidied, tokens_of
from tablewright.cards.text_writers import MarkdownWriter
from tablewright.phrase import Words, _
from tablewright.refusal import Unreadable

__all__ = ["KINDS", "MAX_CARD", "Mention", "Parsed", "parse", "too_long", "with_properties"]

KINDS = ("scene", "place", "person", "thing", "rule", "table")
MAX_CARD = 200_000
MAX_LINES = 10_000

_READ_ALOUD = re.compile(r"read[-_ ]?aloud")
# In JSON, a list of lists opens as a link does.
_NESTED_LIST = re.compile(r'["[{]|[-0-9.]+,')


class Mention(NamedTuple):
    target: str
    secret: bool


@dataclass(frozen=True)
class Parsed:
    properties: dict[str, Any]
    # All but the front matter. Front matter that cannot be read is quoted at the top, as a secret.
    body: str
    # The body without its secrets. It still has the links' targets, so it is never sent as it is.
    open: str
    # What the card's author should mend. These are not for other readers.
    problems: tuple[Words, ...]
    # The front matter, if it cannot be read.
    unread: str

    @property
    def kind(self) -> str | None:
        typed = (
            str(value).strip().lower() for key, value in self.properties.items() if key.lower() == "kind"
        )
        return next((kind for kind in typed if kind in KINDS), None)

    @cached_property
    def links(self) -> tuple[Mention, ...]:
        return self._mentions("card")

    @cached_property
    def pictures(self) -> tuple[Mention, ...]:
        """The first is the first that the author sees, and the first open one is a player's first."""
        return self._mentions("picture")

    @cached_property
    def secrets(self) -> tuple[tuple[int, int], ...]:
        """Where each secret starts and ends in the body, with its marks."""
        return tuple((secret.start, secret.end) for secret in secret_side.find(self.body))

    @cached_property
    def read_aloud(self) -> str:
        """What the open side's read-aloud callouts say, as Markdown in which links are only their words."""
        callouts = _read_aloud(tokens_of(self.open))
        return "\n\n".join(filter(None, map(MarkdownWriter(NothingResolves()).write, callouts)))

    @cached_property
    def _found(self) -> list[tuple[Link, bool]]:
        # Open links are taken from the open side alone, so that no secret has a say in them.
        shown = list(_links(self.open))
        whole = list(_links(self.body)) if self.secrets else []
        listed = WIKILINK.findall(json.dumps(self.properties, ensure_ascii=False))
        secret = [link for link, is_secret in whole if is_secret]
        secret += (wikilink(inside, True) for _mark, inside in listed if not _NESTED_LIST.match(inside))
        pictures = (found for found in whole if found[0].kind == "picture")
        return [*takewhile(lambda found: found[1], pictures), *shown, *((link, True) for link in secret)]

    def _mentions(self, kind: str) -> tuple[Mention, ...]:
        found = (Mention(link.target, secret) for link, secret in self._found if link.kind == kind)
        return tuple(dict.fromkeys(found))


# An import parses its cards ahead and holds them, so that it does not do that with the table locked.
_HELD: WeakValueDictionary[str, Parsed] = WeakValueDictionary()


@lru_cache(maxsize=64)
def parse(text: str) -> Parsed:
    """Only a card that is too long is refused. The result is shared, so never alter it."""
    if len(text) > MAX_CARD or tidied(text).count("\n") > MAX_LINES:
        raise too_long()
    return _HELD.get(text) or _HELD.setdefault(text, _parsed(text))


def too_long() -> Unreadable:
    return Unreadable(
        _(
            "A card can hold at most {most} characters and {lines} lines. Divide this one in two.",
            most=MAX_CARD,
            lines=MAX_LINES,
        )
    )


def _parsed(text: str) -> Parsed:
    parts = front_matter.split(tidied(text))
    secrets = secret_side.find(parts.body)
    properties, body, problems, unread = {}, parts.body, [], ""
    try:
        properties = front_matter.read(parts)
    except Unreadable as refusal:
        problems.append(refusal.words)
        unread = parts.source
        quoted = "".join(f"> {line}\n" for line in parts.source.splitlines())
        body = f"> [!secret]\n> ````\n{quoted}> ````\n\n{body}"
    if secrets and secrets[-1].kind == "unclosed":
        line = "".join([*parts[:3], parts.body[: secrets[-1].start]]).count("\n") + 1
        problems.append(_("A %% has no partner, so everything from line {line} on is secret.", line=line))
    return Parsed(properties, body, secret_side.without(parts.body, secrets), tuple(problems), unread)


def _links(markdown: str) -> Iterator[tuple[Link, bool]]:
    secret = False
    for token in flattened(tokens_of(markdown) if "[" in markdown else []):
        if token.type in ("secret_open", "secret_close"):
            secret = token.nesting > 0
        elif token.type in ("link_open", "image"):
            yield token.meta["link"], secret


def _read_aloud(tokens: list[Token]) -> Iterator[list[Token]]:
    stream = iter(tokens)
    for quote in stream:
        if quote.type == "blockquote_open" and _READ_ALOUD.fullmatch(quote.meta.get("callout", "")):
            inside, depth = [], 1
            while depth := depth + (token := next(stream)).nesting:
                inside.append(token)
            # The title is a label, unless it is all that the callout says.
            yield inside[3:] or inside[1:2]
