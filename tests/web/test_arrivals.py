"""Pages that all come back at once wait their turn, and are told so."""

import threading
from contextlib import ExitStack

import pytest
from starlette.websockets import WebSocketDisconnect

from tablewright.web.live import arrivals, watchers


def test_a_crowd_is_told_to_wait_and_then_served_or_turned_away(site, gm, ana, monkeypatch):
    free, draw = threading.Event(), watchers.draw

    def slow_draw(*args, **options):
        free.wait(30)
        return draw(*args, **options)

    monkeypatch.setattr(watchers, "draw", slow_draw)
    stranger = site.stranger()
    stranger.root = ana.root
    with ExitStack() as stack:
        first = [stack.enter_context(gm.socket()) for _ in range(arrivals.AT_ONCE)]
        late, unseated = stack.enter_context(ana.socket()), stack.enter_context(stranger.socket())
        assert late.receive_json() == unseated.receive_json() == {"wait": True}
        free.set()

        def answer(socket):
            return next(message for message in iter(socket.receive_json, None) if "wait" not in message)

        for socket in (*first, late):
            assert "Ruth" in answer(socket)["html"]
        with pytest.raises(WebSocketDisconnect) as closed:
            answer(unseated)
        assert closed.value.code == 4403
