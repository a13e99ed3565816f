"""What the main suite covers in other ways. Only `make test-windows` and `make test-lowest` run this."""

import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
# Wine has no console to send a signal from, so the server raises it itself.
SIGNALLED = """
import signal, sys, threading
from tablewright.cli import main
threading.Thread(target=lambda: signal.raise_signal(int(input())), daemon=True).start()
main(["serve", "--port", "0"])
"""


@pytest.mark.parametrize(
    ("game", "options", "script", "hero"),
    [("chassis", {"base": "1D12"}, "night-train.txt", "Ruth"), ("survival", {}, "pharmacy.txt", "Mara")],
)
def test_an_example_evening_is_played_beside_a_server_and_moved(
    new_table, browser, tablewright, db, game, options, script, hero
):
    gm_link, _invitation = new_table("Evening", game, **options)
    tablewright("play", "Evening", EXAMPLES / script)
    assert hero in browser.get(gm_link).raise_for_status().text
    tablewright("export", "Evening", "-o", archive := db.with_name("evening.jsonl"))
    tablewright("import", archive, "--name", "Moved")
    assert tablewright("log", "Moved", "--json").replace("Moved", "Evening") == tablewright(
        "log", "Evening", "--json"
    )


def test_the_odds_lab_works_in_a_process_of_its_own(browser):
    # Of 36 throws, 15 come to over 7.
    assert "41.7" in browser.get("/odds/answer", params={"roll": "2D6+"}).raise_for_status().text


def test_more_connections_are_held_than_select_could_watch(server, browser):
    with ExitStack() as phones:
        for _ in range(600):
            phones.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=60))
        assert browser.get("/health").status_code == 200


def test_a_second_server_on_the_port_is_refused(server, tablewright):
    assert "is in use" in tablewright("serve", "--port", str(server.port), status=2)


@pytest.mark.parametrize("name", ["SIGINT", "SIGBREAK" if sys.platform == "win32" else "SIGTERM"])
def test_a_signal_stops_the_server_cleanly(name):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", SIGNALLED], **pipes) as server:
        link = server.stdout.readline().decode().strip()
        assert httpx.get(link, trust_env=False, timeout=60).status_code == 303
        # The lab's workers must stop with it.
        httpx.get(
            httpx.URL(link).join("/odds/answer?roll=2d6"), trust_env=False, timeout=60
        ).raise_for_status()
        _output, log = server.communicate(b"%d\n" % getattr(signal, name), timeout=60)
    assert server.returncode == 0 and b"Stopped." in log and not re.search(b"Traceback|Warning", log), log


@pytest.mark.parametrize("spared", [0, 8192])
def test_a_damaged_database_is_restored(new_table, tablewright, db, spared):
    new_table("Train", "chassis")
    tablewright("backup", backup := db.with_name("friday.db"))
    db.write_bytes(wreck := db.read_bytes()[:spared].ljust(db.stat().st_size, b"?"))
    tablewright("restore", backup)
    assert "Train" in tablewright("tables")
    [kept] = set(db.parent.iterdir()) - {db, backup}
    assert kept.read_bytes() == wreck
