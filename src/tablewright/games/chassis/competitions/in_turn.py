"""Competitions in which the party rolls in turn for one score, worked out over every way that they can go."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, product
from math import prod
from operator import mul
from typing import NamedTuple

# What one character's roll can come to: the points dealt, the points taken, and the chance of that.
Exchanges = tuple[tuple[int, int, float], ...]

_NEGLIGIBLE = 1e-9
_MOST_MOVES = 40_000


class Prospect(NamedTuple):
    """The chances to win and to tie, and the mean of the rolls made and points taken by all of the party."""

    win: float = 0
    tie: float = 0
    rolls: float = 0
    taken: float = 0


def shared(party: Sequence[Exchanges], ours: int | None, theirs: int) -> Prospect | None:
    """A track, or with no `ours` to lose, a skirmish. None where the work would keep a table waiting."""
    if len(set(party)) == 1:
        party = party[:1]
    costs = [sum(taken * chance for _dealt, taken, chance in moves) for moves in party]
    if not ours:
        party = [_only_dealt(moves) for moves in party]
    if (ours or 1) * theirs * sum(map(len, party)) > _MOST_MOVES:
        return None
    stalls = [sum(chance for dealt, taken, chance in moves if not (dealt or taken)) for moves in party]
    if (moving := 1 - prod(stalls)) < _NEGLIGIBLE:
        return None
    stalls_to_the_end = list(accumulate(reversed(stalls), mul))
    # For each position, the chance of coming to it on each character's turn.
    arrivals = defaultdict[tuple[int, int], list[float]](lambda: [0.0] * len(party))
    arrivals[ours or 1, theirs][0] = 1
    win = tie = rolls = cost = 0.0
    for mine, left in product(range(ours or 1, 0, -1), range(theirs, 0, -1)):
        arriving = arrivals.pop((mine, left), [])
        # A roll that moves nothing passes the same position on, perhaps right round to the first roller.
        passed_on = sum(map(mul, reversed(arriving), stalls_to_the_end)) / moving
        for turn, arrival in enumerate(arriving):
            visits = arrival + passed_on
            rolls, passed_on = rolls + visits, visits * stalls[turn]
            cost, following = cost + visits * costs[turn], (turn + 1) % len(party)
            for dealt, taken, chance in party[turn]:
                kept, share = mine - taken, visits * chance
                if dealt >= left:
                    win, tie = win + share * (kept > 0), tie + share * (kept <= 0)
                else:
                    arrivals[kept, left - dealt][following] += share
    return Prospect(win, tie, rolls, cost)


def _only_dealt(moves: Exchanges) -> Exchanges:
    chances = defaultdict[int, float](float)
    for dealt, _taken, chance in moves:
        chances[dealt] += chance
    return tuple((dealt, 0, chance) for dealt, chance in chances.items())
