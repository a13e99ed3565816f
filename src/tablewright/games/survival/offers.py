"""The offers and forms of amending, revealing and effects."""

from collections.abc import Iterator

from tablewright.games.survival.book.odds import SIDES
from tablewright.games.survival.corrections import effects
from tablewright.games.survival.corrections.amending import Amend, Reveal
from tablewright.games.survival.corrections.effects import EFFECTS, Effect, lands_a_20, may_pick, menu_of
from tablewright.games.survival.harm.placing import places_to_hit
from tablewright.games.survival.rolls.throwing import lacking
from tablewright.games.survival.state.offering import for_roll, is_fresh
from tablewright.games.survival.state.questions import ask_difficulty, carried, others, people
from tablewright.games.survival.state.roll_records import Roll
from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Offer
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.state import State
from tablewright.phrase import _


def suggest(state: State, viewer: Viewer) -> Iterator[Offer]:
    for roll in state.all(Roll):
        for offer in _about_roll(state, viewer, roll, is_fresh(roll, state, viewer)):
            yield offer._replace(label=for_roll(state, roll, offer.label))


def _about_roll(state: State, viewer: Viewer, roll: Roll, fresh: bool) -> Iterator[Offer]:
    trial, this = roll.trial, {"roll": roll.id}
    if viewer.gm:
        if roll.held or (fresh and trial.secrecy != "open"):
            roller = state.get(Survivor, trial.character)
            # One that the rules refuse opens its form, where the GM can overrule.
            short = roll.held and roller and lacking(roller, trial)
            yield Offer(Reveal, _("Reveal"), this, ("roll",) if short else (), roll.id)
        if "combat" in trial.contexts:
            yield Offer(Amend, _("Change target"), this, ("target",), roll.id)
        yield Offer(
            Amend,
            _("Amend"),
            this | {"target": None},
            ("advantage", "disadvantage", "difficulty", "without"),
            roll.id,
        )
    if not (fresh or roll.waits) or roll.held or not viewer.controls(trial.character):
        return
    if menu_of(roll) and may_pick(state, viewer, roll) and trial.secrecy != "private":
        if lands_a_20(roll):
            yield Offer(
                Effect, EFFECTS["chosen-wound"], this | {"effect": "chosen-wound"}, ("location",), roll.id
            )
        yield Offer(Effect, Effect.title, this, ("effect", "target", "item"), roll.id)


def _roll(form: Form, among: list[Choice] | None = None) -> tuple[Roll, Survivor] | None:
    roll = form.state.get(Roll, form.pick("roll", (form.choices("roll") if among is None else among)[:12]))
    if not (roll and (who := form.state.get(Survivor, roll.trial.character))):
        return None
    form.subjects.append(roll.trial.heading(who.name))
    return roll, who


def _amend(form: Form) -> None:
    if not (found := _roll(form)):
        return
    roll, who = found
    trial = roll.trial
    if "combat" in trial.contexts and "target" not in form.fixed and not form.more:
        attacker = form.state.get(Survivor, trial.target) if trial.defending else who
        targets = [
            t for t in others(form.state, attacker or who) if t.id not in (trial.character, trial.target)
        ]
        form.finish_with("target", people(targets))
        return
    form.shortcuts = [
        (_("One more advantage"), {"advantage": 1}),
        (_("One more disadvantage"), {"disadvantage": 1}),
    ]
    ask_difficulty(form, rare=False)
    if roll.typed:
        faces = [Choice(str(face), str(face)) for face in range(1, SIDES + 1)]
        form.maybe("kept", _("As it is"), faces, label=_("The die was entered wrongly. It showed"))


def _effect(form: Form) -> None:
    extreme = {roll.id for roll in form.state.all(Roll) if effects.menu_of(roll)}
    if not (found := _roll(form, [choice for choice in form.choices("roll") if choice.value in extreme])):
        return
    roll, who = found
    effect = form.pick("effect", effects.menu_of(roll).items())
    everyone, other = others(form.state, who), form.state.get(Survivor, roll.trial.target)
    if effect == "chosen-wound" and (victim := who if roll.trial.defending else other):
        form.finish_with("location", places_to_hit(form.state, victim))
    elif effect in effects.ON_ALLY:
        form.pick("target", people(each for each in everyone if each.side == who.side))
    elif effect in effects.ON_OPPONENT:
        form.pick("target", people(everyone), roll.trial.target)
    elif effect in effects.ON_ITEM and not (roll.trial.subject == "negotiate" and "value" in effect):
        form.pick("item", carried(who), roll.trial.item)
    if effect in effects.MIRRORS:
        form.pick("then", effects.mirrored_menu(effect).items(), effects.MIRRORS[effect][1])
    form.verb = _("Apply the effect")


Amend.questions = staticmethod(_amend)  # type: ignore[method-assign]
Effect.tailor = staticmethod(_effect)  # type: ignore[method-assign]
