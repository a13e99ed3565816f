"""Keeping the dying alive."""

from collections.abc import Iterator
from typing import Annotated

from tablewright.games.survival.activities.patients import ask_patient
from tablewright.games.survival.activities.treatment import Patient
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.combat.movement import Moved
from tablewright.games.survival.hours.facts import Recovered
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.rolls.turns import acting
from tablewright.games.survival.state.fields import zones
from tablewright.games.survival.state.fights import is_enemy
from tablewright.games.survival.state.offering import is_played
from tablewright.games.survival.state.questions import ask_character
from tablewright.games.survival.state.reach import in_reach, must_reach, zone_near
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.survivor import Survivor, current, refuse_mixed
from tablewright.games.survival.state.world import Place
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, OwnCharacter
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Ruling, Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible

CARRYING = 2


def carrying(who: Survivor, patient: Survivor) -> Trial:
    return Trial.by(who, "Medicine", CARRYING, purpose="carry", target=patient.id)


def _dying(state: State) -> list[Survivor]:
    return [each for each in state.all(Survivor) if each.has("dying")]


class Stabilize(Testing):
    word = "stabilize"
    title = _("Attend the dying")
    summary = _("Attending keeps a dying character stable. Moving them takes a Medicine test.")
    gm_only = False

    character: OwnCharacter
    patient: Patient
    move: Annotated[bool, Ask(_("Move the patient"))] = False
    zone: Annotated[str | None, Ask(_("To zone"), _("Where a patient is moved to."), choices=zones)] = None
    leave: Annotated[bool, Ask(_("Stop attending"), rare=True)] = False

    def trials(self, play: Play) -> list[Trial]:
        who, patient = acting(play, self.character), play.character(Survivor, self.patient)
        refuse_mixed(who, patient)
        if not patient.has("dying") or who.id == patient.id:
            raise Impossible(_("Only somebody else who is dying can be attended."))
        if self.leave and patient.attendant != who.id:
            raise Impossible(_("{name} is not attending {other}.", name=who.name, other=patient.name))
        if self.leave:
            return []
        must_reach(play, who, patient)
        to = {"zone": zone_near(play, who, self.zone)} if self.zone else {}
        return [carrying(who, patient).edit(cost="action", options=to)] if self.move or to else []

    def untested(self, play: Play) -> None:
        if not self.trials(play):
            who, patient = play.character(Survivor, self.character), play.character(Survivor, self.patient)
            _attend(play, who, patient, not self.leave)

    @offered(Survivor, 60, when=is_played)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        dying = (each for each in state.worked_out(_dying) if not is_enemy(who, each))
        for other in in_reach(state, who, dying):
            args = {"character": who.id, "patient": other.id}
            if not other.attendant:
                yield cls.offer(_("Attend {name}", name=other.name), args)
            elif other.attendant == who.id:
                yield cls.offer(_("Move {name}", name=other.name), args | {"move": True}, ("move",))

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form)
        ask_patient(form, who, lambda each: each.has("dying"))
        if form.switch("move"):
            form.maybe("zone", _("Within the zone"), rare=False)
        form.switch("leave")


def _attend(play: Play, who: Survivor, patient: Survivor, stable: bool) -> None:
    if stable and current(play, who.id).zone != (zone := current(play, patient.id).zone):
        # The GM has overruled the distance.
        Moved.tell(play, "to", play.edit(who, zone=zone), thing=zone or "")
    play.edit(patient, attendant=who.id if stable else None)
    Recovered.tell(play, "stable" if stable else "unstable", who, patient)


@resolves("carry")
def _carry(play: Play, roll: Roll) -> None:
    who, patient = current(play, roll.trial.character), current(play, roll.trial.target)
    if (zone := roll.trial.options.get("zone")) in play.state.one(Place).zones:
        for each in (who, patient):
            Moved.tell(play, "to", play.edit(each, zone=zone), thing=zone)
    # A roll that waited may find its patient recovered or dead.
    if patient.has("dying"):
        _attend(play, who, patient, roll.succeeded)


TERMS = terms_under(
    _("Health and recovery"),
    5,
    Term(
        _("Stabilizing"),
        _(
            "A Dying character needs someone at their side, and cannot be left alone for a whole day. "
            "Moving them safely takes a Medicine test against {n}.",
            n=CARRYING,
        ),
        given="condition Ruth dying",
        play="stabilize Ivo Ruth; stabilize Ivo Ruth --move",
        also="stabilizing dying character, stabilising, stable",
        rulings=(
            Ruling(
                _(
                    "The screen's line on this is garbled, so this reading is ours. A failed move "
                    "leaves the patient unstable."
                )
            ),
            Ruling(
                _(
                    "A patient stops being stable when the attendant falls, is grappled, leaves the zone, "
                    "fights or spends time on other work. Resting, defending and treating that patient do "
                    "not end it."
                )
            ),
            *ruled("stabilizing"),
        ),
    ),
)
