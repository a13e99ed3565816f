"""What a seat may want to do next."""

from collections.abc import Iterator

from tablewright.games.survival.skill_tests import Answer
from tablewright.games.survival.survivor import Survivor
from tablewright.games.survival.terms import term
from tablewright.games.survival.trial import Request
from tablewright.games.survival.wounds import PlaceWound, Wound, open_slots
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Offer
from tablewright.kernel.state import State
from tablewright.phrase import _


def suggest(state: State, viewer: Viewer) -> Iterator[Offer]:
    for asked in state.all(Request):
        if asked.waits_for(viewer):
            args = {"character": asked.character, "request": asked.id}
            yield Offer(
                Answer, _("Defend") if asked.trial.defending else _("Roll"), args, about=asked.id, urgent=True
            )
    for wound in state.all(Wound):
        if wound.waits_for(viewer) and (victim := state.get(Survivor, wound.character)):
            for slot in open_slots(state, victim, wound.critical):
                args = {"character": victim.id, "wound": wound.id, "location": slot}
                yield Offer(PlaceWound, term(slot), args, about=wound.id, urgent=True)
