"""Templates, filled in the reader's language."""

from collections.abc import Mapping
from contextvars import ContextVar
from pathlib import Path

from fastapi import Request
from fastapi.requests import HTTPConnection
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tablewright.phrase import Phrase, _, counted, joined, sense
from tablewright.present.narration import seat_name
from tablewright.present.translation import LANGUAGES, say
from tablewright.web import pictures

HERE = Path(__file__).parent
LANGUAGE_COOKIE = "tablewright-language"
_A_YEAR = 365 * 24 * 3600

# Macros are shared between renders, so the language cannot be one of their variables.
current_language: ContextVar[str] = ContextVar("language", default="en")


def _said(value: object) -> object:
    return say(value, current_language.get()) if isinstance(value, Phrase) else value


templates = Environment(
    loader=FileSystemLoader([HERE / "templates", *sorted(HERE.glob("*/templates"))]),
    autoescape=True,
    finalize=_said,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals.update(_=_, counted=counted, joined=joined, sense=sense)
templates.globals.update(LANGUAGES=LANGUAGES, pictures=pictures)
templates.filters["say"] = _said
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


def language_of(request: HTTPConnection) -> str:
    """The seat's language, or the one last chosen in this browser, or the first that it asks for."""
    seat, switch = getattr(request.state, "language", None), request.query_params.get("language")
    chosen = (seat, switch, request.cookies.get(LANGUAGE_COOKIE))
    asked = (part.strip()[:2].lower() for part in request.headers.get("accept-language", "").split(","))
    return next((code for code in (*chosen, *asked) if code in LANGUAGES), "en")


def render(
    request: Request,
    template: str,
    context: Mapping[str, object] | None = None,
    *,
    status: int = 200,
) -> HTMLResponse:
    language = language_of(request)
    previous = current_language.set(language)
    try:
        html = templates.get_template(template).render(context or {}, language=language)
    finally:
        current_language.reset(previous)
    response = HTMLResponse(html, status)
    if request.query_params.get("language") == language:
        response.set_cookie(LANGUAGE_COOKIE, language, max_age=_A_YEAR, httponly=True, samesite="lax")
    return response
