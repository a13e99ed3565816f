"""What happens by itself as a round or a fight ends. It touches only those in it, and throws no dice."""

from collections.abc import Collection, Iterable
from typing import ClassVar

from tablewright.games.survival.harm.exposure import wear_on
from tablewright.games.survival.hours.passing import each_hour
from tablewright.games.survival.rolls.turns import burn
from tablewright.games.survival.sheets.joining import NEW_TURN
from tablewright.games.survival.state.facts import Fact, relieve
from tablewright.games.survival.state.fights import Fight, fight_called, outsiders, side_of
from tablewright.games.survival.state.requests import guarded
from tablewright.games.survival.state.roll_records import Request, waiting_tests
from tablewright.games.survival.state.settings import holds, number
from tablewright.games.survival.state.survivor import Survivor, current
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _, joined


class RoundEnded(Fact):
    key = "survival.round.1"
    lines: ClassVar = {
        "lapses": _("{name} stops maintaining {thing}."),
        "unrolled": _("{name}'s attack on {other} was never rolled, and is set aside."),
    }


class RoundBegan(Event):
    key = "survival.round-began.1"

    # None outside a fight.
    round: int | None = None
    # Whose round it is, when it is not everybody's.
    names: tuple[str, ...] = ()
    # Those whose full defence is over, and those whose surprise is.
    eased: tuple[str, ...] = ()
    alerted: tuple[str, ...] = ()

    def words(self) -> Words:
        names = joined(self.names)
        if self.round is None:
            first = _("A round passes for {names}.", names=names) if self.names else _("A round passes.")
        elif self.names:
            first = _("Round {n} begins for {names}.", n=self.round, names=names)
        else:
            first = _("Round {n} begins.", n=self.round)
        eased = self.eased and _("Full defence is over for {names}.", names=joined(self.eased))
        alerted = self.alerted and _("No longer unaware: {names}.", names=joined(self.alerted))
        return joined(filter(None, [first, eased, alerted]), " ")


class FightEnded(Event):
    key = "survival.fight-ended.1"

    names: tuple[str, ...]

    def words(self) -> Words:
        return _("The fight is over for {names}.", names=joined(self.names))


def _names(people: Iterable[Survivor]) -> tuple[str, ...]:
    return tuple(who.name for who in people if not who.hidden)


def _alive(people: Iterable[Survivor]) -> list[Survivor]:
    return [who for who in people if not who.has("dead")]


def next_round(play: Play, typed: str | None, *, outside: bool = False) -> None:
    """Of the fight that is named, or of the only one. With no fight, or `outside`, of those in none."""
    fights = play.state.all(Fight)
    fight = fight_called(play, typed) if typed or (fights and not outside) else None
    people = _alive(fight.fighters(play.state) if fight else outsiders(play.state))
    eased = _names(who for who in people if who.has("full-defence"))
    alerted = _names(who for who in people if fight and who.has("unaware"))
    end_round(play, fight, people)
    whose = _names(people) if len(fights) > bool(fight) else ()
    play.tell(
        RoundBegan(round=fight.round + 1 if fight else None, names=whose, eased=eased, alerted=alerted),
        EVERYONE,
    )


def end_round(play: Play, fight: Fight | None, people: Iterable[Survivor]) -> None:
    for who in _alive(people):
        burn(play, who)
        wear_on(play, who, "round")
        # Stunned after acting, or while being ambushed, they have yet to lose a turn.
        if who.has("stunned") and not who.acted and not (fight and fight.sits_out(side_of(play.state, who))):
            lost = play.edit(who, turns_stunned=who.turns_stunned + 1).turns_stunned
            if lost >= number(play.state, "stunned-turns"):
                relieve(play, who, "stunned")
        relieve(play, who, "full-defence", *["unaware"] * bool(fight), quietly=True)
        _lapse(play, who, [power for power, kept in who.maintained.items() if not kept or who.down])
        kept_up = current(play, who.id).maintained
        if who.edges or kept_up:
            edges = [
                e if e.rounds is None else e.edit(rounds=e.rounds - 1) for e in who.edges if e.rounds != 0
            ]
            play.edit(who, edges=edges, maintained=dict.fromkeys(kept_up, False))
        play.edit(who, burned=False, **NEW_TURN)
    if fight:
        play.edit(fight, round=fight.round + 1, active=None, active_side=None)
        if not holds(play.state, "initiative-once"):
            play.edit(fight, initiative={}, rolling=0)


def _lapse(play: Play, who: Survivor, powers: Collection[str]) -> None:
    for power in powers:
        RoundEnded.tell(play, "lapses", who, thing=power)
    if kept_up := current(play, who.id).maintained:
        play.edit(who, maintained={power: kept for power, kept in kept_up.items() if power not in powers})


def _drop_attacks(play: Play, ids: Collection[str]) -> None:
    for request in play.state.all(Request):
        # Players would see a covered one go, and learn that it was an attack.
        if "combat" in request.trial.contexts and request.trial.secrecy != "covered":
            if request.trial.victim not in ids:
                continue
            play.remove(request)
            trial = guarded(play, request.trial)
            attacker, victim = current(play, trial.attacker), current(play, trial.victim)
            play.tell(RoundEnded(what="unrolled", name=attacker.name, other=victim.name), trial.audience)


@each_hour
def _drop_stale_attacks(play: Play) -> None:
    _drop_attacks(play, {who.id for who in outsiders(play.state)})


def _stand_down(play: Play, fight: Fight, people: list[Survivor]) -> None:
    """End whatever lasts only as long as the fighting."""
    ids = {who.id for who in people}
    _drop_attacks(play, ids)
    end_round(play, fight, people)
    for test in waiting_tests(play.state, "initiative"):
        if test.trial.character in ids:
            play.remove(test)
    for who in people:
        play.edit(who, **NEW_TURN)
        if who.hidden:
            # Those who stayed out of sight all through it have shown nothing.
            play.edit(who, revealed=[part for part in who.revealed if part != "fighting"])
    for who in _alive(current(play, who.id) for who in people):
        relieve(play, who, "stunned", "burning", "grappled", "cover", "braced", "prone", "disarmed")
        _lapse(play, who, who.maintained)
        play.edit(who, edges=[e for e in who.edges if e.key == "practised"], engaging=None, shield=None)


def end_fight(play: Play, fight: Fight) -> list[Survivor]:
    """Returns those who were in it. Their hour is for the caller to spend."""
    people = fight.fighters(play.state)
    _stand_down(play, fight, people)
    play.remove(fight)
    if names := _names(people):
        play.tell(FightEnded(names=names), EVERYONE)
    return [current(play, who.id) for who in people]


def stop_fighting(play: Play) -> None:
    """End every fight."""
    for fight in play.state.all(Fight):
        end_fight(play, fight)
