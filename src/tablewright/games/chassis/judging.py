"""The one way that a roll is judged, the first time and every time after."""

from tablewright.dice import outcome as outcomes
from tablewright.games.chassis.base import Base, Fall, Verdict, base_for
from tablewright.games.chassis.effects import calls_for_one_die, take_effect
from tablewright.games.chassis.modifiers import flat
from tablewright.games.chassis.rolls import WINS, Automatic, Checked, Occasion, Roll
from tablewright.games.chassis.sheet import name_of
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible


def base_in(roll: Roll) -> Base:
    assert roll.base is not None
    return base_for(roll.base)


def mods_of(roll: Roll) -> tuple[str, ...]:
    return tuple(factor.mod for factor in roll.factors)


def graduation(roll: Roll) -> int:
    """What graduating adds to a success: the penalty back, and half as much again."""
    return sum(-3 * (flat(each.mod) or 0) // 2 for each in roll.factors if each.source == "graduating")


def automatic_verdict(base: Base, outcome: Automatic) -> Verdict:
    degree = {
        "critical": max(1, base.maximum - base.average),
        "success": 1,
        "failure": -1,
        "fumble": min(-1, base.minimum - base.average),
    }[outcome]
    total = base.average + degree
    return Verdict(natural=total, total=total, average=base.average, degree=degree, outcome=outcome)


def thrown(play: Play, roll: Roll, fall: Fall) -> Roll:
    """The roll with its verdict, from the dice already fallen and any more that it needs."""
    if roll.automatic:
        return roll.edit(verdict=automatic_verdict(base_in(roll), roll.automatic))
    fall, verdict = base_in(roll).throw(mods_of(roll), fall, play.dice, roll.sign)
    if any(factor.source == "overexerting" for factor in roll.factors):
        # Only the GM's overruling gets a special result this far, and then the points must count.
        outcome, degree = outcomes.judge(verdict.total - verdict.average)
        verdict = verdict.edit(outcome=outcome, degree=degree)
    if verdict.outcome in WINS:
        verdict = verdict.edit(degree=verdict.degree + graduation(roll))
    return roll.edit(fall=fall, verdict=verdict)


def afresh(play: Play, roll: Roll, fall: Fall) -> Roll:
    """The roll thrown anew. Whatever was bought or traded for the old throw goes with it."""
    factors = tuple(factor for factor in roll.factors if factor.source != "overexerting")
    blank = {name: Roll.model_fields[name].default for name in _OF_ONE_THROW}
    typed = play.typed or fall.total is not None
    return thrown(play, roll.edit(factors=factors, rerolled=True, typed=typed, **blank), fall)


_OF_ONE_THROW = ("one_die", "stressed", "risked", "undamaged", "events", "banked")


def judge(play: Play, roll: Roll, occasion: Occasion) -> Roll:
    """Tell the verdict of a roll that has been put, and unless it is hidden, act on it."""
    if roll.one_die is None and calls_for_one_die(play, roll):
        roll = roll.edit(one_die=play.dice.faces(1, base_in(roll).one_die)[0])
    roll = play.put(roll.edit(consequences=()))
    told = Checked(
        roll=roll.id,
        name=name_of(play.state, roll.character),
        occasion=occasion,
        automatic=roll.automatic is not None,
        **{name: getattr(roll, name) for name in _TOLD},
    )
    play.tell(told, roll.audience)
    if roll.sight == "open":
        with play.settle(roll):
            take_effect(play, roll)
    return roll


_TOLD = ("sight", "label", "base", "factors", "verdict", "outcome", "degree", "typed")


class Reopened(Event):
    key = "chassis.reopened.1"

    name: str

    def words(self) -> Words:
        return _("What {name}'s roll did is taken back.", name=self.name)


def reopen(play: Play, roll: Roll) -> None:
    """Take back what a roll did, so that `judge` can be given a changed one."""
    if roll.grouped:
        raise Impossible(
            _("That roll went into a group's result. The GM can undo that, or adjust the result.")
        )
    if roll.consequences:
        play.tell(Reopened(name=name_of(play.state, roll.character)), roll.audience)
    play.unsettle(roll)
