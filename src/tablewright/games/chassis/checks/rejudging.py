"""What can be done about a roll once it is thrown. Each takes back its effects and judges it again."""

from collections import Counter
from typing import Annotated, Literal

from tablewright.games.chassis.book.base import Fall
from tablewright.games.chassis.book.modifiers import Factor, is_penalty
from tablewright.games.chassis.book.settings import INDIVIDUALIZING, optional_rule
from tablewright.games.chassis.checks.circumstances import aimed, faced, scores, standing_factors
from tablewright.games.chassis.checks.effects import Unscored
from tablewright.games.chassis.checks.judging import afresh, announce, base_in, judge, mods_of, reopen, thrown
from tablewright.games.chassis.checks.paying import Dropped, Total, reserve_factor, unleveled, without
from tablewright.games.chassis.checks.recent import (
    OnHiddenRoll,
    WhichRoll,
    find_roll,
    in_the_open,
    keep,
    open_roll,
)
from tablewright.games.chassis.checks.terms import Shaping, Terms
from tablewright.games.chassis.state.clock import pass_seasons
from tablewright.games.chassis.state.contest import Contest
from tablewright.games.chassis.state.degree import HELPFUL, Stake
from tablewright.games.chassis.state.owed import Owed, pay
from tablewright.games.chassis.state.pools import Pool, shift, spend
from tablewright.games.chassis.state.reserves import Reserve, reserves_of
from tablewright.games.chassis.state.rolls import LOSSES, SPECIALS, Chosen, Roll
from tablewright.games.chassis.state.sheet import Sheet, name_of
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.command import AnyCharacter, Ask, Command, OwnCharacter, Rolling, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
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


class _Whose(Rolling):
    character: AnyCharacter


class Amend(Shaping, _Whose):
    word = "amend"
    title = _("Amend a roll")
    summary = _("Mend a forgotten modifier, value, target or effect. The dice stay, and later rolls stand.")
    gm_only = True

    drop: Dropped = ()
    aside: Annotated[bool, Ask(_("Take it out of the competition"), rare=True)] = False
    roll: WhichRoll = None

    def decide(self, play: Play) -> None:
        sheet = play.character(Sheet, self.character)
        old = find_roll(play, sheet, self.roll)
        if (reworded := self._reworded(old)) != old:
            announce(play, play.put(reworded), "amended")
            return
        if self.use or self.unlevel:
            in_the_open(old)
        reopen(play, old)
        given = self.shaped(play, sheet, hidden=old.sight != "open")
        kept = without(list(old.factors), self.drop)
        new = old
        for dropped in (Counter(old.factors) - Counter(kept)).elements():
            new = _refunded(play, sheet, new, dropped)
        new = new.edit(label=given.label or old.label, factors=self._factors(play, sheet, old, kept, given))
        if old.automatic and new.factors:
            raise Impossible(_("That result was automatic, so no modifier bears on it. Undo it instead."))
        new = _against_its_foe(play, sheet, old, self._staked(play, sheet, new, given.stake))
        if new == old:
            raise Impossible(_("Say what to amend: a modifier, a quality, a target or an effect."))
        new = new.edit(chosen=self._chosen(play, old, new, given.stake))
        base, fall = base_in(old), old.fall or Fall()
        if fall.total is not None and not base.modified(mods_of(old)).same_dice(base.modified(mods_of(new))):
            raise Impossible(_("Only a total was typed, so the dice cannot be changed. Reroll it instead."))
        judge(play, thrown(play, new, fall), "amended")

    def _reworded(self, roll: Roll) -> Roll:
        """Where only words are given, nothing needs taking back."""
        words = {"character", "roll", "override", "label", "measure"}
        if self.model_dump(exclude_defaults=True, exclude=words):
            return roll
        stake = roll.stake.edit(measure=self.measure or roll.stake.measure)
        return roll.edit(label=self.label or roll.label, stake=stake)

    def _chosen(self, play: Play, old: Roll, new: Roll, given: Stake) -> Chosen:
        named = new.stake.target and (given.target or old.chosen.target)
        return old.chosen.edit(
            target=name_of(play.state, new.stake.target) if named else "",
            weapon=new.stake.weapon if given.weapon or old.chosen.weapon else None,
            aside=old.chosen.aside or (self.aside and old.contest is not None),
        )

    def _factors(self, play: Play, sheet: Sheet, old: Roll, kept: list[Factor], given: Terms) -> list[Factor]:
        terms = given.over(Terms(factors=tuple(kept)))
        # What was there keeps its place in the sum.
        places = {factor.key: place for place, factor in reversed(list(enumerate(old.factors)))}
        factors = sorted(terms.factors, key=lambda factor: places.get(factor.key, len(places)))
        for reserve in reserves_of(play.state, sheet.id):
            if reserve.id in given.reserves:
                if not reserve.mod:
                    raise Impossible(_("Only a reserve die or modifier can be added after the roll."))
                play.remove(reserve)
                factors.append(reserve_factor(reserve))
        return factors + unleveled(play, sheet, self.unlevel)

    def _staked(self, play: Play, sheet: Sheet, roll: Roll, given: Stake) -> Roll:
        """The roll with the stake, and the place in its competition, that it would have had at first."""
        if self.aside:
            return roll.edit(contest=None, skirmish=False, stake=aimed(play.state, sheet, given, None))
        stake, contest = roll.stake, play.state.get(Contest, roll.contest)
        if self.effect not in (None, "damage", stake.effect):
            # The sheet's weapon and the usual foe came with the blow.
            stake = stake.edit(weapon=None if stake.weapon == sheet.weapon else stake.weapon)
            if contest and stake.target in contest.foes and self.effect in HELPFUL:
                stake = stake.edit(target=None)
        stake = given.over(stake).edit(unit=self.unit or stake.unit, span=self.span or stake.span)
        if contest and not scores(contest, stake):
            roll, contest = roll.edit(contest=None, skirmish=False), None
        return roll.edit(stake=aimed(play.state, sheet, stake, contest) if self.effect else stake)


def _refunded(play: Play, sheet: Sheet, roll: Roll, factor: Factor) -> Roll:
    """Points that a hidden roll gives back wait for its reveal."""
    unleveling = factor.source == "unleveling"
    pool: Pool = "stress" if unleveling or is_penalty(factor.mod) else "emphasis"
    points = -int(factor.mod) if unleveling else factor.paid
    if roll.sight == "open":
        shift(play, sheet, pool, points)
        return roll
    return roll.edit(owed=(roll.owed or Owed()).with_debt(sheet.id, pool, -points))


def _against_its_foe(play: Play, sheet: Sheet, old: Roll, new: Roll) -> Roll:
    """Another foe, or none, brings other modifiers."""
    was, foe = (
        faced(play.state, sheet, each.stake, play.state.get(Contest, each.contest)) for each in (old, new)
    )
    if old.automatic or (was, old.stake.target) == (foe, new.stake.target):
        return new
    theirs = [each for each in standing_factors(play.state, sheet, foe) if each.source == "foe"]
    return new.edit(factors=[*(each for each in new.factors if each.source != "foe"), *theirs])


class OnRoll(Command):
    """Something that a character's player, or the GM, does about their last roll."""

    character: OwnCharacter
    roll: WhichRoll = None

    def found(self, play: Play, *, quiet: bool = False) -> tuple[Sheet, Roll]:
        """`quiet` is for what the GM can do to a hidden roll with nothing for the table to see."""
        sheet = play.own_character(Sheet, self.character)
        return sheet, (find_roll if quiet and play.actor.gm else open_roll)(play, sheet, self.roll)


def still_in_doubt(play: Play, roll: Roll) -> None:
    """Points and faculties change only an ordinary throw."""
    if roll.automatic:
        raise Impossible(_("That result was automatic, so there are no dice to change."))
    play.rule(roll.outcome not in SPECIALS, _("A critical, a fumble or a hyperbole stands as it fell."))


def may_throw_again(play: Play, roll: Roll) -> None:
    still_in_doubt(play, roll)
    play.rule(not roll.rerolled, _("A roll is thrown again only once."))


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


class Reroll(Rolling, OnRoll):
    word = "reroll"
    title = _("Reroll")
    summary = _("Throw the last roll, or one die of it, again: for a quarter of the maximum, or a reserve.")
    gm_only = False

    pay: Annotated[Payment, Ask(_("Paid with"), choices=fixed(_PAYMENTS))] = "emphasis"
    die: Annotated[int | None, Ask(_("Only one die"), _("Its place, from 1."), rare=True)] = None
    total: Total = None

    def decide(self, play: Play) -> None:
        sheet, roll = self.found(play, quiet=self.pay == "free")
        if self.pay not in ("emphasis", "reserve"):
            play.gm_only(_("Only the GM can force or give a reroll."))
        may_throw_again(play, roll)
        reopen(play, roll)
        self._pay(play, sheet, roll)
        if (from_reserve := self.pay in ("reserve", "handicap")) or self.die:
            play.tell(Rethrown(die=self.die, from_reserve=from_reserve), roll.audience)
        judge(play, afresh(play, roll, self._fall(play, roll)), "rerolled")

    def _fall(self, play: Play, roll: Roll) -> Fall:
        if self.die is None:
            return base_in(roll).typed(mods_of(roll), self.total)
        dice = list(roll.fall.dice if roll.fall and roll.fall.total is None else ())
        if self.total is not None or not dice:
            raise Unreadable(_("One die can be thrown again only where each face is known, not a total."))
        if not 1 <= self.die <= len(dice):
            raise Impossible(_("Give a die from 1 to {n}.", n=len(dice)))
        old = dice[self.die - 1]
        dice[self.die - 1] = old.edit(face=play.dice.faces(1, old.sides)[0])
        return Fall(dice=tuple(dice))

    def _pay(self, play: Play, sheet: Sheet, roll: Roll) -> None:
        quarter = base_in(roll).cost(4)
        if self.pay in ("emphasis", "stress"):
            spend(play, sheet, "emphasis" if self.pay == "emphasis" else "stress", quarter)
        elif self.pay == "foe":
            INDIVIDUALIZING.require(play)
            if (foe := play.state.get(Sheet, roll.stake.target)) is None or not foe.npc:
                raise Impossible(_("That roll was against no NPC. Amend its target first."))
            spend(play, foe, "emphasis", quarter)
        elif self.pay != "free":
            reserve = held_reroll(reserves_of(play.state, sheet.id), by_gm=self.pay == "handicap")
            if reserve is None:
                raise Impossible(_("No such reroll is in reserve for {name}.", name=sheet.name))
            play.remove(reserve)


def held_reroll(reserves: list[Reserve], *, by_gm: bool) -> Reserve | None:
    held = [each for each in reserves if each.what == "reroll" and each.gm_holds == by_gm]
    return min(held, key=lambda each: (not each.rounds, not each.until), default=None)


def shortfall(roll: Roll, *, stress: bool) -> int:
    """The points between a roll and the least success, or with stress, the least failure."""
    margin = roll.judged.total - roll.judged.average
    return margin + 1 if stress else 1 - margin


class Overexert(OnRoll):
    word = "overexert"
    title = _("Overexert")
    summary = _("After a roll, buy the points that it lacked with emphasis, at double or triple the price.")
    gm_only = False
    part_of = optional_rule("overexerting", _("Overexerting"), 12)

    rate: Annotated[Literal[2, 3], Ask(_("Price of each point"))] = 3
    stress: Annotated[bool, Ask(_("The GM spends stress to make it fail"), gm=True)] = False

    def decide(self, play: Play) -> None:
        sheet, roll = self.found(play)
        still_in_doubt(play, roll)
        points = shortfall(roll, stress=self.stress)
        if self.stress and points <= 0:
            raise Impossible(_("That roll has already failed."))
        if not self.stress and (points <= 0 or roll.stressed):
            raise Impossible(
                _("That roll has already succeeded. The GM can make it fail by spending stress.")
            )
        reopen(play, roll)
        mod = f"{-points if self.stress else points:+}"
        bought = Factor(source="overexerting", mod=mod, paid=points * self.rate)
        spend(play, sheet, "stress" if self.stress else "emphasis", bought.paid)
        judge(
            play, thrown(play, roll.edit(factors=(*roll.factors, bought)), roll.fall or Fall()), "overexerted"
        )


class Stress(OnRoll):
    word = "stress"
    title = _("Succeed with stress")
    summary = _("Count a failure as a bare success, for as much stress as its degree.")
    gm_only = True
    part_of = optional_rule("stressing", _("Stressing"), 4)

    def decide(self, play: Play) -> None:
        _sheet, roll = self.found(play, quiet=True)
        if roll.outcome not in LOSSES:
            raise Impossible(_("Stressing turns a failure into a success, and that roll has not failed."))
        if not (roll.grouped or roll.consequences or roll.contest or roll.stake.effect):
            play.accept()
        reopen(play, roll)
        judge(play, roll.edit(stressed=True), "stressed")


class Flip(Rolling, OnRoll):
    word = "flip"
    title = _("Pick the other sign")
    summary = _("On a roll with a bare MOD±, take the minus in place of the plus, or back again.")
    gm_only = False

    def decide(self, play: Play) -> None:
        _sheet, roll = self.found(play)
        if not base_in(roll).modified(mods_of(roll)).asks_sign:
            raise Impossible(_("That roll has no MOD± whose sign is the player's to pick."))
        reopen(play, roll)
        judge(play, thrown(play, roll.edit(sign=-roll.sign), roll.fall or Fall()), "amended")


class Reveal(Rolling, OnHiddenRoll):
    word = "reveal"
    title = _("Reveal a roll")
    summary = _("Show everyone the latest covered roll, or another hidden one. Its effects then apply.")
    gm_only = True

    def decide(self, play: Play) -> None:
        hidden = self.found(play)
        roll, owed = hidden.edit(sight="open", owed=None), hidden.owed or Owed()
        pay(play, owed)
        if owed.season:
            pass_seasons(play, 1)
        if hidden.sight != "covered":
            # Its old id would tell the table how many secrets there have been.
            play.remove(roll)
            roll = keep(play, roll)
        contest = play.state.get(Contest, roll.contest)
        decided = contest and contest.result(play.state)
        judge(play, roll.edit(contest=None) if decided else roll, "revealed")
        if decided:
            play.tell(Unscored(reason="over"), EVERYONE)
