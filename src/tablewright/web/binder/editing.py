"""Writing a card: the editor, its preview, saving, deleting and bringing back."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from tablewright.cards.parsing import parse
from tablewright.cards.problems import problems_of
from tablewright.phrase import _
from tablewright.refusal import NotAllowed
from tablewright.table.binder.seen import SeenCard
from tablewright.table.binder.writing import EditedMeanwhile
from tablewright.table.card import PARTY, path_in
from tablewright.web.binder.kinds import starting_text
from tablewright.web.binder.merging import marked, merged
from tablewright.web.binder.reading import in_binder
from tablewright.web.http.access import Access, Posted, Seated, text_in
from tablewright.web.pages.page import Page

router = APIRouter(prefix="/binder")

_SUGGESTIONS = 6


class Draft(BaseModel):
    """What the editor holds. A new card has no id."""

    card: str = ""
    version: int = 0
    title: str = ""
    folder: str = ""
    text: str = ""
    # The writer has been told that the card was deleted.
    bring_back: bool = False


def _editor(request: Request, page: Page, seen: SeenCard | None, **fields: object) -> Response:
    if not page.acts:
        raise NotAllowed(_("A shared screen only watches."))
    source = f"{request.url.path}?{request.url.query}".removesuffix("?")
    return in_binder(request, page, "editor", card=seen, fields=fields, source=source)


@router.get("/new")
def new_card(request: Request, access: Seated, kind: str = "", path: str = "") -> Response:
    """`path` is the target of a link that leads nowhere yet."""
    page = Page(access)
    folder, _slash, title = path.rpartition("/")
    text = starting_text(kind) if page.gm else ""
    return _editor(request, page, None, card="", version=0, title=title, folder=folder, text=text)


@router.get("/card/{card}/edit")
def edit_card(request: Request, access: Seated, card: str) -> Response:
    page = Page(access)
    seen = page.binder.open(card)
    if seen is None or not seen.editable:
        # A draft can outlive its card, as when a backup is restored. It is then saved as a new one.
        return new_card(request, access)
    title = seen.title or "Leads"
    fields = {"card": seen.id, "version": seen.version, "title": title, "folder": seen.folder}
    return _editor(request, page, seen, **fields, text=seen.text)


@router.get("/titles")
def titles(access: Seated, q: str = "") -> Response:
    """What a link could name. A folder is added only where the title would not be enough."""
    found = Page(access).binder.index.matching(q)
    names = [card.title for card in found]
    paths = [
        path_in(card.folder, card.title) if names.count(card.title) > 1 else card.title
        for card in found[:_SUGGESTIONS]
    ]
    return JSONResponse(list(dict.fromkeys(paths)))


@router.post("/preview")
def preview(request: Request, access: Seated, draft: Draft) -> Response:
    resolver = access.table.binder.resolver(access.seat, draft.card or None)
    return in_binder(
        request,
        Page(access),
        "preview",
        parsed=parse(draft.text),
        resolver=resolver,
        problems=problems_of(draft.text),
    )


@router.post("/save")
def save(request: Request, access: Seated, draft: Draft) -> Response:
    try:
        with access.table.binder.changing(access.seat) as writer:
            stored = writer.finder.by_id(draft.card)
            if stored and stored.deleted and draft.bring_back:
                back = writer.bring_back(stored.id)
                draft.version = back.version if draft.version == stored.version else draft.version
            if stored or draft.card == PARTY:
                card = writer.edit(draft.card, draft.version, draft.title, draft.text, draft.folder)
            else:
                card = writer.add(draft.title, draft.text, draft.folder)
    except EditedMeanwhile:
        return _clash(request, access, draft)
    return JSONResponse({"card": card.id, "version": card.version})


def _clash(request: Request, access: Access, mine: Draft) -> Response:
    binder = access.table.binder
    theirs = binder.open(access.seat, mine.card)
    base = next(
        (each for each in binder.versions(access.seat, theirs.id) if each.number == mine.version), None
    )
    their_text = (theirs.text or "").replace("\r\n", "\n")
    their_draft = Draft(
        card=theirs.id, version=theirs.version or 0, title=theirs.title, folder=theirs.folder, text=their_text
    )
    both = merged(base.text if base else "", their_text, mine.text)
    # A title or a folder that this writer left alone follows the other's change.
    changed = {
        name: getattr(mine, name)
        for name in ("title", "folder")
        if getattr(mine, name) != getattr(base, name, None)
    }
    response = in_binder(
        request,
        Page(access),
        "deleted_meanwhile" if theirs.deleted and not mine.bring_back else "clash",
        card=theirs,
        mine=mine,
        theirs=their_draft,
        both=their_draft.model_copy(update={**changed, "text": both.text}),
        overlaps=both.overlaps,
        marked=marked,
    )
    response.status_code = 409
    return response


@router.post("/card/{card}/delete", status_code=204)
def delete(access: Seated, card: str) -> None:
    access.table.binder.delete(access.seat, card)


@router.post("/card/{card}/bring-back", status_code=204)
def bring_back(access: Seated, card: str, number: Annotated[int | None, Form()] = None) -> None:
    access.table.binder.bring_back(access.seat, card, number)


@router.get("/folder")
def folder_form(request: Request, access: Seated, path: str = "") -> Response:
    """With no path, a new folder."""
    return in_binder(request, Page(access), "folder", path=path)


@router.post("/folder", status_code=204)
def move_folder(access: Seated, form: Posted) -> None:
    access.table.binder.move_folder(access.seat, text_in(form, "path"), text_in(form, "to"))


@router.post("/card/{card}/move", status_code=204)
def move(access: Seated, card: str, form: Posted) -> None:
    access.table.binder.move(access.seat, card, text_in(form, "to"))
