"""Who is asking: credentials kept in cookies, and the seat that they open."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from fastapi.requests import HTTPConnection
from starlette.datastructures import FormData

from tablewright.phrase import _
from tablewright.refusal import NotAllowed
from tablewright.table.club import Club
from tablewright.table.credentials import SeatRequest
from tablewright.table.seat import GM_SEAT, Grant, Seat
from tablewright.table.seating import no_seat
from tablewright.table.table import Table
from tablewright.web.http.cookies import HOST_COOKIE, cookies_called, seat_cookie, seat_cookies
from tablewright.web.http.limits import charge_address, charge_seat

SEAT_PATH = "/t/{table}/{seat}"


def club_of(connection: HTTPConnection) -> Club:
    club: Club = connection.app.state.club
    return club


def seat_path(table: str, seat: str) -> str:
    return SEAT_PATH.format(table=table, seat=seat)


def is_host(request: Request) -> bool:
    return any(map(club_of(request).is_host, cookies_called(request, HOST_COOKIE).values()))


def require_host(request: Request) -> None:
    if not is_host(request):
        raise NotAllowed(_("Only the host can do that. Open the link that “tablewright serve” printed."))


@dataclass(frozen=True, slots=True)
class Access:
    table: Table
    seat: Seat

    @property
    def root(self) -> str:
        return seat_path(self.table.campaign.id, self.seat.id)

    def paused(self) -> "Access":
        return Access(self.table.paused(), self.seat)


# Finds the seat that a connection's credential opens, or refuses.
Authenticator = Callable[[HTTPConnection], Access]


def tokens_of(connection: HTTPConnection) -> list[str]:
    """The cookies that could open the seat in its path."""
    names = seat_cookie(connection.path_params["table"], connection.path_params["seat"]), HOST_COOKIE
    return list(dict.fromkeys(token for name in names for token in cookies_called(connection, name).values()))


def by_cookie(connection: HTTPConnection) -> Access:
    table, seat = connection.path_params["table"], connection.path_params["seat"]
    return Access(*club_of(connection).authenticate(table, tokens_of(connection), seat))


def admitted(connection: HTTPConnection, authenticate: Authenticator) -> Access:
    try:
        access = authenticate(connection)
    except NotAllowed:
        charge_address(connection)
        raise
    connection.state.language = access.seat.language
    charge_seat(connection, access.table.campaign.id, access.seat.id)
    return access


def access_of(connection: HTTPConnection) -> Access:
    return admitted(connection, by_cookie)


def held_seats(request: Request) -> list[Access]:
    """The seats that this browser's cookies still open."""
    held = {}
    for token in seat_cookies(request).values():
        with suppress(NotAllowed):
            access = Access(*club_of(request).seat_of(token))
            held[access.root] = access
    return list(held.values())


def posted(request: Request) -> AbstractAsyncContextManager[FormData]:
    return request.form(max_fields=5000)


async def _posted(request: Request) -> AsyncIterator[FormData]:
    async with posted(request) as form:
        yield form


# For routes under SEAT_PATH.
Seated = Annotated[Access, Depends(access_of)]
Posted = Annotated[FormData, Depends(_posted)]


def text_in(form: FormData, name: str) -> str:
    value = form.get(name)
    return value if isinstance(value, str) else ""


def seat_request(request: Request, access: Access, id: str = "") -> SeatRequest:
    """With the cookie that opens the seat. The host's comes first, since no seat could have read it."""
    club, own = club_of(request), Grant("seat", access.table.campaign.id, access.seat.id)
    grants = {club.grant(token): token for token in reversed(tokens_of(request))}
    token = (access.seat.id == GM_SEAT and grants.get(Grant("host"))) or grants.get(own)
    if not token:
        raise no_seat()
    return SeatRequest(token, id)


def _asked(request: Request, access: Seated, form: Posted) -> SeatRequest:
    return seat_request(request, access, text_in(form, "_request"))


Asked = Annotated[SeatRequest, Depends(_asked)]
