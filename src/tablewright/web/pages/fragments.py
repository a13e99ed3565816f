"""A table's page is a tree of named fragments, each of which declares what it is drawn from.

A template places one with `fragment("member", who.id)`, and the macro of that name draws it. It is drawn
again when a change that it `minds` is in the seat's view, or when what it `reads` differs. One that is named
after a record also minds that record, and the decisions that wait for that character.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from markupsafe import Markup

from tablewright.kernel.state import Record
from tablewright.web.http.render import templates
from tablewright.web.pages.changes import Change
from tablewright.web.pages.page import Page

Minds = Callable[[Page, Change], object]
# It is given the fragment's id, which is empty if it has none.
Reads = Callable[[Page, str], object]

# Users' text is escaped, so it can hold neither a comment nor a quotation mark.
PLACE = re.compile(r"<!--\[([^>]*)--><!--=\]-->")
_OPEN_AT_FIRST = re.compile(r'data-sight="([^"]*)" data-first')
# In place of a fragment that is out of sight.
UNSEEN = "<span data-unseen></span>"


def anything(page: Page, change: Change) -> bool:
    return True


def always(page: Page, id: str) -> bool:
    return True


def while_there_is(kind: type[Record]) -> Minds:
    """For a fragment that is empty without such records, and with them may show anything."""
    return lambda page, change: kind in type(change.record).__mro__ or page.state.all(kind)


class Fragment(NamedTuple):
    template: str
    minds: Minds | None = anything
    reads: Reads | None = None
    # Those of its kind that mind that. The others mind only their own record.
    only: Reads | None = None
    minds_its_record: bool = True
    # Whether it is the same for every seat of a role that sees the same of what it minds and reads.
    alike: Reads | None = None
    # It is drawn only while the element around it, which `in_sight` marks, is on the screen.
    on_sight: bool = False
    # It is slow, so the rest of a push does not wait for it.
    late: bool = False


class Child(NamedTuple):
    name: str
    kind: str
    id: str
    open_at_first: bool


def _name(kind: str, id: str) -> str:
    return f"{kind}:{quote(id, safe='')}" if id else kind


@lru_cache(maxsize=4096)
def fragment(kind: str, id: str = "") -> Markup:
    return Markup(f"<!--[{_name(kind, id)}--><!--=]-->")


def fragments(kind: str, ids: Iterable[str]) -> Markup:
    return Markup("".join([fragment(kind, id) for id in ids]))


def in_sight(kind: str, id: str, first: bool = False) -> Markup:
    """The attributes of the element around an `on_sight` fragment. `first` says that it shows untouched."""
    return Markup(f'data-sight="{_name(kind, id)}"{" data-first" * first}')


def marked(name: str, html: str) -> str:
    return f"<!--[{name}-->{html}<!--]-->"


def children_in(html: str) -> tuple[Child, ...]:
    if not (names := PLACE.findall(html)):
        return ()
    first = _OPEN_AT_FIRST.findall(html)
    return tuple(_child(name, name in first) for name in names)


@lru_cache(maxsize=4096)
def _child(name: str, first: bool) -> Child:
    kind, _colon, id = name.partition(":")
    return Child(name, kind, unquote(id), first)


templates.globals.update(fragment=fragment, fragments=fragments, in_sight=in_sight)
