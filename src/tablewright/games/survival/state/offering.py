"""When several commands are offered. Pages ask on every change, so only the likeliest things are one tap."""

from tablewright.games.survival.state.roll_records import Roll
from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.audience import Viewer
from tablewright.kernel.record import Pending
from tablewright.kernel.state import State
from tablewright.phrase import Words, joined

# Older cards offer only an amendment, and what still waits.
_FRESH_ROLLS = 4


def is_own(who: Survivor, state: State, viewer: Viewer) -> bool:
    return viewer.controls(who.id)


def can_act(who: Survivor, state: State, viewer: Viewer) -> bool:
    return viewer.controls(who.id) and not who.down


def is_played(who: Survivor, state: State, viewer: Viewer) -> bool:
    """Foes are offered only what a fight needs."""
    return who.played and can_act(who, state, viewer)


def is_awaited(pending: Pending, state: State, viewer: Viewer) -> bool:
    return pending.waits_for(viewer)


def is_fresh(roll: Roll, state: State, viewer: Viewer) -> bool:
    return id(roll) in map(id, state.all(Roll)[-_FRESH_ROLLS:])


def has_opponents(state: State, who: Survivor) -> bool:
    return any(other.side != who.side and not other.has("dead") for other in state.all(Survivor))


def for_roll(state: State, roll: Roll, label: Words) -> Words:
    """Where a card holds several rolls, each button says whose it is."""
    trial = roll.trial
    at_many = trial.purpose == "attack" and not trial.defending
    who = state.get(Survivor, trial.target if at_many else trial.character) if trial.batched else None
    return joined([label, who.name], ": ") if who else label
