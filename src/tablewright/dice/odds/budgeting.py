"""The odds of any roll within the budget, and how far an endless one is followed."""

from tablewright.dice import limits
from tablewright.dice.methods.first_throw import first_throw
from tablewright.dice.methods.job import HUGE, Job, Tally, Weights, pour
from tablewright.dice.odds.result import Odds
from tablewright.dice.odds.whole_roll import first_margins, is_endless, only_rises, whole_job
from tablewright.dice.outcome import BEYOND
from tablewright.dice.roll import Roll

# An endless roll's listed totals leave out less than one part in this many.
TAIL = 10**12
_ATTEMPTS = 4
# Rethrows are budgeted from the odds of one, which must be found first, in this share of the budget.
_SIZING = 0.1


def cost(roll: Roll) -> float:
    """The share of the budget that the odds would take. Above 1 they are refused."""
    job = _endless_job(roll, *first_margins(roll, 0), 1.0) if is_endless(roll.plan) else whole_job(roll)
    return job.share(listed=True)


def worked_out(roll: Roll, limit: float, reach: int) -> Odds:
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


def _endless_job(roll: Roll, margin: int, settled: int, limit: float) -> Job:
    """Every listed total exact if that fits the limit; otherwise only those that decide the outcomes."""
    if not roll.plan.again:
        return whole_job(roll, margin)
    from tablewright.dice.methods.ending import rethrow  # noqa: PLC0415 (starts faster)

    one = first_throw(rethrow(roll.plan))
    if one.share() > min(limit, _SIZING):
        return one._replace(steps=HUGE)
    job = whole_job(roll, margin)
    return job if job.share(listed=True) <= limit else whole_job(roll, margin, settled)


def _endless(roll: Roll, limit: float, reach: int) -> Odds:
    (margin, settled), spent = first_margins(roll, reach), 0.0
    way = roll.plan.way
    for _attempt in range(_ATTEMPTS):
        job = _endless_job(roll, margin, settled, limit - spent)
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
            if tally.edge(way) > way * roll.average + reach:
                return Odds(roll, tally, _trimmed(weights, tally.whole, way))
        margin, settled = 2 * margin + 10, 2 * settled + 10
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
