"""Where a token can go, and the editor of a card's map."""

from typing import NamedTuple

from fastapi import APIRouter, Request, Response

from tablewright.kernel.fields import read_command
from tablewright.kernel.play import MAX_NAME
from tablewright.kernel.stage.map_drawing import CHANGED_MEANWHILE, DrawMap
from tablewright.kernel.stage.map_plans import MOST_CORNERS, MOST_ZONES, MapPlan
from tablewright.kernel.stage.maps import map_of
from tablewright.phrase import Words, _
from tablewright.present.translation import say
from tablewright.refusal import NotAllowed, Refusal
from tablewright.table.binder import maps
from tablewright.table.binder.saving_maps import add_plan, save_plan
from tablewright.table.binder.seen import SeenCard
from tablewright.table.card import GMS
from tablewright.web.forms.posted import posted_args
from tablewright.web.http.access import SEAT_PATH, Access, Posted, Seated, text_in
from tablewright.web.http.language import language_of
from tablewright.web.http.render import render, templates
from tablewright.web.pages.map import MapView, view_of
from tablewright.web.pages.page import Page

router = APIRouter(prefix=f"{SEAT_PATH}/maps")


class CardMap(NamedTuple):
    view: MapView | None = None
    fault: Words | None = None


def card_map(page: Page, card: SeenCard) -> CardMap:
    try:
        plan = page.binder.map_plan(card)
    except Refusal as refusal:
        return CardMap(fault=refusal.words)
    return CardMap(view_of(page, plan) if plan else None)


templates.globals.update(card_map=card_map, map_of=map_of, GMS=GMS)
templates.globals.update(MOST_ZONES=MOST_ZONES, MOST_CORNERS=MOST_CORNERS, MAX_NAME=MAX_NAME)


@router.get("/ways")
def ways(request: Request, access: Seated, character: str = "") -> dict[str, str]:
    """Empty in a game that has no rules of movement."""
    page = Page(access)
    found = page.screen.ways(page, character) if hasattr(page.screen, "ways") else {}
    return {zone: say(pace, language_of(request)) for zone, pace in found.items()}


def _as_gm(access: Access) -> None:
    if access.seat.role != "gm":
        raise NotAllowed(_("Only the GM can do that."))


def _card_and_plan(access: Access, id: str) -> tuple[SeenCard, MapPlan]:
    """A scene that uses another card's map is edited there."""
    _as_gm(access)
    binder, seat = access.table.binder, access.seat
    card = binder.open(seat, id)
    return maps.map_card(binder, seat, card), maps.map_plan(binder, seat, card) or MapPlan()


def _drawn(access: Access, form: Posted) -> tuple[DrawMap, MapPlan]:
    command = read_command(DrawMap, posted_args(DrawMap, form))
    assert isinstance(command, DrawMap)
    return command, maps.read_typed_map(access.table.binder, access.seat, command)


@router.get("/card/{id}")
def card_editor(request: Request, access: Seated, id: str) -> Response:
    card, plan = _card_and_plan(access, id)
    return render(request, "maps/card_editor.html", {"page": Page(access), "card": card, "plan": plan})


@router.post("/card/{id}")
def save_on_card(request: Request, access: Seated, id: str, form: Posted) -> Response:
    card, old = _card_and_plan(access, id)
    command, plan = _drawn(access, form)
    # A request that is sent again finds its work done.
    if plan != old:
        if command.was != old.version() and not command.override:
            context = {"words": CHANGED_MEANWHILE, "overrule": {"override": True}}
            return render(request, "parts/refusal.html", context, status=409)
        save_plan(access.table, access.seat, card, plan, command.renamed)
    return Response(status_code=204)


@router.post("/cards", status_code=204)
def save_as_card(access: Seated, form: Posted) -> None:
    _as_gm(access)
    add_plan(access.table, access.seat, text_in(form, "title"), _drawn(access, form)[1])
