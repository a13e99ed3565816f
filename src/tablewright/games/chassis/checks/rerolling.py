"""Throwing a roll again, and picking the other sign of its MOD±."""

from collections.abc import Iterator
from typing import Annotated, Literal

from tablewright.dice.source import thrown_for
from tablewright.games.chassis.book.base import Fall
from tablewright.games.chassis.book.settings import INDIVIDUALIZING
from tablewright.games.chassis.checks.billing import throw_of
from tablewright.games.chassis.checks.effects import emphasis_won
from tablewright.games.chassis.checks.judging import afresh, base_in, mods_of, thrown
from tablewright.games.chassis.checks.paying import Total
from tablewright.games.chassis.checks.revising import (
    OnRoll,
    Retrying,
    afford_stress,
    in_doubt,
    may_throw_again,
    stress_to_spend,
    which,
)
from tablewright.games.chassis.checks.second_throws import second_throw
from tablewright.games.chassis.state.pools import price, spend
from tablewright.games.chassis.state.reserves import Reserve, reserves_of
from tablewright.games.chassis.state.rolls import LOSSES, WINS, Roll, roller_of
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, Preview, Rolling, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.revising import Lapsed
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible, Unreadable

Payment = Literal["emphasis", "stress", "reserve", "handicap", "foe", "free"]

_PAYMENTS = {
    "emphasis": _("The character's emphasis"),
    "reserve": _("The character's reroll in reserve"),
    "stress": _("The character's stress"),
    "handicap": _("A reroll that the GM holds"),
    "foe": _("The NPC's emphasis"),
    "free": _("Nothing"),
}


class Rethrown(Event):
    key = "chassis.rethrown.1"

    die: int | None = None
    from_reserve: bool = False

    def words(self) -> Words:
        lines = (
            self.from_reserve and _("A reroll in reserve is used."),
            self.die and _("Only die {place} is thrown again.", place=self.die),
        )
        return joined(filter(None, lines), " ")


class Reroll(Rolling, Retrying):
    word = "reroll"
    title = _("Reroll")
    summary = _("Throw the last roll, or one die of it, again: for a quarter of the maximum, or a reserve.")
    gm_only = False
    occasion = "rerolled"

    pay: Annotated[Payment, Ask(_("Paid with"), choices=fixed(_PAYMENTS))] = "emphasis"
    die: Annotated[int | None, Ask(_("Only one die"), _("Its place, from 1."), rare=True)] = None
    total: Total = None

    @offered(Roll, 50, when=in_doubt)
    def for_the_better(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        if roll.outcome in WINS or roll.rerolled:
            return
        if roller_of(state, roll).emphasis >= (quarter := base_in(roll).cost(4)):
            yield cls.offer(args=which(roll), cost=price("emphasis", quarter))
        if _held(state, roll, by_gm=False):
            yield cls.offer(args=which(roll, pay="reserve"), cost=_("a reserve"))

    @offered(Roll, 70, when=in_doubt)
    def for_the_worse(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        if not viewer.gm or roll.outcome in LOSSES or roll.rerolled:
            return
        if stress_to_spend(state, roll) >= (quarter := base_in(roll).cost(4)):
            yield cls.offer(_("Force a reroll"), which(roll, pay="stress"), cost=price("stress", quarter))
        if _held(state, roll, by_gm=True):
            yield cls.offer(_("Force a reroll"), which(roll, pay="handicap"), cost=_("a reserve"))
        if (foe := state.get(Sheet, roll.stake.target)) and foe.npc and foe.emphasis >= quarter:
            label = _("{name} forces a reroll", name=foe.name)
            yield cls.offer(label, which(roll, pay="foe"), cost=price("emphasis", quarter))

    def decide(self, play: Play) -> None:
        # A free one leaves the table nothing to see.
        roll = self.found(play, even_hidden=self.pay == "free")
        if self.pay not in ("emphasis", "reserve"):
            play.gm_only(_("Only the GM can force or give a reroll."))
        if self.pay == "stress":
            afford_stress(play, roll, base_in(roll).cost(4))
        self.retry(play, roll, paid=self.pay in ("emphasis", "reserve"))
        self._pay(play, roller_of(play.state, roll), roll)
        if (from_reserve := self.pay in ("reserve", "handicap")) or self.die:
            play.tell(Rethrown(die=self.die, from_reserve=from_reserve), roll.audience)

    def preview(self, play: Play) -> Preview:
        roll = self.found(play, even_hidden=self.pay == "free")
        may_throw_again(play, roll)
        if self.pay == "stress":
            afford_stress(play, roll, base_in(roll).cost(4))
        return second_throw(play.state, self.aimed_anew(play, roll), self.die and max(self.die, 0))

    def retried(self, play: Play, made: Roll) -> Roll:
        may_throw_again(play, made)
        return afresh(play, made, self._fall(play, made))

    def _fall(self, play: Play, roll: Roll) -> Fall:
        if self.die is None:
            return base_in(roll).typed(mods_of(roll), self.total)
        dice = list(roll.fall.dice if roll.fall and roll.fall.total is None else ())
        if self.total is not None or not dice:
            raise Unreadable(_("One die can be thrown again only where each face is known, not a total."))
        if not 1 <= self.die <= len(dice):
            raise Impossible(_("Give a die from 1 to {n}.", n=len(dice)))
        old = dice[self.die - 1]
        with thrown_for(lambda: throw_of(play.state, roll)):
            dice[self.die - 1] = old.edit(face=play.dice.faces(1, old.sides)[0])
        return Fall(dice=tuple(dice))

    def _pay(self, play: Play, sheet: Sheet, roll: Roll) -> None:
        quarter = base_in(roll).cost(4)
        if self.pay == "emphasis" and sheet.emphasis - emphasis_won(play, roll) < quarter <= sheet.emphasis:
            # Whether it could be paid would depend on the new dice.
            raise Impossible(_("The emphasis that a roll wins cannot pay for throwing it again."))
        if self.pay in ("emphasis", "stress"):
            spend(play, sheet, "emphasis" if self.pay == "emphasis" else "stress", quarter)
        elif self.pay == "foe":
            INDIVIDUALIZING.require(play)
            if (foe := play.state.get(Sheet, roll.stake.target)) is None or not foe.npc:
                raise Impossible(_("That roll was against no NPC. Amend its target first."))
            spend(play, foe, "emphasis", quarter)
        elif self.pay != "free":
            reserve = _held(play.state, roll, by_gm=self.pay == "handicap")
            if reserve is None:
                raise Impossible(_("No such reroll is in reserve for {name}.", name=sheet.name))
            play.remove(reserve)


def _held(state: State, roll: Roll, *, by_gm: bool) -> Reserve | None:
    held = [e for e in reserves_of(state, roll.character) if e.what == "reroll" and e.gm_holds == by_gm]
    return min(held, key=lambda each: (not each.rounds, not each.until), default=None)


class Flip(Rolling, OnRoll):
    word = "flip"
    title = _("Pick the other sign")
    summary = _("On a roll with a bare MOD±, take the minus in place of the plus, or back again.")
    gm_only = False
    occasion = "amended"

    @offered(Roll, 30, when=in_doubt)
    def beside_roll(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        if base_in(roll).modified(mods_of(roll)).asks_sign:
            yield cls.offer(args=which(roll))

    def revised(self, play: Play, made: Roll) -> Roll:
        if not base_in(made).modified(mods_of(made)).asks_sign:
            raise Lapsed(_("That roll has no MOD± whose sign is the player's to pick."))
        return thrown(play, made.edit(sign=-made.sign), made.fall or Fall())
