"""Which language a request is answered in."""

from fastapi import Request, Response
from fastapi.requests import HTTPConnection

from tablewright.present.translation import LANGUAGES
from tablewright.web.http.cookies import LANGUAGE_COOKIE, remember


def language_of(request: HTTPConnection) -> str:
    """The seat's language, or the one last chosen in this browser, or the first that it asks for."""
    seat, switch = getattr(request.state, "language", None), request.query_params.get("language")
    chosen = (seat, switch, request.cookies.get(LANGUAGE_COOKIE))
    asked = (part.strip()[:2].lower() for part in request.headers.get("accept-language", "").split(","))
    return next((code for code in (*chosen, *asked) if code in LANGUAGES), "en")


def keep_language(request: Request, response: Response, language: str) -> None:
    """Call it for a page that was drawn in `language`, so that the pages after it are too."""
    if language in (request.query_params.get("language"), request.cookies.get(LANGUAGE_COOKIE)):
        remember(request, response, LANGUAGE_COOKIE, language)
