"""The CPU time for a command and five updated screens: today, at the release, and on a bare server."""

from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import count, product
from statistics import mean

from serving.play import GAMES, Plan, script
from serving.report import ms
from serving.servers import RELEASED_COMMIT, TODAY, lay, released_source, serving, serving_bare
from serving.tables import OpenTable, cpu_for_each

MOST_SHARE = {False: 0.4, True: 0.25}


async def measure(options, folder, report):
    numbers, cases = count(), list(product((False, True), GAMES))
    # The first turn is not counted: in it, a server imports its modules and compiles its templates.
    turns = [
        [Plan(game, next(numbers), fighting) for fighting, game in cases] for _ in range(1 + options.turns)
    ]
    plans = [plan for turn in turns for plan in turn]
    spent, sides = defaultdict(list), {}
    async with AsyncExitStack() as running:
        open_table = OpenTable.on
        if options.browsers:
            from serving.browsers import chromium

            open_table = await running.enter_async_context(chromium())
        for side, source in ("today", TODAY), ("released", released_source(folder)):
            laid = lay(source, folder / f"{side}.db", plans)
            sides[side] = (
                running.enter_context(serving(source, folder / f"{side}.db", folder)),
                laid,
                open_table,
            )
        bare_seats = {plan: [(f"/{plan.number}", "seat=bare")] * 5 for plan in plans}
        sides["bare"] = running.enter_context(serving_bare(folder)), bare_seats, OpenTable.on
        # In turns, so that a slow minute on the machine falls on all alike.
        for plan, (side, (server, laid, open_table)) in product(plans, sides.items()):
            async with open_table([server], laid[plan]) as table:
                figure = await cpu_for_each(table, script(plan), [server])
            if plan not in turns[0]:
                spent[side, plan.fighting, plan.game].append(figure)

    def row(fighting, games):
        today, released, bare = (mean(mean(spent[side, fighting, game]) for game in games) for side in sides)
        share, both = today / released, len(games) > 1
        return (
            f"{'A fight' if fighting else 'Calm play'}, {'both games' if both else games[0].title()}",
            *map(ms, (today, released, bare)),
            f"{today / bare:.1f}",
            f"{share:.2f}",
            report.at_most(share, MOST_SHARE[fighting]) if both else "",
        )

    report.table(
        f"The server's CPU time for a command and five screens{' in Chromium' if options.browsers else ''}",
        (
            "",
            "Today",
            f"Released ({RELEASED_COMMIT})",
            "Bare",
            "Today over bare",
            "Today over released",
            "Bound",
        ),
        [row(fighting, games) for fighting in (False, True) for games in (*zip(GAMES), GAMES)],
    )
