"""Invitations, seats' own links, and what each seat prefers."""

from typing import Annotated

import segno
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from tablewright.phrase import _
from tablewright.present.revocation import consequences
from tablewright.present.translation import LANGUAGES
from tablewright.refusal import Unreadable
from tablewright.table.credentials import SeatRequest
from tablewright.table.seat import Role, new_token
from tablewright.web.http.access import (
    SEAT_PATH,
    Posted,
    Seated,
    Sitting,
    club_of,
    held_seats,
    seat_request,
    text_in,
)
from tablewright.web.http.addresses import Reach
from tablewright.web.http.cookies import BROWSER_COOKIE, LANGUAGE_COOKIE, at_this_port, remember, seat_cookie
from tablewright.web.http.render import render

router = APIRouter(include_in_schema=False)


def _seated(request: Request, sitting: Sitting, token: str) -> Response:
    response = RedirectResponse(sitting.root, 303)
    name = seat_cookie(sitting.table.campaign.id, sitting.seat.id)
    remember(request, response, at_this_port(request, name), token)
    return response


@router.get("/seat/{token}")
def take_seat(request: Request, token: str) -> Response:
    return _seated(request, Sitting(*club_of(request).seat_of(token)), token)


@router.get("/join/{token}")
def invitation(request: Request, token: str) -> Response:
    """Changes nothing, since chat apps open the links that they carry."""
    browser = request.cookies.get(BROWSER_COOKIE, "")
    invited = club_of(request).invitation(token, browser=browser)
    table = invited.table
    held = [sitting for sitting in held_seats(request) if sitting.table is table]
    # The browser joined, and the reply never reached it.
    unclaimed = [seat for seat in invited.joined_as if all(seat.id != each.seat.id for each in held)]
    context = {"campaign": table.campaign, "game": table.game, "role": invited.role}
    response = render(request, "join.html", {**context, "held": held, "unclaimed": unclaimed})
    remember(request, response, BROWSER_COOKIE, browser or new_token())
    return response


@router.post("/join/{token}")
def join(request: Request, token: str, form: Posted) -> Response:
    table, seat, credential = club_of(request).join(
        token, text_in(form, "name"), text_in(form, "_request"), request.cookies.get(BROWSER_COOKIE, "")
    )
    return _seated(request, Sitting(table, seat), credential)


def _asked(request: Request, sitting: Seated, form: Posted) -> SeatRequest:
    return seat_request(request, sitting, text_in(form, "_request"))


Asked = Annotated[SeatRequest, Depends(_asked)]


def _shown_link(request: Request, path: str, **context: object) -> Response:
    reach: Reach = request.app.state.reach
    link = reach.origin(request) + path
    code = segno.make(link, error="m").svg_inline(omitsize=True, dark="#000", light="#fff")
    return render(
        request, "dialogs/link.html", {"link": link, "code": Markup(code), "reach": reach, **context}
    )


@router.post(SEAT_PATH + "/invite/{role}")
def invite(request: Request, sitting: Seated, asked: Asked, role: Role) -> Response:
    token = sitting.table.seating.invite(sitting.seat, role, asked)
    return _shown_link(request, f"/join/{token}", role=role, owner=None)


@router.post(SEAT_PATH + "/close-invitations", status_code=204)
def close_invitations(sitting: Seated, asked: Asked) -> None:
    sitting.table.seating.close_invitations(sitting.seat, asked)


@router.post(SEAT_PATH + "/seats/{other}/link")
def reissue(request: Request, sitting: Seated, asked: Asked, other: str) -> Response:
    seating = sitting.table.seating
    return _shown_link(
        request, f"/seat/{seating.link(sitting.seat, other, asked)}", owner=seating.find(other)
    )


@router.get(SEAT_PATH + "/seats/{other}/revoke")
def before_revoking(request: Request, sitting: Seated, other: str) -> Response:
    revocation = sitting.table.seating.revocation(sitting.seat, other, seat_request(request, sitting))
    context = {"root": sitting.root, "seat": revocation.seat, "consequences": consequences(revocation)}
    return render(request, "dialogs/revoke.html", context)


@router.post(SEAT_PATH + "/seats/{other}/revoke", status_code=204)
def revoke(sitting: Seated, asked: Asked, other: str) -> None:
    sitting.table.seating.revoke(sitting.seat, other, asked)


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
