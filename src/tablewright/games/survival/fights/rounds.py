"""What happens by itself as a round or a fight ends. None of it throws dice."""

from collections.abc import Collection
from operator import attrgetter
from typing import ClassVar

from tablewright.games.survival.harm.exposure import ROUNDS_AN_HOUR, wear_on
from tablewright.games.survival.rolls.turns import burn
from tablewright.games.survival.state.facts import Fact, relieve
from tablewright.games.survival.state.requests import guarded
from tablewright.games.survival.state.roll_records import Request, waiting_tests
from tablewright.games.survival.state.settings import holds, number
from tablewright.games.survival.state.survivor import Survivor, current, living
from tablewright.games.survival.state.world import fight_in
from tablewright.kernel.play import Play
from tablewright.phrase import _

_NEW_TURN = {"acted": False, "actions_used": 0, "quick_actions_used": 0}


class RoundEnded(Fact):
    key = "survival.round.1"
    lines: ClassVar = {
        "lapses": _("{name} stops maintaining {thing}."),
        "unrolled": _("{name}'s attack on {other} was never rolled, and is set aside."),
    }


def end_round(play: Play, rounds: int = 1) -> None:
    fight = fight_in(play.state)
    for who in living(play.state):
        burn(play, who)
        wear_on(play, who, "round", rounds)
        # Stunned after acting, or while being ambushed, they have yet to lose a turn.
        if who.has("stunned") and not who.acted and not (fight and fight.sits_out(who.side)):
            lost = play.edit(who, turns_stunned=who.turns_stunned + 1).turns_stunned
            if lost >= number(play.state, "stunned-turns"):
                relieve(play, who, "stunned")
        relieve(play, who, "full-defence", *["unaware"] * bool(fight), quietly=True)
        _lapse(play, who, [power for power, kept in who.maintained.items() if not kept or who.down])
        edges = [e if e.rounds is None else e.edit(rounds=e.rounds - 1) for e in who.edges if e.rounds != 0]
        play.edit(
            who,
            edges=edges,
            burned=False,
            maintained=dict.fromkeys(current(play, who.id).maintained, False),
            **_NEW_TURN,
        )
    if fight:
        play.edit(fight, round=fight.round + 1, active=None, active_side=None)
        if not holds(play.state, "initiative-once"):
            play.edit(fight, initiative={}, rolling=0)


def _lapse(play: Play, who: Survivor, powers: Collection[str]) -> None:
    for power in powers:
        RoundEnded.tell(play, "lapses", who, thing=power)
    play.edit(
        who, maintained={p: kept for p, kept in current(play, who.id).maintained.items() if p not in powers}
    )


def end_fight(play: Play) -> None:
    if fight := fight_in(play.state):
        play.remove(fight)
    for test in waiting_tests(play.state, "initiative"):
        play.remove(test)
    for who in play.state.all(Survivor):
        play.edit(who, **_NEW_TURN)


def _drop_attacks(play: Play) -> None:
    for request in play.state.all(Request):
        # Players would see a covered one go, and learn that it was an attack.
        if "combat" in request.trial.contexts and request.trial.secrecy != "covered":
            play.remove(request)
            trial = guarded(play, request.trial)
            attacker, victim = current(play, trial.attacker), current(play, trial.victim)
            play.tell(RoundEnded(what="unrolled", name=attacker.name, other=victim.name), trial.audience)


def stop_fighting(play: Play) -> None:
    """End every fight, and whatever lasts only as long as one."""
    _drop_attacks(play)
    end_round(play, ROUNDS_AN_HOUR)
    if fight_in(play.state):
        # Those who stayed out of sight all through it have shown nothing.
        for who in filter(attrgetter("hidden"), play.state.all(Survivor)):
            play.edit(who, revealed=[part for part in who.revealed if part != "fighting"])
    end_fight(play)
    for who in living(play.state):
        relieve(play, who, "stunned", "burning", "grappled")
        relieve(play, who, "cover", "braced", "prone", quietly=True)
        _lapse(play, who, who.maintained)
        play.edit(
            who,
            edges=[edge for edge in who.edges if edge.key == "practised"],
            engaging=None,
            shield=None,
        )
