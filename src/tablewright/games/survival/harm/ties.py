"""States that last only as long as their cause. `settle` follows every command, so no rule need end them."""

from collections.abc import Callable, Collection, Sequence
from typing import ClassVar

from tablewright.games.survival.harm.wounds import Death
from tablewright.games.survival.state.camps import leave_camp
from tablewright.games.survival.state.facts import Fact, relieve
from tablewright.games.survival.state.roll_records import Trial, requests_of
from tablewright.games.survival.state.survivor import Survivor, current
from tablewright.games.survival.state.world import Place
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _

# What takes a character who is awake.
_STANCES = ("cover", "full-defence", "braced")
# A test in one of these takes its roller from a patient's side, however short it is.
_AWAY = frozenset({"combat", "climb", "jump", "swim", "travel"})

Departure = Callable[[Play, Sequence[Survivor]], None]
_SETTING_OUT: list[Departure] = []


class TieEnded(Fact):
    key = "survival.tie.1"
    lines: ClassVar = {
        "unattended": _("{other} is no longer stable, since {name} has stopped attending."),
        "alone": _("{name} is no longer stable, since nobody is attending."),
        "shield": _("{name} no longer has a human shield."),
        "lapses": _("{name} stops maintaining {thing}."),
        "undone": _("{name} is down, so the work that was waiting for a roll is set aside."),
        "no-recovery": _("{name} is dying, so the recovery that was waiting for a roll is set aside."),
        "recovers": _("{name} is out of danger."),
        "stain": _("The stain in {thing} is left behind with that zone."),
    }


def settle(play: Play, before: State) -> None:
    """`before` is the state at the start of the command, or of the step of time."""
    for who in play.state.all(Survivor):
        if who.attendant or who.grappler or who.shield:
            _loosen(play, before, current(play, who.id))
        if not who.down:
            continue
        if who.maintained or who.edges or who.has(*_STANCES):
            _slacken(play, current(play, who.id))
        if (was := before.get(Survivor, who.id)) and not was.down:
            _drop_work(play, who)
        if who.has("dying") and (was := before.get(Survivor, who.id)) and not was.has("dying"):
            _drop_recoveries(play, who, before)
    for death in play.state.all(Death):
        victim = play.state.get(Survivor, death.victim)
        if victim and not victim.down:
            play.remove(death)
            TieEnded.tell(play, "recovers", victim)
    _move_stains(play)


def _loosen(play: Play, before: State, who: Survivor) -> None:
    def broken(id: str | None, holds: Callable[[Survivor], bool]) -> bool:
        other = play.state.get(Survivor, id)
        if other is None:
            # One who was not there before either is hidden from the seat that is previewing.
            return before.get(Survivor, id) is not None
        # What becomes of someone hidden must not show on a sheet that is in sight.
        return (who.hidden or not other.hidden) and not (other.zone == who.zone and holds(other))

    if broken(who.attendant, lambda attendant: not (attendant.down or attendant.has("grappled"))):
        _unattend(play, who)
    if broken(who.grappler, lambda grappler: not grappler.down):
        relieve(play, who, "grappled")
    if broken(who.shield, lambda shield: not who.down and (shield.down or shield.grappler == who.id)):
        play.edit(who, shield=None)
        TieEnded.tell(play, "shield", who)


def _unattend(play: Play, patient: Survivor) -> None:
    attendant = play.state.get(Survivor, patient.attendant)
    play.edit(patient, attendant=None)
    if attendant:
        TieEnded.tell(play, "unattended", attendant, patient)
    else:
        TieEnded.tell(play, "alone", patient)


def leave_patients(play: Play, who: Survivor, but: Collection[str | None] = ()) -> None:
    """Whoever turns to something else stops attending, except for the patients who are part of it."""
    for patient in play.state.all(Survivor):
        if patient.attendant == who.id and patient.id not in but and (patient.hidden or not who.hidden):
            _unattend(play, patient)


def on_setting_out(step: Departure) -> Departure:
    """Run this for those who begin to travel, while their camp still stands."""
    _SETTING_OUT.append(step)
    return step


def turn_to(play: Play, trial: Trial) -> None:
    """Fighting, going off and long work all end attending. Defending oneself does not."""
    if "travel" in trial.contexts:
        going = [who for who in play.state.all(Survivor) if who.id in (trial.character, *trial.company)]
        for step in (*_SETTING_OUT, leave_camp):
            step(play, going)
        # Those who sneak along stay unseen, and a hiding place is otherwise left behind.
        for who in () if any(factor.key == "sneaking" for factor in trial.given) else going:
            relieve(play, who, "hiding")
    away = trial.minutes or trial.purpose in ("grenade", "maneuver") or not _AWAY.isdisjoint(trial.contexts)
    if away and not trial.defending:
        cared_for = trial.target if trial.purpose == "treat" else None
        leave_patients(play, current(play, trial.character), (cared_for, *trial.company))


def _slacken(play: Play, who: Survivor) -> None:
    for power in who.maintained:
        TieEnded.tell(play, "lapses", who, thing=power)
    play.edit(who, maintained={}, edges=[edge for edge in who.edges if edge.key != "aimed"])
    relieve(play, who, *_STANCES, quietly=True)


def _drop_work(play: Play, who: Survivor) -> None:
    """Work that was waiting for its roll. A hidden one is left to the GM, since its going would tell."""
    for asked in requests_of(play.state, who):
        if asked.trial.secrecy == "open" and (asked.trial.minutes or asked.trial.purpose == "task"):
            play.remove(asked)
            TieEnded.tell(play, "undone", who)


def _drop_recoveries(play: Play, who: Survivor, before: State) -> None:
    """Rest that was taken earlier does not undo what has felled them."""
    for asked in requests_of(play.state, who, "recovery"):
        if asked.trial.options.get("earned") == "dying" and asked.id not in before.records:
            continue
        play.remove(asked)
        TieEnded.tell(play, "no-recovery", who, secret=asked.trial.secrecy == "secret")


def _move_stains(play: Play) -> None:
    """Stain goes where the characters go when zones are first laid out or cleared, and else with its zone."""
    place = play.state.one(Place)
    here = next(iter(place.zones), "")
    stain = {zone: n for zone, n in place.stain.items() if place.has(zone) or zone == here}
    for zone, n in place.stain.items():
        if zone in stain or not n:
            continue
        if not zone:
            stain[here] = stain.get(here, 0) + n
        elif not place.zones:
            stain[here] = max(stain.get(here, 0), n)
        else:
            TieEnded.tell(play, "stain", thing=zone)
    if stain != place.stain:
        play.edit(place, stain=stain)
