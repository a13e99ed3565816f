"""The web front end, put together."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from tablewright.phrase import Words, _
from tablewright.refusal import NotAllowed, Refusal, Unreadable
from tablewright.table.club import Club
from tablewright.table.stores.trouble import StorageTrouble
from tablewright.web import files, home, lab, live, playing, seats
from tablewright.web.addresses import Reach
from tablewright.web.guard import Guard
from tablewright.web.render import HERE, render

_STATUSES = ((NotAllowed, 403), (Unreadable, 422), (StorageTrouble, 503))


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUSES if isinstance(refusal, kind)), 409)


def _refused(request: Request, error: Exception) -> Response:
    """A whole page for a browser that went there; only the words for our script, which asked in place."""
    words: Words
    if isinstance(error, Refusal):
        words, status = error.words, status_of(error)
    elif isinstance(error, HTTPException):
        status = error.status_code
        words = _("There is no such page. Check the link.") if status in (404, 405) else error.detail
    else:
        words, status = _("Part of that address cannot be read. Check the link."), 422
    template = "parts/refusal.html" if "x-fragment" in request.headers else "refused.html"
    response = render(request, template, {"words": words, "overrule": None}, status=status)
    if status == 503:
        response.headers["retry-after"] = "2"
    return response


def create_app(club: Club, reach: Reach | None = None) -> FastAPI:
    reach, bells = reach or Reach(), live.Bells(club)
    # FastAPI's own documentation pages load their scripts from another host.
    app = FastAPI(
        title="Tablewright",
        docs_url=None,
        redoc_url=None,
        openapi_url=None,
        lifespan=lambda app: bells.ringing(),
    )
    app.state.club, app.state.reach, app.state.bells = club, reach, bells
    for module in (playing, live, seats, home, files, lab):
        app.include_router(module.router)
    for folder in sorted(HERE.glob("*/static")):
        app.mount(f"/static/{folder.parent.name}", StaticFiles(directory=folder))
    app.mount("/static", StaticFiles(directory=HERE / "static"))
    for kind in (Refusal, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refused)
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=3)
    app.add_middleware(Guard, url=reach.url)
    return app
