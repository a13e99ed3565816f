"""Keeping the dying alive."""

from collections.abc import Iterator
from typing import Annotated

from tablewright.games.survival.activities.recovery import Recovered
from tablewright.games.survival.activities.treatment import Patient
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.rolls.turns import acting
from tablewright.games.survival.state.offering import is_played
from tablewright.games.survival.state.questions import ask_character, others, people
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.survivor import Survivor, current, refuse_mixed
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
        who, patient = acting(play, self.character), play.character(Survivor, self.patient)
        refuse_mixed(who, patient)
        if not patient.has("dying") or who.id == patient.id:
            raise Impossible(_("Only somebody else who is dying can be attended."))
        if self.leave and patient.attendant != who.id:
            raise Impossible(_("{name} is not attending {other}.", name=who.name, other=patient.name))
        carrying = Trial.by(who, "Medicine", CARRYING, purpose="carry", target=patient.id, cost="action")
        return [carrying] if self.move and not self.leave else []

    def untested(self, play: Play) -> None:
        if not self.trials(play):
            who, patient = play.character(Survivor, self.character), play.character(Survivor, self.patient)
            _attend(play, who, patient, not self.leave)

    @offered(Survivor, 60, when=is_played)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        for other in (each for each in state.all(Survivor) if each.side == who.side and each.has("dying")):
            args = {"character": who.id, "patient": other.id}
            if other.attendant != who.id:
                yield cls.offer(_("Attend {name}", name=other.name), args)
            else:
                yield cls.offer(_("Move {name}", name=other.name), args | {"move": True}, ("move",))

    @classmethod
    def questions(cls, form: Form) -> None:
        rest = others(form.state, ask_character(form))
        form.pick("patient", people([each for each in rest if each.has("dying")] or rest))
        form.switch("move")
        form.switch("leave")


def _attend(play: Play, who: Survivor, patient: Survivor, stable: bool) -> None:
    play.edit(patient, attendant=who.id if stable else None)
    Recovered.tell(play, "stable" if stable else "unstable", who, patient)


@resolves("carry")
def _carry(play: Play, roll: Roll) -> None:
    _attend(play, current(play, roll.trial.character), current(play, roll.trial.target), roll.succeeded)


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
            *ruled("stabilizing"),
        ),
    ),
)
