"""A throw of real dice that is given by its natural total alone."""

from __future__ import annotations

from collections.abc import Iterable

from tablewright.dice import limits
from tablewright.dice.conditions import checks, flags_of
from tablewright.dice.odds.first_throw import first_throw
from tablewright.dice.outcome import BEYOND
from tablewright.dice.plan import Plan
from tablewright.dice.roll import Roll
from tablewright.dice.source import Dice, TypedDice
from tablewright.dice.throwing import Throw, Thrower, Thrown
from tablewright.dice.tree import Pool
from tablewright.phrase import Phrase, _
from tablewright.refusal import Impossible


class NeedsEachDie(Impossible):
    """A rule reads something that the total does not tell."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__(_("The total is not enough: {reason}. Give the faces instead.", reason=reason))


def throw_total(
    roll: Roll, natural: int, dice: Dice | None = None, sign: int = 1, keep: Iterable[Thrown] = ()
) -> Throw:
    """Judge the total that the kept result dice show. `dice` throws any others that the roll needs."""
    plan = roll.plan
    thrower = _FromTotal(roll, dice or _NoDice(), sign, keep)
    pool = plan.body
    lone = isinstance(pool, Pool) and pool == Pool((pool.groups[0]._replace(number=1, scale=""),))
    if lone and isinstance(pool, Pool) and (plan.changes or plan.rerolled_dice or plan.special):
        # One plain die's total is its face.
        thrower.lying[0, "base", pool.groups[0].sides] = TypedDice([natural]).faces(1, pool.groups[0].sides)
    elif plan.changes or plan.rerolled_dice:
        raise NeedsEachDie(_("a modifier changes single dice"))
    else:
        thrower.given = natural, _flags(plan, natural)
    return thrower.throw()


class _NoDice:
    def faces(self, count: int, sides: int) -> list[int]:
        raise NeedsEachDie(_("the roll also throws {count}D{sides}", count=count, sides=sides))


class _FromTotal(Thrower):
    given: tuple[int, int] | None = None

    def first_throw(self) -> tuple[int, int, int]:
        if self.given is None or self.turn:
            return super().first_throw()
        self.add_bonuses(self.plan.bonuses)
        natural, flags = self.given
        return natural, natural, flags


def _flags(plan: Plan, natural: int) -> int:
    """What the total sets off, if every throw that gives it agrees."""
    if abs(natural).bit_length() > limits.MAX_TOTAL_BITS:
        raise limits.total_too_long()
    job = first_throw(plan)
    if job.share() < limits.MEASURING / 5:
        parts = job.run().parts
        possible = {flags & ~BEYOND for flags, weights in parts.items() if natural in weights}
        listed = [total for weights in parts.values() for total in weights]
        beyond = any(flags & BEYOND for flags in parts) and not job.low <= natural < max(listed)
        if len(possible) == 1:
            return possible.pop()
        if not possible and not (beyond and (natural >= min(listed) or job.low < 0)):
            raise _cannot_total(natural, min(listed), None if plan.explodes else max(listed))
    elif not plan.explodes and not job.low <= natural <= job.high:
        raise _cannot_total(natural, job.low, job.high)
    if any(check.subject != "total" for check in checks(plan.triggers)):
        raise NeedsEachDie(_("a condition reads the faces"))
    return flags_of(plan.triggers, (), natural, 0)


def _cannot_total(natural: int, low: int, high: int | None) -> Impossible:
    if high is None or low <= natural <= high:
        return Impossible(
            _("These dice cannot total {total}. Add them up again, without modifiers.", total=natural)
        )
    return Impossible(
        _(
            "These dice cannot total {total}. Give a total from {low} to {high}, without modifiers.",
            total=natural,
            low=low,
            high=high,
        )
    )
