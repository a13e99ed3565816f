"""What every request passes before it reaches a route, and the headers that every reply carries."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

from fastapi import HTTPException
from fastapi.responses import PlainTextResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablewright.phrase import Words, _
from tablewright.table.archive import MAX_ARCHIVE
from tablewright.table.decoding import MEGABYTE

MAX_BODY = 2 * MEGABYTE
IMPORT_PATH = "/import"

# Nobody can register a name under these, so no outside site can point one at this machine.
_PRIVATE_SUFFIXES = (
    ".local",
    ".localhost",
    ".localdomain",
    ".lan",
    ".home",
    ".home.arpa",
    ".internal",
    ".test",
)
_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+))(?::\d{1,5})?")


class Guard:
    def __init__(self, app: ASGIApp, url: str | None = None) -> None:
        self._app = app
        self._url = url
        self._names = {socket.gethostname().lower(), urlsplit(url or "").hostname}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        limit = MAX_ARCHIVE if scope["path"] == IMPORT_PATH else MAX_BODY
        if fault := self._fault(scope, headers, host, limit):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            return await PlainTextResponse(str(fault[1]), fault[0])(scope, receive, send)
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, _too_big(limit))
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _secure(MutableHeaders(scope=message), host)
            await send(message)

        return await self._app(scope, receive_within_limit, send_with_headers)

    def _fault(self, scope: Scope, headers: Headers, host: str, limit: int) -> tuple[int, Words] | None:
        if not self._answers_to(host):
            return 400, _("This server does not answer to that name. Start it with --url and that address.")
        # Browsers name the origin of every POST and socket. Other programs hold no visitor's cookies.
        origin = headers.get("origin")
        ours = (None, f"http://{host}", f"https://{host}", self._url)
        if scope.get("method") not in ("GET", "HEAD") and (origin and origin.lower()) not in ours:
            return 403, _("That request came from another site. Open the table's own page and try again.")
        length = headers.get("content-length", "")
        if length.isdecimal() and (len(length) > 12 or int(length) > limit):
            return 413, _too_big(limit)
        return None

    def _answers_to(self, host: str) -> bool:
        if not (found := _HOST.fullmatch(host)):
            return False
        name = found["six"] or found["name"].rstrip(".")
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return "." not in name or name in self._names or name.endswith(_PRIVATE_SUFFIXES)
        return True


def _too_big(limit: int) -> Words:
    return _("That is too much to send at once: the limit is {most} MB.", most=limit // MEGABYTE)


def _secure(headers: MutableHeaders, host: str) -> None:
    # Older Safari does not count a socket as 'self'.
    headers.setdefault(
        "content-security-policy",
        f"default-src 'self'; connect-src 'self' ws://{host} wss://{host}; object-src 'none';"
        " base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    )
    # A link's path can be a credential. With no-referrer, forms would send a null Origin.
    headers["referrer-policy"] = "strict-origin"
    headers["x-content-type-options"] = "nosniff"
    headers.setdefault("cache-control", "no-cache" if "etag" in headers else "no-store")
