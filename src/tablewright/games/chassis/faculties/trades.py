"""The faculties that change a roll after it is thrown."""

from typing import Annotated, Self

from pydantic import Field

from tablewright.games.chassis.book.base import Fall
from tablewright.games.chassis.book.modifiers import risked_die
from tablewright.games.chassis.book.settings import GRADUATING, RISKING, base_of, optional_rule
from tablewright.games.chassis.checks.bargains import Bargaining
from tablewright.games.chassis.checks.judging import afresh, base_in, judge, mods_of, reopen
from tablewright.games.chassis.checks.paying import Total
from tablewright.games.chassis.checks.recent import WhichRoll, open_roll
from tablewright.games.chassis.checks.rejudging import OnRoll, may_throw_again
from tablewright.games.chassis.state.reserves import Reserve, reserves_of
from tablewright.games.chassis.state.rolls import WINS, Roll
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.command import Ask, Rolling
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

# The most sides that risking a degree may give a die.
_LARGEST_DIE = 1_000_000


def _success(roll: Roll) -> Roll:
    if roll.outcome not in WINS:
        raise Impossible(_("Only a success has degree to trade, and that roll is not one."))
    return roll


class Undamage(Bargaining):
    word = "undamage"
    title = _("Trade damage for an event")
    summary = _("Give up some of a hit's degree to disarm, trip or otherwise harm the foe.")
    gm_only = False
    part_of = optional_rule("undamaging", _("Undamaging"), 16)
    shows = True

    event: Annotated[str, Ask(_("What happens to the foe"), _("Such as Disarmed."), positional=True)]
    price: Annotated[int, Field(ge=1), Ask(_("Degree that it costs"))]
    roll: WhichRoll = None

    def pinned(self, play: Play, sheet: Sheet) -> Self:
        return self.edit(roll=open_roll(play, sheet, self.roll).id)

    def deal(self) -> Words:
        return _("give up {n} degree, for “{event}”", n=self.price, event=self.event)

    def headline(self, name: str) -> Words:
        return _("Agreed: “{event}”, for {n} degree.", event=self.event, n=self.price)

    def strike(self, play: Play, sheet: Sheet) -> None:
        # Whoever proposed it could change that roll, so a later one does not stop the other from agreeing.
        if (roll := play.state.get(Roll, self.roll)) is None:
            raise Impossible(_("That roll is too old to change. Decline the bargain."))
        _success(roll)
        play.rule(roll.contest or roll.stake.effect == "damage", _("Undamaging is for a hit in combat."))
        if self.price > roll.degree:
            raise Impossible(_("That hit has only {n} degree to give up.", n=roll.degree))
        reopen(play, roll)
        judge(
            play,
            roll.edit(undamaged=roll.undamaged + self.price, events=(*roll.events, self.event)),
            "traded",
        )


class Graduate(OnRoll):
    word = "graduate"
    title = _("Trade degree for a bonus")
    summary = _("In a competition, give up 2 degree of a success for each +1 on the next roll.")
    gm_only = False
    part_of = GRADUATING

    bonus: Annotated[int, Field(ge=1), Ask(_("Bonus for the next roll"))] = 1

    def decide(self, play: Play) -> None:
        _sheet, roll = self.found(play)
        play.rule(_success(roll).contest, _("Graduating is for competitions, and this roll is in none."))
        if roll.degree - 2 * self.bonus < 1:
            raise Impossible(
                _(
                    "That costs {n} degree and must leave 1, but the roll has {has}.",
                    n=2 * self.bonus,
                    has=roll.degree,
                )
            )
        reopen(play, roll)
        judge(play, roll.edit(banked=roll.banked + self.bonus), "traded")


class Risked(Event):
    key = "chassis.risked.1"

    degree: int
    sides: int
    face: int

    def words(self) -> Words:
        return _("Degree {degree} becomes a D{sides}, which shows {face}.", **self.model_dump())


def can_risk(roll: Roll) -> bool:
    untouched = roll.risked is None and not roll.undamaged and not roll.banked
    return roll.outcome in WINS and untouched and roll.degree >= 2 and risked_die(roll.degree) <= _LARGEST_DIE


class Risk(Rolling, OnRoll):
    word = "risk"
    title = _("Risk the degree")
    summary = _("Swap a success's degree for a die with about the same average: 5 becomes 1D8.")
    gm_only = False
    part_of = RISKING

    def decide(self, play: Play) -> None:
        _sheet, roll = self.found(play)
        if not can_risk(_success(roll)):
            raise Impossible(_("Only a degree of 2 or more can be risked, once, and before any trade."))
        reopen(play, roll)
        sides = risked_die(roll.degree)
        [face] = play.dice.faces(1, sides)
        play.tell(Risked(degree=roll.degree, sides=sides, face=face), EVERYONE)
        judge(play, roll.edit(risked=face - roll.degree), "risked")


class Deferred(Event):
    key = "chassis.deferred.1"

    name: str
    natural: int

    def words(self) -> Words:
        return _("{name} keeps the {natural} for later.", name=self.name, natural=self.natural)


class Defer(Rolling, OnRoll):
    word = "defer"
    title = _("Defer the throw")
    summary = _("Keep these dice for a later check, and throw again now. Only one throw can be kept.")
    gm_only = False
    part_of = optional_rule("deferring", _("Deferring"), 26)

    total: Total = None

    def decide(self, play: Play) -> None:
        sheet, roll = self.found(play)
        may_throw_again(play, roll)
        play.rule(
            not any(reserve.deferred for reserve in reserves_of(play.state, sheet.id)),
            _("{name} already keeps a deferred throw. Use that reserve on a roll first.", name=sheet.name),
        )
        base = base_of(play.state)
        if (kept := base.unmodified(roll.fall or Fall(), roll.judged)) is None:
            raise Impossible(_("Those are not the base roll's dice, so no later check could use them."))
        reopen(play, roll)
        if self.total is None:
            play.accept()
        play.put(Reserve(id=play.new_id("v", EVERYONE), character=sheet.id, what="action", deferred=kept))
        play.tell(Deferred(name=sheet.name, natural=base.natural(kept)), EVERYONE)
        judge(play, afresh(play, roll, base_in(roll).typed(mods_of(roll), self.total)), "rerolled")
