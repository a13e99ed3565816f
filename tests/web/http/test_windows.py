"""What the server does for the sake of Windows, as far as it can be tried on any system."""

import asyncio
import mimetypes
import socket
import struct

import pytest

from tablewright.web.http.render import WEB
from tablewright.web.http.windows_loop import next_connection

TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".webp": "image/webp"}


def test_every_static_file_has_its_own_type_whatever_the_system_says(site, monkeypatch):
    mimetypes.init()
    for ending in TYPES:
        monkeypatch.setitem(mimetypes.types_map, ending, "text/plain")
    assert mimetypes.guess_type("table.js")[0] == "text/plain"
    files, visitor = [file for file in WEB.glob("**/static/**/*") if file.is_file()], site.stranger()
    assert len(files) > 20
    for file in files:
        parts = [part for part in file.relative_to(WEB).parts if part != "static"]
        reply = visitor.get("/".join(["/static", *parts]))
        assert (reply.headers["content-type"].split(";")[0], reply.content) == (
            TYPES[file.suffix],
            file.read_bytes(),
        )


class Failing(socket.socket):
    def accept(self):
        if self.errors:
            raise self.errors.pop()
        return super().accept()


def test_accepting_outlasts_errors_and_a_reset_connection_closes_quietly(caplog):
    async def accept(listener):
        waiting = asyncio.ensure_future(next_connection(listener))
        await asyncio.sleep(0.05)
        with socket.create_connection(listener.getsockname()) as phone:
            accepted, address = await asyncio.wait_for(waiting, 30)
            assert address == phone.getsockname()
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        with accepted:
            with pytest.raises(OSError, match="not connected"):
                socket.socket.shutdown(accepted, socket.SHUT_RDWR)
            accepted.shutdown(socket.SHUT_RDWR)

    with Failing(fileno=socket.create_server(("127.0.0.1", 0)).detach()) as listener:
        listener.setblocking(False)
        listener.errors = [
            OSError(10055, "No buffers"),
            OSError(10057, "Not connected"),
            ConnectionResetError(),
        ]
        asyncio.run(accept(listener))
    # Only the error that is the server's own is worth a line and a pause.
    assert ["No buffers" in message for message in caplog.messages] == [True]
    with pytest.raises(OSError, match="Bad file"):
        asyncio.run(next_connection(listener))
