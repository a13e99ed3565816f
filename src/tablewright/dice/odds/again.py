"""Rethrows that are added for as long as a condition holds."""

from __future__ import annotations

from fractions import Fraction
from math import ceil, exp, log, log1p

from tablewright.dice.odds.arithmetic import shifted
from tablewright.dice.odds.ending import glance, rethrow
from tablewright.dice.odds.exploding import RARE
from tablewright.dice.odds.first_throw import first_throw
from tablewright.dice.odds.job import HUGE, Job, Tally, Weights, multiplying, pour, span
from tablewright.dice.odds.sums import convolve, from_row
from tablewright.dice.outcome import AGAIN, BEYOND
from tablewright.dice.plan import Plan


def with_rethrows(job: Job, plan: Plan, margin: int, rising: bool) -> Job:
    """`rising` says that no rethrow can lower the total, so that every listed total can be exact."""
    sample = glance(rethrow(plan))
    if sample is None:
        return job._replace(steps=HUGE)
    one = shifted(first_throw(rethrow(plan), margin), plan.offset)
    stop, go, beyond = (_chances(weights, sample.whole, plan.offset) for weights in _split(sample))
    stops = max(1 - sum(go.values()), 1e-9)
    turns = ceil(RARE / log1p(-min(stops, 1 - 1e-15))) + 1
    if rising:
        # The first throw's spread is followed too, since the totals it is added to must all be exact.
        usual = max(stop | go, default=0)
        high = (_rare_total(stop, go) if go else usual) + margin + usual
        if beyond:
            one = shifted(first_throw(rethrow(plan), high), plan.offset)
        low, size = 0, span(0, high)
        bits = one.bits * (size / min(go.keys() - {0}, default=size) + 1)
        steps = size * (one.size * multiplying(bits, one.bits) + 5)
    else:
        low, high = min(0, turns * one.low), max(0, turns * one.high)
        size, bits = 2 * span(low, high), one.bits * turns
        steps = turns * size * one.size * multiplying(bits, one.bits) / 2

    def run() -> Tally:
        first, each = job.run(), one.run()
        later = _by_total(each, high) if rising else _by_turn(each, turns)
        parts: dict[int, Weights] = {}
        for flags, weights in first.parts.items():
            for beyond, added in later.parts.items() if flags & AGAIN else ((0, {0: later.whole}),):
                pour(parts.setdefault(flags & ~AGAIN | beyond, {}), convolve(weights, added))
        tally = Tally(parts, first.whole * later.whole, None)
        if first.excess is None or each.excess is None:
            return tally
        rethrows = Fraction(first.mass(AGAIN), first.whole) / (1 - Fraction(each.mass(AGAIN), each.whole))
        return tally._replace(excess=first.mean() + rethrows * each.mean() - tally.listed_mean())

    steps += job.steps + one.steps + job.size * size * multiplying(bits, job.bits)
    low, high = job.low + low, job.high + high + 1
    entries = min(span(low, high), size * job.size) * (job.parts + 1) / 2
    return Job(steps, entries, job.bits + bits, low, high, run, job.parts * 2)


def _chances(weights: Weights, whole: int, offset: int) -> dict[int, float]:
    return {total + offset: weight / whole for total, weight in weights.items()}


def _rare_total(stop: dict[int, float], go: dict[int, float]) -> int:
    """A sum of rethrows that is passed too seldom to matter, by Chernoff's bound. It only sizes the work."""
    best, rate = HUGE, 40 / max(1, *stop, *go)
    for _attempt in range(60):
        ends, goes = (
            sum(chance * exp(rate * total) for total, chance in part.items()) for part in (stop, go)
        )
        if goes < 1:
            bound = (log(max(ends, 1e-300) / (1 - goes)) - RARE) / rate
            if bound > best:
                break
            best = bound
        rate *= 0.7
    return ceil(max(best, 0))


def _split(each: Tally) -> tuple[Weights, Weights, Weights]:
    """The throws that stop, those that go on, and those that exploded past what is listed."""
    split: tuple[Weights, Weights, Weights] = ({}, {}, {})
    for flags, weights in each.parts.items():
        pour(split[2 if flags & BEYOND else 1 if flags & AGAIN else 0], weights)
    return split


def _by_total(each: Tally, highest: int) -> Tally:
    """The power series stop / (1 - go), whose coefficient at each total is that total's exact chance."""
    stop, go, beyond = _split(each)
    # A rethrow that adds nothing only starts over.
    divisor = each.whole - go.pop(0, 0)
    if not go and not beyond:
        return Tally({0: stop}, divisor)
    highest = min(highest, min(beyond, default=highest + 1) - 1)
    scale = divisor ** (max(0, highest) // min(go) if go else 0)
    moves = sorted(go.items())
    row: list[int] = []
    for total in range(highest + 1):
        onward = sum([weight * row[-step] for step, weight in moves if step <= total])
        row.append(stop.get(total, 0) * scale + onward // divisor)
    whole = scale * divisor
    parts = {0: from_row(row, 0), BEYOND: {highest + 1: whole - sum(row)}}
    return Tally({flags: weights for flags, weights in parts.items() if weights}, whole)


def _by_turn(each: Tally, turns: int) -> Tally:
    stop, go, beyond = _split(each)
    ended: Weights = {}
    going, whole = {0: 1}, 1
    for _turn in range(turns):
        ended, going = convolve(ended, go), convolve(going, go)
        pour(ended, stop, 0, whole)
        pour(going, beyond, 0, whole)
        whole *= each.whole
    return Tally({flags: weights for flags, weights in ((0, ended), (BEYOND, going)) if weights}, whole)
