"""Conditions on the faces of pools that are added or subtracted, such as a fumble on `1d8!+1d6!`.

Each term is worked out alone, counting only the dice that conditions name. The counts add up as totals do.
"""

from collections.abc import Callable
from math import prod

from tablewright.dice.methods.arithmetic import calculated, constant
from tablewright.dice.methods.job import HUGE, Job, reflagged, span
from tablewright.dice.methods.marks import face_checks, judged, reads_whole_hand
from tablewright.dice.model.plan import Plan
from tablewright.dice.model.tree import Chain, Check, Node, pools
from tablewright.dice.outcome import BEYOND, OPEN


def _steps(check: Check) -> list[Check]:
    """What to ask of each term: for `has 1,1`, whether it has one 1 and whether it has two."""
    if check.subject != "has":
        return [check]
    return [
        Check("has", "", (face,) * check.numbers[:end].count(face))
        for end, face in enumerate(check.numbers, 1)
    ]


def terms_job(plan: Plan, term_job: Callable[[Plan], Job]) -> Job | None:
    """None if the roll's shape does not allow it. `term_job` finds the method for one term."""
    body, marks = plan.body, face_checks(plan)
    if not isinstance(body, Chain) or not body.adds:
        return None
    if reads_whole_hand(plan) or Check("doubles") in marks:
        return None
    # A bit is set when its `has` is met, or its `all` or `no` is spoiled. More dice never clear one.
    asked = dict.fromkeys(step for check in marks for step in _steps(check))
    bits = {check: OPEN << place for place, check in enumerate(asked)}
    spoilable = sum(bit for check, bit in bits.items() if check.subject != "has")
    # For each face, the bits for one die that shows it, for two, and so on.
    ladders: dict[int, list[int]] = {}
    for check, bit in bits.items():
        if check.subject == "has":
            ladders.setdefault(check.numbers[0], []).append(bit)
    kinds = prod([len(ladder) + 1.0 for ladder in ladders.values()])
    kinds = min(HUGE, kinds * 2 ** (spoilable.bit_count() + plan.explodes))

    def term(node: Node) -> Job:
        if not pools(node):
            return term_job(Plan(node, ()))
        triggers = tuple((bit, ((check,),)) for check, bit in bits.items())
        alone = term_job(Plan(node, tuple(pools(node)), triggers=triggers, changes=plan.changes))
        size = min(alone.size, span(alone.low, alone.high) * kinds)
        return reflagged(alone._replace(size=size, parts=kinds), spoilable.__xor__)

    def together(left: int, right: int) -> int:
        flags = left | right
        for ladder in ladders.values():
            dice = sum(bool(side & bit) for side in (left, right) for bit in ladder)
            flags |= sum(ladder[:dice])
        return flags

    def marked(flags: int) -> int:
        holding = flags ^ spoilable
        failed = (mark for check, mark in marks.items() if not all(holding & bits[s] for s in _steps(check)))
        return sum(failed) | flags & BEYOND

    job = constant(0)
    for sign, node in body.steps:
        job = calculated(job, sign, term(node), together)
    # Each pair of parts is joined, however few totals it holds.
    joining = len(body.rest) * kinds**2 * 10 * len(bits)
    return judged(reflagged(job._replace(steps=job.steps + joining), marked), plan)
