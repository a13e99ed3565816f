"""Points that change an outcome after the dice have landed: overexerting, and stressing."""

from collections.abc import Iterator
from typing import Annotated, Literal

from tablewright.games.chassis.book.base import Fall
from tablewright.games.chassis.book.modifiers import Factor
from tablewright.games.chassis.book.settings import optional_rule
from tablewright.games.chassis.checks.aiming import facing, foes_for_a_retry, has_lost_its_target, turned_on
from tablewright.games.chassis.checks.judging import base_in, mods_of, thrown
from tablewright.games.chassis.checks.revising import (
    Retrying,
    afford_stress,
    changeable,
    in_doubt,
    still_in_doubt,
    stress_to_spend,
    which,
)
from tablewright.games.chassis.state.pools import price, spend
from tablewright.games.chassis.state.rolls import LOSSES, Roll, roller_of
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Accepted, NoDice, Play
from tablewright.kernel.revising import Lapsed
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Refusal


def _shortfall(roll: Roll, *, stress: bool) -> int:
    """The points between a roll and the least success, or with stress, the least failure."""
    margin = roll.judged.total - roll.judged.average
    return margin + 1 if stress else 1 - margin


def _lacking(state: State, roll: Roll) -> int:
    """The points that it would take to make a success of it, against the foe whom it would now go to."""
    if _shortfall(roll, stress=False) <= 0:
        return 0
    if has_lost_its_target(state, roll) and (foe := next(foes_for_a_retry(state, roll), None)):
        roll = facing(state, roll, foe.id)
        try:
            _fall, verdict = base_in(roll).throw(mods_of(roll), roll.fall or Fall(), NoDice(), roll.sign)
        except (Accepted, Refusal):
            # That foe's labels call for other dice, so no price can be named.
            return 0
        roll = roll.edit(verdict=verdict)
    return max(1, _shortfall(roll, stress=False))


def _paid(roll: Roll) -> int:
    return sum(each.paid for each in roll.factors if each.source == "overexerting")


class Overexert(Retrying):
    word = "overexert"
    title = _("Overexert")
    summary = _("After a roll, buy the points that it lacked with emphasis, at double or triple the price.")
    gm_only = False
    part_of = optional_rule("overexerting", _("Overexerting"), 12)
    occasion = "overexerted"

    rate: Annotated[Literal[2, 3], Ask(_("Price of each point"))] = 3
    stress: Annotated[bool, Ask(_("The GM spends stress to make it fail"), gm=True)] = False

    @offered(Roll, 40, when=in_doubt)
    def for_the_better(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        # The book leaves the price to the GM, so a player's card shows the dearer one.
        for rate in (2, 3) if viewer.gm else (3,):
            if 0 < (points := _lacking(state, roll) * rate) <= roller_of(state, roll).emphasis:
                label = _("Overexert ×{rate}", rate=rate)
                yield cls.offer(label, which(roll, rate=rate), cost=price("emphasis", points))

    @offered(Roll, 60, when=in_doubt)
    def for_the_worse(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        for rate in (2, 3) if viewer.gm else ():
            if 0 < (points := _shortfall(roll, stress=True) * rate) <= stress_to_spend(state, roll):
                label = _("Make it fail ×{rate}", rate=rate)
                yield cls.offer(label, which(roll, rate=rate, stress=True), cost=price("stress", points))

    def decide(self, play: Play) -> None:
        roll = self.found(play)
        if self.stress:
            afford_stress(play, roll, _shortfall(roll, stress=True) * self.rate)
        before, after = self.retry(play, roll, paid=not self.stress)
        points = _paid(after) - _paid(before)
        spend(play, roller_of(play.state, before), "stress" if self.stress else "emphasis", points)

    def turned(self, state: State, made: Roll, foe: str) -> Roll:
        return made if self.stress else super().turned(state, made, foe)

    def retried(self, play: Play, made: Roll) -> Roll:
        if not made.exertable:
            raise Lapsed(_("The GM has struck overexerting out of that roll."))
        still_in_doubt(play, made)
        points = _shortfall(made, stress=self.stress)
        if self.stress and points <= 0:
            raise Lapsed(_("That roll has already failed."))
        if not self.stress and (points <= 0 or made.stressed):
            raise Lapsed(_("That roll has already succeeded. The GM can make it fail by spending stress."))
        if self.target and not self.stress:
            # Against another foe, the same dice may lack more or less.
            points = max(1, _shortfall(thrown(play, made, made.fall or Fall()), stress=False))
        mod = f"{-points if self.stress else points:+}"
        bought = Factor(source="overexerting", mod=mod, paid=points * self.rate)
        return thrown(play, made.edit(factors=(*made.factors, bought)), made.fall or Fall())


class Stress(Retrying):
    word = "stress"
    title = _("Succeed with stress")
    summary = _("Count a failure as a bare success, for as much stress as its degree.")
    gm_only = True
    part_of = optional_rule("stressing", _("Stressing"), 4)
    occasion = "stressed"

    @offered(Roll, 20, when=changeable)
    def beside_roll(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        if roll.outcome in LOSSES:
            yield cls.offer(args=which(roll), cost=_("take {n} stress", n=-roll.degree))

    def decide(self, play: Play) -> None:
        self.retry(play, self.found(play, even_hidden=True), paid=False)

    def turned(self, state: State, made: Roll, foe: str) -> Roll:
        """Its stress is for the failure as it fell, and no modifier bears on a bare success."""
        return turned_on(state, made, foe)

    def retried(self, play: Play, made: Roll) -> Roll:
        if made.outcome not in LOSSES:
            raise Lapsed(_("Stressing turns a failure into a success, and that roll has not failed."))
        return made.edit(stressed=True)


TERMS = (
    Term(
        _("Stressing"),
        _(
            "The GM lets a failed action work after all, so that the story moves on, and the character "
            "takes the failure's degree in stress."
        ),
        given="check Ruth --faces 3",
        play="stress Ruth",
        also="fail forward",
        ours=[
            _("The stressed action counts as a success of degree +1. The GM can do this for a fumble too."),
            _("The book prints “stress-3” in its example. We read it as a gain of 3."),
        ],
        chapter=_("Prerogatives"),
        place=4,
    ),
    Term(
        _("Overexerting"),
        _(
            "Points are spent after the dice have landed, at two or three times the usual price, as the GM "
            "rules. A failure of degree -2 is 3 short of a success, so at triple price it costs 9 emphasis."
        ),
        given="check Ruth --faces 4",
        play="overexert Ruth --rate 3",
        also="overexertion",
        ours=[
            _("The GM can overexert with a character's stress, to bring their result down to degree -1."),
            _("No critical, fumble, hyperbole or bought result can be changed this way."),
            _(
                "A player is offered the triple price, and the GM is offered both prices. If the GM allows "
                "the double price, the player can type it. The log shows what was paid, and the GM can undo "
                "it."
            ),
        ],
        chapter=_("Prerogatives"),
        place=15,
    ),
)
