"""The one way that a roll is judged, the first time and every time after."""

from collections.abc import Iterable

from tablewright.dice import outcome as outcomes
from tablewright.dice.source import NeedsFaces
from tablewright.games.chassis.book.base import Base, Fall, Verdict, base_for
from tablewright.games.chassis.book.modifiers import flat
from tablewright.games.chassis.checks.effects import calls_for_one_die, take_effect
from tablewright.games.chassis.state.clock import Clock
from tablewright.games.chassis.state.elapsed import moment
from tablewright.games.chassis.state.pools import Count, recount
from tablewright.games.chassis.state.rolls import LOSSES, WINS, Automatic, Checked, Occasion, Roll
from tablewright.games.chassis.state.sheet import Sheet, name_of
from tablewright.kernel.change import Change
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
    """Graduating's penalty decides only the outcome. A success then gains half of it as degree."""
    penalty = -sum(flat(each.mod) or 0 for each in roll.factors if each.source == "graduating")
    margin = verdict.total + penalty - verdict.average
    if penalty and verdict.outcome in WINS:
        return verdict.edit(degree=max(1, margin) + penalty // 2)
    if penalty and verdict.outcome in LOSSES:
        return verdict.edit(degree=min(-1, margin))
    return verdict


def _automatic_verdict(base: Base, outcome: Automatic) -> Verdict:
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
    base = base_in(roll)
    if roll.automatic:
        return roll.edit(verdict=_automatic_verdict(base, roll.automatic))
    if fall.total is not None and base.plain.base.special and not (fall.dice or play.typed):
        raise Impossible(_("A total leaves out the special die. Give the faces instead."))
    # Points bought after the throw must not change what it set off, such as a remodifier.
    before = tuple(each.mod for each in roll.factors if each.source != "overexerting")
    fall, verdict = base.throw(before, fall, play.dice, roll.sign)
    if bought := [int(each.mod) for each in roll.factors if each.source == "overexerting"]:
        # Only the GM's overruling gets a special result this far, and then the points must count.
        total = verdict.total + sum(bought)
        outcome, degree = outcomes.judge(total - verdict.average)
        verdict = verdict.edit(total=total, outcome=outcome, degree=degree)
    return _paid_for(roll.edit(fall=fall, verdict=_graduated(roll, verdict)))


def _paid_for(roll: Roll) -> Roll:
    """The roll without the trades that its degree no longer covers."""
    if roll.outcome not in WINS:
        return roll.untraded()
    if roll.undamaged > roll.full_degree:
        roll = roll.edit(undamaged=0, events=())
    least = max(1, roll.undamaged)
    return roll if roll.full_degree - 2 * roll.banked >= least else roll.edit(banked=0)


def afresh(play: Play, roll: Roll, fall: Fall) -> Roll:
    """The roll thrown anew. Whatever was bought or traded for the old throw goes with it."""
    factors = tuple(factor for factor in roll.factors if factor.source != "overexerting")
    typed = play.typed or fall.total is not None
    blank = roll.untraded().edit(factors=factors, rerolled=True, typed=typed, one_die=None, stressed=False)
    return thrown(play, blank, fall)


def announce(play: Play, roll: Roll, occasion: Occasion) -> None:
    told = Checked(
        roll=roll.id,
        name=name_of(play.state, roll.character),
        occasion=occasion,
        automatic=roll.automatic is not None,
        **{name: getattr(roll, name) for name in _TOLD},
    )
    play.tell(told, roll.audience)


def _dated(play: Play, roll: Roll, occasion: Occasion) -> Roll:
    """A hidden roll's durations start when it is revealed."""
    now = moment(play.state)
    began = now if occasion in ("rolled", "revealed") else roll.since(play.state)
    return roll.edit(began=began, rejudged=None if now == began else now)


def _one_die(play: Play, roll: Roll) -> int | None:
    """Asking for it would tell how a covered roll went. Unless the GM typed it, it awaits the reveal."""
    sides = base_in(roll).one_die
    if not (play.typed and roll.sight == "covered"):
        return play.dice.faces(1, sides)[0]
    try:
        return play.dice.faces(1, sides)[0] if play.actor.gm else None
    except NeedsFaces:
        return None


def judge(play: Play, roll: Roll, occasion: Occasion) -> Roll:
    """Tell the verdict of a roll that has been put, and unless it is hidden, act on it."""
    if roll.one_die is None and calls_for_one_die(play, roll):
        roll = roll.edit(one_die=_one_die(play, roll))
    earlier, before = roll.consequences, _reach(roll)
    roll = play.put(_dated(play, roll, occasion).edit(consequences=()))
    announce(play, roll, occasion)
    effects_start = len(play.told)
    if roll.sight == "open":
        with play.settle(roll):
            take_effect(play, roll)
    # New effects on the same things speak for themselves.
    if before - _reach(play.state.get(Roll, roll.id) or roll):
        reopened = Reopened(name=name_of(play.state, roll.character))
        play.told.insert(effects_start, Told(reopened, roll.audience))
    recall(play, earlier)
    return roll


def _reach(roll: Roll) -> set[tuple[str, ...]]:
    """The fields that a roll has changed, and the kinds of record that it has made or removed."""
    return {
        (change.id, *change.after) if change.before and change.after else (change.kind,)
        for change in roll.consequences
    }


_COUNTS: tuple[Count, ...] = ("damage", "stress", "emphasis")
_TOLD = ("sight", "label", "base", "factors", "verdict", "outcome", "degree", "typed", "chosen")


class Reopened(Event):
    key = "chassis.reopened.1"

    name: str

    def words(self) -> Words:
        return _("What the roll did before is taken back.")


class Spared(Event):
    key = "chassis.spared.1"

    name: str

    def words(self) -> Words:
        return _("{name} now has hit points left. Their fate stands until the GM changes it.", name=self.name)


def recall(play: Play, taken_back: Iterable[Change]) -> None:
    """Say where taking these back has left each sheet."""
    moved = ((each.id, count) for each in taken_back for count in _COUNTS if count in (each.after or ()))
    for id, count in dict.fromkeys(moved):
        if (sheet := play.state.get(Sheet, id)) is None:
            continue
        recount(play, sheet, count)
        # A fate is the GM's word, so it outlives the blow that it was given for. The GM should know.
        if count == "damage" and sheet.fate and sheet.damage < (sheet.hit_points(play.state) or 0):
            play.tell(Spared(name=sheet.name), sheet.hp_audience)


def reopen(play: Play, roll: Roll) -> None:
    """Take back what a roll did, so that `judge` can be given a changed one."""
    if roll.grouped:
        raise Impossible(
            _("That roll went into a group's result. The GM can undo that, or adjust the result.")
        )
    # A score went with its competition, and a range with its scene, so those are not there to take back.
    done = [
        each for each in roll.standing(play.state) if each.id != roll.contest or each.id in play.state.records
    ]
    if roll.scene != play.state.one(Clock).scene:
        done = [_without_range(each) for each in done]
    if tuple(done) != roll.consequences:
        play.edit(roll, consequences=done)
    play.unsettle(roll)


def _without_range(change: Change) -> Change:
    if change.kind != Sheet.kind or change.before is None or change.after is None:
        return change
    return change.edit(after={name: value for name, value in change.after.items() if name != "range"})
