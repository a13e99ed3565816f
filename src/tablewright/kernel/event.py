"""Facts for the log: what happened, never prose."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from tablewright.kernel.audience import Audience
from tablewright.kernel.model import Model
from tablewright.phrase import Words, _


class Die(Model):
    """One die as it fell. `value` is what it counted for, where that is not its face."""

    sides: int
    face: int
    value: int | None = None
    kept: bool = True
    role: str = "result"


@dataclass(frozen=True, slots=True)
class Shown:
    """A roll as a picture: its dice and its verdict."""

    dice: tuple[Die, ...]
    outcome: str | None = None
    total: int | None = None
    degree: int | None = None
    typed: bool = False


class Event(Model):
    """One fact. It carries the names and numbers that its telling needs, so it reads the same for ever.

    Its fields are a stored format: add them with defaults, or make a new class with the next version.
    """

    # Its stable, versioned name in the log, such as "chassis.checked.1".
    key: ClassVar[str]

    @abstractmethod
    def words(self) -> Words:
        """The narration: one line, which the front ends translate."""

    def shown(self) -> Shown | None:
        return None

    def report(self) -> dict[str, object]:
        """Fields for programs, added to the entry's JSON. Phrases among them are translated."""
        return {}

    def about(self) -> str | None:
        """The id of the record whose offers belong on this entry's card, such as its roll."""
        return None


@dataclass(frozen=True, slots=True)
class Told:
    event: Event
    audience: Audience


class Overridden(Event):
    key = "overridden.1"

    def words(self) -> Words:
        return _("The GM overruled the rules.")


class SessionEnded(Event):
    """Either game tells this when an evening ends; recaps are cut here."""

    key = "session-ended.1"

    number: int

    def words(self) -> Words:
        return _("Game session {number} ends.", number=self.number)
