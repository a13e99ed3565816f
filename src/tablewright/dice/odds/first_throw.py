"""The totals of one throw of the result dice, apart by what they set off: the choice of method."""

from __future__ import annotations

from tablewright.dice.faces import LOWEST_DIE, ONE_DIE
from tablewright.dice.odds.arithmetic import calculated, constant, with_dice
from tablewright.dice.odds.exploding import exploding_job
from tablewright.dice.odds.general import general_job
from tablewright.dice.odds.job import Job
from tablewright.dice.odds.marks import cuts, face_checks, judged
from tablewright.dice.odds.named_faces import named_faces_job
from tablewright.dice.odds.shapes import Changes, pool_job
from tablewright.dice.odds.sweep import sweep_job
from tablewright.dice.plan import Plan
from tablewright.dice.tree import Group, Node, Pool

# So little work that looking for a cheaper way would cost more than it saves.
_TRIFLE = 20_000


def first_throw(plan: Plan, margin: int = 0) -> Job:
    """`margin` is how many points further than usual an exploding total is followed."""
    if not (plan.triggers or plan.changes or plan.rerolled_dice):
        return totals(plan.body, (), margin)
    reads_each_die = (
        face_checks(plan)
        or any(change.target in ONE_DIE for change in plan.changes)
        or (plan.changes and cuts(plan, "total"))
    )
    if not reads_each_die and not plan.rerolled_dice:
        return judged(totals(plan.body, plan.changes, margin), plan)
    return _one_die_rerolled(plan) or _by_faces(plan, margin)


def totals(node: Node, changes: Changes = (), margin: int = 0) -> Job:
    if isinstance(node, Pool):
        job = exploding_job(node, changes, margin) if node.explodes else pool_job(node, changes)
        return job or _by_faces(Plan(node, (node,), changes=tuple(changes)), margin)
    if isinstance(node, int):
        return constant(node)
    job = totals(node.first, changes, margin)
    for sign, part in node.rest:
        if sign in "+-" and not changes and (dice := _plain_sum(part)):
            job = with_dice(job, 1 if sign == "+" else -1, dice)
        else:
            job = calculated(job, sign, totals(part, changes, margin))
    return job


def _plain_sum(node: Node) -> Group | None:
    return node.groups[0] if isinstance(node, Pool) and node == Pool(node.groups[:1]) else None


def _one_die_rerolled(plan: Plan) -> Job | None:
    """With nothing else to watch, rerolling an end die of a sum is dropping it and adding a new one."""
    dice = _plain_sum(plan.body)
    if not dice or dice.scale or plan.triggers or plan.changes or len(plan.rerolled_dice) != 1:
        return None
    drop = "dl" if plan.rerolled_dice[0] == LOWEST_DIE else "dh"
    return with_dice(totals(Pool((dice,), keeps=((drop, 1),))), 1, dice._replace(number=1))


def _by_faces(plan: Plan, margin: int) -> Job:
    """The cheapest method that suits the roll."""
    jobs = []
    for method in (named_faces_job, sweep_job):
        if job := method(plan):
            if job.steps < _TRIFLE:
                return job
            jobs.append(job)
    return min((*jobs, general_job(plan, margin)), key=Job.share)
