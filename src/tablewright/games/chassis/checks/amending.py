"""The GM's correction of a check's terms, after which all is as if the check had been made so."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from tablewright.dice.roll import Roll as Formula
from tablewright.games.chassis.checks.aiming import restaked, vetted
from tablewright.games.chassis.checks.check import Call
from tablewright.games.chassis.checks.judging import base_in, mods_of
from tablewright.games.chassis.checks.paying import Dropped
from tablewright.games.chassis.checks.revising import WhichRoll, named_roll, which
from tablewright.games.chassis.checks.terms import Shaping, Terms
from tablewright.games.chassis.state.rolls import Roll
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, Rolling, any_character
from tablewright.kernel.forms import Form
from tablewright.kernel.names import folded
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.revising import Revising
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible


class Amend(Shaping, Rolling, Revising):
    word = "amend"
    title = _("Amend a roll")
    summary = _("Mend a forgotten modifier, value, target or effect. The dice stay, and later play follows.")
    gm_only = True
    occasion = "amended"
    corrects = True
    acts_later = False

    character: Annotated[
        str | None,
        Ask(_("Character"), _("Not needed with a roll's id."), positional=True, choices=any_character),
    ] = None
    drop: Dropped = ()
    aside: Annotated[bool, Ask(_("Take it out of the competition"), rare=True)] = False
    roll: WhichRoll = None

    @offered(Roll, 200)
    def beside_roll(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(_("Amend"), which(roll), ("mod", "quality"))

    @classmethod
    def tailor(cls, form: Form) -> None:
        if roll := form.state.get(Roll, str((form.fixed | dict(form.given)).get("roll"))):
            form.fixed |= {"character": roll.character, "roll": roll.id}
        else:
            form.settle("character")
        form.ask_all()

    def decide(self, play: Play) -> None:
        roll = named_roll(play, play.character(Sheet, self.character) if self.character else None, self.roll)
        if roll.automatic and (self.mod or self.quality or self.unlevel):
            raise Impossible(_("That result was automatic, so no modifier bears on it. Undo it instead."))
        self.revise(play, roll)

    def revised(self, play: Play, made: Call) -> Call:
        if self.target and (target := play.character(Sheet, self.target)).hidden:
            raise Impossible(_("{name} was hidden, and so could not be the target.", name=target.name))
        state, who = play.state, made.sheet.id
        given = self.shaped(play, made.sheet, hidden=made.hidden).edit(aside=self.aside)
        if given.stake.target:
            whole = self._over(state, who, made.own.over(made.asked or Terms()), given)
            given = given.edit(stake=given.stake.edit(on_fallen=vetted(play, who, whole).on_fallen))
        if made.in_the_dark:
            # The table saw the player's own terms, so a change to those would show.
            new = replace(made, asked=made.asked and self._added(state, who, made.asked, given))
        else:
            new = replace(
                made,
                own=self._added(state, who, made.own, given),
                asked=made.asked and self._over(state, who, made.asked, given),
            )
        if new == made:
            raise Impossible(_("Say what to amend: a modifier, a quality, a target or an effect."))
        new = replace(new, override=made.override or self.override)
        if made.in_the_dark:
            if self.drop:
                # A player's covered check leaves out what does not fit, but a wrong name must be refused.
                _dice(play, new)
        elif made.check.total is not None and not _dice(play, made).same_dice(_dice(play, new)):
            raise Impossible(_("Only a total was typed, so the dice cannot be changed. Reroll it instead."))
        return new

    def _over(self, state: State, who: str, terms: Terms, given: Terms) -> Terms:
        """Whatever both say is as the amendment says it."""
        stake = restaked(state, who, terms.stake, given)
        return terms.edit(
            **given.model_dump(include={"label", "aside", "unlevel"}, exclude_defaults=True),
            factors=[next(filter(each.names_the_same, given.factors), each) for each in terms.factors],
            stake=stake.edit(unit=self.unit or stake.unit, span=self.span or stake.span),
        )

    def _added(self, state: State, who: str, terms: Terms, given: Terms) -> Terms:
        """With its new modifiers in the places that they would have had, and not struck out."""
        terms = self._over(state, who, terms, given)
        new = [each for each in given.factors if not each.name or each not in terms.factors]
        names = [each.full_key for each in given.factors if each.name]
        names += [name for name, used in (("unleveling", self.unlevel), ("reserve", self.use)) if used]
        dropped = (*terms.dropped, *self.drop)
        return terms.edit(
            factors=sorted((*terms.factors, *new), key=lambda factor: not factor.name),
            reserves=tuple(dict.fromkeys((*terms.reserves, *given.reserves))),
            dropped=[d for d in dropped if all(f" {folded(d)} " not in f" {folded(n)} " for n in names)],
        )


def _dice(play: Play, call: Call) -> Formula:
    with play.draft():
        roll = call.check.prepared(play, call).roll
    return base_in(roll).modified(mods_of(roll))
