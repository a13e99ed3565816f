"""Whoever takes part in something that happens now has no earlier hours left to spend."""

from tablewright.games.survival.harm.wounds import severities
from tablewright.games.survival.hours.passing import passage
from tablewright.games.survival.state.fights import fight_of
from tablewright.games.survival.state.roll_records import Roll
from tablewright.games.survival.state.survivor import Survivor, living
from tablewright.games.survival.state.world import Clock
from tablewright.kernel.play import Play
from tablewright.kernel.state import State

_HARMS = ("exhausted", "privation", "infected", "bleeding", "burning", "unconscious", "dying")


def catch_up(play: Play, before: State) -> None:
    """After every command, for those who joined the table or a fight, left a fight, fought or were hurt."""
    if play.state is before or not before.all(Clock):
        return
    clock = play.state.one(Clock)
    # What the clock itself did to somebody takes none of their hours.
    timeless = before.one(Clock).now == clock.now
    clashing = _clashing(before, play.state)
    newcomers, present, harmed, back = [], [], [], False
    for who in living(play.state):
        was = before.get(Survivor, who.id)
        if was is None or was.has("dead"):
            newcomers += [who] * (not who.npc)
        elif who.id in clock.hours or who.rested:
            fighting, fought = fight_of(play.state, who), fight_of(before, was)
            back = back or bool(clock.hours_of(play.state, who).stalled and not fighting)
            hurt = timeless and is_harmed(before, was, play.state, who)
            if hurt:
                harmed.append((was, who))
            if not fought and (hurt or fighting or who.id in clashing or was.hidden > who.hidden):
                present.append(was)
    if newcomers or present or harmed or back:
        with passage(play) as time:
            time.rejoin()
            for who in newcomers:
                # Nobody is exhausted for having come late in the day.
                time.set(who, eased=max(time[who].eased, min(clock.minutes, time.full)))
            for was in present:
                # The free hours came first, so they mend only what was wrong already.
                time.catch_up(was, as_of=before)
            for was, who in harmed:
                time.set(who, toward=0, out=time[who].out if was.has("unconscious") else 0)


def _clashing(before: State, state: State) -> set[str | None]:
    """Both sides of a blow that has just been struck in the open, though it may have started no fight."""
    trials = (roll.trial for roll in state.changed(Roll, before) if roll.id not in before.records)
    blows = (trial for trial in trials if "combat" in trial.contexts and trial.secrecy == "open")
    return {id for trial in blows for id in (trial.character, trial.target)}


def is_harmed(before: State, was: Survivor, state: State, who: Survivor) -> bool:
    if (
        any(who.has(harm) and not was.has(harm) for harm in _HARMS)
        or who.exposures.keys() - was.exposures.keys()
    ):
        return True
    # Players would read a hidden wound from the lost hours.
    return not who.wounds_hidden and len(severities(state, who)) > len(severities(before, was))
