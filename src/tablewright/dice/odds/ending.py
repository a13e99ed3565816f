"""Refusals that only the odds can tell: a rethrow that never ends, and a divisor that can be zero."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from tablewright.dice import limits
from tablewright.dice.odds.first_throw import first_throw, totals
from tablewright.dice.outcome import AGAIN
from tablewright.dice.plan import Plan
from tablewright.dice.tree import Modifier, Node
from tablewright.phrase import _
from tablewright.refusal import Impossible

# The share of the budget that a check made while reading a roll may take.
_GLANCE = 0.02


def rethrow(plan: Plan) -> Plan:
    """What `again` throws: the same dice, watched for nothing but another rethrow."""
    triggers = tuple(trigger for trigger in plan.triggers if trigger[0] == AGAIN)
    return Plan(plan.body, plan.pools, plan.offset, plan.special, triggers, changes=plan.changes)


@lru_cache(maxsize=32)
def chance_again(plan: Plan) -> tuple[int, int] | None:
    """The weight of another rethrow and the whole weight, or None if finding out is itself costly."""
    job = first_throw(plan)
    if job.share() > _GLANCE:
        return None
    tally = job.run()
    return tally.mass(AGAIN), tally.whole


def check_ends(plan: Plan) -> None:
    chance = chance_again(rethrow(plan))
    if chance and chance[0] == chance[1]:
        raise never_ends()


def never_ends() -> Impossible:
    return Impossible(
        _("The condition of “again” always holds, so the roll would never end. Use one that can fail.")
    )


def check_divisor(divisor: Node, changes: Sequence[Modifier], reach: tuple[int, int]) -> None:
    """A divisor too big to look through is left to be refused if it does come up zero."""
    if not reach[0] <= 0 <= reach[1] or (0 not in reach and not _can_be_zero(divisor, tuple(changes))):
        return
    raise limits.divides_by_zero()


@lru_cache(maxsize=256)
def _can_be_zero(divisor: Node, changes: tuple[Modifier, ...]) -> bool:
    job = totals(divisor, changes)
    return job.share() < _GLANCE / 20 and any(0 in weights for weights in job.run().parts.values())
