"""The OpenAPI document, in which every command has a path and a schema of its own."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.openapi.utils import get_openapi

from tablewright.kernel.command import Command
from tablewright.table.catalog import GAMES, game_called
from tablewright.web.api.schemas import arguments_schema
from tablewright.web.http.addresses import API_PATH
from tablewright.web.http.limits import charge_address

router = APIRouter(include_in_schema=False)

_ABOUT = f"""\
What one seat at one table can see and do. Redeem an invitation at `/join`, and send its token as a bearer.

A WebSocket at `{API_PATH}/socket`, opened with the same Authorization header, says `changed` whenever
something that the seat can see has changed.

Where both games have a command with the same word, its body is that of the table's game.
Add `?game=chassis` or `?game=survival` to this document's address for one game alone.
"""


def _operation(shared: dict[str, Any], verb: str, word: str, by_game: dict[str, type[Command]]) -> object:
    first = next(iter(by_game.values()))
    bodies = [{"$ref": f"#/components/schemas/{game}.{word}"} for game in by_game]
    schema = bodies[0] if len(bodies) == 1 else {"anyOf": bodies}
    return shared | {
        "operationId": f"{verb}_{word.replace('-', '_')}",
        "tags": list(by_game),
        "summary": str(first.title),
        "description": str(first.summary) if verb == "do" else "The odds or the effect. Nothing changes.",
        "parameters": [each for each in shared["parameters"] if each["in"] != "path"],
        "requestBody": {"content": {"application/json": {"schema": schema}}},
    }


@cache
def _document(api: FastAPI, games: Sequence[str]) -> str:
    document = get_openapi(
        title="Tablewright", version="1", description=_ABOUT, routes=api.routes, servers=[{"url": API_PATH}]
    )
    paths = document["paths"]
    for path in paths.values():
        for operation in path.values():
            # FastAPI titles an operation after its function.
            operation["operationId"] = operation["summary"].lower().replace(" ", "_")
    words: dict[str, dict[str, type[Command]]] = defaultdict(dict)
    for game in games:
        for word, command in game_called(game).commands.items():
            words[word][game] = command
            document["components"]["schemas"][f"{game}.{word}"] = arguments_schema(command)
    for verb in ("do", "preview"):
        shared = paths.pop(f"/{verb}/{{word}}")["post"]
        for word in sorted(words):
            paths[f"/{verb}/{word}"] = {"post": _operation(shared, verb, word, words[word])}
    return json.dumps(document)


@router.get("/openapi.json", dependencies=[Depends(charge_address)])
def openapi(request: Request, game: str | None = None) -> Response:
    games = (game_called(game).key,) if game else GAMES
    return Response(_document(request.app, games), media_type="application/json")
