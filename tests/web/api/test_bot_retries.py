"""The example bot, against the app in this process, through a network that loses each first reply."""

import io
import runpy
from email.message import Message
from pathlib import Path
from urllib.error import HTTPError

import pytest

BOT = Path(__file__).parents[3] / "examples" / "bot.py"


@pytest.mark.parametrize(
    "fault", [ConnectionResetError(), *(HTTPError("", status, "", Message(), None) for status in (404, 502))]
)
def test_the_example_bot_joins_once_and_adds_one_character(site, monkeypatch, fault):
    table, client, lost = site.club.create("Night Train", "chassis"), site.stranger(), set()

    def urlopen(request, timeout):
        if isinstance(request, str):
            return io.BytesIO(client.get(request).content)
        reply = client.post(request.full_url, content=request.data, headers=request.headers)
        assert reply.is_success, reply.text
        if request.full_url not in lost:
            lost.add(request.full_url)
            raise fault
        return io.BytesIO(reply.content)

    monkeypatch.setattr("urllib.request.urlopen", urlopen)
    program = runpy.run_path(str(BOT))["Bot"]
    program.post.__globals__["time"] = type("Clock", (), {"sleep": staticmethod(lambda seconds: None)})
    program(f"http://table.test/join/{table.seating.invite(table.seat_as())}", "Robin")
    assert len(lost) == 2
    assert [seat.name for seat in table.seating.all()] == ["GM", "Robin"]
    assert [entry.command for entry in table.log(table.seat_as())] == ["open", "add-character"]
