import signal
import socket
import sys

import httpx
import pytest
from click.testing import CliRunner

from tablewright.cli import main
from tests.support.server import Server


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


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM.")
def test_the_printed_link_works_stays_out_of_the_log_and_the_server_stops_cleanly(tmp_path, capfd):
    with Server(tmp_path / "tables.db") as server:
        assert httpx.get(server.direct + server.host_path, trust_env=False).status_code == 303
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(30) == 0
    log = capfd.readouterr().err
    assert "--lan" in log
    assert server.host_path not in log
    assert "Traceback" not in log
