"""Which rolls the state holds: the latest, to be amended, and all that wait for a reveal or an effect."""

from collections import Counter, defaultdict
from typing import ClassVar

from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.roll_records import Roll
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _, counted
from tablewright.refusal import Impossible

AMENDABLE = 40
# What `dismiss` takes for all the older rolls that still wait.
OLD_ROLLS = "old-rolls"
# For each player.
MOST_UNREVEALED = 200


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


def _old(state: State) -> list[Roll]:
    """Each audience has its own latest rolls, or one that went would betray those that it cannot see."""
    peers = defaultdict[tuple[str, str], list[Roll]](list)
    for roll in state.all(Roll):
        if not roll.held:
            trial = roll.trial
            peers[trial.secrecy, trial.character if trial.secrecy == "private" else ""].append(roll)
    return [roll for rolls in peers.values() for roll in rolls[:-AMENDABLE]]


def retire_rolls(play: Play) -> None:
    """Old rolls that wait for nothing stay in the log, but can no longer be amended."""
    for roll in _old(play.state):
        if not roll.waits:
            play.remove(roll)


def old_waiting(state: State) -> list[Roll]:
    """Those that have taken effect, and are kept only for a reveal or for the effect of a 1 or a 20."""
    return sorted((roll for roll in _old(state) if roll.waits), key=lambda roll: state.places[roll.id])


def dismiss_old_rolls(play: Play) -> None:
    if not (old := old_waiting(play.state)):
        raise Impossible(_("No old roll is waiting."))
    play.accept()
    for roll in old:
        play.remove(roll)
    for audience, n in Counter(roll.trial.audience for roll in old).items():
        play.tell(OldRollsDismissed(what="effect" if audience.everyone else "reveal", n=n), audience)


def refuse_more_unrevealed(play: Play) -> None:
    """A player is told of each of these rolls, and of its end, so the refusal gives nothing away."""
    own = (roll.trial for roll in play.state.all(Roll) if roll.trial.character in play.actor.characters)
    if sum(trial.secrecy in ("covered", "private") for trial in own) >= MOST_UNREVEALED:
        raise Impossible(
            _(
                "You have {most} covered or private rolls. The GM must reveal some, or set them aside.",
                most=MOST_UNREVEALED,
            )
        )
