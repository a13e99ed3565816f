"""Programs that know only the API, against a real server."""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tablewright.table.catalog import GAMES
from tablewright.table.club import Club
from tablewright.table.stores import open_store
from tablewright.web.http.limits import SEAT_RATE
from tests.support.server import Server
from tests.support.sitting import Sitting
from tests.support.stories import seat_the_cast

BOT = Path(__file__).parents[3] / "examples" / "bot.py"
ASKS = {"chassis": "ask Robin", "survival": "ask Stealth Robin --difficulty 4"}
SOAK = int(os.environ.get("TABLEWRIGHT_SOAK", "1"))
NO_PROXY = os.environ | {"no_proxy": "*"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("api") / "tables.db") as server:
        yield server


@pytest.fixture
def sitting(request, server):
    with closing(open_store(server.db)) as store:
        sitting = Sitting(request.param, store=store)
        yield sitting
        Club(store).delete(sitting.table)


@pytest.mark.parametrize("sitting", GAMES, indirect=True)
def test_the_example_bot_joins_and_rolls_when_asked(server, sitting):
    link = f"{server.direct}/join/{sitting.table.seating.invite(sitting.table.seat_as())}"
    with subprocess.Popen(
        [sys.executable, BOT, link], stdout=subprocess.PIPE, text=True, env=NO_PROXY
    ) as bot:
        try:
            assert "Robin" in bot.stdout.readline()
            sitting.do(ASKS[sitting.table.game.key])
            assert bot.stdout.readline()
        finally:
            bot.kill()
    rolled = sitting.log()[-1]
    assert rolled["by"] == "Robin"
    assert rolled["faces"]


@pytest.mark.parametrize("sitting", GAMES[:1], indirect=True)
def test_the_example_bot_takes_a_seat_by_its_link_outlasts_a_restart_and_stops_when_revoked(server, sitting):
    seating = sitting.table.seating
    seat, token = seating.admit("Robin", "player")
    sitting.table.do(seat, "add-character", {"name": "Robin"})
    command = [sys.executable, BOT, f"{server.direct}/seat/{token}"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=NO_PROXY
    ) as bot:
        try:
            sitting.do(ASKS["chassis"])
            assert "Robin" in bot.stdout.readline()
            server.restart()
            sitting.do(ASKS["chassis"])
            assert "Robin" in bot.stdout.readline()
            seating.revoke(sitting.table.seat_as(), "Robin")
            assert bot.communicate(timeout=30)[1] == "This seat's link no longer works.\n"
        finally:
            bot.kill()


@pytest.mark.parametrize("sitting", GAMES if SOAK > 1 else GAMES[:1], indirect=True)
def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_document(server, sitting, tmp_path):
    """TABLEWRIGHT_SOAK=40 makes this a long run in both games, with the boundary cases too."""
    gm = seat_the_cast(sitting)["GM"]
    token = sitting.table.seating.link(gm, gm.id)
    played = len(sitting.log())
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run"),
            f"{server.direct}/api/v1/openapi.json?game={sitting.table.game.key}",
            f"--header=Authorization: Bearer {token}",
            "--checks=not_a_server_error,status_code_conformance,response_schema_conformance",
            f"--phases={'fuzzing' if SOAK == 1 else 'coverage,fuzzing'}",
            f"--max-examples={SOAK + 1}",
            *(["--exclude-path-regex=^/preview/"] if SOAK == 1 else []),
            # Within a seat's limit, past which the server would refuse without looking.
            *([f"--rate-limit={SEAT_RATE[1]}/s"] if SOAK > 1 else []),
            "--seed=1",
            "--suppress-health-check=all",
        ],
        cwd=tmp_path,
        env=NO_PROXY | {"PYTHONHASHSEED": "1"},
        capture_output=True,
        text=True,
    )
    print(run.stdout, run.stderr)
    assert run.returncode == 0
    assert len(sitting.log()) > played
    assert sitting.club.grant(token), "It revoked its own credential, and tested nothing after that."
