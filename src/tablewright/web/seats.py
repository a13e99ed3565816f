"""Invitations, seats' own links, and what each seat prefers."""

from typing import get_args

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from tablewright.phrase import _
from tablewright.present.translation import LANGUAGES
from tablewright.refusal import Unreadable
from tablewright.table.seat import Role
from tablewright.web.access import (
    SEAT_PATH,
    Posted,
    Seated,
    Sitting,
    club_of,
    held_seats,
    remember,
    seat_cookie,
    text_in,
)
from tablewright.web.addresses import Reach
from tablewright.web.render import LANGUAGE_COOKIE, render

router = APIRouter(include_in_schema=False)


def _seated(request: Request, sitting: Sitting, token: str) -> Response:
    response = RedirectResponse(sitting.root, 303)
    remember(request, response, seat_cookie(sitting.table.campaign.id, sitting.seat.id), token)
    return response


@router.get("/seat/{token}")
def take_seat(request: Request, token: str) -> Response:
    return _seated(request, Sitting(*club_of(request).seat_of(token)), token)


@router.get("/join/{token}")
def invitation(request: Request, token: str) -> Response:
    """Changes nothing, since chat apps open the links that they carry."""
    table, role = club_of(request).invitation(token)
    held = [sitting for sitting in held_seats(request) if sitting.table is table]
    context = {"campaign": table.campaign, "game": table.game, "role": role, "held": held}
    return render(request, "join.html", context)


@router.post("/join/{token}")
def join(request: Request, token: str, form: Posted) -> Response:
    table, seat, credential = club_of(request).join(token, text_in(form, "name"))
    return _seated(request, Sitting(table, seat), credential)


def _shown_link(request: Request, path: str, **context: object) -> Response:
    reach: Reach = request.app.state.reach
    link = reach.origin(request) + path
    code = segno.make(link, error="m").svg_inline(omitsize=True, dark="#000", light="#fff")
    return render(
        request, "dialogs/link.html", {"link": link, "code": Markup(code), "reach": reach, **context}
    )


@router.post(SEAT_PATH + "/invite/{role}")
def invite(request: Request, sitting: Seated, role: Role) -> Response:
    return _shown_link(
        request, f"/join/{sitting.table.seating.invite(sitting.seat, role)}", role=role, owner=None
    )


@router.post(SEAT_PATH + "/close-invitations", status_code=204)
def close_invitations(sitting: Seated) -> None:
    for role in get_args(Role):
        sitting.table.seating.close_invitations(sitting.seat, role)


@router.post(SEAT_PATH + "/seats/{other}/link")
def reissue(request: Request, sitting: Seated, other: str) -> Response:
    seating = sitting.table.seating
    return _shown_link(request, f"/seat/{seating.link(sitting.seat, other)}", owner=seating.find(other))


@router.post(SEAT_PATH + "/seats/{other}/revoke", status_code=204)
def revoke(sitting: Seated, other: str) -> None:
    sitting.table.seating.revoke(sitting.seat, other)


@router.post(SEAT_PATH + "/real-dice", status_code=204)
def choose_dice(sitting: Seated, form: Posted) -> None:
    sitting.table.seating.prefer(sitting.seat, real_dice=text_in(form, "on") == "true")


@router.post(SEAT_PATH + "/language")
def choose_language(request: Request, sitting: Seated, form: Posted) -> Response:
    language = text_in(form, "language")
    if language not in LANGUAGES:
        raise Unreadable(_("Choose one of the languages listed."))
    sitting.table.seating.prefer(sitting.seat, language=language)
    response = RedirectResponse(sitting.root, 303)
    remember(request, response, LANGUAGE_COOKIE, language)
    return response
