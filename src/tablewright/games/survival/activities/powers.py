"""Using a power, and paying for it."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from tablewright.games.survival.activities.healing_powers import (
    AsksToHeal,
    is_mendable,
    mended_by,
    mending,
    must_be_mendable,
)
from tablewright.games.survival.activities.patients import patient_choices, patients_at_hand
from tablewright.games.survival.book.gear import POWER_COSTS, Power, PowerCost
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.vocabulary import MASTERY, MOST_RATING, belonging, named
from tablewright.games.survival.harm.wounds import heal, wound
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.previews import at_stake
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.rolls.turns import acting, spend
from tablewright.games.survival.sheets.rewriting import rewrite
from tablewright.games.survival.state.facts import Fact, worsen
from tablewright.games.survival.state.fields import own_powers
from tablewright.games.survival.state.offering import can_act, character_offer
from tablewright.games.survival.state.questions import ask_character
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.settings import holds
from tablewright.games.survival.state.survivor import Survivor, current
from tablewright.games.survival.state.world import Place
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer, OwnCharacter, any_character, fixed
from tablewright.kernel.editor import Editor, Values
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.names import folded
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Phrase, Words, _, joined
from tablewright.refusal import Impossible

_ON_A_FAILURE = {
    "blood": _("A failure costs a wound."),
    "draining": _("A failure brings Exhausted, then Privation, then Unconscious."),
    "staining": _("A failure raises the stain."),
}


def _works_anyway(state: State, cost: str) -> bool:
    return cost != "struggling" and holds(state, "powers-work")


class PowerUsed(Fact):
    key = "survival.power.1"
    lines: ClassVar = {
        "works": _("{name}'s {thing} takes effect."),
        "maintains": _("{name} keeps it up, and must concentrate each round."),
        "fails": _("{name}'s {thing} has no effect."),
        "stains": _("The stain within 10 meters of {name} rises to {n}."),
    }


def _spelling(who: Survivor, typed: str) -> str:
    return next((known for known in who.powers if folded(known) == folded(typed)), typed)


def _present(state: State, args: Values) -> Values:
    who = state.get(Survivor, str(args.get("character")))
    power = who.powers.get(_spelling(who, str(args.get("power", "")))) if who else None
    return power.model_dump() if power else {}


class SetPower(Command):
    word = "set-power"
    title = _("Add or change a power")
    summary = _("Write a power on a sheet, with its level and its cost, or take it off.")
    gm_only = False
    overwrites = frozenset({"level"})
    editor = Editor(_present, ("character", "power"))

    character: OwnCharacter
    power: Annotated[str, Ask(_("Power"), positional=True, choices=own_powers, free=True)]
    level: Annotated[int | None, Field(ge=0, le=MOST_RATING), Ask(_("Level"))] = None
    cost: Annotated[PowerCost | None, Ask(_("Cost"), choices=fixed(POWER_COSTS))] = None
    text: Annotated[str | None, Ask(_("What it does"), long=True)] = None
    heals: Annotated[bool | None, Ask(_("It heals wounds"))] = None
    remove: Annotated[bool, Ask(_("Remove it"), rare=True)] = False

    def decide(self, play: Play) -> None:
        who = play.own_character(Survivor, self.character)
        name = _spelling(who, self.power)
        if self.remove and name not in who.powers:
            raise Impossible(_("There is no such power."))
        values = self.model_dump(include=set(Power.model_fields), exclude_none=True)
        powers = {**who.powers, name: who.powers.get(name, Power()).edit(**values)}
        kept = {key: power for key, power in powers.items() if key != name or not self.remove}
        rewrite(play, who, who.edit(powers=kept))

    @classmethod
    def tailor(cls, form: Form) -> None:
        who = ask_character(form)
        form.typed("power", label=_("Name"))
        power = who.powers.get(str(form.fixed.get("power")))
        form.typed("level", power.level if power else 1)
        form.pick("cost", default=power.cost if power else "draining")
        form.typed("text", power and power.text)
        form.switch("heals", bool(power and power.heals))
        if power:
            form.subjects.append(belonging(str(form.fixed["power"])))
            form.switch("remove")
        form.verb = _("Remove it") if form.args.get("remove") else _("Save")


@at_stake("power")
def _stakes(state: State, trial: Trial) -> list[Words]:
    cost = trial.options["cost"]
    works = _("It works either way.") if _works_anyway(state, cost) else _("On a failure it has no effect.")
    patient = state.get(Survivor, trial.target)
    mends = patient and mending(trial.amount, patient)
    return [joined(filter(None, [works, _ON_A_FAILURE.get(cost), mends]), " ")]


class UsePower(Testing):
    word = "power"
    title = _("Use a power")
    summary = _("Use a power, then test Mastery Level against its level to avoid the cost.")
    gm_only = False
    button: ClassVar = character_offer(40, ("power", "level"), needs=lambda who, state: who.powers)

    character: OwnCharacter
    power: Annotated[str, Ask(_("Power"), positional=True, choices=own_powers, free=True)]
    level: Annotated[int | None, Field(ge=0, le=MOST_RATING), Ask(_("Level used"))] = None
    cost: Annotated[
        PowerCost | None,
        Ask(_("Cost"), _("For a power that is not on the sheet."), choices=fixed(POWER_COSTS), rare=True),
    ] = None
    maintain: Annotated[bool, Ask(_("Keep it up by concentrating"))] = False
    patient: Annotated[str | None, Ask(_("Patient"), _("Whose wounds it heals."), choices=any_character)] = (
        None
    )

    def _used(self, play: Play) -> tuple[Survivor, str, Power]:
        who = acting(play, self.character)
        unknown = _(
            "{name} has no power called “{power}”; to use it anyway, give its cost.",
            name=who.name,
            power=self.power[:60],
        )
        known = {name: belonging(name) for name in who.powers}
        name = _spelling(who, self.power) if self.cost else named(self.power, known, unknown)
        if name in who.powers and self.cost not in (None, who.powers[name].cost):
            play.gm_only(_("That power's cost is on the sheet. Only the GM can waive or swap it."))
        used = self.model_dump(include={"level", "cost"}, exclude_none=True)
        return who, name, who.powers.get(name, Power()).edit(**used)

    def _patient(self, play: Play, who: Survivor, name: str, power: Power) -> Survivor | None:
        if not self.patient:
            return None
        must_be_mendable(play, who, patient := play.character(Survivor, self.patient), power.level)
        # A hidden roll does nothing until the GM reveals it.
        if not (power.heals or self.covered or self.private):
            play.needs_gm(AsksToHeal(what="power", name=who.name, other=patient.name, thing=name))
        return patient

    def trials(self, play: Play) -> list[Trial]:
        who, name, power = self._used(play)
        patient = self._patient(play, who, name, power)
        if power.cost == "permanent":
            return []
        options = {"cost": power.cost} | ({"maintain": "yes"} if self.maintain else {})
        trial = Trial.by(who, MASTERY, power.level, purpose="power", subject=name, options=options)
        trial = trial.edit(cost="action", contexts=("body",))
        return [trial.edit(target=patient.id, amount=power.level) if patient else trial]

    def untested(self, play: Play) -> None:
        who, name, power = self._used(play)
        if power.cost == "permanent":
            spend(play, who, "action")
            PowerUsed.tell(play, "works", who, thing=name)
            if patient := self._patient(play, who, name, power):
                heal(play, patient, mended_by(power.level, patient))

    @offered(Survivor, 65, when=can_act)
    def to_heal(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        for name, power in who.powers.items():
            for patient in patients_at_hand(state, who, is_mendable) if power.heals else ():
                if mended_by(power.level, patient):
                    args = {"character": who.id, "power": name, "patient": patient.id}
                    yield cls.offer(_("Heal with {power}", power=belonging(name)), args, ("patient",))
                    break

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form)
        if not who.powers:
            form.typed("power")
            form.typed("level", 1)
            form.pick("cost")
            return
        known = [Choice(name, belonging(name), power.brief()) for name, power in who.powers.items()]
        power = who.powers.get(form.pick("power", known))
        patients = patient_choices(form, who, is_mendable)
        form.maybe("patient", _("Nobody"), patients, not (power and power.heals), _("Whom it heals"))
        if power and power.cost != "permanent":
            if form.more:
                form.typed("level")
            else:
                lower = [Choice(str(level), str(level)) for level in range(1, min(power.level, 10))]
                form.pick("level", [*lower, Choice("", str(power.level))], "")
            form.switch("maintain")


@resolves("power")
def _take_effect(play: Play, roll: Roll) -> None:
    who, name, cost = current(play, roll.trial.character), roll.trial.subject, roll.trial.options["cost"]
    works = roll.succeeded or _works_anyway(play.state, cost)
    PowerUsed.tell(play, "works" if works else "fails", who, thing=name)
    if works and "maintain" in roll.trial.options:
        play.edit(who, maintained={**who.maintained, name: True})
        PowerUsed.tell(play, "maintains", who)
    # A roll that waited may find its patient gone or dead.
    if works and (patient := play.state.get(Survivor, roll.trial.target)) and not patient.has("dead"):
        heal(play, patient, mended_by(roll.trial.amount, patient))
    if roll.succeeded:
        return
    who = current(play, who.id)
    if cost == "blood":
        wound(play, who)
    elif cost == "draining":
        worsen(play, who, ("exhausted", "privation", "unconscious"))
    elif cost == "staining":
        place, zone = play.state.one(Place), who.zone or ""
        place = play.edit(place, stain={**place.stain, zone: place.stain.get(zone, 0) + 1})
        PowerUsed.tell(play, "stains", who, n=place.stain[zone])


def _cost_term(cost: str, name: Phrase, text: Phrase, also: str = "") -> Term:
    return Term(
        name,
        text,
        play=f"power Ivo Spark --level 2 --cost {cost} --kept 6",
        also=also,
        rulings=ruled("powers-work stain" if cost == "staining" else "powers-work"),
    )


TERMS = terms_under(
    _("Powers"),
    1,
    Term(
        _("Powers cost"),
        _(
            "Using a power is followed by a test of Mastery Level against the level that was used. A "
            "failure brings that power's cost: blood, draining, staining or struggling. A permanent "
            "power needs no test."
        ),
        play="set-power Ivo Spark --level 2 --cost draining; power Ivo Spark",
        also="powers, power level, permanent power, cost, magic",
        rulings=ruled("powers-work"),
    ),
    _cost_term(
        "blood",
        _("Blood"),
        _(
            "The power needs the user's own blood, usually drawn with a knife. If the Mastery test "
            "fails, the cut is a real wound, at a place that they choose."
        ),
    ),
    _cost_term(
        "draining",
        _("Draining"),
        _(
            "The power feeds on the user. Each failed Mastery test takes them a step further: "
            "Exhausted, then Privation, then Unconscious."
        ),
    ),
    _cost_term(
        "staining",
        _("Staining"),
        _(
            "The power fouls its surroundings. A failed Mastery test adds a level of stain to "
            "everything within 10 meters, which lasts until the day ends."
        ),
        "stain, stain level",
    ),
    _cost_term(
        "struggling",
        _("Struggling"),
        _("The power is hard to control. It works only if the Mastery test succeeds."),
    ),
)
