"""Reading and rewriting "Previously…"."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from tablewright.phrase import _
from tablewright.present.narration import marks, narrate, secrecy
from tablewright.present.recap.previously import CUT, NOTHING, Previously
from tablewright.refusal import NotAllowed
from tablewright.web.http.access import SEAT_PATH, Access, Posted, Seated, text_in
from tablewright.web.http.language import language_of
from tablewright.web.http.render import render
from tablewright.web.pages.page import Page

router = APIRouter(prefix=SEAT_PATH)

_WORDING = {"narrate": narrate, "secrecy": secrecy, "marks": marks, "NOTHING": NOTHING, "CUT": CUT}


def _story(request: Request, access: Access, session: int | None, secrets: bool = False) -> Previously:
    return Previously.of(access.table, access.seat, session, language_of(request), secrets)


@router.get("/dialog/story")
def story(request: Request, access: Seated, session: int | None = None, secrets: bool = False) -> Response:
    """One session, or else the last that ended and any story that has followed it."""
    access = access.paused()
    stories = [last := _story(request, access, session, secrets)]
    if session is None and last.number < last.sessions.current:
        tonight = replace(last, number=last.sessions.current)
        stories += [tonight] if tonight.markdown() else []
    context = {"page": Page(access), "stories": stories, "session": session, "secrets": secrets}
    return render(request, "story/previously.html", context | _WORDING)


@router.get("/story/edit")
def editor(request: Request, access: Seated, session: int | None = None) -> Response:
    if access.seat.role != "gm":
        raise NotAllowed(_("Only the GM can do that."))
    context = {"page": Page(access), "story": _story(request, access, session)}
    return render(request, "story/edit.html", context)


@router.post("/story/save", status_code=204)
def save(
    request: Request, access: Seated, form: Posted, session: int | None = None, version: int = 0
) -> None:
    _story(request, access, session).save(text_in(form, "text").replace("\r\n", "\n"), version)


@router.post("/story/rebuild", status_code=204)
def rebuild(request: Request, access: Seated, session: int | None = None) -> None:
    _story(request, access, session).rebuild()
