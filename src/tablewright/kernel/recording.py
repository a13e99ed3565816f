"""What a command was given besides the state, kept so that it can be played again."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tablewright.dice.source import Dice, NeedsFaces
from tablewright.kernel.audience import Viewer
from tablewright.kernel.model import Model

# By the sides of the die, so that one die more or less leaves the others where they were.
Faces = dict[int, list[int]]


class Step(Model):
    """A command to carry out, with the arguments that were given."""

    word: str
    args: dict[str, Any]


class Revision(Model):
    """Something done about an earlier roll. See `revising.py`."""

    # The id under which the roll was made.
    roll: str
    # Those of any other rolls or questions that it changes.
    others: tuple[str, ...] = ()
    step: Step
    seat: str
    gm: bool
    characters: tuple[str, ...]

    @property
    def actor(self) -> Viewer:
        return Viewer(self.seat, self.gm, frozenset(self.characters))


class Recording(Model):
    """It holds secrets, so no view of the log includes it."""

    args: dict[str, Any]
    gm: bool
    # What it took for granted: see `Play.pinned`.
    pins: dict[str, Any] = {}  # noqa: RUF012
    typed: Faces = {}  # noqa: RUF012 (pydantic copies defaults)
    thrown: Faces = {}  # noqa: RUF012
    # The numbers that its new records got, by their series, whom they are about and their order.
    ids: dict[str, int] = {}  # noqa: RUF012
    # The rolls that it made and the questions that it put, which a revision can change.
    rolls: tuple[str, ...] = ()
    revision: Revision | None = None
    # It would have changed later play, so all that it did was to leave a request for the GM.
    held: bool = False

    @property
    def revises(self) -> tuple[str, ...]:
        return (self.revision.roll, *self.revision.others) if self.revision else ()


class OutOfFaces(NeedsFaces):
    def drawn_from(self, more: Dice) -> list[int]:
        try:
            return more.faces(self.count, self.sides)
        except NeedsFaces as needs:
            if self.throw:
                needs.explain(self.throw)
            raise


class RecordedDice:
    """Hands out the faces that it holds, and then those of `more`, which it adds to them."""

    def __init__(self, kept: Faces, more: Dice | None) -> None:
        self.kept = kept
        self.used = Counter[int]()
        self._more = more

    def faces(self, count: int, sides: int) -> list[int]:
        start, kept = self.used[sides], self.kept.get(sides, [])
        if (lacking := start + count - len(kept)) > 0:
            if self._more is None:
                raise OutOfFaces(lacking, sides, sum(self.used.values()))
            kept += self._more.faces(lacking, sides)
            self.kept[sides] = kept
        self.used[sides] += count
        return kept[start : start + count]


@dataclass(slots=True)
class Inputs:
    """All that one run of a command draws on. The fields with defaults are set only in a replay."""

    typed: RecordedDice
    thrown: RecordedDice
    ids: Mapping[str, int] = field(default_factory=dict)
    # Given the play, what the command is making, the roll's id, and whether it is the corrections' turn.
    revise: Callable[[Any, Any, str | None, bool], Any] | None = None
    # Of a command that revises a roll: that roll before and after. It raises what refused the revision.
    revised: Callable[[], tuple[Any, Any]] | None = None
    # The roll that is being amended, and the word for how.
    occasion: tuple[str, str] | None = None
