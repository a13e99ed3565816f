"""Does a full binder slow a table down? Prints Markdown, and exits with status 1 if a bound is missed.

docs/search.md gives the method. It needs Linux, which tells another process's CPU time.
"""

import argparse
import asyncio
import signal
import sys
import tempfile
import time
from contextlib import AsyncExitStack, ExitStack, closing
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode

import uvloop

# For the tests' helper that starts PostgreSQL.
sys.path.append(str(Path(__file__).resolve().parents[1]))

from serving.binders import APART, COMMON, RARE, Size, lay_binder, seats_at
from serving.pages import Failure
from serving.play import GAMES, Plan, roll
from serving.processes import at_rest
from serving.report import Report, ms
from serving.servers import TODAY, serving
from serving.tables import OpenTable

from tablewright.table.stores import locate
from tablewright.table.stores.backups.restore import restore
from tests.support.postgres import Postgres, find_postgres

FULL = Size(cards=5_000, pictures=500, entries=100_000)
# Just enough to fill the log's part of the page, and the state's recent rolls.
NONE = Size(cards=0, pictures=0, entries=100)
MOST_FOR_A_ROLL, MOST_FOR_A_LOOK = 1.2, 2
DATABASES = ("SQLite", "PostgreSQL")
SEARCHES = {
    "a rare word": RARE,
    "a common word": COMMON,
    "half a common word": COMMON[:3],
    "two common words that never meet": " ".join(APART),
}
SEATS = {"GM": 0, "player": 1}


class Side(NamedTuple):
    """One size of campaign, on a server of its own, with five pages open."""

    table: OpenTable
    pids: list[int]
    plan: Plan
    revealed: list[str]

    async def roll(self, turn):
        await self.table.play(roll(self.plan, turn % self.plan.characters))

    async def search(self, seat, typed):
        _headers, html = await self.table.pages[seat].ask("GET", f"/search?{urlencode({'q': typed})}")
        if ("entry-results" in html and "card-results" in html) != (" " not in typed) and not unfinished(
            html
        ):
            raise Failure(f"The search for {typed} gave: {html[:400]}")
        return html

    async def open_card(self, seat, turn):
        await self.table.pages[seat].ask("GET", f"/binder/card/{self.revealed[turn % len(self.revealed)]}")

    async def cpu(self, act, turn):
        before = await at_rest(*self.pids)
        await act(self, turn)
        return 1000 * (await at_rest(*self.pids) - before)


def unfinished(html):
    return "data-unfinished" in html


async def first_search(side):
    """The seconds until it answers and until it is complete, and those that each roll took meanwhile."""
    await side.roll(0)
    start, answers, rolls = time.perf_counter(), [], []

    async def search():
        while unfinished(await side.search(0, COMMON)):
            answers.append(time.perf_counter() - start)
        answers.append(time.perf_counter() - start)

    searching = asyncio.create_task(search())
    while not searching.done():
        rolls.append(max(await side.table.play(roll(side.plan, 0))))
        await asyncio.sleep(0.5)
    await searching
    return answers[0], answers[-1], rolls


async def compared(label, act, small, large, most, turns, report):
    # In turns, so that a slow moment on the machine falls on both alike. The first two only warm up.
    spent = [(await small.cpu(act, turn), await large.cpu(act, turn)) for turn in range(turns + 2)][2:]
    few, many = map(median, zip(*spent, strict=True))
    return label, ms(few), ms(many), f"{many / few:.2f}", report.at_most(many / few, most)


async def measure(name, places, pids, folder, options, report):
    async with AsyncExitStack() as running:
        sides = []
        for db, revealed in places:
            seats, server = seats_at(db), running.enter_context(serving(TODAY, db, folder))
            table = await running.enter_async_context(OpenTable.on([server], seats))
            sides.append(Side(table, [server.pid, *pids], Plan(options.game, 0), revealed))
        none, tenth, full = sides
        await first_search(tenth)
        answered, complete, rolls = await first_search(full)
        row = partial(compared, large=full, turns=options.turns, report=report)
        rows = [
            await row("A roll, against none", Side.roll, none, most=MOST_FOR_A_ROLL, turns=3 * options.turns)
        ]
        looks = {
            f"Search for {what}, {who}": lambda side, _turn, seat=seat, typed=typed: side.search(seat, typed)
            for what, typed in SEARCHES.items()
            for who, seat in SEATS.items()
        }
        for who, seat in SEATS.items():
            looks[f"Open a card, {who}"] = lambda side, turn, seat=seat: side.open_card(seat, turn)
        # So that both have just as many entries that are not yet indexed.
        for side in (tenth, full):
            for turn in range(20):
                await side.roll(turn)
        rows += [await row(label, act, tenth, most=MOST_FOR_A_LOOK) for label, act in looks.items()]
    report.table(f"CPU time on {name}", ("", "None, or a tenth", "Full", "Ratio", "Bound"), rows)
    print(
        f"\nBy the clock, the first search answered in {answered:.1f} s and was complete in {complete:.0f} s."
        f" Meanwhile {len(rolls)} rolls reached every page in a median of {ms(1000 * median(rolls))},"
        f" and at most {ms(1000 * max(rolls))}."
    )


def copied(path, url):
    with closing(locate(url)) as database:
        restore(database, path)
    return url


def read_options():
    parser = argparse.ArgumentParser(description=__doc__)
    option = parser.add_argument
    option("--game", choices=GAMES, default=GAMES[0])
    option("--only", choices=DATABASES, help="only this database")
    option("--smaller", type=int, choices=range(1, 11), default=1, help="divide the sizes by this")
    option("--turns", type=int, default=11, help="how often each thing is measured")
    if sys.platform != "linux":
        parser.error("it reads the server's CPU time from Linux")
    return parser.parse_args()


def main():
    options, report = read_options(), Report()
    # So that the servers are stopped and their files removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sizes = [NONE, *(Size(*(n // options.smaller // part for n in FULL)) for part in (10, 1))]
    print(f"{options.game.title()}, with %d cards, %d pictures and %d entries." % sizes[-1])
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="tablewright-bench-")))
        files = {folder / f"{n}.db": size for n, size in enumerate(sizes)}
        laid = [(path, lay_binder(path, Plan(options.game, 0), size)) for path, size in files.items()]
        runs = {"SQLite": (laid, [])} if options.only != "PostgreSQL" else {}
        if options.only != "SQLite":
            programs = find_postgres() or sys.exit("Install PostgreSQL, or pass --only SQLite.")
            postgres = cleanup.enter_context(closing(Postgres(programs)))
            runs["PostgreSQL"] = (
                [(copied(db, postgres.new_database()), ids) for db, ids in laid],
                [postgres.pid()],
            )
        for name, (places, pids) in runs.items():
            uvloop.run(measure(name, places, pids, folder, options, report))
    print(f"\nBounds missed: {report.missed}.")
    return int(report.missed > 0)


if __name__ == "__main__":
    sys.exit(main())
