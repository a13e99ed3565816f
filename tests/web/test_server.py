"""A real server: behind the nginx that the manual describes, in its log, and when it is stopped."""

import html
import re
import signal
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
import segno
from click.testing import CliRunner
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tablewright.cli import main
from tablewright.web.http.addresses import Reach
from tests.support.live_page import pushed_with
from tests.support.nginx import PUBLIC, find_nginx, nginx
from tests.support.server import Server
from tests.support.site import new_site

_KEEPALIVE_TIMER = "02:"


def test_a_busy_port_is_refused_with_the_mend():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(main, ["serve", "--port", str(taken.getsockname()[1])])
    assert result.exit_code == 2
    assert "is in use" in result.stderr
    assert "--port" in result.stderr


def test_a_url_with_a_path_is_refused():
    result = CliRunner().invoke(main, ["serve", "--url", "https://table.example/games"])
    assert result.exit_code == 2
    assert "no path" in result.stderr


def test_an_evening_works_behind_nginx_as_the_manual_sets_it_up(tmp_path):
    if not find_nginx():
        pytest.skip("This needs nginx and openssl.")
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        port, upstream = one.getsockname()[1], other.getsockname()[1]
    name = f"{PUBLIC}:{port}"
    url = f"https://{name}"
    with (
        Server(tmp_path / "tables.db", "--url", url, port=upstream) as server,
        nginx(tmp_path, port, server.port) as trust,
    ):
        headers = {"host": name, "origin": url}
        gm = httpx.Client(
            base_url=f"https://127.0.0.1:{port}", headers=headers, verify=trust, trust_env=False
        )
        cookie = gm.get(server.host_path).headers["set-cookie"]
        assert "Secure" in cookie
        root = gm.post("/tables", data={"_game": "survival"}).headers["location"]
        assert f'href="{url}/join/' in gm.post(f"{root}/invite/player").text

        def listen(origin):
            return connect(
                f"wss://{name}{root}/socket",
                sock=socket.create_connection(("127.0.0.1", port)),
                ssl=trust,
                server_hostname="127.0.0.1",
                origin=origin,
                additional_headers={"cookie": cookie.partition(";")[0]},
            )

        with listen(url) as changes:
            assert gm.post(f"{root}/do/note", data={"text": "Hello"}).status_code == 204
            assert pushed_with(changes.recv, "Hello")
        for origin in ("https://elsewhere.example", f"http://{name}"):
            assert gm.post(f"{root}/do/undo", headers={"origin": origin}).status_code == 403
            with pytest.raises(InvalidStatus, match="403"):
                listen(origin)
        assert gm.get("/", headers={"host": "elsewhere.example"}).status_code == 400
        assert (
            gm.post(
                "/import", files={"file": gm.get(f"{root}/archive").content}, data={"name": "Copy"}
            ).status_code
            == 303
        )


def test_a_tunnel_that_passes_on_neither_its_name_nor_its_scheme_works_too(tmp_path):
    url = f"https://{PUBLIC}"
    with new_site(tmp_path / "tables.db", Reach(url=url)) as site:
        table, gm = site.club.create("Night Train", "chassis"), site.stranger()
        cookie = gm.get(f"/host/{site.club.host_link()}", follow_redirects=False).headers["set-cookie"]
        assert "Secure" in cookie
        gm.headers.update({"host": "127.0.0.1:8000", "origin": url, "cookie": cookie.partition(";")[0]})
        reply = gm.post(f"/t/{table.campaign.id}/gm/invite/player")
    link = html.unescape(re.search(r'class="link" href="([^"]+)"', reply.text)[1])
    assert link.startswith(f"{url}/join/")
    assert segno.make(link, error="m").svg_inline(omitsize=True, dark="#000", light="#fff") in reply.text
    assert f"wss://{PUBLIC}" in reply.headers["content-security-policy"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM.")
def test_the_fullest_log_holds_no_credential_and_sigterm_closes_sockets_cleanly(tmp_path, capfd):
    with Server(tmp_path / "tables.db", "--verbose") as server:
        gm = httpx.Client(base_url=server.direct, trust_env=False)
        assert gm.get(server.host_path).status_code == 303
        root = gm.post("/tables", data={"_game": "chassis"}).headers["location"]
        invitation = urlsplit(
            re.search(r'class="link" href="([^"]+)"', gm.post(f"{root}/invite/player").text)[1]
        ).path
        token = gm.post("/api/v1/join", json={"invitation": invitation, "name": "Ana"}).json()["token"]
        for path in (
            invitation,
            f"/seat/{token}",
            f"/seat/{token}/x",
            f"/t/{token}/gm",
            f"{root}/form/{token}",
        ):
            gm.get(path, params={"token": token})
        gm.post(f"{root}/do/note", data={"text": "The butler", "secret": "true"})
        address = f"ws://127.0.0.1:{server.port}/api/v1/socket"
        with pytest.raises(InvalidStatus, match="401"):
            connect(f"{address}?{token}", proxy=None)
        with connect(address, additional_headers={"authorization": f"Bearer {token}"}, proxy=None) as changes:
            server.process.send_signal(signal.SIGTERM)
            with pytest.raises(ConnectionClosed) as closed:
                changes.recv(30)
        assert server.process.wait(30) == 0
    assert closed.value.rcvd.code == 1012
    log = capfd.readouterr().err
    assert re.search(r"POST /t/\S+/do/note 204 \d+ ms from=127.0.0.1 table=\w+ seat=gm", log)
    assert "SOCKET /api/v1/socket 401" in log
    assert "--lan" in log
    assert log.endswith("Stopped.\n")
    for secret in (token, invitation[6:], server.host_path[6:], "butler", "Traceback", "ERROR"):
        assert secret not in log


@pytest.mark.skipif(sys.platform != "linux", reason="It reads Linux's list of connections.")
def test_a_silent_connection_is_probed_so_that_a_vanished_phone_does_not_keep_it(tmp_path):
    with (
        Server(tmp_path / "tables.db") as server,
        socket.create_connection(("127.0.0.1", server.port)) as own,
    ):
        ports = f"{server.port:04X}", f"{own.getsockname()[1]:04X}"
        # The server takes connections in order.
        assert httpx.get(f"{server.direct}/health", trust_env=False).status_code == 200
        rows = map(str.split, Path("/proc/net/tcp").read_text().splitlines())
        [timer] = (row[5] for row in rows if (row[1][-4:], row[2][-4:]) == ports)
    assert timer.startswith(_KEEPALIVE_TIMER)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM.")
def test_a_request_that_never_ends_is_given_up_on_with_no_traceback(tmp_path, capfd):
    with (
        Server(tmp_path / "tables.db") as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=30) as slow,
    ):
        slow.sendall(
            b"POST /api/v1/join HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
            b"Content-Length: 9\r\nExpect: 100-continue\r\n\r\n"
        )
        assert b"100 Continue" in slow.recv(100)
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(60) == 0
    log = capfd.readouterr().err
    assert "Cancel 1 running task" in log
    assert "Traceback" not in log
