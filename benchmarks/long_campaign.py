"""Does a long campaign play like a short one? Exits with status 1 if anything costs over twice as much."""

import argparse
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from fastapi.testclient import TestClient

from tablewright.kernel.audience import Viewer
from tablewright.kernel.fields import read_command
from tablewright.randomness import RandomDice
from tablewright.table.archive import export_archive, import_archive
from tablewright.table.catalog import GAMES, game_called
from tablewright.table.club import Club
from tablewright.table.entry import Entry
from tablewright.table.history import Head
from tablewright.table.seat import GM_SEAT, Seat
from tablewright.table.stores import open_store
from tablewright.table.table import opening_entry, write_entry
from tablewright.web.app import create_app
from tablewright.web.http.access import seat_path
from tablewright.web.http.cookies import HOST_COOKIE

SHORT = 1000
MOST = 2.0
# Entries in an evening of Survival, after which its GM sets aside the 1s and 20s that nobody picked for.
EVENING = 200
GM = Seat(id=GM_SEAT, name="GM", role="gm")
PLAYER = Seat(id="s1", name="Ana", role="player")
PARTY = ("Ruth", "Omar", "Wen", "Ilse")


def roll(game: str, who: str) -> tuple[str, dict[str, object]]:
    if game == "chassis":
        return "check", {"character": who}
    return "test", {"character": who, "skill": "Persuade", "difficulty": 5}


def script(game: str, length: int) -> Iterator[tuple[str, dict[str, object]]]:
    """The party rolls, with a note now and then. The second half is one run of rolls for the GM alone."""
    opening = [("add-character", {"name": name}) for name in PARTY]
    opening += [("assign", {"character": PARTY[0], "seat": PLAYER.id})]
    yield from opening
    for n in range(len(opening) + 1, length):
        if n >= length // 2:
            yield "roll", {"expression": "1D12", "secret": True}
        elif game == "survival" and n % EVENING == 0:
            yield "dismiss", {"id": "old-rolls"}
        else:
            yield roll(game, PARTY[n % 4]) if n % 10 else ("note", {"text": "The rain keeps on."})


class Campaign:
    def __init__(self, game: str, length: int, db: str, cleanup: ExitStack, deadline: float) -> None:
        self.game, self.db, self.deadline = game, db, deadline
        self.club = Club(cleanup.enter_context(closing(open_store(db))))
        self.table = self.club.found(secrets.token_hex(6), game, [GM, PLAYER], self._played(length))
        self.table.history.save(self.head)
        self.cleanup = cleanup
        cleanup.callback(self.club.delete, self.table)
        self.browser = cleanup.enter_context(TestClient(create_app(self.club), base_url="http://127.0.0.1"))
        self.browser.get(f"/seat/{self.table.seating.link(GM, PLAYER.id)}")
        self.browser.cookies.set(HOST_COOKIE, self.club.host_link())
        self.archive = Path(cleanup.enter_context(tempfile.TemporaryDirectory())) / "archive.jsonl"

    def _played(self, length: int) -> Iterator[Entry]:
        """Decided by the real rules, but stored in one commit: one for each entry would take too long."""
        rules, dice, viewer = game_called(self.game), RandomDice(1), Viewer(GM_SEAT, gm=True)
        yield (entry := opening_entry(rules, GM, {}))
        self.head = Head().after(entry, rules)
        for word, args in script(self.game, length):
            self.keep_time()
            command = read_command(rules.command(word), args)
            decision = rules.decide(self.head.state, command, viewer, dice)
            yield (entry := write_entry(self.head, GM, command, decision))
            self.head = self.head.after(entry, rules)

    def keep_time(self, *_progress: int) -> None:
        if time.monotonic() > self.deadline:
            sys.exit("Out of time. Allow more with --minutes, or try fewer --entries.")

    def page(self, seat: Seat) -> None:
        self.browser.get(seat_path(self.table.campaign.id, seat.id)).raise_for_status()

    def command(self) -> None:
        self.table.do(PLAYER, *roll(self.game, PARTY[0]), request=secrets.token_hex(8))

    def undo(self) -> None:
        self.table.do(GM, "undo", {})

    def one_shot(self) -> None:
        words = (
            ["check", "Ruth"] if self.game == "chassis" else ["test", "Ruth", "Persuade", "--difficulty=5"]
        )
        command = [sys.executable, "-m", "tablewright", "--db", self.db, "do", self.table.campaign.name]
        subprocess.run([*command, *words], check=True, stdout=subprocess.DEVNULL)

    def export(self) -> None:
        with self.archive.open("w") as file:
            file.writelines(export_archive(self.table, GM, self.keep_time))

    def import_(self) -> None:
        with self.archive.open("rb") as file:
            copy = import_archive(self.club, file, secrets.token_hex(6), self.keep_time)
        self.cleanup.callback(self.club.delete, copy)


def timed(act: Callable[[Campaign], None], campaign: Campaign) -> float:
    campaign.keep_time()
    start = time.perf_counter()
    act(campaign)
    return (time.perf_counter() - start) * 1000


def measure(short: Campaign, long: Campaign) -> Iterator[tuple[str, float, float]]:
    for label, act, times in (
        ("player's page, after the secrets", lambda campaign: campaign.page(PLAYER), 31),
        ("command", Campaign.command, 51),
        ("GM's page", lambda campaign: campaign.page(GM), 31),
        ("player's page", lambda campaign: campaign.page(PLAYER), 31),
        ("undo", Campaign.undo, 51),
        ("one-shot do", Campaign.one_shot, 7),
    ):
        # In turns, so that a busy moment on the machine falls on both alike.
        shorts, longs = zip(*((timed(act, short), timed(act, long)) for _ in range(times)), strict=True)
        yield label, median(shorts), median(longs)
    short_thousands, long_thousands = (each.table.history.head().number / 1000 for each in (short, long))
    for label, act in (("export", Campaign.export), ("import", Campaign.import_)):
        shorts = [timed(act, short) for _ in range(3)]
        long_time = timed(act, long)
        shorts += [timed(act, short) for _ in range(2)]
        yield f"{label}, per 1,000 entries", median(shorts) / short_thousands, long_time / long_thousands


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=100_000, help="the long campaign's length")
    parser.add_argument("--game", choices=GAMES, help="only this game")
    parser.add_argument(
        "--db", help="a scratch PostgreSQL URL, in place of one SQLite file for each campaign"
    )
    parser.add_argument("--minutes", type=float, default=20, help="give up after this long")
    options = parser.parse_args()
    deadline, worst = time.monotonic() + options.minutes * 60, 0.0
    for game in [options.game] if options.game else GAMES:
        with ExitStack() as cleanup:
            folder = cleanup.enter_context(tempfile.TemporaryDirectory())
            short, long = (
                Campaign(game, length, options.db or f"{folder}/{length}.db", cleanup, deadline)
                for length in (SHORT, options.entries)
            )
            print(f"{game + ', in ms':34}{SHORT:>10,}{options.entries:>10,}{'ratio':>8}")
            for label, few, many in measure(short, long):
                print(f"{label:34}{few:10.1f}{many:10.1f}{many / few:8.2f}", flush=True)
                worst = max(worst, many / few)
    print(f"The worst ratio is {worst:.2f}; the limit is {MOST}.")
    return int(worst > MOST)


if __name__ == "__main__":
    sys.exit(main())
