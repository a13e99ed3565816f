"""The things that a campaign's state is made of."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import model_validator

from tablewright.kernel.audience import EVERYONE, GM_ONLY, Audience, Viewer, Visibility
from tablewright.kernel.model import Model
from tablewright.phrase import Words, _

if TYPE_CHECKING:
    from tablewright.kernel.state import State


@dataclass(frozen=True, slots=True)
class Panel:
    """A record in words, for a front end that has no screen designed for it."""

    title: Words
    rows: tuple[tuple[Words, Words], ...] = ()


class Record(Model):
    """One thing in a campaign. Its fields are a stored format: add them with defaults, never rename them."""

    # Its stable name in the log.
    kind: ClassVar[str]
    # How many of this kind a table holds, and how many entries in those lists that differ from `limits.py`.
    most: ClassVar[int] = 2_000
    limits: ClassVar[Mapping[str, int]] = {}
    # Fields that format 1 stored, and that nothing reads. They are dropped as a record is opened.
    retired: ClassVar[frozenset[str]] = frozenset()

    id: str

    @model_validator(mode="before")
    @classmethod
    def _without_retired(cls, values: Any) -> Any:
        if cls.retired and isinstance(values, dict) and not cls.retired.isdisjoint(values):
            return {name: value for name, value in values.items() if name not in cls.retired}
        return values

    @abstractmethod
    def seen_by(self, viewer: Viewer, state: State) -> Self | None:
        """What a seat that is not a GM may know of this record: all, a censored copy, or nothing."""

    def fault(self) -> Words | None:
        """Why no command may leave the record like this, such as a reserve below zero."""
        return None

    @classmethod
    def too_many(cls) -> Words:
        return _("A table holds at most {most} of the kind “{kind}”.", most=cls.most, kind=cls.kind)

    def panel(self, state: State) -> Panel | None:
        return None

    def outline(self, state: State) -> Panel | None:
        """What an amendment compares: its panel, without the rows that repeat others."""
        return self.panel(state)


class Character(Record):
    """What both games' characters share."""

    kind = "character"

    name: str
    seat: str | None = None
    npc: bool = False
    hidden: bool = False

    @property
    def audience(self) -> Audience:
        """Who may hear this character's name."""
        return GM_ONLY if self.hidden else EVERYONE

    @classmethod
    def too_many(cls) -> Words:
        return _("A table holds at most {most} characters. The GM can remove some.", most=cls.most)


class Pending(Record):
    """A real choice that waits for a character's player, or for the GM when it names nobody."""

    character: str | None = None

    @abstractmethod
    def question(self, state: State) -> Words: ...

    def waits_for(self, viewer: Viewer) -> bool:
        """The GM may answer for anyone."""
        return viewer.gm or self.character in viewer.characters


class Judged(Record):
    """A roll, which can be amended. See `revising.py`."""

    retired = frozenset({"consequences", "overtaken"})

    # Its id when it was made, if its reveal gave it another. That would tell of other secrets.
    made_as: str | None = None

    @property
    def origin(self) -> str:
        return self.made_as or self.id

    @property
    @abstractmethod
    def visibility(self) -> Visibility: ...

    @property
    def is_held(self) -> bool:
        """Its effects wait for the reveal."""
        return self.visibility.sight != "open"

    @property
    def waits(self) -> bool:
        """The state keeps it, however old it is."""
        return self.visibility.sight != "open"

    def button(self, label: Words, state: State) -> Words:
        """What a button on its card says."""
        return label
