"""Keeping open pages level: a socket says that something has changed, and the page refetches."""

import asyncio
import gzip
from contextlib import suppress

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from tablewright.refusal import NotAllowed, Refusal
from tablewright.table.seat import digest
from tablewright.web.http.access import SEAT_PATH, Authenticator, access_of, admitted, by_cookie, tokens_of
from tablewright.web.http.language import language_of
from tablewright.web.http.limits import charge_seat
from tablewright.web.http.refusals import in_json
from tablewright.web.live.notifier import Notifier, Watcher, stamp_of
from tablewright.web.live.work_queue import run_queued
from tablewright.web.pages.drawings import Drawings

_NO_SEAT, _TRY_LATER = 4403, 1013

router = APIRouter(prefix=SEAT_PATH)


def _watcher(socket: WebSocket, authenticate: Authenticator, tokens: list[str]) -> Watcher:
    access = admitted(socket, authenticate)
    stamp = stamp_of(access.paused())
    return Watcher(socket, authenticate, list(map(digest, tokens)), access.table, access.seat.id, stamp)


async def tell_changes(socket: WebSocket, authenticate: Authenticator, tokens: list[str]) -> None:
    notifier: Notifier = socket.app.state.notifier
    with suppress(WebSocketDisconnect):
        try:
            watcher = await run_in_threadpool(_watcher, socket, authenticate, tokens)
            with notifier.registered(watcher):
                await socket.accept()
                await _pass_on(watcher)
        except Refusal as refusal:
            await socket.send_denial_response(in_json(socket, refusal))


async def _pass_on(watcher: Watcher) -> None:
    socket, wake = watcher.socket, watcher.wake
    # A page sends nothing, so whatever arrives is its goodbye.
    leaving = asyncio.create_task(socket.receive())
    leaving.add_done_callback(lambda task: wake.set())
    try:
        while await wake.wait() and not leaving.done():
            wake.clear()
            if watcher.failure:
                raise watcher.failure
            await socket.send_text("changed")
    except Refusal as refusal:
        await socket.close(_NO_SEAT if isinstance(refusal, NotAllowed) else _TRY_LATER, refusal.kind)
    finally:
        leaving.cancel()


@router.websocket("/socket")
async def watch(socket: WebSocket) -> None:
    await tell_changes(socket, by_cookie, tokens_of(socket))


def _drawn_now(request: Request) -> bytes:
    drawings: Drawings = request.app.state.drawings
    return drawings.latest(access_of(request).paused(), language_of(request))


def _reply(request: Request, packed: bytes) -> Response:
    if "gzip" in request.headers.get("accept-encoding", ""):
        return HTMLResponse(packed, headers={"content-encoding": "gzip"})
    return HTMLResponse(gzip.decompress(packed))


@router.get("/live")
async def live_regions(request: Request) -> Response:
    return _reply(request, await run_queued(_drawn_now, request))


async def _drawn_ahead(request: Request) -> bytes | None:
    """Only for a page whose socket is open here, to tell it of what another process has just written.

    A page gives its socket and its refetches the same made-up name, and the same credentials.
    """
    notifier: Notifier = request.app.state.notifier
    table, seat = request.path_params["table"], request.path_params["seat"]
    if not (name := request.query_params.get("page")):
        return None
    page = seat, name, list(map(digest, tokens_of(request)))
    for watcher in notifier.watchers(table):
        if (watcher.seat, watcher.socket.query_params.get("page"), watcher.digests) == page:
            if drawn := await notifier.drawn_for(watcher, language_of(request)):
                charge_seat(request, table, seat)
            return drawn
    return None


class DrawnAhead:
    """Hands over a page that is ready. Most requests are these, and routing would double their cost."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        [self._route] = (r for r in router.routes if isinstance(r, Route) and r.endpoint is live_regions)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope.get("method") == "GET" and (path := self._route.path_regex.match(scope["path"])):
            scope.update(route=self._route, path_params=path.groupdict())
            request = Request(scope)
            # The route meets the same refusal, and words it.
            with suppress(Refusal):
                if packed := await _drawn_ahead(request):
                    answer = _reply(request, packed)
        await answer(scope, receive, send)
