"""Keeping open pages current: by a socket that pushes what changed, or else by polling."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, ExitStack, nullcontext, suppress
from functools import partial

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool
from fastapi.requests import HTTPConnection
from fastapi.responses import HTMLResponse
from fastapi.websockets import WebSocketState
from pydantic import TypeAdapter, ValidationError

from tablewright.phrase import _
from tablewright.refusal import NotAllowed, Refusal, Unreadable
from tablewright.table.seat import digest
from tablewright.web.http.access import SEAT_PATH, Authenticator, access_of, admitted, by_cookie, tokens_of
from tablewright.web.http.language import language_of
from tablewright.web.http.limits import charge_seat
from tablewright.web.http.refusals import in_json
from tablewright.web.live.notifier import Notifier
from tablewright.web.live.recent import RecentDrawings
from tablewright.web.live.watchers import PageWatcher, ProgramWatcher, Watcher
from tablewright.web.pages.drawing import Sight, draw

# Seconds. A page must be current within 5 of a dead path coming back, so it has to notice sooner than that.
HEARTBEAT = 3.0
_NO_SEAT, _TRY_LATER = 4403, 1013
_SIGHT = TypeAdapter(Sight)

router = APIRouter(prefix=SEAT_PATH)


def _sight_of(connection: HTTPConnection) -> Sight:
    return Sight(*(frozenset(connection.query_params.getlist(name)) for name in ("shown", "hidden")))


@router.get("/live")
async def poll(request: Request) -> Response:
    async with request.app.state.arrivals.polls:
        # A page gives up on some of the polls that a busy server keeps waiting.
        if await request.is_disconnected():
            return Response(status_code=204)
        return await run_in_threadpool(_polled, request)


def _polled(request: Request) -> Response:
    access, tag = access_of(request).paused(), request.query_params.get("tag")
    request.app.state.presence.polled(
        access.table.campaign.id, access.seat.id, map(digest, tokens_of(request))
    )
    recent: RecentDrawings = request.app.state.recent
    # A page also polls when its heartbeat is late. Drawing it whole would make a busy server busier.
    pushed = request.app.state.notifier.drawing_of(access)
    earlier = recent.take(access.root) or pushed
    now = draw(access, language_of(request), _sight_of(request), earlier)
    if not pushed:
        recent.keep(now)
    if now.tag == tag and (earlier is None or earlier.news == now.news):
        return Response(status_code=204)
    return HTMLResponse(now.whole(), headers={"x-tag": now.tag})


def _page(socket: WebSocket) -> PageWatcher:
    access = admitted(socket, by_cookie)
    digests, tag = list(map(digest, tokens_of(socket))), socket.query_params.get("tag", "")
    where = socket, by_cookie, digests, access.table, access.seat.id
    loaded = socket.app.state.recent.take(access.root)
    return PageWatcher(*where, language_of(socket), _sight_of(socket), tag, loaded)


def _program(socket: WebSocket, authenticate: Authenticator, token: str) -> ProgramWatcher:
    access = admitted(socket, authenticate)
    watcher = ProgramWatcher(socket, authenticate, [digest(token)], access.table, access.seat.id)
    watcher.look(access.paused(), {})
    return watcher


@router.websocket("/socket")
async def push_fragments(socket: WebSocket) -> None:
    await _serve(socket, partial(_page, socket), socket.app.state.arrivals.turn(socket))


async def tell_changes(socket: WebSocket, authenticate: Authenticator, token: str) -> None:
    await _serve(socket, partial(_program, socket, authenticate, token), nullcontext())


async def _serve(
    socket: WebSocket, admit: Callable[[], Watcher], turn: AbstractAsyncContextManager[None]
) -> None:
    notifier: Notifier = socket.app.state.notifier
    with suppress(WebSocketDisconnect), ExitStack() as while_open:
        try:
            async with turn:
                watcher = await run_in_threadpool(admit)
                who = watcher.table.campaign.id, watcher.seat, watcher.digests
                while_open.enter_context(notifier.registered(watcher))
                while_open.enter_context(socket.app.state.presence.connected(*who))
                if socket.application_state is WebSocketState.CONNECTING:
                    await socket.accept()
                # Its turn lasts until its first drawing is done.
                await watcher.wake.wait()
            await _converse(watcher)
        except Refusal as refusal:
            if socket.application_state is WebSocketState.CONNECTING:
                await socket.send_denial_response(in_json(socket, refusal))
            elif socket.application_state is WebSocketState.CONNECTED:
                await socket.close(_NO_SEAT if isinstance(refusal, NotAllowed) else _TRY_LATER, refusal.kind)


async def _converse(watcher: Watcher) -> None:
    socket, wake, loop = watcher.socket, watcher.wake, asyncio.get_running_loop()
    hearing = asyncio.create_task(_hear(watcher))
    hearing.add_done_callback(lambda task: wake.set())
    beat, timer = 0.0, None
    try:
        while await wake.wait() and not hearing.done():
            wake.clear()
            if watcher.failure:
                raise watcher.failure
            message = watcher.news()
            if isinstance(watcher, PageWatcher) and watcher.drawing and (message or beat <= loop.time()):
                # Counted from the last message, so a secret that woke this socket does not move it.
                message, beat = message or watcher.heartbeat(), loop.time() + HEARTBEAT
                if timer:
                    timer.cancel()
                # On a tenth of a second, since many together cost half of what they do apart.
                timer = loop.call_at(round(beat + 0.1, 1), wake.set)
            if message:
                await socket.send_text(message)
        hearing.result()
    finally:
        hearing.cancel()
        if timer:
            timer.cancel()


async def _hear(watcher: Watcher) -> None:
    """Until the socket closes. A page says what is in sight, and a program has nothing to say."""
    socket, table = watcher.socket, watcher.table.campaign.id
    while (heard := await socket.receive())["type"] == "websocket.receive" and isinstance(
        watcher, PageWatcher
    ):
        charge_seat(socket, table, watcher.seat)
        try:
            watcher.sight = _SIGHT.validate_json(heard.get("text") or "")
        except ValidationError:
            raise Unreadable(_("The form was garbled on its way. Reload the page and try again.")) from None
        socket.app.state.notifier.refresh(table, [watcher])
