"""The one way that a roll is judged, the first time and every time after."""

from tablewright.dice import outcome as outcomes
from tablewright.games.chassis.base import Base, Fall, Verdict, base_for
from tablewright.games.chassis.effects import calls_for_one_die, take_effect
from tablewright.games.chassis.modifiers import flat
from tablewright.games.chassis.rolls import WINS, Automatic, Checked, Occasion, Roll
from tablewright.games.chassis.sheet import name_of
from tablewright.kernel.event import Event, Told
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible


def base_in(roll: Roll) -> Base:
    assert roll.base is not None
    return base_for(roll.base)


def mods_of(roll: Roll) -> tuple[str, ...]:
    return tuple(factor.mod for factor in roll.factors)


def _graduated(roll: Roll, verdict: Verdict) -> Verdict:
    """A success has the degree of its total without graduating's penalty, plus half that penalty."""
    penalty = -sum(flat(each.mod) or 0 for each in roll.factors if each.source == "graduating")
    if not penalty or verdict.outcome not in WINS:
        return verdict
    return verdict.edit(degree=max(1, verdict.total + penalty - verdict.average) + penalty // 2)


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
    base = base_in(roll)
    if fall.total is not None and base.plain.base.special and not (fall.dice or play.typed):
        raise Impossible(_("A total leaves out the special die. Give the faces instead."))
    fall, verdict = base.throw(mods_of(roll), fall, play.dice, roll.sign)
    if any(factor.source == "overexerting" for factor in roll.factors):
        # Only the GM's overruling gets a special result this far, and then the points must count.
        outcome, degree = outcomes.judge(verdict.total - verdict.average)
        verdict = verdict.edit(outcome=outcome, degree=degree)
    return roll.edit(fall=fall, verdict=_graduated(roll, verdict))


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
    before = _reach(roll)
    roll = play.put(roll.edit(consequences=()))
    told = Checked(
        roll=roll.id,
        name=name_of(play.state, roll.character),
        occasion=occasion,
        automatic=roll.automatic is not None,
        **{name: getattr(roll, name) for name in _TOLD},
    )
    play.tell(told, roll.audience)
    effects_start = len(play.told)
    if roll.sight == "open":
        with play.settle(roll):
            take_effect(play, roll)
    # New effects on the same things speak for themselves.
    if before - _reach(play.state.get(Roll, roll.id) or roll):
        play.told.insert(effects_start, Told(Reopened(name=told.name), roll.audience))
    return roll


def _reach(roll: Roll) -> set[tuple[str, ...]]:
    """The fields that a roll has changed, and the kinds of record that it has made or removed."""
    return {
        (change.id, *change.after) if change.before and change.after else (change.kind,)
        for change in roll.consequences
    }


_TOLD = ("sight", "label", "base", "factors", "verdict", "outcome", "degree", "typed")


class Reopened(Event):
    key = "chassis.reopened.1"

    name: str

    def words(self) -> Words:
        return _("What the roll did before is taken back.")


def reopen(play: Play, roll: Roll) -> None:
    """Take back what a roll did, so that `judge` can be given a changed one."""
    if roll.grouped:
        raise Impossible(
            _("That roll went into a group's result. The GM can undo that, or adjust the result.")
        )
    play.unsettle(roll)
