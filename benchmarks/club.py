"""Does a table in a full club feel like a table alone? Exits with status 1 if a bound is missed.

A real server on loopback. Every seat holds a socket and refetches as the page does; a sample is the time from
sending a command until one seat holds a page that shows it. Commands arrive at random, unless --even.
"""

import argparse
import asyncio
import gc
import gzip
import json
import os
import platform
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import namedtuple
from contextlib import ExitStack, closing, suppress
from itertools import count
from pathlib import Path
from statistics import mean, median, quantiles
from urllib.parse import urlencode, urlsplit

from websockets.asyncio.client import connect

from tablewright.randomness import RandomDice
from tablewright.table.catalog import GAMES
from tablewright.table.club import Club
from tablewright.table.dry_run import all_or_nothing
from tablewright.table.history import SNAPSHOT_EVERY
from tablewright.table.stores import open_store
from tablewright.web.http.access import seat_path
from tablewright.web.http.cookies import seat_cookie

MOST_RATIO, MOST_MEGABYTES = 3, 500
PLAYERS, HISTORY, WARM_UP, TURNS, PATIENCE = 4, 45, 20, 5, 30
READY_MADE = {"chassis": ["odessa"] * PLAYERS, "survival": ["fixer", "medic", "bruiser", "fixer"]}
SCENES = {
    "chassis": [("add-character", {"name": "Baron", "npc": True, "hp": 24})],
    "survival": [("add-foe", {"name": "Raider", "count": 3})],
}
# Against foes who outlast the run, at all but the lone tables.
FIGHTS = {
    "chassis": [("adjust", {"character": "Baron", "hp": 60}), ("fight", {"foe": ["Baron"]})],
    "survival": [("add-foe", {"name": "Brute", "count": 3, "tier": "boss", "rating": 5}), ("initiative", {})],
}
MARKS = (f"mark{number}x" for number in count())
Place = namedtuple("Place", "game character fighting root cookie")
Turn = namedtuple("Turn", "waits cpu own_cpu yardstick")
Figures = namedtuple("Figures", "commands median p95 cpu own_cpu yardstick")


def command_for(game, character, mark, fighting=False):
    """A player rolls, and the GM tells the story."""
    if character is None:
        return "note", {"text": f"The night wears on. {mark}"}
    if game == "chassis":
        return "check", {"character": character, "label": mark}
    if fighting:
        # A lethal blow at a fallen foe is no roll, and would not show the mark.
        blow = {"targets": [f"Brute {int(character[-1]) % 3 + 1}"], "unarmed": True, "non_lethal": True}
        return "attack", {"character": character, "label": mark, **blow}
    return "test", {"character": character, "skill": "Stealth", "difficulty": 4, "label": mark}


def lay_table(club, number, fighting=False):
    """A table part of the way through an evening. Returns it, and a place for each device."""
    game, dice = GAMES[number % len(GAMES)], RandomDice(number)
    table = club.create(f"Table {number} of run {os.getpid()}", game)
    gm = table.seat_as()
    cast = [(gm, None, table.seating.link(gm, gm.id))]
    for place in range(PLAYERS):
        seat, token = table.seating.admit(f"Player {number}.{place}", "player")
        cast.append((seat, f"Hero {number}.{place}", token))

    def play(draft):
        for (seat, name, _token), ready_made in zip(cast[1:], READY_MADE[game], strict=True):
            draft.do(seat, "add-character", {"name": name, "ready_made": ready_made})
        for word, args in SCENES[game]:
            draft.do(gm, word, args)
        # Uneven, so that the club pays for snapshots as often as a lone table does.
        for turn in range(HISTORY + number % SNAPSHOT_EVERY):
            seat, name, _token = cast[turn % len(cast)]
            draft.do(seat, *command_for(game, name, next(MARKS)), dice=dice)
        for word, args in FIGHTS[game] if fighting else ():
            draft.do(gm, word, args, dice=dice)

    all_or_nothing(table, play)
    id = table.campaign.id
    return table, [
        Place(game, name, fighting, seat_path(id, seat.id), f"{seat_cookie(id, seat.id)}={token}")
        for seat, name, token in cast
    ]


class Device:
    """One open page. It speaks HTTP by hand, so that the load takes little of the machine from the server."""

    def __init__(self, port, place):
        self.port, self.place, self.root, self.cookie = port, place, place.root, place.cookie
        self.idle, self.awaited = [], {}
        self.stale = self.fetching = False

    async def ask(self, method, part, body=""):
        while self.idle and self.idle[-1][0].at_eof():
            self.idle.pop()[1].close()
        reader, writer = (
            self.idle.pop() if self.idle else await asyncio.open_connection("127.0.0.1", self.port)
        )
        writer.write(
            f"{method} {self.root}{part} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nCookie: {self.cookie}\r\n"
            "Accept-Encoding: gzip\r\nX-Fragment: 1\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().lower().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        content = await reader.readexactly(int(headers.get("content-length", 0)))
        content = gzip.decompress(content) if "content-encoding" in headers else content
        self.idle.append((reader, writer))
        if status.split()[1] not in ("200", "204"):
            raise RuntimeError(f"{method} {part}: {status} {content[:300]!r}")
        return content

    async def open(self, tasks):
        self.tasks = tasks
        self.socket = await connect(
            f"ws://127.0.0.1:{self.port}{self.root}/socket?page=one",
            additional_headers={"cookie": self.cookie},
            ping_interval=None,
            open_timeout=PATIENCE,
            proxy=None,
        )
        await self.refresh()
        tasks.create_task(self.listen())

    async def listen(self):
        async for _message in self.socket:
            self.tasks.create_task(self.refresh())

    async def refresh(self):
        self.stale = True
        if self.fetching:
            return
        self.fetching = True
        while self.stale:
            self.stale = False
            page = await self.ask("GET", "/live?page=one")
            for mark in [mark for mark in self.awaited if mark.encode() in page]:
                self.awaited.pop(mark).set_result(time.perf_counter())
        self.fetching = False


async def play(devices, chance):
    """One command, and how long each seat at its table waited to see it."""
    sender, mark = chance.choice(devices), next(MARKS)
    word, args = command_for(sender.place.game, sender.place.character, mark, sender.place.fighting)
    shown = [device.awaited.setdefault(mark, asyncio.Future()) for device in devices]
    sent = time.perf_counter()
    async with asyncio.timeout(PATIENCE):
        await sender.ask("POST", f"/do/{word}", urlencode({"_args": json.dumps(args), "_request": mark}))
        await sender.refresh()
        return [at - sent for at in await asyncio.gather(*shown)]


async def alone(tables, commands, chance):
    """One table of each game in turn, one command at a time: in the club too, a table's seldom overlap."""
    waits = []
    for turn in range(commands):
        waits += await play(tables[turn % len(GAMES)], chance)
        await asyncio.sleep(0.05)
    return waits


async def together(tables, options, chance):
    start, plays, seconds = time.perf_counter(), [], options.seconds / TURNS
    paced = [number / options.rate for number in range(round(options.rate * seconds))]
    for due in paced if options.even else sorted(chance.uniform(0, seconds) for _command in paced):
        await asyncio.sleep(start + due - time.perf_counter())
        plays.append(asyncio.create_task(play(chance.choice(tables), chance)))
    return [wait for waits in await asyncio.gather(*plays) for wait in waits]


def cpu_seconds(pid):
    """Only Linux tells of a running process."""
    with suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return float("nan")


def yardstick():
    """Milliseconds for a fixed loop. A virtual machine's speed can change from minute to minute."""
    start = time.thread_time()
    for number in range(100_000):
        str(number)
    return 1000 * (time.thread_time() - start)


async def timed(server, playing):
    pace = yardstick()
    before = cpu_seconds(server.pid), time.process_time()
    waits = await playing
    return Turn(waits, cpu_seconds(server.pid) - before[0], time.process_time() - before[1], pace)


def figures(turns):
    """How many commands were played; then in milliseconds, the waits and the CPU that each command took."""
    waits = [wait for turn in turns for wait in turn.waits]
    commands = len(waits) // (PLAYERS + 1)
    return Figures(
        commands,
        1000 * median(waits),
        1000 * quantiles(waits, n=20)[-1],
        1000 * sum(turn.cpu for turn in turns) / commands,
        1000 * sum(turn.own_cpu for turn in turns) / commands,
        mean(turn.yardstick for turn in turns),
    )


def report(options, lone, crowded, peak):
    def both(figure):
        return " | ".join(f"{getattr(each, figure):.1f} ms" for each in (lone, crowded))

    store = "PostgreSQL" if options.db else "SQLite"
    return f"""
Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores, {store}.

| | A table alone | {options.tables} tables, {options.rate:g} commands a second | Bound |
|---|---|---|---|
| Commands | {lone.commands} | {crowded.commands} | |
| Errors | 0 | 0 | 0 |
| Median wait | {both("median")} | |
| 95th percentile | {both("p95")} | |
| That, over the lone table's | | {crowded.p95 / lone.p95:.2f} | At most {MOST_RATIO} |
| Server's peak memory | | {peak:.0f} MB | Under {MOST_MEGABYTES} MB |
| Server's CPU for a command and its refetches | {both("cpu")} | |
| The benchmark's own CPU for the same | {both("own_cpu")} | |
| The machine's pace: 100,000 calls of `str`, before each turn | {both("yardstick")} | |"""


async def measure(server, laid, options):
    port, chance = urlsplit(server.stdout.readline()).port, random.Random(1)
    tables = [[Device(port, place) for place in table] for table in laid]
    async with asyncio.TaskGroup() as tasks:
        for devices in tables:
            await asyncio.gather(*(device.open(tasks) for device in devices))
        await alone(tables, WARM_UP, chance)
        lone, crowded = [], []
        # In turns, so that a slow minute on the machine falls on both alike.
        for _turn in range(TURNS):
            lone.append(await timed(server, alone(tables, options.alone // TURNS, chance)))
            crowded.append(await timed(server, together(tables, options, chance)))
        await asyncio.gather(*(device.socket.close() for devices in tables for device in devices))
    return figures(lone), figures(crowded)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--rate", type=float, default=20, help="commands a second, in all")
    parser.add_argument(
        "--even", action="store_true", help="space commands evenly, so that none come in bursts"
    )
    parser.add_argument("--seconds", type=float, default=45, help="how long the whole club plays")
    parser.add_argument("--alone", type=int, default=200, help="how many commands a lone table plays")
    parser.add_argument(
        "--fights", type=int, default=0, help="at how many of the club's tables a fight is on"
    )
    parser.add_argument("--db", help="a scratch PostgreSQL URL, in place of a SQLite file")
    options = parser.parse_args()
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(most, 20 * options.tables + 100)), most))
    with ExitStack() as cleanup:
        db = options.db or str(Path(cleanup.enter_context(tempfile.TemporaryDirectory())) / "club.db")
        club, laid = Club(cleanup.enter_context(closing(open_store(db)))), []
        for number in range(options.tables):
            table, places = lay_table(club, number, fighting=number >= options.tables - options.fights)
            cleanup.callback(club.delete, table)
            laid.append(places)
        # A pause here, to search a thousand devices for garbage, would count as the server's.
        gc.disable()
        serve = [sys.executable, "-m", "tablewright", "serve", "--port", "0", "--db", db]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                lone, crowded = asyncio.run(measure(server, laid, options))
            except* TimeoutError:
                sys.exit(f"A seat waited over {PATIENCE} s. The server needs a core to itself.")
            finally:
                server.terminate()
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(report(options, lone, crowded, peak))
    return int(crowded.p95 > MOST_RATIO * lone.p95 or peak >= MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
