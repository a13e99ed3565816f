"""The scene and the picture that are on every screen."""

from typing import Self

from tablewright.kernel.audience import Viewer
from tablewright.kernel.play import Play
from tablewright.kernel.state import Record, State

_ID = "stage"


class Stage(Record):
    kind = "stage"

    title: str = ""
    # What is read aloud, as Markdown that holds no secret.
    text: str = ""
    # Ids in the binder. Only the GM knows which card the scene came from.
    picture: str | None = None
    card: str | None = None

    def seen_by(self, viewer: Viewer, state: State) -> Self:
        return self.unchecked(card=None) if self.card else self

    def insiders(self) -> tuple[()]:
        return ()


def stage_of(state: State) -> Stage:
    """A table has no such record until something is put on its stage."""
    return state.get(Stage, _ID) or Stage(id=_ID)


def set_stage(play: Play, **values: object) -> Stage:
    return play.put(stage_of(play.state).edit(**values))
