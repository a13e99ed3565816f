"""Whatever goes wrong, a program gets the same small document."""

from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from tablewright.phrase import _
from tablewright.refusal import Refusal, Unreadable
from tablewright.web.api.documents import Refused
from tablewright.web.http.refusals import NotFound, ServerFault, TooBig, WrongMethod, in_json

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
            return NotFound(_("There is no such route. /api/v1/openapi.json lists them."))
        case HTTPException(status_code=405):
            return WrongMethod(_("That route takes another method. /api/v1/openapi.json lists them."))
        case HTTPException(status_code=413):
            return TooBig(error.detail)
        case HTTPException():
            return Unreadable(_NOT_JSON)
    return ServerFault(_("Something went wrong in the server. Its log says what."))


def _answer(request: Request, error: Exception) -> Response:
    response = in_json(request, _as_refusal(error))
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def answer_in_json(api: FastAPI) -> None:
    for kind in (Refusal, HTTPException, RequestValidationError, Exception):
        api.add_exception_handler(kind, _answer)
