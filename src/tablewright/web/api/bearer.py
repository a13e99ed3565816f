"""Who is asking: a seat's credential in the Authorization header. Cookies open nothing here."""

from contextlib import suppress
from typing import Annotated

from fastapi import Depends, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer

from tablewright.phrase import _
from tablewright.refusal import NotAllowed
from tablewright.table.stores.failures import StorageFailure
from tablewright.web.http.access import Access, admitted, club_of
from tablewright.web.http.language import language_of
from tablewright.web.http.refusals import NoCredential

_SCHEME = HTTPBearer(
    scheme_name="seat",
    description="The `token` from `/join`, or the last part of a seat's link.",
    auto_error=False,
)


def token_of(connection: HTTPConnection) -> str:
    scheme, _space, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def bearer(connection: HTTPConnection) -> Access:
    token = token_of(connection)
    try:
        access = Access(*club_of(connection).seat_of(token))
    except NotAllowed:
        raise NoCredential(
            _("Send a seat's token as Authorization: Bearer TOKEN. If it was revoked, ask the GM for a link.")
        ) from None
    with suppress(StorageFailure):
        access.table.seating.note_use(token)
    return access


def _access_of(request: Request, _documented: Annotated[object, Depends(_SCHEME)]) -> Access:
    return admitted(request, bearer)


Bearer = Annotated[Access, Depends(_access_of)]


async def _language(request: Request, _access: Bearer) -> str:
    return language_of(request)


Language = Annotated[str, Depends(_language)]
