"""What a seat sees, and its commands."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Header, Query, Request, Response, WebSocket

from tablewright.kernel.command import Command, Preview
from tablewright.kernel.fields import Field, settable
from tablewright.present.narration import (
    by_urgency,
    commands_for,
    entry_document,
    offer_document,
    plain,
    preview_document,
    state_document,
)
from tablewright.table.view import View
from tablewright.web.api import documents
from tablewright.web.api.bearer import Bearer, Language, bearer, token_of
from tablewright.web.api.schemas import arguments_schema
from tablewright.web.live import sockets
from tablewright.web.routes import files

MAX_PAGE = 500

router = APIRouter(tags=["table"])

Arguments = Annotated[dict[str, Any] | None, Body()]
RequestId = Annotated[
    str | None, Header(description="A request id. Sent again by the same seat, the command acts only once.")
]


@router.get("/state", response_model=documents.State)
def state(access: Bearer) -> object:
    """The characters and all else that is going on, as this seat may know them."""
    return state_document(access.table.view(access.seat))


@router.get("/log", response_model=documents.Log)
def log(
    access: Bearer,
    language: Language,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 50,
    before: str | None = None,
) -> object:
    """The latest entries that this seat was told of, or those before one."""
    entries = access.table.feed(access.seat, limit + 1, before)
    return {
        "entries": [entry_document(entry, language) for entry in reversed(entries[:limit])],
        "older": entries[limit - 1].ref if len(entries) > limit else None,
    }


@router.get("/offers", response_model=documents.Offers)
def offers(access: Bearer, language: Language) -> object:
    """What this seat can do now, the urgent first."""
    table, seat = access.table, access.seat
    return {
        "offers": [offer_document(offer, language) for offer in by_urgency(table.view(seat))],
        "undo": None if seat.role == "screen" else table.undoable(seat),
    }


def _summary(command: type[Command]) -> dict[str, object]:
    return {"command": command.word, "title": command.title, "summary": command.summary}


@router.get("/commands", response_model=documents.Commands)
def commands(access: Bearer, language: Language) -> object:
    """Every command of the table's game that this seat may send."""
    allowed = commands_for(access.table.view(access.seat))
    return plain({"commands": [_summary(command) for command in allowed]}, language)


def _field(field: Field, view: View) -> dict[str, object]:
    choices = field.choices(view.state, view.viewer)
    return {
        "name": field.name,
        "label": field.ask.label,
        "help": field.ask.help,
        "required": field.required,
        "shape": field.shape,
        "choices": [{"value": value, "label": label} for value, label in choices],
    }


@router.get("/commands/{word}", response_model=documents.Command)
def command(access: Bearer, language: Language, word: str) -> object:
    """A command's fields, with the choices that they have now."""
    view = access.table.view(access.seat)
    found = view.game.command(word)
    fields = [_field(field, view) for field in settable(found, view.viewer)]
    return plain({**_summary(found), "fields": fields, "arguments": arguments_schema(found)}, language)


@router.post("/preview/{word}", response_model=documents.Preview)
def preview(access: Bearer, language: Language, word: str, args: Arguments = None) -> object:
    found = access.table.preview(access.seat, word, args or {})
    return preview_document(found or Preview(access.table.game.command(word).summary), language)


@router.post(
    "/do/{word}",
    response_model=documents.Entry,
    status_code=201,
    response_description="Done, and on disk.",
    responses={200: {"model": documents.Entry, "description": "A repeated request id: its first result."}},
)
def do(
    response: Response,
    access: Bearer,
    language: Language,
    word: str,
    args: Arguments = None,
    idempotency_key: RequestId = None,
) -> object:
    done = access.table.do(access.seat, word, args or {}, idempotency_key or None)
    if done.repeated:
        response.status_code = 200
    return entry_document(done.entry, language)


@router.websocket("/socket")
async def socket(connection: WebSocket) -> None:
    await sockets.tell_changes(connection, bearer, token_of(connection))


def _file(media: str) -> dict[str, Any]:
    return {"response_class": Response, "responses": {200: {"content": {media: {}}}}}


@router.get("/recap.md", **_file("text/markdown"))
def recap(
    request: Request, access: Bearer, session: int | None = None, secrets: bool = False, full: bool = False
) -> Response:
    """The story of one game session, or of all. With `full`, every entry of the log in its place.

    It holds this seat's secrets only if they are asked for.
    """
    return files.download_recap(request, access, session, secrets, full)


@router.get("/player.html", **_file("text/html"))
def player_file(request: Request, access: Bearer) -> Response:
    """Players only. This seat's sheets and every card that it may read, as one file that needs no server."""
    return files.download_player_file(request, access)


@router.get("/sheet.toml", **_file("application/toml"))
def sheet(request: Request, access: Bearer, character: str | None = None) -> Response:
    """The sheet of a character that this seat plays, or a blank one."""
    return files.download_sheet(request, access, character)


@router.get("/archive", **_file("application/jsonl"))
def archive(access: Bearer) -> Response:
    """GM only. The whole campaign, without credentials."""
    return files.download_archive(access)
