"""The price that a negotiation comes to, and the deal that closes it."""

from tablewright.games.survival.book.vocabulary import rounded
from tablewright.games.survival.state.roll_records import Roll

# The effects of a 20 that move the price a further tenth.
BARGAINS = ("value-up", "value-down", "better")


def haggled(roll: Roll, steps: int = 0) -> int:
    """The price after a negotiation, with `steps` more tenths in the roller's favour."""
    steps += {"catastrophic": -1, "failure": -("risky" in roll.trial.options)}.get(roll.outcome, 1)
    return rounded(roll.trial.amount * (10 + (steps if "sell" in roll.trial.options else -steps)), 10)


def agreed(roll: Roll) -> int:
    return haggled(roll, bool(roll.pick and roll.pick.effect in BARGAINS))


def is_open_deal(roll: Roll) -> bool:
    trial = roll.trial
    return (trial.purpose, trial.subject) == ("task", "negotiate") and not (
        roll.held or "closed" in trial.options
    )
