"""The refusals that only a server makes, and the HTTP status of every kind."""

import json

from fastapi import Response
from fastapi.requests import HTTPConnection

from tablewright.dice.source import NeedsFaces
from tablewright.present.translation import say
from tablewright.refusal import NotAllowed, Refusal
from tablewright.web.render import language_of


class NoCredential(NotAllowed):
    kind = "no-credential"


class NotFound(Refusal):
    kind = "not-found"


class WrongMethod(Refusal):
    kind = "wrong-method"


class WrongHost(Refusal):
    kind = "wrong-host"


class TooBig(Refusal):
    kind = "too-big"


class TooMany(Refusal):
    kind = "too-many"


class ServerFault(Refusal):
    kind = "server-fault"


STATUSES = {
    "wrong-host": 400,
    "no-credential": 401,
    "not-allowed": 403,
    "not-found": 404,
    "wrong-method": 405,
    "impossible": 409,
    "against-the-rules": 409,
    "too-big": 413,
    "unreadable": 422,
    "too-many": 429,
    "server-fault": 500,
    "storage": 503,
}
_HEADERS = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "2"}, 503: {"retry-after": "2"}}


def status_of(refusal: Refusal) -> int:
    return STATUSES.get(refusal.kind, 409)


def headers_of(refusal: Refusal) -> dict[str, str]:
    return _HEADERS.get(status_of(refusal), {})


def in_json(connection: HTTPConnection, refusal: Refusal) -> Response:
    connection.state.refusal = refusal.kind
    message = say(refusal.words, language_of(connection))
    document: dict[str, object] = {"kind": refusal.kind, "message": message}
    if isinstance(refusal, NeedsFaces):
        document["needs"] = {"count": refusal.count, "sides": refusal.sides}
    # In ASCII, since the message may quote half a character, which UTF-8 cannot spell.
    return Response(json.dumps(document), status_of(refusal), headers_of(refusal), "application/json")
