"""The CPU time for a command and five updated screens: today, at the release, and on a bare server."""

from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import product
from statistics import mean

from serving.play import in_turns, script
from serving.report import ms
from serving.servers import RELEASED_COMMIT, TODAY, lay, released_source, serving, serving_bare
from serving.tables import OpenTable, cpu_for_each

MOST_SHARE = {False: 0.4, True: 0.25}


async def measure(options, folder, report):
    warm_up, counted = in_turns(options)
    plans, spent, sides = warm_up + counted, defaultdict(list), {}
    async with AsyncExitStack() as running:
        clients = OpenTable.on
        if options.browsers:
            from serving.browsers import chromium

            clients = await running.enter_async_context(chromium())
        # The released page is the same on any device, so one figure serves for phones and for laptops.
        for side, source in ("today", TODAY), ("released", released_source(folder)), ("laptops", TODAY):
            db = folder / f"{side}.db"
            laid = lay(source, db, plans)
            sides[side] = running.enter_context(serving(source, db, folder)), laid
        bare_seats = {plan: [(f"/{plan.number}", "seat=bare")] * 5 for plan in plans}
        sides["bare"] = running.enter_context(serving_bare(folder)), bare_seats
        # In turns, so that a slow minute on the machine falls on all alike.
        for plan, (side, (server, laid)) in product(plans, sides.items()):
            # Real browsers would only make the warm-up slower, and the bare server has no page for them.
            open_table = clients if plan in counted and side != "bare" else OpenTable.on
            async with open_table([server], laid[plan], phones=side != "laptops") as table:
                figure = await cpu_for_each(table, script(plan)[: options.commands], [server])
            if plan in counted:
                spent[side, plan.fighting, plan.game].append(figure)

    def row(name, fighting, games, ours="today", bounded=False):
        today, released, bare = (
            mean(mean(spent[side, fighting, game]) for game in games) for side in (ours, "released", "bare")
        )
        return (
            f"{'A fight' if fighting else 'Calm play'}, {name}",
            *map(ms, (today, released, bare)),
            f"{today / bare:.1f}",
            f"{today / released:.2f}",
            report.at_most(today / released, MOST_SHARE[fighting]) if bounded else "",
        )

    rows, games = [], options.games
    for fighting in False, True:
        rows += [row(game.title(), fighting, [game]) for game in games]
        rows += [row("both games", fighting, games, bounded=True)] if len(games) > 1 else []
        rows.append(row("on five laptops", fighting, games, "laptops"))
    title = f"The server's CPU time for a command and five screens{' in Chromium' * options.browsers}"
    figures = "Today", f"Released ({RELEASED_COMMIT})", "Bare", "Today over bare", "Today over released"
    report.table(title, ("", *figures, "Bound"), rows)
