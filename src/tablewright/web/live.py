"""Keeping open pages level: a socket says that something has changed, and the page refetches."""

import asyncio
import gzip
from contextlib import suppress
from secrets import compare_digest

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool
from fastapi.requests import HTTPConnection
from fastapi.responses import HTMLResponse

from tablewright.refusal import NotAllowed, Refusal
from tablewright.web.access import SEAT_PATH, Door, Sitting, admitted, by_cookie, charge, sit, tokens_of
from tablewright.web.bells import Bells, Watcher, stamp_of
from tablewright.web.drawings import Drawings
from tablewright.web.refusals import in_json
from tablewright.web.render import language_of
from tablewright.web.turns import in_turn

_NO_SEAT, _TRY_LATER = 4403, 1013

router = APIRouter(prefix=SEAT_PATH, include_in_schema=False)


def _watcher(socket: WebSocket, door: Door) -> Watcher:
    sitting = admitted(socket, door)
    return Watcher(socket, door, sitting.table.campaign.id, sitting.seat.id, stamp_of(sitting))


async def tell_changes(socket: WebSocket, door: Door) -> None:
    bells: Bells = socket.app.state.bells
    with suppress(WebSocketDisconnect):
        try:
            watcher = await run_in_threadpool(_watcher, socket, door)
            with bells.hung(watcher):
                await socket.accept()
                await _pass_on(watcher)
        except Refusal as refusal:
            await socket.send_denial_response(in_json(socket, refusal))


async def _pass_on(watcher: Watcher) -> None:
    socket, bell = watcher.socket, watcher.bell
    # A page sends nothing, so whatever arrives is its goodbye.
    leaving = asyncio.create_task(socket.receive())
    leaving.add_done_callback(lambda task: bell.set())
    try:
        while await bell.wait() and not leaving.done():
            bell.clear()
            if watcher.trouble:
                raise watcher.trouble
            await socket.send_text("changed")
    except Refusal as refusal:
        await socket.close(_NO_SEAT if isinstance(refusal, NotAllowed) else _TRY_LATER, refusal.kind)
    finally:
        leaving.cancel()


@router.websocket("/socket")
async def watch(socket: WebSocket) -> None:
    await tell_changes(socket, by_cookie)


def _holder(connection: HTTPConnection) -> bytes:
    """A page gives its socket and its refetches the same made-up name, and the same credentials."""
    return repr((connection.query_params.get("page"), tokens_of(connection))).encode()


async def _drawn_ahead(request: Request) -> bytes | None:
    """Only for a page whose socket is open here: what another process has just written, that will tell it."""
    bells: Bells = request.app.state.bells
    table, seat = request.path_params["table"], request.path_params["seat"]
    if not request.query_params.get("page"):
        return None
    await bells.caught_up(table)
    holder, language = _holder(request), language_of(request)
    for watcher in bells.watchers(table):
        if (
            watcher.seat == seat
            and watcher.door is by_cookie
            and compare_digest(_holder(watcher.socket), holder)
        ):
            if watcher.language != language:
                watcher.language, watcher.drawn = language, None
            if watcher.drawn:
                charge(request, table, seat)
            return watcher.drawn
    return None


def _drawn_now(request: Request) -> bytes:
    drawings: Drawings = request.app.state.drawings
    sitting = sit(request)
    return drawings.latest(Sitting(sitting.table.paused(), sitting.seat), language_of(request))


@router.get("/live")
async def live_regions(request: Request) -> Response:
    packed = await _drawn_ahead(request) or await in_turn(_drawn_now, request)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return HTMLResponse(packed, headers={"content-encoding": "gzip"})
    return HTMLResponse(gzip.decompress(packed))
