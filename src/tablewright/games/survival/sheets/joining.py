"""Joining a fight and leaving it. Whoever does either is told of by name."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from tablewright.games.survival.sheets.revealing import reveal_for_fight
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fights import BOTH_SIDES, Fight, fight_of, outsiders, side_of
from tablewright.games.survival.state.journeys import Journey
from tablewright.games.survival.state.reach import far_apart
from tablewright.games.survival.state.roll_records import Trial, waiting_tests
from tablewright.games.survival.state.survivor import Side, Survivor, current, other_side
from tablewright.games.survival.state.travellers import put_beside
from tablewright.games.survival.state.world import Place
from tablewright.kernel.audience import EVERYONE, GM_ONLY
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, counted, joined

NEW_TURN = {"acted": False, "actions_used": 0, "quick_actions_used": 0}


class SideTaken(Fact):
    key = "survival.side.1"
    lines: ClassVar = {
        "party": _("{name} is on the party's side."),
        "foes": _("{name} is a foe."),
        "bystander": _("{name} is a bystander, on no side."),
        "provoked": _("{name} stops being a bystander, and is a foe."),
        "companion": _("{name} is {other}'s companion."),
        "masterless": _("{name} is nobody's companion."),
        "leaves": _("{name} leaves the fight."),
        "apart": _("{name} is in no fight until the GM brings them in."),
    }


class Joined(Event):
    key = "survival.joined.1"

    names: tuple[str, ...]
    against: tuple[str, ...]

    def words(self) -> Words:
        names, n = joined(self.names), len(self.names)
        if not self.against:
            return counted("{names} joins the fight.", "{names} join the fight.", n, names=names)
        return counted(
            "{names} joins the fight against {against}.",
            "{names} join the fight against {against}.",
            n,
            names=names,
            against=joined(self.against),
        )


class Placed(Event):
    key = "survival.placed.1"

    names: tuple[str, ...]
    zone: str | None
    left: bool = False
    afar: bool = False
    fallen: bool = False

    def words(self) -> Words:
        if self.fallen:
            return _("Left where they fell, and in no zone: {names}.", names=joined(self.names))
        if self.afar:
            return _("Elsewhere because of a journey, and in no zone: {names}.", names=joined(self.names))
        if self.left:
            return _("Left behind on a journey, and in no zone: {names}.", names=joined(self.names))
        if self.zone is None:
            return _("Now in one place: {names}.", names=joined(self.names))
        return _("Now in {zone}: {names}.", zone=self.zone, names=joined(self.names))


def pin_members(play: Play) -> None:
    """A fight that format 1 stored holds everybody, and would take in a newcomer unasked."""
    for fight in play.state.all(Fight):
        if fight.members is None:
            play.edit(fight, members=fight.sides(play.state))


def leave(play: Play, *people: Survivor) -> None:
    """Take people off the list of the fight that they share, with their initiative."""
    if not people or (fight := fight_of(play.state, people[0])) is None:
        return
    ids = {who.id for who in people}
    awaited = [test for test in waiting_tests(play.state, "initiative") if test.trial.character in ids]
    for test in awaited:
        play.remove(test)
    rollers = {test.trial.character for test in awaited} | (ids & fight.initiative.keys())
    play.edit(
        fight,
        members={id: side for id, side in fight.sides(play.state).items() if id not in ids},
        initiative={id: outcome for id, outcome in fight.initiative.items() if id not in ids},
        rolling=max(0, fight.rolling - len(rollers)),
        active=None if fight.active in ids else fight.active,
    )


def _gather_npcs(play: Play, fight: Fight) -> None:
    """They stay where their fight is, and leave the zones of any other part of the party."""
    state, fighters = play.state, fight.fighters(play.state)
    hosts = [who for who in fighters if who.played and not who.hidden]
    npcs = [who for who in fighters if not who.played]
    on_the_road = bool(state.all(Journey))
    if not (hosts and (on_the_road or state.one(Place).left_behind)):
        return
    put_beside(play, npcs, hosts)
    moved = [who for who in npcs if who.zone != current(play, who.id).zone]
    for hidden, audience in ((False, EVERYONE), (True, GM_ONLY)):
        if names := tuple(who.name for who in moved if who.hidden == hidden):
            play.tell(Placed(names=names, zone=None, afar=True), audience)


def enrol(play: Play, fight: Fight, sides: Mapping[str, Side]) -> Fight:
    """Put people on a fight's list. They leave any other fight."""
    for who in (current(play, id) for id in sides):
        if (former := fight_of(play.state, who)) and former.id != fight.id:
            SideTaken.tell(play, "leaves", who)
            leave(play, who)
    fight = play.state.get(Fight, fight.id) or fight
    fight = play.edit(fight, members={**fight.sides(play.state), **sides})
    _gather_npcs(play, fight)
    return fight


def join(play: Play, fight: Fight, people: Iterable[Survivor], side: Side) -> None:
    people = list(people)
    fight = enrol(play, fight, {who.id: side for who in people})
    against = tuple(who.name for who in fight.standing(play.state, other_side(side)))
    for hidden, audience in ((False, EVERYONE), (True, GM_ONLY)):
        if names := tuple(who.name for who in people if who.hidden == hidden):
            play.tell(Joined(names=names, against=against), audience)
    reveal_for_fight(play, [current(play, who.id) for who in people])


def distance(state: State, who: Survivor, group: Iterable[Survivor]) -> float:
    """Zones to the nearest of a group. It is infinite where nobody is placed."""
    place = state.one(Place)
    apart = (place.apart(who.zone, each.zone) for each in group if not each.hidden and each.id != who.id)
    return min((zones for zones in apart if zones is not None), default=float("inf"))


def is_far_from(state: State, fight: Fight, who: Survivor) -> bool:
    return any(far_apart(state, who, other) for other in fight.standing(state)[:1])


def nearest_fight(state: State, who: Survivor) -> Fight | None:
    """The one fight that a newcomer plainly belongs to: no other is as near, and no idle player nearer."""
    if not (fights := [fight for fight in state.all(Fight) if not is_far_from(state, fight, who)]):
        return None
    away = {fight.id: distance(state, who, fight.fighters(state)) for fight in fights}
    idle = [each for each in outsiders(state) if not (each.npc or each.down or each.id == who.id)]
    least = min([*away.values(), distance(state, who, idle)])
    nearest = [id for id, zones in away.items() if zones == least]
    return state.get(Fight, nearest[0]) if len(nearest) == 1 else None


def arrive(play: Play, newcomers: list[Survivor], fight: Fight | None = None) -> None:
    """Those who turn up together during a fight join it. Bystanders and companions stay out."""
    first = newcomers[0]
    if first.side == "bystander" or first.companion_of or not play.state.all(Fight):
        return
    if fight := fight or nearest_fight(play.state, first):
        join(play, fight, newcomers, first.side)
    else:
        for who in newcomers:
            SideTaken.tell(play, "apart", who)


def engage(play: Play, trial: Trial) -> None:
    """An attack draws its attacker into the victim's fight, or else its victim into the attacker's."""
    if "combat" not in trial.contexts or trial.defending or trial.secrecy != "open":
        return
    attacker, victim = current(play, trial.character), play.state.get(Survivor, trial.target)
    if victim is None or victim.down:
        return
    # An arc catches friends and bystanders too, and makes enemies of neither.
    if "full-auto" in trial.options and {side_of(play.state, attacker), side_of(play.state, victim)} != {
        *BOTH_SIDES
    }:
        return
    for who, other in ((attacker, victim), (victim, attacker)):
        if who.npc and who.side == "bystander" and other.side == "party" and not fight_of(play.state, who):
            play.edit(who, side="foes", side_open=False)
            SideTaken.tell(play, "provoked", who)
    theirs, own = fight_of(play.state, victim), fight_of(play.state, attacker)
    if theirs and theirs is not own:
        join(play, theirs, [attacker], other_side(theirs.sides(play.state)[victim.id]))
    elif own and not theirs:
        join(play, own, [victim], other_side(own.sides(play.state)[attacker.id]))
