"""The rules of both games, to search and to link to. They need no table and no credentials."""

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from tablewright.present import rules as explain
from tablewright.present.rules.search import Fit, glossary_of, search
from tablewright.table.catalog import GAMES
from tablewright.web.http.language import language_of
from tablewright.web.http.render import render

_MOST_FOUND = 20

router = APIRouter()

# A game's whole page changes only with the release, so it is drawn once for each language.
_drawn: dict[tuple[str | None, str, bool], bytes] = {}


def known_game(game: str) -> str:
    if game not in GAMES:
        raise HTTPException(404)
    return game


@router.get("/rules")
def both_games(request: Request, q: str = "") -> Response:
    return _page(request, None, q.strip())


@router.get("/rules/{game}")
def one_game(request: Request, game: str, q: str = "") -> Response:
    return _page(request, known_game(game), q.strip())


def _page(request: Request, game: str | None, typed: str) -> Response:
    fragment = "x-fragment" in request.headers
    key = (game, language_of(request), fragment)
    if not typed and key in _drawn:
        return Response(_drawn[key], media_type="text/html")
    hits = search(typed, [game] if game else GAMES) if typed else []
    sure = [hit for hit in hits if hit.fit < Fit.FAINT]
    context = {
        "glossaries": [glossary_of(each) for each in GAMES],
        "glossary": game and glossary_of(game),
        "typed": typed,
        "hits": sure[:_MOST_FOUND],
        "found": len(sure),
        "guesses": [] if sure else hits[:_MOST_FOUND],
        "explain": explain,
    }
    response = render(request, "rules/found.html" if fragment else "rules/page.html", context)
    if not typed:
        _drawn[key] = bytes(response.body)
    return response
