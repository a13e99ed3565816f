"""Drawing again only what a command changed: every seat refetches its whole page after each one.

`{% call page.part("name", arguments) %}` marks a part of a template. What the part reads from `page` is noted
as it is drawn, and the seat's next drawing reuses its HTML if that and the arguments are still equal. So a
part must use no variable from around it but its arguments. Seats share nothing here.

The whole page is a part too, with a `page.gap` for each thing that nearly every command changes.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, cast

from markupsafe import Markup

from tablewright.kernel.state import State
from tablewright.refusal import Refusal
from tablewright.web.pages.page import Page, Placed

_PLAIN = frozenset((str, int, bool, type(None), type))
# These differ only between drawings that are never compared, or follow from their arguments alone.
_FIXED = ("root", "seat", "viewer", "game", "gm", "acts", "screen", "assets", "form_url", "card")
# Around a gap's name. Users' text is escaped, so it cannot hold this.
_GAP = "<gap>"


@dataclass(eq=False, slots=True)
class _Read:
    key: object
    of_state: bool
    name: str
    # None for an attribute.
    args: tuple[Any, ...] | None
    value: Any


@dataclass(eq=False, slots=True)
class _Part:
    key: tuple[object, ...]
    args: tuple[Any, ...]
    html: Markup
    # Its own, and those of the parts inside it.
    reads: tuple[_Read, ...]
    # At any depth.
    inner: tuple["_Part", ...]


Parts = dict[tuple[object, ...], _Part]


@lru_cache(maxsize=512)
def _shared(html: Markup) -> Markup:
    """Many parts are the same for every seat of a table, and need take memory only once."""
    return html


def _hint(arg: object) -> object:
    """Enough to tell the uses of one part apart without comparing them."""
    return arg if type(arg) in _PLAIN else getattr(arg, "id", None)


class Drawing:
    """One drawing of a page. `parts` is what the next one may reuse."""

    def __init__(self, page: Page, earlier: Parts) -> None:
        self.parts: Parts = {}
        self._page, self._earlier = page, earlier
        # The part being drawn, and what it has read and drawn so far. None outside every part.
        self._within: object = None
        self._reads: dict[_Read, None] | None = None
        self._inner: list[_Part] = []
        self._holds: dict[_Read, bool] = {}
        # Parts that ask the same share one read, so the next drawing checks it once.
        self._current: dict[object, _Read] = {}

    def _ask(self, of_state: bool, name: str, args: tuple[Any, ...] | None) -> Any:
        value = getattr(self._page.state if of_state else self._page, name)
        return value if args is None else value(*args)

    def read(self, of_state: bool, name: str, args: tuple[Any, ...] | None) -> Any:
        value = self._ask(of_state, name, args)
        if self._reads is not None:
            key = of_state, name, args and tuple(arg if type(arg) is str else id(arg) for arg in args)
            if key not in self._current:
                kept = value.copy() if type(value) is list else value
                self._current[key] = _Read(key, of_state, name, args, kept)
            self._reads[self._current[key]] = None
        return value

    def _still_holds(self, read: _Read) -> bool:
        holds = self._holds.get(read)
        if holds is None:
            try:
                now = self._ask(read.of_state, read.name, read.args)
            except (Refusal, LookupError):
                # It asks about something that has gone, as the part would have noticed before asking.
                return False
            holds = self._holds[read] = now is read.value or now == read.value
            if holds:
                self._current.setdefault(read.key, read)
        return holds

    def part(self, *args: Any, caller: Callable[[], str]) -> Markup:
        key = (self._within, *map(_hint, args))
        return self._use(self._reusable(key, args) or self._draw(key, args, caller))

    def whole(self, body: Callable[[], str]) -> str:
        pieces = str.split(self.part("whole", caller=body), _GAP)
        pieces[1::2] = map(Page.gap, pieces[1::2])
        return "".join(pieces)

    def cards(self, macro: Callable[..., str], entries: Iterable[Placed]) -> Markup:
        html = []
        for placed in entries:
            key = self._within, placed.entry.ref
            part = self._reusable(key, placed) or self._draw(key, placed, partial(macro, *placed))
            html.append(self._use(part))
        return Markup("".join(html))

    def _reusable(self, key: tuple[object, ...], args: tuple[Any, ...]) -> _Part | None:
        part = self._earlier.get(key)
        return part if part and part.args == args and all(map(self._still_holds, part.reads)) else None

    def _draw(self, key: tuple[object, ...], args: tuple[Any, ...], body: Callable[[], str]) -> _Part:
        outer = self._within, self._reads, self._inner
        reads, inner = dict[_Read, None](), list[_Part]()
        self._within, self._reads, self._inner = key, reads, inner
        html = _shared(Markup(body()))
        self._within, self._reads, self._inner = outer
        return _Part(key, args, html, tuple(reads), tuple(inner))

    def _use(self, part: _Part) -> Markup:
        self.parts[part.key] = part
        for inner in part.inner:
            self.parts[inner.key] = inner
        if self._reads is not None:
            self._reads.update(dict.fromkeys(part.reads))
            self._inner += part, *part.inner
        return part.html


class _WatchedState(State):
    def __init__(self, drawing: Drawing) -> None:
        object.__setattr__(self, "_read", drawing.read)

    _read: Callable[..., Any]
    __eq__ = object.__eq__
    _ids = _answers = property(lambda self: {})
    records = property(lambda self: self._read(True, "records", None))
    places = property(lambda self: self._read(True, "places", None))
    counters = property(lambda self: self._read(True, "counters", None))

    def all(self, kind: Any) -> Any:
        return self._read(True, "all", (kind,))

    def get(self, kind: Any, id: str | None) -> Any:
        return self._read(True, "get", (kind, id))

    def one(self, kind: Any) -> Any:
        return self._read(True, "one", (kind,))


class WatchedPage:
    """Stands in for a page in its templates."""

    def __init__(self, page: Page, drawing: Drawing) -> None:
        self._page, self._read, self.part, self.cards = page, drawing.read, drawing.part, drawing.cards
        self.state = _WatchedState(drawing)
        self.view = replace(page.view, state=self.state)
        vars(self).update({name: getattr(page, name) for name in _FIXED})

    @staticmethod
    def gap(name: str) -> Markup:
        return Markup(f"{_GAP}{name}{_GAP}")

    def _call(self, name: str, *args: Any) -> Any:
        return self._read(False, name, args)

    def __getattr__(self, name: str) -> Any:
        declared = vars(Page).get(name)
        if isinstance(declared, staticmethod):
            return getattr(Page, name)
        if name in ("footer", "odds_on", "form", "answered"):
            # What it reads is noted in place of what it gives, which is costly to work out.
            return partial(getattr(Page, name), cast(Page, self))
        if callable(declared):
            return partial(self._call, name)
        return self._read(False, name, None)
