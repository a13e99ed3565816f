"""One pool, a face at a time from the lowest up, merging the throws that no rule can tell apart.

It serves conditions on faces, mixed dice that are kept by rank, and changes to the lowest or highest die.
"""

from collections import Counter
from itertools import product
from math import comb, log2, prod

from tablewright.dice.methods.job import HUGE, Job, Tally, Weights, mapped, multiplying, multisets, pour, span
from tablewright.dice.methods.marks import cuts, face_checks, judged, marks_for
from tablewright.dice.model.bounds import bounds
from tablewright.dice.model.faces import HIGHEST_DIE, LOWEST_DIE, ONE_DIE, changed, face_value
from tablewright.dice.model.plan import Plan
from tablewright.dice.model.scoring import quotient, window
from tablewright.dice.model.tree import ORDERED, RISING, Pool
from tablewright.dice.numbers import rounded

# Dice not yet placed, for each size; and the marks so far.
State = tuple[tuple[int, ...], int]
_MOST_SIDES = 5_000


def sweep_job(plan: Plan) -> Job | None:
    """None if the roll's shape does not allow a sweep."""
    job = marked_job(plan)
    return job and judged(job, plan)


def marked_job(plan: Plan, without_top: bool = False) -> Job | None:
    """Totals apart by their marks. `without_top` leaves the top face, and its marks, to the caller."""
    pool = plan.body
    if not isinstance(pool, Pool) or pool.explodes or pool.combine in ORDERED or plan.rerolled_dice:
        return None
    groups = pool.groups + pool.extra
    if len({(group.sides, group.scale) if group.scale else () for group in groups}) > 1:
        return None
    # Among plain faces, the best product is that of the highest dice.
    ranked = pool.combine in RISING or (
        pool.combine == "product" and not groups[0].scale and not plan.changes
    )
    if (pool.extra and not ranked) or (plan.changes and cuts(plan, "total")):
        return None
    if max(group.sides for group in groups) > _MOST_SIDES:
        return None
    sweep = _Sweep(plan, pool, without_top)
    return None if sweep.singles_out and not sweep.unranked else sweep.job()


class _Sweep:
    def __init__(self, plan: Plan, pool: Pool, without_top: bool) -> None:
        self.how = pool.combine
        self.changes = plan.changes
        self.bits = face_checks(plan)
        sizes: Counter[int] = Counter()
        for group in pool.groups + pool.extra:
            sizes[group.sides - without_top] += group.number
        self.sides, self.numbers = tuple(sizes), tuple(sizes.values())
        self.number = sum(self.numbers)
        self.group = pool.groups[0]
        self.top = max(self.sides) + without_top
        self.reach = bounds(pool, plan.changes)
        self.low, self.high = window(pool, self.number)
        self.unranked = self.how in ("sum", "product") and self.high - self.low == self.number
        self.singles_out = any(change.target in ONE_DIE for change in plan.changes)
        self.values = {
            face: changed(face_value(self.group, face), face, plan.changes)
            for face in range(1, max(self.sides) + 1)
        }
        self.faces = list(self.values)
        if not self.unranked:
            self.faces.sort(key=self.values.__getitem__)
        # A divided roll carries its lowest and highest dice in one integer, as two digits of this base.
        self.base = 4 * max(map(abs, self.values.values())) + 1

    def job(self) -> Job:
        width = span(*self.reach) if self.how != "divided" else len(self.values) ** 2 / 2
        values = len(set(self.values.values()))
        if self.how == "center":
            width = min(2 * width, values**2)
        totals = min(
            width, multisets(self.number, values) * (len(self.values) ** 2 if self.singles_out else 1)
        )
        kinds = 2.0 ** min(len(self.bits), 60)
        states = min(HUGE, prod([number + 1.0 for number in self.numbers])) * kinds
        moves = min(HUGE, prod([number / 2 + 1.0 for number in self.numbers]))
        bits = sum(number * log2(sides) for number, sides in zip(self.numbers, self.sides, strict=True))
        each = multiplying(bits, self.number)
        faces = len(self.faces)
        # The first face starts from one state. Later ones meet a share of the totals, or one after two.
        met = 1.0 if faces <= 2 else totals / 5
        steps = max(0, faces - 1) * states * moves * (25 / kinds + 5 + met * each) + states * 50
        steps += faces * self.number * (5 + 10 * len(self.bits))
        held = max(totals * kinds, min(states * totals / 8, steps / 20))
        return Job(steps, held, bits, *self.reach, self.run, kinds)

    def _score(self, face: int, start: int, count: int) -> int:
        """What dice with this face add, from rank `start` up."""
        value, end = self.values[face], start + count
        low, high = self.low, self.high
        if self.unranked:
            values = [value] * count
            if self.singles_out and count:
                for place in {0, count - 1}:
                    ends = ((LOWEST_DIE, 0), (HIGHEST_DIE, self.number - 1))
                    targets = [target for target, rank in ends if start + place == rank]
                    values[place] = changed(face_value(self.group, face), face, self.changes, targets)
            return sum(values) if self.how == "sum" else prod(values)
        if self.how in ("sum", "product"):
            kept = max(0, min(end, high) - max(start, low))
            return value * kept if self.how == "sum" else prod([value] * kept)
        ranks = {
            "highest": ((high - 1, 1),),
            "lowest": ((low, 1),),
            "center": (((low + high - 1) // 2, 1), ((low + high) // 2, 1)),
            "subtracted": ((low, -1), (high - 1, 1)),
            "divided": ((low, 1), (high - 1, self.base)),
        }[self.how]
        return value * sum(times for rank, times in ranks if start <= rank < end)

    def _finished(self, total: int) -> int:
        if self.how == "center":
            return rounded(total, 2)
        highest = rounded(total, self.base)
        return quotient(highest, total - highest * self.base)

    def _place(self, states: dict[State, Weights], face: int, last: list[bool]) -> dict[State, Weights]:
        """Give this face to every possible count of dice. Where it is their `last`, all that remain."""
        low, high, multiplies = self.low, self.high, self.how == "product"
        marks_by_kept = [marks_for(self.bits, face, kept) for kept in range(high - low + 1)]
        plain = self.unranked and not self.singles_out and not multiplies
        value = self.values[face]
        moves: dict[tuple[int, ...], list[tuple[tuple[int, ...], int, int, int]]] = {}
        after: dict[State, Weights] = {}
        for (left, marks), weights in states.items():
            if left not in moves:
                remaining = sum(left)
                start = self.number - remaining
                moves[left] = found = []
                stays = [
                    (0,) if end else range(number + 1) if face <= sides else (number,)
                    for number, sides, end in zip(left, self.sides, last, strict=True)
                ]
                for stay in product(*stays):
                    count = remaining - sum(stay)
                    kept = count if self.unranked else max(0, min(start + count, high) - max(start, low))
                    score = value * count if plain else self._score(face, start, count)
                    found.append((stay, marks_by_kept[kept], score, prod(map(comb, left, stay))))
            for stay, more, score, ways in moves[left]:
                into = after.setdefault((stay, marks | more), {})
                if multiplies:
                    pour(into, mapped(weights, score.__mul__), 0, ways)
                else:
                    pour(into, weights, score, ways)
        return after

    def run(self) -> Tally:
        absent = 0
        for check, bit in self.bits.items():
            if check.subject == "has" and not 1 <= check.numbers[0] <= check.numbers[-1] <= self.top:
                absent |= bit
        states: dict[State, Weights] = {(self.numbers, absent): {int(self.how == "product"): 1}}
        finals = [[face for face in self.faces if face <= sides][-1] for sides in self.sides]
        for face in self.faces:
            states = self._place(states, face, [face == final for final in finals])
        parts = {marks: weights for (_left, marks), weights in states.items()}
        if self.how in ("center", "divided"):
            parts = {marks: mapped(weights, self._finished) for marks, weights in parts.items()}
        return Tally(
            parts, prod(sides**number for sides, number in zip(self.sides, self.numbers, strict=True))
        )
