"""Exploding dice. A pool of n ends as n dice short of the top face, and an independent count of top faces."""

from __future__ import annotations

from fractions import Fraction
from math import log, log2

from tablewright.dice.faces import ONE_DIE, changed, face_value, value_range
from tablewright.dice.odds.job import Job, Tally, Weights, multiplying, pour, span
from tablewright.dice.odds.shapes import Changes, Kind, Method, kept_sum
from tablewright.dice.odds.sweep import sweep_job
from tablewright.dice.outcome import BEYOND
from tablewright.dice.plan import Plan
from tablewright.dice.scoring import window
from tablewright.dice.tree import Group, Pool

# The log of a chance well under the stated tail, so that several endless parts together stay under it.
RARE = log(1e-15)
_LONGEST_WAIT = 200


class Tops:
    """How many top faces to follow. One more than `depth` stands in for all the longer throws."""

    def __init__(self, pool: Pool, changes: Changes, margin: int, named: int = 0) -> None:
        """`margin` asks for that many more points of exact totals; conditions count up to `named` dice."""
        group = pool.groups[0]
        self.sides = group.sides
        self.number = group.number + sum(extra.number for extra in pool.extra)
        self.value = changed(face_value(group, group.sides), group.sides, changes)
        by_parity = [change for change in changes if change.target not in ONE_DIE]
        self.highest = self.value >= value_range(group, by_parity)[1]
        # Past this many, a further top face changes nothing but the total, and always by the same amount.
        steady = sum(count for _keep, count in pool.keeps) + self.number - group.number + named + 3
        level = not self.value or any(keep in ("kh", "kl") for keep, _count in pool.keeps)
        self.steady = steady <= _LONGEST_WAIT
        self.flag = 0 if level and self.steady else BEYOND
        self.depth = steady
        if self.flag:
            wanted = min(margin // max(1, abs(self.value)), 10**9)
            self.depth = self._rare() + min(steady, _LONGEST_WAIT) + wanted
        self.bits = (self.number + self.depth) * log2(self.sides)

    def _rare(self) -> int:
        """A count that is passed too seldom to matter, by Chernoff's bound."""
        n, s = self.number, self.sides
        count = n // (s - 1) + 1
        while count * log((n + count) / (count * s)) + n * log((n + count) * (s - 1) / (n * s)) > RARE:
            count += 1 + count // 16
        return count

    def weights(self) -> tuple[list[int], int]:
        """The weight of each count, over a whole that is also given."""
        n, s = self.number, self.sides
        whole: int = s ** (n + self.depth)
        row = [(s - 1) ** n * s**self.depth]
        for count in range(self.depth):
            row.append(row[-1] * (n + count) // ((count + 1) * s))
        return [*row, whole - sum(row)], whole

    def excess(self) -> Fraction | int | None:
        if not self.flag:
            return 0
        if not self.steady:
            return None
        row, whole = self.weights()
        listed = Fraction(sum(count * weight for count, weight in enumerate(row)), whole)
        return self.value * (Fraction(self.number, self.sides - 1) - listed)


def _middle_sum(kind: Kind, low: int, high: int) -> Method | None:
    """The sum of the dice between two ranks, with some dropped at each end."""
    if not kind.fair:
        return None
    pool = Pool((Group(kind.number, kind.whole),), keeps=(("dl", low), ("dh", kind.number - high)))
    job = sweep_job(Plan(pool, (pool,)))
    return (job.steps, job.size, lambda: job.run().parts[0]) if job else None


def exploding_job(pool: Pool, changes: Changes, margin: int) -> Job | None:
    tops = Tops(pool, changes, margin)
    if (pool.keeps or pool.extra) and not tops.highest:
        return None
    number = tops.number
    kind = Kind(pool.groups[0], changes, number, without_top=True)
    size = span(kind.low * number, kind.high * number + abs(tops.value) * (tops.depth + 1))
    size = min(size, kind.sum_size(number) * (tops.depth + 2))
    steps = (tops.depth + 2) * (kind.sum_size(number) * multiplying(tops.bits, kind.bits) + 30)
    # Past this many top faces, the ranks kept among the other dice no longer change.
    settled = min(tops.depth + 1, sum(count for _keep, count in pool.keeps) + number - pool.number)
    if settled > 2 * _LONGEST_WAIT:
        return None

    def case(count: int) -> tuple[tuple[int, int], int]:
        """The ranks kept among the other dice, and the top faces kept."""
        low, high = window(pool, number + count)
        return (min(low, number), min(high, number)), max(high, number) - max(low, number)

    methods = {}
    for ranks in {case(count)[0] for count in range(settled + 1)}:
        if (method := kept_sum(kind, *ranks) or _middle_sum(kind, *ranks)) is None:
            return None
        steps += method[0] + kind.listing_steps()
        methods[ranks] = method[2]

    def run() -> Tally:
        others = {ranks: method() for ranks, method in methods.items()}
        row, whole = tops.weights()
        parts: dict[int, Weights] = {0: {}}
        for count, (ranks, kept) in enumerate(map(case, range(tops.depth + 2))):
            part = parts.setdefault(tops.flag if count > tops.depth else 0, {})
            pour(part, others[ranks], kept * tops.value, row[count])
        return Tally(parts, whole * kind.whole**number, tops.excess())

    reach = tops.value * (tops.depth + 1)
    low, high = min(0, kind.low) * number + min(0, reach), max(0, kind.high) * number + max(0, reach)
    return Job(steps, size, tops.bits + kind.bits, low, high, run, 2)
