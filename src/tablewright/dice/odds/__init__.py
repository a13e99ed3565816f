"""Exact odds, as integer weights. The cost is known before any work is done.

Every method returns a `Job`: an estimate, and the work still to run. `whole_roll` wraps one job in the next
as a throw's stages go, and `first_throw` picks the method for the dice themselves: `shapes` when only their
total matters; `named_faces`, `sweep` or `general` when a rule reads single dice.
"""

from __future__ import annotations

from tablewright.dice import limits
from tablewright.dice.odds.job import Tally, Weights, pour
from tablewright.dice.odds.result import Odds
from tablewright.dice.odds.sums import fair_sum
from tablewright.dice.odds.whole_roll import first_margin, is_endless, only_rises, whole_job
from tablewright.dice.outcome import BEYOND
from tablewright.dice.roll import Roll

__all__ = ["Odds", "cost", "odds"]

# An endless roll's listed totals leave out less than one part in this many.
TAIL = 10**12
_ATTEMPTS = 4
# A plain sum of up to this many faces in all takes less time to work out than to budget.
_SMALL_SUM = 1_000


def cost(roll: Roll) -> float:
    """The share of the budget that the odds would take. Above 1 they are refused."""
    return whole_job(roll, first_margin(roll, 0) if is_endless(roll.plan) else 0).share(listed=True)


def odds(roll: Roll, limit: float = 1.0, reach: int = 0) -> Odds:
    """Refuses at once if it would take more than `limit` of the budget.

    An endless roll is followed at least until its degree passes `reach`.
    """
    if simple := roll.simple:
        number, sides, ranks, added = simple
        if ranks is None and number * sides <= _SMALL_SUM:
            weights = dict(enumerate(fair_sum(number, sides), number + added))
            return Odds(roll, Tally({0: weights}, sides**number), weights)
    if is_endless(roll.plan):
        return _endless(roll, limit, reach)
    job = whole_job(roll)
    limits.afford(job.share(listed=True), limit)
    tally = job.run()
    return Odds(roll, tally, _ascending(tally.parts[0] if tally.parts.keys() == {0} else _merged(tally)))


def _merged(tally: Tally) -> Weights:
    weights: Weights = {}
    for flags, part in tally.parts.items():
        if not flags & BEYOND:
            pour(weights, part)
    return weights


def _ascending(weights: Weights) -> Weights:
    totals = sorted(weights)
    return weights if totals == list(weights) else {total: weights[total] for total in totals}


def _endless(roll: Roll, limit: float, reach: int) -> Odds:
    margin, spent = first_margin(roll, reach), 0.0
    way = -1 if roll.plan.times < 0 else 1
    for _attempt in range(_ATTEMPTS):
        job = whole_job(roll, margin)
        spent += job.share(listed=True)
        limits.afford(spent, limit)
        tally = job.run()
        weights = _ascending(_merged(tally))
        if not tally.endless:
            return Odds(roll, tally, weights)
        if tally.mass(BEYOND) * TAIL < tally.whole:
            if not only_rises(roll.plan):
                break
            # No longer throw can fall short of the edge, so past the average it settles every outcome.
            edge = min(way * total for flags, part in tally.parts.items() if flags & BEYOND for total in part)
            if edge > way * roll.average + reach:
                return Odds(roll, tally, _trimmed(weights, tally.whole, way))
        margin = 2 * margin + 10
    return Odds(roll, tally, weights, exact=False)


def _trimmed(weights: Weights, whole: int, way: int) -> Weights:
    """The totals up to where the tail is small enough."""
    listed, left = {}, whole
    for total in sorted(weights, reverse=way < 0):
        listed[total] = weights[total]
        left -= weights[total]
        if left * TAIL < whole:
            break
    return _ascending(listed)
