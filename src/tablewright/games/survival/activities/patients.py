"""Whom a healer is offered. A foe is a patient only by choice."""

from collections.abc import Callable

from tablewright.games.survival.state.fights import at_odds
from tablewright.games.survival.state.questions import within_reach_first
from tablewright.games.survival.state.reach import within_reach
from tablewright.games.survival.state.survivor import Survivor, living
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.state import State

Need = Callable[[Survivor], object]


def _unwell(state: State) -> list[Survivor]:
    return [each for each in living(state) if each.wounds or each.conditions]


def _ailing(state: State, healer: Survivor, needs: Need) -> list[Survivor]:
    """Friends before strangers, then the dying, then others before oneself, and the worst hurt first."""
    return sorted(
        filter(needs, state.worked_out(_unwell)),
        key=lambda each: (
            at_odds(state, healer, each),
            each.side != healer.side,
            not each.has("dying"),
            each.id == healer.id,
            -len(each.wounds),
        ),
    )


def _is_at_hand(state: State, healer: Survivor, patient: Survivor) -> bool:
    return not at_odds(state, healer, patient) and within_reach(state, healer, patient)


def patients_at_hand(state: State, healer: Survivor, needs: Need) -> list[Survivor]:
    return _ailing(state, healer, lambda each: _is_at_hand(state, healer, each) and needs(each))


def has_patient(state: State, healer: Survivor, needs: Need) -> bool:
    return any(_is_at_hand(state, healer, each) and needs(each) for each in state.worked_out(_unwell))


def patient_choices(form: Form, healer: Survivor, needs: Need) -> list[Choice]:
    """Foes are listed among the rare options, and stay once one is picked."""
    picked = form.given.get("patient")
    ailing = form.state.asked_again(_ailing, healer, needs)
    listed = [
        each for each in ailing if form.more or each.id == picked or not at_odds(form.state, healer, each)
    ]
    return within_reach_first(form, healer, listed)


def ask_patient(form: Form, healer: Survivor, needs: Need) -> Survivor | None:
    """With no friend in need, it is the healer, so that the form says why nothing can be done."""
    choices = patient_choices(form, healer, needs)
    listed = (form.state.get(Survivor, each.value) for each in choices)
    if all(each and at_odds(form.state, healer, each) for each in listed):
        choices.insert(0, Choice(healer.id, healer.name))
    return form.state.get(Survivor, form.pick("patient", choices))
