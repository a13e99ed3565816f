"""A competition that is too large to work out, played many times over within a fixed number of rolls."""

from array import array
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, cycle
from math import fsum, sqrt
from typing import NamedTuple

from tablewright.games.chassis.competitions.in_turn import Exchanges, Prospect

_MOST_RUNS, _FEWEST_RUNS = 2_000, 20
# Long competitions get fewer runs, and a wider margin to show for it. Only the fewest take the most rolls.
_USUAL_ROLLS, _MOST_ROLLS = 15_000, 60_000
# Standard errors in a margin at 95% confidence.
_Z = 1.96

# Where each exchange's share of the chances ends, and the exchanges.
_Table = tuple[list[float], Exchanges]


class Turn(NamedTuple):
    """A PC's roll. The party is side 0, and `place` says whose points on their side are theirs."""

    side: int
    place: int
    # What it comes to against each opponent. Those who are alike should share one object.
    against: tuple[Exchanges, ...]


def simulated(
    turns: Sequence[Turn], ours: Sequence[int] | None, theirs: Sequence[int]
) -> tuple[Prospect, Prospect] | None:
    """The mean and its margin, or None if it takes too many rolls. With no `ours`, the party cannot fall."""
    runs = list(_runs(turns, ours, theirs))
    if (count := len(runs)) < _FEWEST_RUNS:
        return None
    figures = list(zip(*runs, strict=True))
    mean = Prospect(*(sum(each) / count for each in figures))

    def margin(values: Sequence[float], centre: float) -> float:
        return _Z * sqrt(fsum((each - centre) ** 2 for each in values) / (count - 1) / count)

    # Agresti and Coull's interval, which does not shrink to nothing when every run ends alike.
    centre = (mean.win * count + 2) / (count + 4)
    win = _Z * sqrt(centre * (1 - centre) / (count + 4))
    return mean, Prospect(win, 0, margin(figures[2], mean.rolls), margin(figures[3], mean.taken))


@cache
def _chances() -> Sequence[float]:
    """Knuth's 64-bit congruential generator, from a fixed start: the same table gets the same forecast."""
    states = accumulate(range(_MOST_ROLLS), lambda state, _nth: _next_state(state), initial=_next_state(1))
    return array("d", ((state >> 11) / 2**53 for state in states))


def _next_state(state: int) -> int:
    return (state * 6364136223846793005 + 1442695040888963407) % 2**64


def _tables(turns: Sequence[Turn]) -> list[tuple[int, int, list[_Table]]]:
    rows = {id(turn.against): turn.against for turn in turns}
    kinds = {id(moves): moves for row in rows.values() for moves in row}
    tables = {key: (list(accumulate(each[2] for each in moves[:-1])), moves) for key, moves in kinds.items()}
    found = {key: [tables[id(moves)] for moves in row] for key, row in rows.items()}
    return [(turn.side, turn.place, found[id(turn.against)]) for turn in turns]


def _runs(
    turns: Sequence[Turn], ours: Sequence[int] | None, theirs: Sequence[int]
) -> Iterator[tuple[bool, bool, int, int]]:
    """The PCs roll in turn, each against the first opponent still standing, until the rolls are used up."""
    tables, chances, spent = _tables(turns), iter(_chances()), 0
    whole = ours or [2**62] * len(turns)
    for done in range(1, _MOST_RUNS + 1):
        # Each side ends with somebody who never falls, so that the search for the first who stands ends too.
        party, foes, me, foe, rolls = [*whole, 1], [*theirs, 1], 0, 0, 0
        # It is given up as soon as its runs are clearly too long for the fewest to be made.
        most = min(_MOST_ROLLS - spent, 4 * _MOST_ROLLS // _FEWEST_RUNS)
        for side, place, against in cycle(tables):
            if (foes if side else party)[place] <= 0:
                continue
            if (rolls := rolls + 1) > most:
                return
            edges, moves = against[me if side else foe]
            dealt, taken, _chance = moves[bisect(edges, next(chances))]
            if side:
                party[me] -= dealt
                foes[place] -= taken
            else:
                foes[foe] -= dealt
                party[place] -= taken
            if party[me] <= 0 or foes[foe] <= 0:
                while party[me] <= 0:
                    me += 1
                while foes[foe] <= 0:
                    foe += 1
                if me == len(whole) or foe == len(theirs):
                    break
        won, lost = foe == len(theirs), me == len(whole)
        yield won and not lost, won and lost, rolls, sum(whole) + 1 - sum(party)
        if (spent := spent + rolls) >= _USUAL_ROLLS and done >= _FEWEST_RUNS:
            return
