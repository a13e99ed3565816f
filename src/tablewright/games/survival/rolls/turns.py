"""Turns, Actions and Quick Actions. By default, going over the allowance only warns."""

from typing import ClassVar

from tablewright.games.survival.harm.wounds import wound
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fights import INITIATIVE_BONUS, Fight, fight_of, side_of
from tablewright.games.survival.state.roll_records import Cost, Request
from tablewright.games.survival.state.settings import chosen, holds, number
from tablewright.games.survival.state.survivor import Survivor, current
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _


class TurnTaken(Fact):
    key = "survival.turn.1"
    lines: ClassVar = {
        "out-of-turn": _("Note: {name} acts out of turn."),
        "over": _("Note: {name} has gone over this turn's actions."),
        "burns": _("{name} burns."),
    }


def must_be_able(play: Play, who: Survivor, *, even_held: bool = False) -> None:
    play.rule(not who.down, _("{name} is down, and cannot act.", name=who.name))
    play.rule(not who.has("stunned"), _("{name} is stunned, and loses this turn.", name=who.name))
    play.rule(
        even_held or not who.has("grappled"),
        _("{name} is grappled, and can only try to escape.", name=who.name),
    )


def acting(play: Play, typed: str) -> Survivor:
    """One of the seat's own characters, who is able to act."""
    must_be_able(play, who := play.own_character(Survivor, typed))
    return who


def left_this_turn(state: State, who: Survivor) -> tuple[int, int]:
    """Actions and Quick Actions. An Action pays for an extra Quick Action, and may go negative."""
    fight = fight_of(state, who)
    bonus = 0
    if fight and (fight.round <= number(state, "initiative-bonus") or not holds(state, "initiative-once")):
        bonus = INITIATIVE_BONUS[fight.initiative.get(who.id, "failure")]
    quick = max(0, number(state, "quick-actions") + bonus) - who.quick_actions_used
    return number(state, "actions") - who.actions_used + min(0, quick), max(0, quick)


def rolls_initiative(state: State, fight: Fight) -> bool:
    asked = (each.character for each in state.all(Request) if each.trial.purpose == "initiative")
    return not fight.sides(state).keys().isdisjoint(asked)


def turns_in(state: State) -> dict[str, str]:
    """Where each character of a fight stands in its round, by id."""
    turns = {who.id: "down" for who in state.all(Survivor) if who.down}
    for fight in state.all(Fight):
        up, sides = None if rolls_initiative(state, fight) else fight.up(state), fight.sides(state)
        for who in (who for who in fight.fighters(state) if not who.down):
            if who.acted:
                turns[who.id] = "active" if fight.active == who.id else "acted"
            elif up == sides[who.id] and not who.has("stunned"):
                turns[who.id] = "up"
    return turns


def spend(play: Play, who: Survivor, cost: Cost, times: int = 1) -> None:
    """Acting starts a character's turn, so nobody has to tap for that."""
    fight = fight_of(play.state, who)
    if fight is None or cost == "free":
        return
    start_turn(play, fight, who)
    who = current(play, who.id)
    field = "actions_used" if cost == "action" else "quick_actions_used"
    who = play.edit(who, **{field: getattr(who, field) + times})
    if left_this_turn(play.state, who)[0] < 0:
        play.rule(
            not holds(play.state, "strict-turns"),
            _("{name} has too few actions left this turn.", name=who.name),
        )
        TurnTaken.tell(play, "over", who)


def start_turn(play: Play, fight: Fight, who: Survivor) -> None:
    who = current(play, who.id)
    if who.acted:
        return
    if not who.hidden:
        side = side_of(play.state, who)
        if fight.up(play.state) != side:
            TurnTaken.tell(play, "out-of-turn", who)
        play.edit(fight, active=who.id, active_side=side)
    play.edit(who, acted=True)
    if chosen(play.state, "burning") == "turn":
        burn(play, who)


def burn(play: Play, who: Survivor) -> None:
    """Once a round."""
    who = current(play, who.id)
    if who.has("burning") and not who.burned:
        play.edit(who, burned=True)
        TurnTaken.tell(play, "burns", who)
        wound(play, who)
