"""Drawing again only what a command changed: every seat refetches its whole page after each one.

A macro's HTML depends on its arguments and on what it reads from `page`. Both are noted as it runs, and the
seat's next drawing reuses the HTML if they are still equal. So a macro must not get at the page by another
way, such as a variable set from it at the top of its template. Seats share nothing here.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from inspect import signature
from typing import Any

from jinja2.environment import Template, TemplateModule
from jinja2.runtime import Context, Macro
from markupsafe import Markup

from tablewright.kernel.state import State
from tablewright.refusal import Refusal
from tablewright.web.render import templates

# Shorter HTML is quicker to draw than to look up.
_WORTH_KEEPING = 200
_PLAIN = frozenset((str, int, bool, type(None)))
# These differ only between drawings that are never compared, or follow from their arguments alone.
_FIXED = frozenset(("root", "seat", "viewer", "game", "gm", "acts", "screen", "assets", "form_url", "card"))
# Costly, and worked out from the view alone.
_WORKED_OUT = frozenset(("launch",))
_JINJAS_OWN = ("_loop_vars", "_block_vars")


@dataclass(eq=False, slots=True)
class _Read:
    of_state: bool
    name: str
    # None for an attribute.
    args: tuple[Any, ...] | None
    value: Any
    # The reads that a costly value was worked out from, if they are known.
    grounds: tuple["_Read", ...] | None = None


@dataclass(eq=False, slots=True)
class _Part:
    key: object
    args: object
    reads: Any
    inner: list["_Part"]
    html: str = ""


Parts = dict[object, list[_Part]]


class Drawing:
    """One drawing of a page. `parts` is what the next one may reuse."""

    def __init__(self, page: Any, watched: "WatchedPage", earlier: Parts) -> None:
        self.parts: Parts = {}
        self._page, self._watched, self._earlier = page, watched, earlier
        self._open = [_Part(None, None, set(), [])]
        self._reads: dict[object, list[_Read]] = {}
        self._holds: dict[_Read, bool] = {}

    def read(self, of_state: bool, name: str, args: tuple[Any, ...] | None) -> Any:
        read = self._now(of_state, name, args)
        self._open[-1].reads.add(read)
        return read.value

    def _now(self, of_state: bool, name: str, args: tuple[Any, ...] | None) -> _Read:
        alike = self._reads.setdefault((of_state, name, args and tuple(map(_hint, args))), [])
        for read in alike:
            if read.args == args:
                return read
        if args and name in _WORKED_OUT:
            read = self._work_out(name, args)
        else:
            value = getattr(self._page.state if of_state else self._page, name)
            read = _Read(of_state, name, args, value if args is None else value(*args))
        alike.append(read)
        return read

    def _work_out(self, name: str, args: tuple[Any, ...]) -> _Read:
        self._open.append(work := _Part(None, None, set(), []))
        try:
            value = getattr(type(self._page), name)(self._watched, *args)
        finally:
            self._open.pop()
        # Every command changes some record, so grounds that take in all of them would never hold.
        whole = any(read.name == "records" for read in work.reads)
        return _Read(False, name, args, value, None if whole else tuple(work.reads))

    def _still_holds(self, read: _Read) -> bool:
        holds = self._holds.get(read)
        if holds is None:
            holds = self._holds[read] = self._compare(read)
        return holds

    def _compare(self, read: _Read) -> bool:
        if read.grounds is not None and all(map(self._still_holds, read.grounds)):
            return True
        try:
            now = self._now(read.of_state, read.name, read.args)
        except (Refusal, LookupError):
            # It asks about something that has gone, as the macro would have noticed before asking.
            return False
        if same := bool(now.value == read.value):
            read.grounds = now.grounds
        return same

    def draw(self, macro: Macro, args: tuple[Any, ...], named: dict[str, Any]) -> str:
        key = (id(macro._func.__code__), *map(_hint, args))
        outer = self._open[-1]
        for part in self._earlier.get(key, ()):
            if part.args == (args, named) and all(map(self._still_holds, part.reads)):
                self._keep(part)
                outer.reads.update(part.reads)
                outer.inner.append(part)
                return Markup(part.html)
        part = _Part(key, (args, named), set(), [])
        self._open.append(part)
        try:
            html = macro(*args, **named)
        finally:
            self._open.pop()
        outer.reads.update(part.reads)
        if len(html) < _WORTH_KEEPING:
            outer.inner += part.inner
        else:
            # Many parts are the same at every table, and interned they take memory once.
            part.html, part.reads = sys.intern(str.__str__(html)), tuple(part.reads)
            self.parts.setdefault(key, []).append(part)
            outer.inner.append(part)
        return html

    def _keep(self, part: _Part) -> None:
        alike = self.parts.setdefault(part.key, [])
        if part not in alike:
            alike.append(part)
            for inner in part.inner:
                self._keep(inner)


def _hint(arg: object) -> object:
    """Enough to tell most calls of one macro apart without comparing them."""
    if type(arg) in _PLAIN or isinstance(arg, type):
        return arg
    fields = getattr(arg, "__dict__", None)
    return fields.get("id") if fields else getattr(arg, "ref", None)


def _in_order(method: Callable[..., Any], args: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
    bound = signature(method).bind(*args, **named)
    bound.apply_defaults()
    assert not bound.kwargs, "A page's methods take no keyword-only arguments."
    return bound.args


class _WatchedState(State):
    def __init__(self, drawing: Drawing) -> None:
        object.__setattr__(self, "_read", drawing.read)

    _read: Callable[..., Any]
    __eq__ = object.__eq__
    records = property(lambda self: self._read(True, "records", None))
    places = property(lambda self: self._read(True, "places", None))
    counters = property(lambda self: self._read(True, "counters", None))

    def all(self, kind: Any) -> Any:
        return list(self._read(True, "all", (kind,)))

    def get(self, kind: Any, id: str | None) -> Any:
        return self._read(True, "get", (kind, id))

    def one(self, kind: Any) -> Any:
        return self._read(True, "one", (kind,))


class WatchedPage:
    """Stands in for a page in its templates."""

    def __init__(self, page: Any, earlier: Parts) -> None:
        self._page, self.drawing = page, Drawing(page, self, earlier)
        self.state = _WatchedState(self.drawing)
        self.view = replace(page.view, state=self.state)
        self.modules: dict[Template, TemplateModule] = {}
        vars(self).update({name: getattr(page, name) for name in _FIXED})

    def close(self) -> Parts:
        """What the next drawing may reuse. A kept argument can lead back here, so all else is let go."""
        parts = self.drawing.parts
        vars(self.drawing).clear()
        vars(self).clear()
        return parts

    def _call(self, name: str, *args: Any, **named: Any) -> Any:
        if named:
            args = _in_order(getattr(self._page, name), args, named)
        return self.drawing.read(False, name, args)

    def __getattr__(self, name: str) -> Any:
        declared = vars(type(self._page)).get(name)
        if isinstance(declared, staticmethod):
            found = getattr(self._page, name)
        elif callable(declared):
            found = partial(self._call, name)
        else:
            return self.drawing.read(False, name, None)
        setattr(self, name, found)
        return found


class RedrawingContext(Context):
    def call(self, callee: Any, /, *args: Any, **named: Any) -> Any:
        if type(callee) is not Macro:
            return super().call(callee, *args, **named)
        for name in _JINJAS_OWN:
            named.pop(name, None)
        page = self.parent.get("page")
        # Any other macro can see the variables of the place where it stands.
        if (
            type(page) is WatchedPage
            and callee.name
            and "caller" not in named
            and callee._func.__qualname__ == "root.<locals>.macro"
        ):
            return page.drawing.draw(callee, args, named)
        return callee(*args, **named)


class _ImportedOnce(Template):
    def make_module(self, vars: Any = None, shared: bool = False, locals: Any = None) -> TemplateModule:
        """Jinja runs a template again for each other template that imports it with context."""
        page = vars and vars.get("page")
        if type(page) is not WatchedPage:
            return super().make_module(vars, shared, locals)
        if self not in page.modules:
            page.modules[self] = super().make_module(vars, shared, locals)
        return page.modules[self]


templates.context_class, templates.template_class = RedrawingContext, _ImportedOnce
