"""Rest, treatment, and keeping the dying alive."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.titles import TREATMENTS
from tablewright.games.survival.harm.exposure import POISONS, hours_pass, lift, run_ahead
from tablewright.games.survival.harm.wounds import (
    Location,
    death_of,
    heal,
    land,
    revive,
    severities,
    unplaced,
)
from tablewright.games.survival.rolls.command_base import Testing, kit_of, usable
from tablewright.games.survival.rolls.permissions import AsksFor
from tablewright.games.survival.rolls.reasons import fitted
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.rolls.turns import must_be_able
from tablewright.games.survival.state.facts import Fact, rehearsed, relieve
from tablewright.games.survival.state.fields import (
    Tool,
)
from tablewright.games.survival.state.requests import request_again
from tablewright.games.survival.state.roll_records import Roll, Trial, requests_of
from tablewright.games.survival.state.settings import chosen, holds, number
from tablewright.games.survival.state.survivor import Survivor, current, each_called, players, refuse_mixed
from tablewright.games.survival.state.world import HOUR, Clock, fight_in
from tablewright.kernel.command import (
    Ask,
    Command,
    OwnCharacter,
    Preview,
    any_character,
    fixed,
    own_character,
)
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _, counted, joined
from tablewright.refusal import Impossible

FULL_REST = 8
RECOVERY = CARRYING = 2
TREATMENT_MINUTES = 4 * HOUR

Patient = Annotated[str, Ask(_("Patient"), positional=True, choices=any_character)]


class Recovered(Fact):
    key = "survival.recovery.1"
    lines: ClassVar = {
        "rests": counted("{name} rests for {n} hour.", "{name} rests for {n} hours.", 0),
        "infected": _("Infection keeps {name} from healing."),
        "void": _("{name} does not recover this time."),
        "voided": _("{name} will miss the next natural recovery."),
        "unspared": _("{name}'s recovery waits until the GM spares them."),
        "no-better": _("{name} is no better."),
        "stable": _("{name} attends {other}, who is stable."),
        "unstable": _("{other} is no longer stable."),
    }

    def speaks_for(self, other: Event) -> bool:
        return isinstance(other, Recovered) and self.what == other.what == "rests"

    def words_with(self, others: Sequence[Event]) -> Words:
        names = joined(each.name for each in (self, *others) if isinstance(each, Recovered))
        return counted("{names} rest for {n} hour.", "{names} rest for {n} hours.", self.n, names=names)


def sleep(play: Play, who: Survivor, nights: int = 1) -> None:
    """What full rests do. The recovery tests wait for their roller."""
    who = current(play, who.id)
    if holds(play.state, "rest-clears") and "asphyxia" not in who.exposures:
        relieve(play, who, "exhausted")
        if not who.hungry and "cold" not in who.exposures:
            relieve(play, who, "privation")
    # The test would give hidden wounds away.
    hurt = severities(play.state, who) and not who.wounds_hidden
    if hurt and who.has("infected") and holds(play.state, "infection"):
        Recovered.tell(play, "infected", who)
    elif hurt:
        if who.recovery_void:
            nights -= 1
            play.edit(who, recovery_void=False)
            Recovered.tell(play, "void", who)
        if nights:
            request_again(
                play, Trial.by(who, "Muscular", RECOVERY, purpose="recovery", contexts=("body",)), nights
            )
            if death_of(play.state, who):
                Recovered.tell(play, "unspared", who)


@resolves("recovery")
def _recover(play: Play, roll: Roll) -> None:
    who = current(play, roll.trial.character)
    if roll.succeeded:
        # Normal wounds heal first, so one cannot be held back to let a critical one heal.
        land(play, who, unplaced(play.state, who))
        who = current(play, who.id)
        count = 1 + (roll.outcome == "exceptional") * number(play.state, "recovery-20")
        heal(play, who, sorted(who.wounds, key=lambda place: who.wounds[place] == "critical")[:count])
    elif roll.outcome == "catastrophic":
        Recovered.tell(play, "voided", who)
        if not (later := requests_of(play.state, who, "recovery")):
            play.edit(who, recovery_void=True)
        elif later[0].times > 1:
            play.edit(later[0], times=later[0].times - 1)
        else:
            play.remove(later[0])


class Rest(Command):
    word = "rest"
    title = _("Rest")
    summary = _("Eight hours of rest in a day end Exhausted, and earn a Muscular test to heal a wound.")
    gm_only = False

    characters: Annotated[
        tuple[str, ...], Ask(_("Who"), _("By default, all of yours."), positional=True, choices=own_character)
    ] = ()
    hours: Annotated[int, Field(ge=1, le=24), Ask(_("Hours"))] = FULL_REST

    def decide(self, play: Play) -> None:
        resting = each_called(play, self.characters, own=True)
        resting = resting or [who for who in players(play.state) if play.actor.controls(who.id)]
        if not resting:
            raise Impossible(_("There is nobody to rest. Add a character first."))
        if not play.actor.gm:
            play.rule(not fight_in(play.state), _("Nobody rests in a fight. The GM ends it first."))
        for who in resting:
            play.edit(who, rested=who.rested + self.hours)
            Recovered.tell(play, "rests", who, n=self.hours)
        # Players rest one by one through the same hours, so only the GM's rest moves the clock.
        if play.actor.gm and not all(who.hidden for who in resting):
            clock = play.state.one(Clock)
            play.edit(clock, minutes=clock.minutes + self.hours * HOUR)
            hours_pass(play, clock.minutes)
        else:
            for who in resting:
                run_ahead(play, who, self.hours)
        for who in resting:
            if who.rested < number(play.state, "rest-hours") <= who.rested + self.hours and not who.has(
                "dead"
            ):
                tired = current(play, who.id).conditions
                sleep(play, who)
                for ended in (each for each in tired if not current(play, who.id).has(each)):
                    play.needs_gm(AsksFor(what="rest", name=who.name, term=ended, n=self.hours))

    def preview(self, play: Play) -> Preview:
        return replace(rehearsed(self, play), summary=_("This will happen:"))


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


class Treat(Testing):
    word = "treat"
    title = _("First aid or surgery")
    summary = _("Test Medicine to heal a wound, stop bleeding or cure an infection.")
    gm_only = False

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
        who, patient = play.own_character(Survivor, self.character), play.character(Survivor, self.patient)
        must_be_able(play, who)
        if patient.has("dead"):
            raise Impossible(_("{name} is already dead.", name=patient.name))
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
        trial = Trial.by(
            who,
            "Medicine",
            number(play.state, "cure-difficulty"),
            purpose="treat",
            subject=treatment,
            target=patient.id,
        )
        trial = trial.edit(contexts=("medicine", *ORDINARY), cost="action", options={"location": location})
        kit = usable(play, who, self.tool) if self.tool else None
        if treatment in ("first-aid", "surgery"):
            kit = kit or kit_of(who, treatment)
            play.rule(
                kit,
                _(
                    "{treatment} needs its kit. Add one to the sheet, or name another item as the tool.",
                    treatment=TREATMENTS[treatment],
                ),
            )
            most = number(play.state, "daily-treatments")
            play.rule(
                not most or patient.treated + patient.treated_again < most,
                _("{name} has had today's treatment (our ruling).", name=patient.name),
            )
            difficulty = sum(
                2 if how == "critical" else 1
                for how in severities(play.state, patient)
                if holds(play.state, "treatment-counts-all") or _mends(treatment, how)
            )
            trial = trial.edit(difficulty=difficulty, minutes=TREATMENT_MINUTES)
        return [trial.edit(item=kit, given=tuple(fitted(trial, ["on-self"] * (who.id == patient.id))))]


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
        relieve(play, patient, "infected")
        lift(play, patient, *POISONS)
    else:
        covered = [place for place, how in patient.wounds.items() if _mends(treatment, how)]
        covered.sort(key=lambda place: place != roll.trial.options["location"])
        extra = (roll.outcome == "exceptional") * number(play.state, "treatment-20")
        count = len(covered) if chosen(play.state, "treatment") == "all" else 1 + extra
        heal(play, patient, covered[:count])


class Stabilize(Testing):
    word = "stabilize"
    title = _("Attend the dying")
    summary = _("Attending keeps a dying character stable. Moving them takes a Medicine test.")
    gm_only = False

    character: OwnCharacter
    patient: Patient
    move: Annotated[bool, Ask(_("Move the patient"))] = False
    leave: Annotated[bool, Ask(_("Stop attending"), rare=True)] = False

    def trials(self, play: Play) -> list[Trial]:
        who, patient = play.own_character(Survivor, self.character), play.character(Survivor, self.patient)
        refuse_mixed(who, patient)
        must_be_able(play, who)
        if not patient.has("dying") or who.id == patient.id:
            raise Impossible(_("Only somebody else who is dying can be attended."))
        if self.leave and patient.attendant != who.id:
            raise Impossible(_("{name} is not attending {other}.", name=who.name, other=patient.name))
        moving = self.move and not self.leave
        return [
            Trial.by(who, "Medicine", CARRYING, purpose="carry", target=patient.id, cost="action")
        ] * moving

    def untested(self, play: Play) -> None:
        if not self.trials(play):
            _attend(
                play,
                play.character(Survivor, self.character),
                play.character(Survivor, self.patient),
                not self.leave,
            )


def _attend(play: Play, who: Survivor, patient: Survivor, stable: bool) -> None:
    play.edit(patient, attendant=who.id if stable else None)
    Recovered.tell(play, "stable" if stable else "unstable", who, patient)


@resolves("carry")
def _carry(play: Play, roll: Roll) -> None:
    _attend(play, current(play, roll.trial.character), current(play, roll.trial.target), roll.succeeded)
