"""What commands and pages cost at a table of ten times the usual size."""

from collections import defaultdict
from itertools import count, product
from statistics import median

from serving import play
from serving.play import GM, Plan
from serving.processes import at_rest
from serving.report import ms
from serving.servers import TODAY, lay, serving
from serving.tables import OpenTable, cpu_for_each

MOST_RATIO, MOST_DELAY = 10, 1.5
# The GM and a shared screen make up the 5 and the 50 seats.
SIZES = {
    "usual": {"characters": 6, "foes": 30, "players": 3, "screen": True},
    "large": {"characters": 60, "foes": 300, "players": 48, "screen": True},
}
PLAYER, SCREEN = 1, -1
HIT = {"chassis": 9, "survival": 15}


def _steps(plan):
    """Each is a row's name, and either a command or the seat whose page is loaded."""
    pages = ("The GM's page", GM), ("A player's page", PLAYER), ("The shared screen's page", SCREEN)
    yield from ((f"{name}, calm", seat) for name, seat in pages)
    yield "Roll", play.roll(plan, 0)
    yield "Ask everyone", play.ask_everyone(plan)
    yield "Undo that", play.by_gm("undo")
    yield "End the scene" if plan.game == "chassis" else "End the day", play.end_scene(plan)
    yield "Start a fight", play.start_fight(plan)
    yield from ((f"{name}, fighting", seat) for name, seat in pages)
    yield "Attack", play.attack(plan, 0, HIT[plan.game])
    yield "Undo the attack", play.by_gm("undo")
    if plan.game == "survival":
        yield "A foe's attack", play.foe_attack(plan, 1)
        yield "Defend", plan.by_player(1, "answer", kept=[18])
    yield "Next round", play.next_round(plan)


async def _each_alone(server, plan, seats):
    """With no socket open, so that a command draws nothing, and a page is drawn for the first time."""
    pages, spent = OpenTable.on([server], seats).pages, {}
    # This makes the server read the table from the database.
    await pages[GM].send(*play.note(0)[1:])
    before = await at_rest(server.pid)
    for name, step in _steps(plan):
        await (pages[step].load() if isinstance(step, int) else pages[step.seat].send(step.word, step.args))
        after = await at_rest(server.pid)
        spent[name], before = 1000 * (after - before), after
    for page in pages:
        await page.close()
    return spent


async def _with_pushes(server, plan, seats):
    async with OpenTable.on([server], seats) as table:
        calm = await cpu_for_each(table, [play.roll(plan, index) for index in range(2)], [server])
        await table.play(play.start_fight(plan))
        attacks = [play.attack(plan, index, HIT[plan.game]) for index in range(2)]
        fight = await cpu_for_each(table, attacks, [server])
    return {"A roll": calm, "An attack": fight}


async def _waits_beside(server, plan, seats, forecast):
    """A player rolls again as soon as their page shows a roll, which is while its forecast is being made."""
    table = OpenTable.on([server], [seats[GM], seats[PLAYER]])
    table.pages[GM].out_of_sight = () if forecast else ("forecast",)
    async with table:
        await at_rest(server.pid)
        waits = []
        for turn in range(6):
            roll = plan.by_player(0, "check", target=plan.foe(turn), faces=[7])
            waits += await table.play(roll, watched=[table.pages[PLAYER]])
        await at_rest(server.pid)
    return waits[1:]


async def measure(options, folder, report):
    numbers = count()
    # Of each list, the last table is played with every page open, and the others with none.
    plans = {
        (game, size): [Plan(game, next(numbers), **counts) for _ in range(1 + options.turns)]
        for game in options.games
        for size, counts in SIZES.items()
    }
    warm_ups = {game: Plan(game, next(numbers), **SIZES["usual"]) for game in options.games}
    db = folder / "large.db"
    laid = lay(TODAY, db, [*warm_ups.values(), *(plan for some in plans.values() for plan in some)])
    with serving(TODAY, db, folder) as server:
        for game in options.games:
            await _each_alone(server, warm_ups[game], laid[warm_ups[game]])
            spent = defaultdict(lambda: defaultdict(list))
            for turn, size in product(range(options.turns), SIZES):
                plan = plans[game, size][turn]
                for name, figure in (await _each_alone(server, plan, laid[plan])).items():
                    spent[name][size].append(figure)
            _compare_sizes(
                report, f"The server's CPU time at a large {game.title()} table", spent, MOST_RATIO
            )
        if "chassis" in options.games:
            fights = {size: plans["chassis", size][0] for size in SIZES}
            await _compare_waits(server, fights, laid, options, report)
        if options.pushes:
            spent = defaultdict(dict)
            for (game, size), (*_others, plan) in plans.items():
                for name, figure in (await _with_pushes(server, plan, laid[plan])).items():
                    spent[f"{name}, {game.title()}"][size] = [figure]
            _compare_sizes(report, "The server's CPU time for a command and its pushes to every seat", spent)


def _compare_sizes(report, title, spent, most=None):
    rows = []
    for name, figures in spent.items():
        usual, large = (median(figures[size]) for size in SIZES)
        bound = report.at_most(large / usual, most) if most else ""
        rows.append((name, ms(usual), ms(large), f"{large / usual:.1f}", bound))
    report.table(title, ("", "6 characters, 30 foes, 5 seats", "60, 300 and 50", "Ratio", "Bound"), rows)


async def _compare_waits(server, fights, laid, options, report):
    rows = []
    for size, plan in fights.items():
        waits = {False: [], True: []}
        for forecast in [*waits] * options.turns:
            waits[forecast] += await _waits_beside(server, plan, laid[plan], forecast)
        without, beside = (1000 * median(each) for each in waits.values())
        gm = OpenTable.on([server], laid[plan]).pages[GM]
        name = (
            size.title()
            if 'class="forecast"' in await gm.load()
            else f"{size.title()}, which gets no forecast"
        )
        await gm.close()
        ratio = beside / without
        rows.append((name, ms(without), ms(beside), f"{ratio:.2f}", report.at_most(ratio, MOST_DELAY)))
    headings = ("Table", "Without the GM's forecast", "With it", "Ratio", "Bound")
    report.table("A player's median wait for a roll in a Chassis fight", headings, rows)
