"""Taking a seat, and what a GM does about the others."""

from dataclasses import asdict
from typing import get_args

from fastapi import APIRouter, Depends, Request

from tablewright.phrase import _
from tablewright.present.translation import LANGUAGES
from tablewright.refusal import Unreadable
from tablewright.table.seat import Role
from tablewright.web.access import Sitting, club_of
from tablewright.web.api import documents
from tablewright.web.api.bearer import Bearer
from tablewright.web.limits import charge_address

router = APIRouter(tags=["seats"])


def _place(sitting: Sitting) -> dict[str, object]:
    characters = sorted(sitting.table.view(sitting.seat).viewer.characters)
    return {"table": asdict(sitting.table.campaign), "seat": dict(sitting.seat), "characters": characters}


def _link(request: Request, route: str, token: str) -> documents.Link:
    return documents.Link(token=token, link=f"{request.app.state.reach.origin(request)}/{route}/{token}")


@router.post(
    "/join", response_model=documents.Joined, status_code=201, dependencies=[Depends(charge_address)]
)
def join(request: Request, body: documents.Joining) -> object:
    """Redeem an invitation for a new seat and its credential."""
    table, seat, token = club_of(request).join(body.invitation.strip().rpartition("/")[2], body.name)
    return {**_place(Sitting(table, seat)), "token": token}


@router.get("/seat", response_model=documents.Place)
def own_seat(sitting: Bearer) -> object:
    """Where this credential sits."""
    return _place(sitting)


@router.post("/seat/preferences", response_model=documents.Place)
def prefer(sitting: Bearer, body: documents.Preferring) -> object:
    """Change what is sent, and keep the rest."""
    if body.language not in (None, *LANGUAGES):
        raise Unreadable(_("Choose from: {names}.", names=", ".join(LANGUAGES)))
    seat = sitting.table.seating.prefer(sitting.seat, language=body.language, real_dice=body.real_dice)
    return _place(Sitting(sitting.table, seat))


@router.get("/seats", response_model=documents.Seats)
def seats(sitting: Bearer) -> object:
    """Everyone at the table."""
    return {"seats": [dict(seat) for seat in sitting.table.seating.all()]}


@router.post("/seats/{other}/link", status_code=201)
def link(request: Request, sitting: Bearer, other: str) -> documents.Link:
    """Another credential for one's own seat, or as the GM, for any."""
    return _link(request, "seat", sitting.table.seating.link(sitting.seat, other))


@router.post("/seats/{other}/revoke", status_code=204)
def revoke(sitting: Bearer, other: str) -> None:
    """GM only. End every credential of a seat."""
    sitting.table.seating.revoke(sitting.seat, other)


@router.post("/invitations", status_code=201)
def invite(request: Request, sitting: Bearer, body: documents.Inviting) -> documents.Link:
    """GM only. Any number of people can join with it."""
    return _link(request, "join", sitting.table.seating.invite(sitting.seat, body.role))


@router.post("/invitations/close", status_code=204)
def close_invitations(sitting: Bearer) -> None:
    """GM only. End every invitation made so far."""
    for role in get_args(Role):
        sitting.table.seating.close_invitations(sitting.seat, role)
