"""A program that lays tables in a database, with whichever version of Tablewright is on its path.

It reads the plans as JSON, and writes the path and the cookie of each table's seats.
"""

import gc
import json
import sys
from contextlib import closing
from importlib.util import find_spec

from serving.play import Plan, script, setting_up
from tablewright.randomness import RandomDice
from tablewright.table.club import Club
from tablewright.table.history import SNAPSHOT_EVERY
from tablewright.table.stores import open_store

if find_spec("tablewright.table.rehearsal"):
    from tablewright.table.rehearsal import all_or_nothing
    from tablewright.web.access import seat_cookie, seat_path
else:
    from tablewright.table.dry_run import all_or_nothing
    from tablewright.web.http.access import seat_path
    from tablewright.web.http.cookies import seat_cookie

HISTORY = 30


def lay(club, plan):
    table = club.create(f"Table {plan.number}", plan.game)
    gm = table.seat_as()
    seats = [(gm, table.seating.link(gm, gm.id))]
    seats += [table.seating.admit(f"Player {plan.number}.{n + 1}", "player") for n in range(plan.players)]
    if plan.screen:
        seats.append(table.seating.admit("Wall", "screen"))
    # Uneven, so that the tables do not all store a snapshot at the same point in their scripts.
    commands = list(setting_up(plan, HISTORY + plan.number % SNAPSHOT_EVERY))
    commands += script(plan)[: plan.played] if plan.played else []

    def play(draft):
        dice = RandomDice(plan.number)
        for seat, word, args in commands:
            draft.do(seats[seat][0], word, args, dice=dice)

    all_or_nothing(table, play)
    id = table.campaign.id
    return [(seat_path(id, seat.id), f"{seat_cookie(id, seat.id)}={token}") for seat, token in seats]


if __name__ == "__main__":
    gc.disable()
    with closing(open_store(sys.argv[1])) as store:
        json.dump([lay(Club(store), Plan(*plan)) for plan in json.load(sys.stdin)], sys.stdout)
