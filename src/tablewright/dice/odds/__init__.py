"""Exact odds, as integer weights. The cost is known before any work is done."""

from collections.abc import Callable
from functools import cache

from tablewright.dice.methods.job import Tally, Weights
from tablewright.dice.methods.sums import fair_sum
from tablewright.dice.odds.result import Forecast, Odds
from tablewright.dice.roll import Roll

__all__ = ["Forecast", "Odds", "odds", "with_bonus"]

# A plain sum of up to this many faces in all takes less time to work out than to budget.
_SMALL_SUM = 1_000


def odds(roll: Roll, limit: float = 1.0, reach: int = 0) -> Odds:
    """Refuses at once if it would take more than `limit` of the budget.

    An endless roll is followed at least until its degree passes `reach`.
    """
    if simple := roll.simple:
        number, sides, ranks, added = simple
        if ranks is None and number * sides <= _SMALL_SUM:
            weights = dict(enumerate(fair_sum(number, sides), number + added))
            return Odds(roll, Tally({0: weights}, sides**number), weights)
    return _budgeted()(roll, limit, reach)


@cache
def _budgeted() -> Callable[[Roll, float, int], Odds]:
    """Cached, since repeating the import would add 2% to the odds of a small roll."""
    from tablewright.dice.odds.budgeting import worked_out  # noqa: PLC0415 (starts faster)

    return worked_out


def with_bonus(known: Odds, amount: int) -> Odds:
    """The odds of the same roll with `amount` added."""
    roll = known.roll.with_modifiers([f"{amount:+}"])
    if roll.plan.rerolled_outcomes or known.endless:
        return odds(roll)

    def moved(weights: Weights) -> Weights:
        return {total + amount: weight for total, weight in weights.items()}

    weights, parts = moved(known.weights), known.tally.parts
    parts = {flags: moved(part) if len(parts) > 1 else weights for flags, part in parts.items()}
    answer = Odds(roll, known.tally._replace(parts=parts), weights)
    answer.average = known.average
    return answer
