"""Old rolls that have taken effect, and still wait for a reveal or for the effect of a 1 or a 20."""

from collections import Counter
from typing import ClassVar

from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.roll_records import Roll
from tablewright.kernel.hidden_rolls import older
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _, counted
from tablewright.refusal import Impossible

# What `dismiss` takes for all the older rolls that still wait.
OLD_ROLLS = "old-rolls"


class Crowded(Fact):
    """Only stored logs hold this event."""

    key = "survival.crowded.1"
    lines: ClassVar = {
        "request": _("Only {n} tests can wait for one character, so the oldest is set aside."),
        "find": _("Only {n} finds can wait for one character, so the oldest is set aside."),
        "blast": _("Only {n} blasts can wait, so the oldest is set aside."),
        "track": _("Only {n} group tests and tallies of work are kept, so the oldest is set aside."),
    }


class OldRollsDismissed(Fact):
    key = "survival.old-rolls-dismissed.1"
    lines: ClassVar = {
        "effect": counted(
            "The GM sets aside the unpicked effect of {n} old roll.",
            "The GM sets aside the unpicked effects of {n} old rolls.",
            0,
        ),
        "reveal": counted(
            "{n} old roll that took effect unseen can no longer be revealed.",
            "{n} old rolls that took effect unseen can no longer be revealed.",
            0,
        ),
    }


def old_waiting(state: State) -> list[Roll]:
    waiting = (roll for roll in older(state.all(Roll)) if roll.waits)
    return sorted(waiting, key=lambda roll: state.places[roll.id])


def dismiss_old_rolls(play: Play) -> None:
    if not (old := old_waiting(play.state)):
        raise Impossible(_("No old roll is waiting."))
    play.accept()
    for roll in old:
        play.remove(roll)
    for audience, n in Counter(roll.trial.audience for roll in old).items():
        play.tell(OldRollsDismissed(what="effect" if audience.everyone else "reveal", n=n), audience)
