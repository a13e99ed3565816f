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
    Access,
    Posted,
    Seated,
    club_of,
    held_seats,
    seat_request,
    text_in,
)
from tablewright.web.http.addresses import Reach
from tablewright.web.http.cookies import BROWSER_COOKIE, LANGUAGE_COOKIE, at_this_port, remember, seat_cookie
from tablewright.web.http.render import render

router = APIRouter()


def _seated(request: Request, access: Access, token: str) -> Response:
    response = RedirectResponse(access.root, 303)
    name = seat_cookie(access.table.campaign.id, access.seat.id)
    remember(request, response, at_this_port(request, name), token)
    return response


@router.get("/seat/{token}")
def take_seat(request: Request, token: str) -> Response:
    return _seated(request, Access(*club_of(request).seat_of(token)), token)


@router.get("/join/{token}")
def invitation(request: Request, token: str) -> Response:
    """Changes nothing, since chat apps open the links that they carry."""
    browser = request.cookies.get(BROWSER_COOKIE, "")
    invited = club_of(request).invitation(token, browser=browser)
    table = invited.table
    held = [access for access in held_seats(request) if access.table is table]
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
    return _seated(request, Access(table, seat), credential)


def _asked(request: Request, access: Seated, form: Posted) -> SeatRequest:
    return seat_request(request, access, text_in(form, "_request"))


Asked = Annotated[SeatRequest, Depends(_asked)]


def _shown_link(request: Request, path: str, **context: object) -> Response:
    reach: Reach = request.app.state.reach
    link = reach.origin(request) + path
    code = segno.make(link, error="m").svg_inline(omitsize=True, dark="#000", light="#fff")
    return render(
        request, "dialogs/link.html", {"link": link, "code": Markup(code), "reach": reach, **context}
    )


@router.post(SEAT_PATH + "/invite/{role}")
def invite(request: Request, access: Seated, asked: Asked, role: Role) -> Response:
    token = access.table.seating.invite(access.seat, role, asked)
    return _shown_link(request, f"/join/{token}", role=role, owner=None)


@router.post(SEAT_PATH + "/close-invitations", status_code=204)
def close_invitations(access: Seated, asked: Asked) -> None:
    access.table.seating.close_invitations(access.seat, asked)


@router.post(SEAT_PATH + "/seats/{other}/link")
def reissue(request: Request, access: Seated, asked: Asked, other: str) -> Response:
    seating = access.table.seating
    return _shown_link(request, f"/seat/{seating.link(access.seat, other, asked)}", owner=seating.find(other))


@router.get(SEAT_PATH + "/seats/{other}/revoke")
def before_revoking(request: Request, access: Seated, other: str) -> Response:
    revocation = access.table.seating.revocation(access.seat, other, seat_request(request, access))
    context = {"root": access.root, "seat": revocation.seat, "consequences": consequences(revocation)}
    return render(request, "dialogs/revoke.html", context)


@router.post(SEAT_PATH + "/seats/{other}/revoke", status_code=204)
def revoke(access: Seated, asked: Asked, other: str) -> None:
    access.table.seating.revoke(access.seat, other, asked)


@router.post(SEAT_PATH + "/real-dice", status_code=204)
def choose_dice(access: Seated, form: Posted) -> None:
    access.table.seating.prefer(access.seat, real_dice=text_in(form, "on") == "true")


@router.post(SEAT_PATH + "/language")
def choose_language(request: Request, access: Seated, form: Posted) -> Response:
    language = text_in(form, "language")
    if language not in LANGUAGES:
        raise Unreadable(_("Choose one of the languages listed."))
    access.table.seating.prefer(access.seat, language=language)
    response = RedirectResponse(access.root, 303)
    remember(request, response, LANGUAGE_COOKIE, language)
    return response
