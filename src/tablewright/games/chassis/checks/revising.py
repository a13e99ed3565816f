"""What the commands share that change a roll once it is thrown: which roll, whose, and until when."""

from abc import abstractmethod
from typing import Annotated

from tablewright.games.chassis.checks.aiming import (
    facing,
    foes_for_a_retry,
    has_lost_its_target,
    redirected,
)
from tablewright.games.chassis.state.clock import Clock
from tablewright.games.chassis.state.rolls import LOSSES, SPECIALS, WINS, Roll, roller_of
from tablewright.games.chassis.state.sheet import Sheet, name_of, owned_by
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, OwnCharacter, any_character
from tablewright.kernel.event import Proposed
from tablewright.kernel.hidden_rolls import find_roll
from tablewright.kernel.play import Play
from tablewright.kernel.revising import Lapsed, Revising, revises
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible


def _choices(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    rolls = [roll for roll in reversed(state.all(Roll)) if viewer.controls(roll.character)]
    return [(roll.id, roll.words(state)) for roll in rolls]


def _latest(state: State, character: str) -> list[tuple[str, Words]]:
    rolls = [roll for roll in reversed(state.all(Roll)) if roll.character == character]
    return [(roll.id, roll.words(state)) for roll in rolls[:8]]


WhichRoll = Annotated[
    str | None,
    Ask(
        _("Which roll"),
        _("The id of an older roll, such as r12; else the last."),
        choices=_choices,
        for_character=_latest,
        typing_help=True,
        rare=True,
    ),
]


def named_roll(play: Play, sheet: Sheet | None, id: str | None) -> Roll:
    """With no character, the id alone names it."""
    if sheet is None:
        if roll := play.state.get(Roll, id):
            return roll
        raise Lapsed(_("Name a character, or give the id of a roll."))
    rolls = list(filter(play.knows, owned_by(play.state, Roll, sheet.id)))
    found = find_roll(play, rolls, id, _("{name} has no recent roll. Make a check first.", name=sheet.name))
    if found is not rolls[-1] and not play.granted:
        play.gm_only(_("Only the GM can change a roll once another has followed it."))
    return found


def open_roll(play: Play, sheet: Sheet, id: str | None, *, even_hidden: bool = False) -> Roll:
    """A roll that points can be spent on. Paying for a hidden one would show how it had gone."""
    roll = named_roll(play, sheet, id)
    if roll.sight != "open" and not even_hidden:
        raise Impossible(_("That roll is not in the open. The GM must reveal it first."))
    if roll.grouped:
        raise Impossible(
            _("That roll went into a group's result. The GM can undo that, or adjust the result.")
        )
    play.rule(
        play.actor.gm or play.granted or roll.scene == play.state.one(Clock).scene,
        _("That roll's scene is over, so only the GM can change it."),
    )
    return roll


class OnRoll(Revising):
    """Something that a character's player, or the GM, does about their last roll."""

    character: OwnCharacter
    roll: WhichRoll = None

    def found(self, play: Play, *, even_hidden: bool = False) -> Roll:
        sheet = play.own_character(Sheet, self.character)
        return open_roll(play, sheet, self.roll, even_hidden=even_hidden and play.actor.gm)

    def decide(self, play: Play) -> None:
        self.revise(play, self.found(play))


class SpendingAsked(Proposed):
    key = "chassis.spending-asked.1"

    name: str
    fallen: str

    def words(self) -> Words:
        return _("{name} asks to spend on a blow at {fallen}, who has already fallen.", **self.model_dump())


def _ask_first(play: Play, roll: Roll) -> None:
    name, fallen = (name_of(play.state, id) for id in (roll.character, roll.stake.target))
    play.needs_gm(SpendingAsked(name=name, fallen=fallen))


class Retrying(OnRoll):
    """It may make a success of a blow whose target has fallen since."""

    target: Annotated[
        str | None,
        Ask(_("If its target has fallen, whom it goes to"), choices=any_character, rare=True),
    ] = None

    @abstractmethod
    def retried(self, play: Play, made: Roll) -> Roll: ...

    def retry(self, play: Play, roll: Roll, *, paid: bool) -> tuple[Roll, Roll]:
        """Revise the roll, and return it before and after. `paid` is whether its roller gives anything."""
        if not revises(play, must=True):
            # It only asked the GM, and a replay finds the roll as the GM's answer leaves it.
            _ask_first(play, roll)
            play.accept()
        # In a replay the roll is already revised, and may itself have felled its target.
        replayed = play.inputs is not None and play.inputs.revised is not None
        target = None if replayed else self._next_target(play, roll, paid)
        before, after = self.model_copy(update={"target": target}).revise(play, roll)
        if after.stake.target != before.stake.target:
            play.tell(redirected(play.state, before.stake.target, after.stake.target), EVERYONE)
        return before, after

    def aimed_anew(self, play: Play, roll: Roll) -> Roll:
        """For a preview: the roll, turned on the foe that it would now go to."""
        target = self._next_target(play, roll, paid=False)
        return facing(play.state, roll, target) if target else roll

    def _next_target(self, play: Play, roll: Roll, paid: bool) -> str | None:
        if roll.sight != "open" or not has_lost_its_target(play.state, roll):
            return None
        # A blow that landed is part of why its target fell, so it stays on them.
        if roll.outcome not in WINS and (first := next(foes_for_a_retry(play.state, roll), None)):
            foe = play.character(Sheet, self.target) if self.target else first
            if all(each.id != foe.id for each in foes_for_a_retry(play.state, roll)):
                raise Impossible(_("{name} is not a foe who stands. Choose another.", name=foe.name))
            return foe.id
        if paid and (fallen := play.state.get(Sheet, roll.stake.target)):
            _ask_first(play, roll)
            why = _("{name} has already fallen, so a better roll would do nothing to them.", name=fallen.name)
            play.rule(not play.actor.gm, why)
        return None

    def revised(self, play: Play, made: Roll) -> Roll:
        foe = play.state.get(Sheet, self.target)
        return self.retried(play, self.turned(play.state, made, foe.id) if foe else made)

    def turned(self, state: State, made: Roll, foe: str) -> Roll:
        return facing(state, made, foe)


def still_in_doubt(play: Play, roll: Roll) -> None:
    """Points and faculties change only an ordinary throw."""
    if roll.automatic:
        raise Impossible(_("That result was automatic, so there are no dice to change."))
    play.rule(roll.outcome not in SPECIALS, _("A critical, a fumble or a hyperbole stands as it fell."))


def may_throw_again(play: Play, roll: Roll) -> None:
    still_in_doubt(play, roll)
    play.rule(not roll.rerolled, _("A roll is thrown again only once."))


def stress_to_spend(state: State, roll: Roll) -> int:
    """The stress of a neutral goes when the roll is changed, so it cannot pay for the change."""
    neutral = roll.outcome not in (*WINS, *LOSSES) and not roll.pooled
    return max(0, roller_of(state, roll).stress - ((roll.one_die or 0) if neutral else 0))


def afford_stress(play: Play, roll: Roll, points: int) -> None:
    """Before any die is thrown. In a replay the roll is already changed, and paying is the only check."""
    sheet, replayed = roller_of(play.state, roll), play.inputs and play.inputs.revised
    if not replayed and (spare := stress_to_spend(play.state, roll)) < points <= sheet.stress:
        why = _(
            "That takes {points} stress, and {name} has {n} besides what this roll gave. "
            "The GM can add more.",
            points=points,
            name=sheet.name,
            n=spare,
        )
        raise Impossible(why)


def which(roll: Roll, **args: object) -> dict[str, object]:
    """The arguments of an offer on a roll's card."""
    return {"character": roll.character, "roll": roll.id, **args}


def changeable(roll: Roll, state: State, viewer: Viewer) -> bool:
    """A character's last roll, in this scene. Secret ones do not count, so the GM sees the player's card."""
    if roll.sight != "open" or roll.grouped or not viewer.controls(roll.character):
        return False
    theirs = reversed(owned_by(state, Roll, roll.character))
    return roll.scene == state.one(Clock).scene and roll is next(e for e in theirs if e.sight != "secret")


def in_doubt(roll: Roll, state: State, viewer: Viewer) -> bool:
    settled = roll.verdict is None or roll.automatic or roll.outcome in SPECIALS or roll.stressed
    return not settled and changeable(roll, state, viewer)
