"""Changes to a card that take a tap and no editor: its kind, a task's box, and one more lead."""

from typing import Annotated

from fastapi import APIRouter, Form

from tablewright.cards.parsing import KINDS, parse, with_properties
from tablewright.cards.tasks import ticked, with_task
from tablewright.phrase import _
from tablewright.refusal import Unreadable
from tablewright.table.binder import keys
from tablewright.table.binder.writing import Writer
from tablewright.table.card import PARTY, Card
from tablewright.web.http.access import Posted, Seated, text_in

router = APIRouter(prefix="/binder")


def _give_kind(writer: Writer, card: Card, kind: str) -> None:
    text = writer.finder.text_of(card)
    change = {keys.spelt(parse(text).properties, "kind"): kind if kind in KINDS else None}
    try:
        text = with_properties(text, change)
    except Unreadable as refusal:
        raise Unreadable(_("“{title}”: {why}", title=card.title, why=refusal.words)) from None
    writer.edit(card.id, card.version, text=text)


@router.post("/card/{card}/kind", status_code=204)
def give_kind(access: Seated, card: str, form: Posted) -> None:
    with access.table.binder.changing(access.seat) as writer:
        _give_kind(writer, writer.finder.find(card), text_in(form, "kind"))


@router.post("/folder/kind", status_code=204)
def give_folder_kind(access: Seated, form: Posted) -> None:
    """A card that has a kind keeps it."""
    with access.table.binder.changing(access.seat) as writer:
        for card in writer.inside(text_in(form, "path")):
            if not card.kind:
                _give_kind(writer, card, text_in(form, "kind"))


@router.post("/card/{card}/tick", status_code=204)
def tick(access: Seated, card: str, version: Annotated[int, Form()], task: Annotated[int, Form()]) -> None:
    with access.table.binder.changing(access.seat) as writer:
        found = writer.own(card)
        writer.edit(found.id, version, text=ticked(writer.finder.text_of(found), task))


@router.post("/lead", status_code=204)
def add_lead(access: Seated, form: Posted) -> None:
    """It goes at the end of the page as it now stands, so it never clashes with another's."""
    with access.table.binder.changing(access.seat) as writer:
        page = writer.finder.by_id(PARTY)
        text = with_task(writer.finder.text_of(page) if page else "", text_in(form, "lead"))
        writer.edit(PARTY, page.version if page else 0, text=text)
