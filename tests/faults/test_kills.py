"""SIGKILL at random moments, while clients retry. TABLEWRIGHT_KILLS=200 is the long run."""

import json
import os
import random
import select
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from subprocess import PIPE, Popen

import httpx
import pytest

from tablewright.kernel.state import Character
from tablewright.present.narration import entry_document
from tablewright.table.history import Head
from tablewright.table.stores.backups.backup import back_up

KILLS = int(os.environ.get("TABLEWRIGHT_KILLS", "4"))

# The real command line. It says when its slow imports are over, so that kills land in the work.
COMMAND_LINE = """
import sys
import tablewright.cli.playing.do, tablewright.games.chassis.game
from tablewright.cli import main
from tablewright.table.stores import locate

locate(sys.argv[2])
print(flush=True)
main()
"""


class Players:
    """Each sends one command after another, and each command until it is acknowledged."""

    def __init__(self):
        self.acknowledged = []
        self.stop = threading.Event()
        self.abandoned = False

    def play(self, name, page):
        for n in count():
            if self.stop.is_set():
                return
            while not self._sent(page, f"{name}-{n}"):
                assert not self.abandoned
                time.sleep(0.05)
            self.acknowledged.append(f"{name}-{n}")

    def _sent(self, page, request):
        try:
            # It changes two characters, so half of it would show.
            reply = page.do("adjust", request, character="all", emphasis="1")
        except httpx.TransportError:
            return False
        assert reply.status_code in (204, 429, 503), reply.text
        return reply.status_code == 204


class Terminal:
    """Rolls from the command line, again and again under one request id until a run is left to finish."""

    def __init__(self, db, chance):
        self.db, self.chance = db, chance
        self.rolls = {}
        self.kills = 0
        self.usual = 0.0

    def roll(self, *, kill):
        request = f"terminal-{len(self.rolls)}"
        words = ["--db", self.db, "do", "Heist", "check", "Ruth", "--json", "--request-id", request]
        with Popen([sys.executable, "-c", COMMAND_LINE, *words], stdout=PIPE, bufsize=0) as writer:
            writer.stdout.readline()
            start = time.monotonic()
            select.select([writer.stdout], [], [], self.chance.uniform(0, self.usual) if kill else None)
            took = time.monotonic() - start
            if kill:
                writer.kill()
            printed = writer.stdout.read()
        assert writer.returncode in ((0, -signal.SIGKILL) if kill else (0,))
        # One that has answered already was not interrupted.
        self.kills += not printed
        if printed:
            # A little more than a whole run, so that the last moments are hit too.
            self.usual = max(took * 1.2, self.usual * 0.9)
            self.rolls[request] = json.loads(printed)


@pytest.mark.timeout(240 + 10 * KILLS)
def test_every_acknowledged_command_is_there_exactly_once(db, open_club, serve, open_page, tmp_path):
    club = open_club(db)
    table = club.create("Heist", "chassis")
    gm = table.seat_as()
    for name in ("Ruth", "Omar"):
        table.do(gm, "add-character", {"name": name})
    chance, players, server = random.Random(7), Players(), serve(db)
    terminal, pages = Terminal(db, chance), {name: open_page(server, table, gm) for name in "ab"}
    # With nobody else holding it open, each new server must recover the database by itself.
    club.store.close()
    with ThreadPoolExecutor() as threads:
        playing = [threads.submit(players.play, name, page) for name, page in pages.items()]
        try:
            terminal.roll(kill=False)
            for round in range(1, KILLS // 2 + 1):
                while terminal.kills < round:
                    terminal.roll(kill=True)
                time.sleep(chance.uniform(0, 0.2))
                server.restart()
            players.stop.set()
            terminal.roll(kill=False)
            for player in playing:
                player.result()
        finally:
            players.abandoned = True
            players.stop.set()
    server.kill()

    reopened = open_club(db)
    table = reopened.named("Heist")
    entries = [row.entry for row in table.history.forwards()]
    assert players.acknowledged
    assert sorted(entry.request for entry in entries[3:]) == sorted([*players.acknowledged, *terminal.rolls])
    logged = {entry.ref: entry_document(entry) for entry in table.log(gm)}
    for roll in terminal.rolls.values():
        assert logged[roll["entry"]]["faces"] == roll["faces"]
    replayed = Head()
    for entry in entries:
        replayed = replayed.after(entry, table.game)
    assert replayed == table.history.head()
    assert [each.emphasis for each in replayed.state.all(Character)] == [len(players.acknowledged)] * 2
    # The other rows that a command writes are all there too, and the database passes a backup's checks.
    assert len(table.feed(table.seat_as("Ruth"), len(entries))) == len(entries)
    assert reopened.store.revisions() == {table.campaign.id: len(entries) - 1}
    back_up(reopened.store.database, tmp_path)
    print(f"{KILLS // 2 + terminal.kills} kills, {len(entries) - 3} commands acknowledged")
