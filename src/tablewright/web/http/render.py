"""Templates, filled in the reader's language."""

from collections.abc import Callable, Mapping, MutableMapping
from contextvars import ContextVar, copy_context
from pathlib import Path
from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.runtime import Context, Macro

from tablewright.phrase import Phrase, _, counted, joined, sense
from tablewright.present.directions import without_marks
from tablewright.present.narration import ROLES, commands_for, seat_name, sections
from tablewright.present.translation import LANGUAGES, say
from tablewright.table.seat import GM_SEAT
from tablewright.web.http import pictures
from tablewright.web.http.cookies import renew_cookies
from tablewright.web.http.language import keep_language, language_of

WEB = Path(__file__).parents[1]

# Macros are loaded once and shared between renders, so these cannot be among their variables.
current_language: ContextVar[str] = ContextVar("language", default="en")
_current_page: ContextVar[object] = ContextVar("page")


class _ThePage:
    def __getattr__(self, name: str) -> object:
        return getattr(_current_page.get(None), name)


def _said(value: object) -> object:
    return say(value, current_language.get()) if isinstance(value, Phrase) else value


class _Context(Context):
    def call(self, callee: Any, /, *args: Any, **kwargs: Any) -> Any:
        """Jinja's own asks each callee whether it wants the context, which none of ours does."""
        kwargs.pop("_block_vars", None)
        kwargs.pop("_loop_vars", None)
        return callee(self.eval_ctx, *args, **kwargs) if type(callee) is Macro else callee(*args, **kwargs)


class _Templates(Environment):
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's chain of mappings is searched at each import in each render, which a plain one spares."""
        return super().make_globals(d) if d else self.globals


templates = _Templates(
    loader=FileSystemLoader([WEB / "templates", *sorted(WEB.glob("*/templates"))]),
    autoescape=True,
    finalize=_said,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    cache_size=-1,
)
templates.globals.update(_=_, counted=counted, joined=joined, sense=sense, GM_SEAT=GM_SEAT, ROLES=ROLES)
templates.globals.update(LANGUAGES=LANGUAGES, commands_for=commands_for, pictures=pictures, page=_ThePage())
templates.filters.update(say=_said, sections=sections)
# Every table's first seat is stored under this name, which nobody chose.
templates.filters["seat_name"] = seat_name
# In their own order: that of a sheet's answers matters.
templates.policies["json.dumps_kwargs"] = {}
_NAMES = frozenset(templates.list_templates())


def has_template(name: str) -> bool:
    return name in _NAMES


def template_for(game: str, *names: str) -> str:
    """The first of these templates that the game has a version of, or else the last of them."""
    return next(filter(has_template, (f"{game}/{name}" for name in names)), names[-1])


def for_reader(page: object, language: str, draw: Callable[[], str]) -> str:
    def set_and_draw() -> str:
        current_language.set(language)
        _current_page.set(page)
        return draw()

    return copy_context().run(set_and_draw)


def filled(template: str, context: Mapping[str, object], language: str) -> str:
    found = templates.get_template(template)
    scope = found.new_context({**context, "language": language})
    try:
        html = for_reader(context.get("page"), language, lambda: "".join(found.root_render_func(scope)))
        return without_marks(html)
    except Exception:
        templates.handle_exception()
    finally:
        # A template's macros and its scope hold each other, and with them the whole page.
        scope.vars.clear()


def render(request: Request, template: str, context: Mapping[str, object], status: int = 200) -> Response:
    language = language_of(request)
    response = HTMLResponse(filled(template, context, language), status)
    keep_language(request, response, language)
    # Only a seat's pages and dialogs: the lab and the rules must not wait for the database.
    if status == 200 and request.method == "GET" and getattr(request.state, "seat", None):
        renew_cookies(request, response)
    return response
