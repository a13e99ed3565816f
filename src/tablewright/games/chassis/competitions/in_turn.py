"""Competitions in which the party rolls in turn, worked out over every way that they can go.

The sums are in floating point, and one with no last term stops when under a billionth is left.
Each function gives None where the work would keep a table waiting.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, count, pairwise, product
from math import comb, prod
from operator import add, mul
from typing import NamedTuple

# The chance of each (points dealt, points taken) in one character's roll.
Exchanges = Mapping[tuple[int, int], float]
# The chance of having dealt 0, 1, 2 ... points, up to the last that leaves the foe standing.
Dealt = list[float]

_NEGLIGIBLE = 1e-9
_MOST_MOVES = 40_000
_MOST_PRODUCTS = 3_000_000
# Past this, a binomial coefficient may not fit a float.
_MOST_ROUNDS = 1_000


class Prospect(NamedTuple):
    """The chances to win and to tie, and the mean of the rolls made and points taken by all of the party."""

    win: float = 0
    tie: float = 0
    rolls: float = 0
    taken: float = 0


def shared(party: Sequence[Exchanges], ours: int | None, theirs: int) -> Prospect | None:
    """One score for the whole party: a track, or with no `ours` to lose, a skirmish."""
    if (ours or 1) * theirs * sum(map(len, party)) > _MOST_MOVES:
        return None
    stalls = [
        sum(chance for (dealt, taken), chance in moves.items() if not (dealt or (ours and taken)))
        for moves in party
    ]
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
            for (dealt, taken), chance in party[turn].items():
                kept, share = mine - taken if ours else mine, visits * chance
                cost += share * taken
                if dealt >= left:
                    win, tie = win + share * (kept > 0), tie + share * (kept <= 0)
                else:
                    arrivals[kept, left - dealt][(turn + 1) % len(party)] += share
    return Prospect(win, tie, rolls, cost)


def against_one(party: Sequence[tuple[Exchanges, int]], theirs: int) -> Prospect | None:
    """Characters with points of their own against one foe, where no roll hurts both sides.

    What each deals before falling does not depend on the others, so each is followed alone.
    """
    per_round = 2 * len(party) * (theirs + 10) ** 2
    mean = sum(chance * dealt for moves, _points in party for (dealt, _taken), chance in moves.items())
    rounds = min(_MOST_ROUNDS, _MOST_PRODUCTS // per_round)
    if mean * rounds < theirs or any(
        points * len(moves) * rounds > _MOST_PRODUCTS for moves, points in party
    ):
        return None
    courses = [pairwise(_course(moves, points, theirs)) for moves, points in party]
    rolls = 0.0
    for _round in range(rounds):
        # `rolling` adds up, over the round's turns, the chance that the turn is taken.
        so_far, rolling = _nothing_dealt(theirs), [0.0] * theirs
        for (standing, before), (_standing, after) in map(next, courses):
            rolling = list(map(add, _together(rolling, before), _together(so_far, standing)))
            so_far = _together(so_far, after)
        rolls += sum(rolling)
        if sum(rolling) < _NEGLIGIBLE:
            return Prospect(win=max(0, 1 - sum(so_far)), rolls=rolls)
    return None


def _course(moves: Exchanges, points: int, theirs: int) -> Iterator[tuple[Dealt, Dealt]]:
    """After 0, 1, 2 ... turns, what one character has dealt: if still standing, and in any case."""
    hit = [moves.get((dealt, 0), 0) if dealt else 0 for dealt in range(theirs)]
    misses = {taken: chance for (dealt, taken), chance in moves.items() if not dealt}
    # By the number of hits, what they dealt. By the number of other rolls, the chance of outliving them.
    hits, outlives = [_nothing_dealt(theirs)], [1.0]
    hurt, fallen, miss = _nothing_dealt(points), [0.0] * theirs, sum(misses.values())
    for turns in count():
        ways = [comb(turns, landed) for landed in range(len(hits))]
        columns = list(zip(*hits, strict=True))
        lives = list(map(mul, ways, reversed(outlives)))
        standing = [sum(map(mul, lives, column)) for column in columns]
        yield standing, list(map(add, standing, fallen))
        hurt = [
            sum(chance * hurt[lost - taken] for taken, chance in misses.items() if taken <= lost)
            for lost in range(points)
        ]
        outlives.append(sum(hurt))
        falls = [now * miss - then for now, then in pairwise(outlives)]
        dies = list(map(mul, ways, reversed(falls)))
        fallen = [was + sum(map(mul, dies, column)) for was, column in zip(fallen, columns, strict=True)]
        if len(hits) < theirs:
            hits.append(_together(hits[-1], hit))


def _nothing_dealt(points: int) -> Dealt:
    return [1.0] + [0.0] * (points - 1)


def _together(first: Dealt, second: Dealt) -> Dealt:
    return [sum(map(mul, first, second[total::-1])) for total in range(len(first))]
