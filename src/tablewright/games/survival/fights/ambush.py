"""Starting a fight with an ambush."""

from collections.abc import Mapping
from itertools import combinations
from typing import Annotated, ClassVar

from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.help import terms_under
from tablewright.games.survival.fights.mustering import idle, muster, ready, start
from tablewright.games.survival.fights.starting import FightStarted, Rivals, alive_called, facing
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.previews import at_stake
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.rolls.turns import acting
from tablewright.games.survival.state.facts import afflict
from tablewright.games.survival.state.fields import Difficulty
from tablewright.games.survival.state.fights import (
    fight_of,
    outsiders,
)
from tablewright.games.survival.state.offering import character_offer
from tablewright.games.survival.state.questions import ask_character, ask_difficulty, people
from tablewright.games.survival.state.reach import far_apart, must_be_together, together_with
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.survivor import (
    Side,
    Survivor,
    current,
    in_sight,
    other_side,
    refuse_hidden,
)
from tablewright.kernel.command import Ask, OwnCharacter, any_character
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible


def _ambush_sides(
    state: State, who: Survivor, beside: list[Survivor], rivals: list[Survivor]
) -> dict[str, Side]:
    """The ambusher's whole side is in it, unless some are named or the victims are of that side."""
    if not beside and who.side != "bystander" and all(each.side != who.side for each in rivals):
        beside = together_with(state, [who, *rivals], idle(state, who.side))
    return muster(state, [who, *(each for each in beside if each.id != who.id)], rivals)


def _may_ambush(who: Survivor, state: State) -> bool:
    if fight_of(state, who) or who.side == "bystander":
        return False
    return any(not (each.down or far_apart(state, who, each)) for each in idle(state, other_side(who.side)))


class Ambush(Testing):
    word = "ambush"
    title = _("Ambush")
    summary = _("Test Stealth against the other side's Investigation, for a free round.")
    gm_only = False
    button: ClassVar = character_offer(30, ("difficulty",), needs=_may_ambush)

    character: OwnCharacter
    against: Rivals = ()
    beside: Annotated[
        tuple[str, ...],
        Ask(_("Together with"), _("By default, the whole side."), choices=any_character, rare=True),
    ] = ()
    difficulty: Difficulty = None

    def _sides(self, play: Play) -> tuple[Survivor, dict[str, Side], dict[str, str]]:
        who, beside, rivals = (
            acting(play, self.character),
            alive_called(play, self.beside),
            alive_called(play, self.against, as_enemies=True),
        )
        if who in rivals or any(each in rivals for each in beside):
            raise Impossible(_("Nobody can be on both sides of an ambush."))
        refuse_hidden(*beside, *rivals)
        for each in (who, *beside, *rivals):
            play.rule(not fight_of(play.state, each), _("The fight has already started."))
        for one, other in combinations((who, *beside, *rivals), 2):
            must_be_together(play, one, other)
        named = {"beside": " ".join(e.id for e in beside), "against": " ".join(e.id for e in rivals)}
        return (
            who,
            _ambush_sides(play.state, who, beside, rivals),
            {k: ids for k, ids in named.items() if ids},
        )

    def trials(self, play: Play) -> list[Trial]:
        who, sides, options = self._sides(play)
        trial = Trial.by(who, "Stealth", 0, purpose="ambush", contexts=("hide", *ORDINARY), options=options)
        trial = trial.edit(resisted_with="Investigation")
        return [facing(play, trial, sides, "Investigation", self.difficulty)]

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form, standing=True)
        near = together_with(form.state, [who], ready(outsiders(form.state)))
        free = [each for each in near if each.id != who.id]
        rivals = form.tick("against", people(free), rare=True)
        form.tick("beside", people(e for e in free if e.side == who.side and e.id not in rivals), rare=True)
        ask_difficulty(form, rare=bool(rivals) or _may_ambush(who, form.state))


def _sides_now(state: State, who: Survivor, trial: Trial) -> dict[str, Side]:
    """An ambush that waited takes in whoever is still free."""
    free = outsiders(state)
    beside, rivals = (
        [each for each in free if each.id in trial.options.get(key, "").split()]
        for key in ("beside", "against")
    )
    return _ambush_sides(state, who, beside, rivals)


def _names_on(state: State, sides: Mapping[str, Side], side: Side) -> list[str]:
    return [each.name for each in state.all(Survivor) if sides.get(each.id) == side]


@at_stake("ambush")
def _stakes(state: State, trial: Trial) -> list[Words]:
    if (who := state.get(Survivor, trial.character)) is None or fight_of(state, who):
        return []
    sides = _sides_now(state, who, trial)
    able = {each.id: sides[each.id] for each in state.all(Survivor) if each.id in sides and not each.down}
    own, victims = _names_on(state, able, sides[who.id]), _names_on(state, sides, other_side(sides[who.id]))
    line = _(
        "If it works, {names} get a free round against {victims}.", names=joined(own), victims=joined(victims)
    )
    return [line] if victims else []


@resolves("ambush")
def _spring(play: Play, roll: Roll) -> None:
    who = current(play, roll.trial.character)
    # A covered ambush may be revealed after the fight has started anyway.
    sides = {} if fight_of(play.state, who) else _sides_now(play.state, who, roll.trial)
    if not roll.succeeded:
        seen = {id: side for id, side in sides.items() if in_sight(play.state, id)}
        victims = _names_on(play.state, seen, other_side(sides[who.id])) if sides else []
        # Where their ratings made the difficulty, the roll has named them.
        named = "" if roll.trial.rivals else ", ".join(victims)
        FightStarted.tell(play, "spotted-by" if named else "spotted", who, thing=named)
        return
    FightStarted.tell(play, "ambush", who)
    if sides:
        FightStarted.tell(play, "starts")
        fight = start(play, sides, round=0, ambushers=sides[who.id])
        for victim in fight.standing(play.state, other_side(sides[who.id])):
            afflict(play, victim, "unaware", quietly=True)


TERMS = terms_under(
    _("Combat"),
    3,
    Term(
        _("Ambush"),
        _(
            "The attackers test Stealth against their victims' Investigation. If it works, they have a "
            "whole round before the other side can act."
        ),
        play="ambush Ruth",
        also="surprise",
    ),
)
