"""Who is asking: credentials kept in cookies, and the seat that they open."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.requests import HTTPConnection
from starlette.datastructures import FormData

from tablewright.phrase import _
from tablewright.refusal import NotAllowed
from tablewright.table.club import Club
from tablewright.table.seat import Seat
from tablewright.table.table import Table
from tablewright.web.limits import charge_address, charge_seat

SEAT_PATH = "/t/{table}/{seat}"
HOST_COOKIE = "tablewright-host"
_SEAT_COOKIE = "tablewright-seat-"
# The longest that browsers keep a cookie.
_KEPT_FOR = 400 * 24 * 3600


def club_of(connection: HTTPConnection) -> Club:
    club: Club = connection.app.state.club
    return club


def remember(request: Request, response: Response, name: str, value: str) -> None:
    # A tunnel need not say that it speaks HTTPS.
    secure = request.url.scheme == "https" or request.app.state.reach.https
    response.set_cookie(name, value, max_age=_KEPT_FOR, httponly=True, samesite="lax", secure=secure)


def seat_path(table: str, seat: str) -> str:
    return SEAT_PATH.format(table=table, seat=seat)


def seat_cookie(table: str, seat: str) -> str:
    """One for each seat, so that one browser can hold the GM's screen and a shared one."""
    return f"{_SEAT_COOKIE}{table}-{seat}"


def is_host(request: Request) -> bool:
    return club_of(request).is_host(request.cookies.get(HOST_COOKIE, ""))


def require_host(request: Request) -> None:
    if not is_host(request):
        raise NotAllowed(_("Only the host can do that. Open the link that “tablewright serve” printed."))


@dataclass(frozen=True, slots=True)
class Sitting:
    table: Table
    seat: Seat

    @property
    def root(self) -> str:
        return seat_path(self.table.campaign.id, self.seat.id)

    def paused(self) -> "Sitting":
        return Sitting(self.table.paused(), self.seat)


# Finds the seat that a connection's credential opens, or refuses.
Door = Callable[[HTTPConnection], Sitting]


def tokens_of(connection: HTTPConnection) -> list[str]:
    """The cookies that could open the seat in its path."""
    names = seat_cookie(connection.path_params["table"], connection.path_params["seat"]), HOST_COOKIE
    return list(filter(None, map(connection.cookies.get, names)))


def by_cookie(connection: HTTPConnection) -> Sitting:
    table, seat = connection.path_params["table"], connection.path_params["seat"]
    return Sitting(*club_of(connection).sit(table, tokens_of(connection), seat))


def charge(connection: HTTPConnection, table: str, seat: str) -> None:
    """Put a request down to a seat, in the log and against its allowance."""
    connection.state.table, connection.state.seat = table, seat
    charge_seat(connection, table, seat)


def admitted(connection: HTTPConnection, door: Door) -> Sitting:
    try:
        sitting = door(connection)
    except NotAllowed:
        charge_address(connection)
        raise
    connection.state.language = sitting.seat.language
    charge(connection, sitting.table.campaign.id, sitting.seat.id)
    return sitting


def sit(connection: HTTPConnection) -> Sitting:
    return admitted(connection, by_cookie)


def held_seats(request: Request) -> list[Sitting]:
    """The seats that this browser's cookies still open."""
    held = []
    for name, token in request.cookies.items():
        if name.startswith(_SEAT_COOKIE):
            try:
                held.append(Sitting(*club_of(request).seat_of(token)))
            except NotAllowed:
                continue
    return held


def posted(request: Request) -> AbstractAsyncContextManager[FormData]:
    return request.form(max_fields=5000)


async def _posted(request: Request) -> AsyncIterator[FormData]:
    async with posted(request) as form:
        yield form


# For routes under SEAT_PATH.
Seated = Annotated[Sitting, Depends(sit)]
Posted = Annotated[FormData, Depends(_posted)]


def text_in(form: FormData, name: str) -> str:
    value = form.get(name)
    return value if isinstance(value, str) else ""
