"""Two servers on one PostgreSQL, with each table's seats split between them, against one server."""

import sys
from collections import defaultdict
from contextlib import ExitStack, closing
from itertools import product
from statistics import mean

from serving.play import in_turns, script
from serving.processes import at_rest, cpu_seconds
from serving.report import ms
from serving.servers import TODAY, lay, serving
from serving.tables import OpenTable, cpu_for_each
from tests.support.postgres import Postgres, find_postgres

MOST_RATIO = 1.5


async def measure(options, folder, report):
    if not (programs := find_postgres()):
        sys.exit("Measuring two servers needs PostgreSQL's server programs, and none are installed.")
    warm_up, counted = in_turns(options)
    plans, spent, stored, sides = warm_up + counted, defaultdict(list), defaultdict(list), {}
    with ExitStack() as running:
        postgres = running.enter_context(closing(Postgres(programs)))
        for side in 1, 2:
            # The lone server has a database of its own, so that it hears nothing of the others' commands.
            db = postgres.new_database()
            laid = lay(TODAY, db, plans)
            sides[side] = [running.enter_context(serving(TODAY, db, folder)) for _ in range(side)], laid
        for plan, (side, (servers, laid)) in product(plans, sides.items()):
            async with OpenTable.on(servers, laid[plan]) as table:
                await at_rest(*(server.pid for server in servers))
                commands, before = script(plan)[: options.commands], cpu_seconds(postgres.pid())
                figure = await cpu_for_each(table, commands, servers)
                database = 1000 * (cpu_seconds(postgres.pid()) - before) / len(commands)
            if plan in counted:
                spent[side, plan.fighting].append(figure)
                stored[side, plan.fighting].append(database)

    def row(name, figures, fighting):
        one, two = (mean(figures[side, fighting]) for side in sides)
        bound = report.at_most(two / one, MOST_RATIO) if figures is spent else ""
        return (
            f"{'A fight' if fighting else 'Calm play'}, {name}",
            ms(one),
            ms(two),
            f"{two / one:.2f}",
            bound,
        )

    payers = ("the servers together", spent), ("PostgreSQL", stored)
    report.table(
        "CPU time for a command and five screens, on PostgreSQL",
        ("", "One server", "Two servers", "Ratio", "Bound"),
        [row(name, figures, fighting) for name, figures in payers for fighting in (False, True)],
    )
