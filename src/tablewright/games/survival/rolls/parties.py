"""Whom a test is against, and whom else it could change. Only those in the state given are named."""

from collections.abc import Iterable, Iterator

from tablewright.games.survival.rolls.reasons import shield_of
from tablewright.games.survival.state.reach import parties, together_with
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.survivor import Survivor, living
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined

# These are done for their target.
CARING = ("treat", "carry", "power")


def _found(state: State, ids: Iterable[str | None]) -> list[Survivor]:
    return [who for id in dict.fromkeys(ids) if (who := state.get(Survivor, id))]


def _names(people: Iterable[Survivor]) -> Words:
    return joined(who.name for who in people)


def billed(state: State, trial: Trial) -> Words:
    """Who rolls what, and against whom."""
    who = state.get(Survivor, trial.character)
    test = trial.heading(who.name) if who else trial.what
    if trial.purpose in CARING and (patient := state.get(Survivor, trial.target)):
        return _("{test} for {name}", test=test, name=patient.name)
    # A hidden opponent is on record only in the veil.
    ids = [trial.target, *trial.rivals, *trial.veil]
    while trial.character in ids:
        ids.remove(trial.character)
    # A whole side may roll against the same opponents.
    names = state.asked_again(_named, ids)
    return _("{test} against {names}", test=test, names=names) if names else test


def _named(state: State, ids: list[str | None]) -> Words | None:
    return _names(found) if (found := _found(state, ids)) else None


def also_at_stake(state: State, trials: list[Trial]) -> Iterator[Words]:
    """A sentence for each group that the dice could change, and that no test's heading names."""
    named = set[str | None]().union(*((trial.character, trial.target, *trial.rivals) for trial in trials))
    deeds = (trial for trial in trials if not _is_plain(state, trial))
    reached = {id for trial in deeds for id in (trial.character, trial.target)}
    for trial in trials:
        for sentence, people in _in_the_way(state, trial):
            ids = {who.id for who in people}
            named, reached = named | ids, reached | (ids if trial.purpose == "attack" else set())
            if people:
                yield sentence
    if tied := [who for who in _tied_to(state, reached - {None}) if who.id not in named]:
        yield _("The result may also affect {names}.", names=_names(tied))


def _is_plain(state: State, trial: Trial) -> bool:
    """A plain test moves and fells nobody, and nor does the answer to one."""
    answered = state.get(Roll, trial.answers)
    return (answered.trial if answered else trial).purpose == "test"


def _in_the_way(state: State, trial: Trial) -> Iterator[tuple[Words, list[Survivor]]]:
    if answered := state.get(Roll, trial.answers):
        yield from _in_the_way(state, answered.trial)
    victim, zone = state.get(Survivor, trial.victim), trial.options.get("zone")
    if trial.purpose == "attack" and victim and not victim.hidden:
        shield = shield_of(state, victim)
        if shield and shield.id != trial.attacker:
            yield _("A miss hits {name}, the human shield.", name=shield.name), [shield]
    elif trial.purpose == "grenade" and zone:
        there = in_blast(state, zone, trial.character)
        yield _("In {zone}, where it is thrown: {names}.", zone=zone, names=_names(there)), there
    elif trial.purpose == "grenade":
        yield _("The GM says who is in the blast."), _found(state, [trial.character])


def in_blast(state: State, zone: str | None, thrower: str | None) -> list[Survivor]:
    """Fallen foes are not worth a roll."""
    there = (who for who in living(state) if zone and who.zone == zone)
    able = (who for who in there if not (who.side == "foes" and who.has("dying")))
    near = together_with(state, _found(state, [thrower]), able)
    # With a thrower who may be anywhere, the GM says which part of the party it is.
    return near if len(parties(state, near)) < 2 else together_with(state, near, near)


def _tied_to(state: State, ids: set[str | None]) -> list[Survivor]:
    """A grapple, a human shield or the care of the dying can end when either of its two falls or moves."""
    pairs = [
        (who.id, other)
        for who in state.all(Survivor)
        for other in (who.grappler, who.shield, who.attendant)
        if other
    ]
    return _found(state, (id for pair in pairs if not ids.isdisjoint(pair) for id in pair))
