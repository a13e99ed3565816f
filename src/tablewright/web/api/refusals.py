"""Whatever goes wrong, a program gets the same small document."""

import json
from collections import Counter
from contextlib import suppress
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.requests import HTTPConnection
from starlette.exceptions import HTTPException

from tablewright.phrase import _
from tablewright.refusal import Refusal, Unreadable
from tablewright.web.api.documents import Refused
from tablewright.web.http.refusals import ServerRefusal, in_json

RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refused, "description": "Refused. Nothing changed."},
    503: {"model": Refused, "description": "The database is in trouble. Send the same request again."},
}

_NOT_JSON = _("Send one JSON object, with the header Content-Type: application/json.")


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case RequestValidationError():
            first = error.errors()[0]
            if first["type"] == "json_invalid" or len(first["loc"]) == 1:
                return Unreadable(_NOT_JSON)
            return Unreadable(_("{field}: {problem}", field=str(first["loc"][1])[:60], problem=first["msg"]))
        case HTTPException(status_code=404):
            return ServerRefusal("not-found", _("There is no such route. /api/v1/openapi.json lists them."))
        case HTTPException(status_code=405):
            return ServerRefusal(
                "wrong-method", _("That route takes another method. /api/v1/openapi.json lists them.")
            )
        case HTTPException(status_code=413):
            return ServerRefusal("too-big", error.detail)
        case HTTPException():
            return Unreadable(_NOT_JSON)
    return ServerRefusal("server-fault", _("Something went wrong in the server. Its log says what."))


def answer_in_json(request: Request, error: Exception) -> Response:
    response = in_json(request, _as_refusal(error))
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    for name, count in Counter(name for name, _value in pairs).items():
        if count > 1:
            raise Unreadable(_("“{name}” is given twice. Give it once.", name=name[:60]))


async def refuse_ignored_parts(connection: HTTPConnection) -> None:
    """A part that was passed over could be the `secret` that keeps a note from the table."""
    if not isinstance(connection, Request) or connection.method != "POST":
        return
    if name := next((name for name in connection.query_params if name != "language"), None):
        raise Unreadable(_("“{name}” is in the address. Send it in the JSON body.", name=name[:60]))
    # An upload is not read until its seat is known.
    if connection.scope["route"].body_field is None:
        return
    # A body that is not JSON is the route's to refuse.
    with suppress(ValueError, RecursionError):
        json.loads(await connection.body(), object_pairs_hook=_refuse_repeats)
