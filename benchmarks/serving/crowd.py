"""A whole club on one server: errors, memory, and how much longer a table waits than it would alone."""

import asyncio
import gc
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from random import Random
from statistics import median, quantiles

from serving.pages import Failure
from serving.play import GAMES, Plan
from serving.processes import cpu_seconds, peak_megabytes
from serving.report import ms
from serving.servers import TODAY, lay, serving
from serving.tables import OpenTable, still_to_play

MOST_RATIO, MOST_MEGABYTES = 4, 600
WARM_UP, ALONE_EACH_TURN = 20, 50
# For the work that follows a command. With thousands of heartbeats to send, the server is never at rest.
PAUSE = 0.1


class Club:
    """Open tables that play their scripts. One command in five is at a table that is fighting."""

    def __init__(self, tables):
        self.errors = []
        self._tables, self._chance, self._sent = tables, Random(1), 0
        self._left = {plan: still_to_play(plan) for plan in tables}

    async def play_one(self):
        self._sent += 1
        game, fighting = GAMES[self._sent % 2], self._sent % 5 == 0
        ready = [
            plan
            for plan, left in self._left.items()
            if left and (plan.game, plan.fighting) == (game, fighting)
        ]
        if not ready:
            raise Failure(
                f"The tables have run out of commands. Give more --tables. Errors: {self.errors[:1]}"
            )
        plan = self._chance.choice(ready)
        try:
            return await self._tables[plan].play(self._left[plan].popleft())
        except (Failure, OSError, EOFError) as error:
            self.errors.append(error)
            self._left[plan].clear()
            return []

    async def alone(self, commands):
        waits = []
        for _command in range(commands):
            waits += await self.play_one()
            await asyncio.sleep(PAUSE)
        return waits

    async def together(self, rate, seconds):
        """Commands arrive at random, whether or not the earlier ones have been answered."""
        start, plays = time.perf_counter(), []
        for due in sorted(self._chance.uniform(0, seconds) for _command in range(round(rate * seconds))):
            await asyncio.sleep(start + due - time.perf_counter())
            plays.append(asyncio.create_task(self.play_one()))
        return [wait for waits in await asyncio.gather(*plays) for wait in waits]


async def measure(options, folder, report):
    chance, db = Random(0), folder / "club.db"
    # Each starts somewhere in the first half of its script, so that a few commands at each make the mix.
    plans = [Plan(GAMES[n % 2], n, n % 5 == 0, chance.randrange(12)) for n in range(options.tables)]
    laid = lay(TODAY, db, plans)
    waits, cpu = defaultdict(list), defaultdict(float)
    async with AsyncExitStack() as running:
        server = running.enter_context(serving(TODAY, db, folder))
        tables = {
            plan: await running.enter_async_context(OpenTable.on([server], laid[plan])) for plan in plans
        }
        # A pause here, to search thousands of pages for garbage, would count as the server's.
        gc.disable()
        running.callback(gc.enable)
        club = Club(tables)
        await club.alone(WARM_UP)
        # In turns, so that a slow minute on the machine falls on both alike.
        for _turn in range(options.turns):
            waits["alone"] += await club.alone(ALONE_EACH_TURN)
            before, own = cpu_seconds(server.pid), time.process_time()
            waits["club"] += await club.together(options.rate, options.seconds / options.turns)
            await asyncio.sleep(PAUSE)
            cpu["server"] += cpu_seconds(server.pid) - before
            cpu["benchmark"] += time.process_time() - own
        peak = peak_megabytes(server.pid)
        errors = club.errors + [
            page.failure for table in tables.values() for page in table.pages if page.failure
        ]
    commands = [len(each) // 5 for each in waits.values()]
    alone, crowded = (1000 * quantiles(each, n=20)[-1] for each in waits.values())
    rows = (
        ("Commands", *commands, ""),
        ("Errors", "", len(errors), report.bound("None", not errors)),
        ("Median wait", *(ms(1000 * median(each)) for each in waits.values()), ""),
        ("95th percentile", ms(alone), ms(crowded), ""),
        (
            "That, over a lone table's",
            "",
            f"{crowded / alone:.2f}",
            report.at_most(crowded / alone, MOST_RATIO),
        ),
        (
            "Peak memory",
            "",
            f"{peak:.0f} MB",
            report.bound(f"Under {MOST_MEGABYTES} MB", peak < MOST_MEGABYTES),
        ),
        *((f"The {who}'s CPU time for a command", "", ms(1000 * cpu[who] / commands[1]), "") for who in cpu),
    )
    headings = ("", "A table alone", f"{options.tables} tables, {options.rate:g} commands a second", "Bound")
    report.table("A whole club", headings, rows)
    for error in errors[:5]:
        print(f"\nError: {error}")
