"""Treating the hurt."""

from typing import Annotated, ClassVar, Literal

from tablewright.games.survival.activities.patients import ask_patient, has_patient
from tablewright.games.survival.activities.recovery import HURT
from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.titles import TREATMENTS
from tablewright.games.survival.book.vocabulary import HOUR, term
from tablewright.games.survival.harm.exposure import cure
from tablewright.games.survival.harm.wounds import Location, heal, revive, severities, unplaced
from tablewright.games.survival.hours.facts import Recovered
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.reasons import fitted
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.rolls.turns import acting
from tablewright.games.survival.sheets.items import kit_of, usable
from tablewright.games.survival.state.facts import relieve
from tablewright.games.survival.state.fields import Tool
from tablewright.games.survival.state.offering import character_offer, is_played
from tablewright.games.survival.state.questions import ask_character, carried
from tablewright.games.survival.state.reach import must_reach
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.settings import chosen, holds, number
from tablewright.games.survival.state.survivor import Survivor, current
from tablewright.games.survival.state.world import Clock
from tablewright.kernel.command import Ask, OwnCharacter, any_character, fixed
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible

TREATMENT_MINUTES = 4 * HOUR

Patient = Annotated[str, Ask(_("Patient"), positional=True, choices=any_character)]


def treatments_for(patient: Survivor, location: str = "") -> list[str]:
    """The most urgent first."""
    borne = [how for place, how in patient.wounds.items() if location in ("", place)]
    needs = {
        "bleeding": patient.has("bleeding") and not location,
        "surgery": "critical" in borne,
        "first-aid": "normal" in borne,
        "infection": patient.has("infected"),
    }
    return [treatment for treatment, needed in needs.items() if needed]


def _mends(treatment: str, severity: str) -> bool:
    return (severity == "critical") == (treatment == "surgery")


def _has_patients(who: Survivor, state: State) -> bool:
    return has_patient(state, who, treatments_for)


class Treat(Testing):
    word = "treat"
    title = _("First aid or surgery")
    summary = _("Test Medicine to heal a wound, stop bleeding or cure an infection.")
    gm_only = False
    button: ClassVar = character_offer(70, ("patient",), when=is_played, needs=_has_patients)

    character: OwnCharacter
    patient: Patient
    treatment: Annotated[
        Literal["first-aid", "surgery", "bleeding", "infection"] | None,
        Ask(
            _("Treatment"),
            _("By default, whatever is most urgent."),
            positional=True,
            choices=fixed(TREATMENTS),
        ),
    ] = None
    location: Location = None
    tool: Tool = None

    def trials(self, play: Play) -> list[Trial]:
        who, patient = acting(play, self.character), play.character(Survivor, self.patient)
        if patient.has("dead"):
            raise Impossible(_("{name} is already dead.", name=patient.name))
        must_reach(play, who, patient)
        if patient.wounds_hidden:
            raise Impossible(
                _("{name}'s wounds are hidden. The GM can show them on the sheet.", name=patient.name)
            )
        location = patient.slot_called(self.location) if self.location else ""
        needs = treatments_for(patient, location)
        treatment = self.treatment or (needs[0] if needs else "first-aid")
        if treatment not in needs:
            if unplaced(play.state, patient):
                raise Impossible(_("{name} has a wound to place first.", name=patient.name))
            raise Impossible(_("{name} does not need that treatment.", name=patient.name))
        difficulty, minutes = number(play.state, "cure-difficulty"), 0
        kit, makeshift = usable(play, who, self.tool) if self.tool else None, False
        if treatment in ("first-aid", "surgery"):
            kit = kit or kit_of(who, treatment)
            no_kit = _(
                "{treatment} needs its kit. Add one to the sheet, or name another item as the tool.",
                treatment=TREATMENTS[treatment],
            )
            play.rule(kit, no_kit)
            makeshift = bool(kit) and who.items[kit or ""].kind != f"{treatment}-kit"
            days = play.state.one(Clock).days_of_downtime(play.state) or 1
            most = number(play.state, "daily-treatments") * days
            play.rule(
                not most or patient.treated + patient.treated_again < most,
                _("{name} has had today's treatment (our ruling).", name=patient.name),
            )
            difficulty = sum(
                2 if how == "critical" else 1
                for how in severities(play.state, patient)
                if holds(play.state, "treatment-counts-all") or _mends(treatment, how)
            )
            minutes = TREATMENT_MINUTES
        trial = Trial.by(who, "Medicine", difficulty, purpose="treat", subject=treatment, target=patient.id)
        trial = trial.edit(contexts=("medicine", *ORDINARY), cost="action", options={"location": location})
        on_self = fitted(trial, ["on-self"] * (who.id == patient.id) + ["inappropriate-tool"] * makeshift)
        return [trial.edit(item=kit, minutes=minutes, company=(patient.id,), given=tuple(on_self))]

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form)
        if not (patient := ask_patient(form, who, treatments_for)):
            return
        needs = [Choice(key, TREATMENTS[key]) for key in treatments_for(patient)]
        treatment = form.pick("treatment", needs)
        severity = {"surgery": "critical", "first-aid": "normal"}.get(treatment)
        form.pick("location", [Choice(at, term(at)) for at, how in patient.wounds.items() if how == severity])
        if severity and not kit_of(who, treatment):
            form.maybe("tool", _("Nothing"), carried(who), rare=False, label=_("With no kit, make do with"))
        else:
            form.maybe("tool", _("The right kit"), carried(who))


@resolves("treat")
def _treat(play: Play, roll: Roll) -> None:
    treatment, patient = roll.trial.subject, current(play, roll.trial.target)
    if treatment in ("first-aid", "surgery"):
        play.edit(patient, treated=True, treated_again=patient.treated_again + patient.treated)
    if not roll.succeeded:
        Recovered.tell(play, "no-better", patient)
    elif treatment == "bleeding":
        relieve(play, patient, "bleeding")
        revive(play, patient)
    elif treatment == "infection":
        cure(play, patient, "infected")
    else:
        covered = [place for place, how in patient.wounds.items() if _mends(treatment, how)]
        covered.sort(key=lambda place: place != roll.trial.options["location"])
        extra = (roll.outcome == "exceptional") * number(play.state, "treatment-20")
        count = len(covered) if chosen(play.state, "treatment") == "all" else 1 + extra
        heal(play, patient, covered[:count])


TERMS = terms_under(
    _("Health and recovery"),
    1,
    Term(
        _("Health and wounds"),
        _(
            "Health is a set of wound slots and conditions. Wounds mend slowly with rest, or faster "
            "with a kit and a Medicine test. With too many, a character is Dying."
        ),
        given=HURT,
        play="treat Ivo Ruth; rest Ruth",
        also="health, healing",
        rulings=ruled("normal-slots critical-slots dying"),
    ),
    Term(
        _("First aid and surgery"),
        _(
            "Normal wounds need a first aid kit, and critical ones a surgery kit. The patient lies "
            "still for {hours} hours. Test Medicine against the number of wounds, counting each "
            "critical one twice. Treating yourself gives a disadvantage.",
            hours=TREATMENT_MINUTES // HOUR,
        ),
        given=HURT,
        play="treat Ivo Ruth first-aid",
        also="first aid, surgery, first aid kit, surgery kit, treatment",
        rulings=ruled("treatment daily-treatments treatment-counts-all treatment-20 cure-difficulty"),
        place=4,
    ),
)
