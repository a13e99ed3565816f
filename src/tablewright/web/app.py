"""The web front end, put together."""

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from tablewright.phrase import Words, _
from tablewright.refusal import NotAllowed, Refusal, Unreadable
from tablewright.table.club import Club
from tablewright.web.addresses import Reach
from tablewright.web.guard import Guard
from tablewright.web.render import HERE, render


def status_of(refusal: Refusal) -> int:
    return 403 if isinstance(refusal, NotAllowed) else 422 if isinstance(refusal, Unreadable) else 409


def _refused(request: Request, error: Exception) -> Response:
    """A whole page for a browser that went there; only the words for our script, which asked in place."""
    words: Words
    if isinstance(error, Refusal):
        words, status = error.words, status_of(error)
    else:
        assert isinstance(error, HTTPException)
        status = error.status_code
        words = _("There is no such page. Check the link.") if status in (404, 405) else error.detail
    template = "parts/refusal.html" if "x-fragment" in request.headers else "refused.html"
    return render(request, template, {"words": words, "overrule": False}, status=status)


def create_app(club: Club, reach: Reach | None = None) -> FastAPI:
    reach = reach or Reach()
    # FastAPI's own documentation pages load their scripts from another host.
    app = FastAPI(title="Tablewright", docs_url=None, redoc_url=None, openapi_url=None)
    app.state.club, app.state.reach = club, reach
    for folder in sorted(HERE.glob("*/static")):
        app.mount(f"/static/{folder.parent.name}", StaticFiles(directory=folder))
    app.mount("/static", StaticFiles(directory=HERE / "static"))
    app.add_exception_handler(Refusal, _refused)
    app.add_exception_handler(HTTPException, _refused)
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=3)
    app.add_middleware(Guard, url=reach.url)
    return app
