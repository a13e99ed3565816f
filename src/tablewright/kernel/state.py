"""A campaign at one moment, and the kinds of record that any game's is made of."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import Any, ClassVar, Self, TypeVar

from pydantic import model_validator

from tablewright.kernel.audience import EVERYONE, GM_ONLY, Audience, Viewer, Visibility
from tablewright.kernel.model import Model
from tablewright.phrase import Words, _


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
    def seen_by(self, viewer: Viewer, state: "State") -> Self | None:
        """What a seat that is not a GM may know of this record: all, a censored copy, or nothing."""

    def is_known_to(self, viewer: Viewer, state: "State") -> bool:
        """Whether `seen_by` gives anything. A record whose censored copy is costly can answer without it."""
        return self.seen_by(viewer, state) is not None

    def fault(self) -> Words | None:
        """Why no command may leave the record like this, such as a reserve below zero."""
        return None

    @classmethod
    def too_many(cls) -> Words:
        return _("A table holds at most {most} of the kind “{kind}”.", most=cls.most, kind=cls.kind)

    def panel(self, state: "State") -> Panel | None:
        return None

    def outline(self, state: "State") -> Panel | None:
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

    @property
    def dead(self) -> bool:
        return False

    @property
    def run_with(self) -> str | None:
        """The id of a character whose player runs this one too."""
        return None

    @classmethod
    def too_many(cls) -> Words:
        return _("A table holds at most {most} characters. The GM can remove some.", most=cls.most)


class Pending(Record):
    """A real choice that waits for a character's player, or for the GM when it names nobody."""

    # Commands with another purpose end it too, so one that did is not taken for its answer.
    ends_in_passing: ClassVar[bool] = False

    character: str | None = None

    @abstractmethod
    def question(self, state: "State") -> Words: ...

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

    def button(self, label: Words, state: "State") -> Words:
        """What a button on its card says."""
        return label


R = TypeVar("R", bound=Record)
T = TypeVar("T")

# The counter that gives new records their place in the order.
PLACE = "#place"
# What a roll remembers in order to be amended. It can tell of secrets.
UNTOLD = {"made_as": None}


@dataclass(frozen=True, slots=True)
class State:
    """Records by id, oldest first."""

    records: Mapping[str, Record] = field(default_factory=dict)
    # Each record's place in the order, so that undoing a removal puts it back where it was.
    places: Mapping[str, int] = field(default_factory=dict, compare=False)
    # The last number used in each series of ids. Undo leaves them, so a stale button never hits a new thing.
    counters: Mapping[str, int] = field(default_factory=dict, compare=False)
    # Drawing one page asks for the same few kinds dozens of times.
    _by_kind: dict[type, list[Record]] = field(default_factory=dict, init=False, compare=False, repr=False)
    _answers: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    def worked_out(self, question: Callable[["State"], T]) -> T:
        """The answer to a question about nothing but the records. It is kept, so nobody may change it."""
        if question not in self._answers:
            self._answers[question] = question(self)
        answer: T = self._answers[question]
        return answer

    def all(self, kind: type[R]) -> list[R]:
        if not self._by_kind:
            # Another thread may be asking too, and must not find it half filled.
            self._by_kind.update(_by_kind(self.records.values()))
        return [*self._by_kind.get(kind, ())]

    def get(self, kind: type[R], id: str | None) -> R | None:
        record = self.records.get(id or "")
        # The order of bases is much quicker to search than pydantic's isinstance.
        return record if kind in type(record).__mro__ else None  # type: ignore[return-value]

    def one(self, kind: type[R]) -> R:
        """The record of a kind that a campaign always has exactly one of, such as its settings."""
        for record in self.records.values():
            if kind in type(record).__mro__:
                return record  # type: ignore[return-value]
        raise LookupError(kind)

    def seen_by(self, viewer: Viewer) -> "State":
        """The one door by which state reaches a seat. Views, offers and odds are all made from its result."""
        if viewer.gm:
            return self
        seen = {}
        for record in self.records.values():
            part = record.seen_by(viewer, self)
            if part is not None:
                telling = Judged in type(part).__mro__ and part.made_as  # type: ignore[attr-defined]
                seen[record.id] = part.model_copy(update=UNTOLD) if telling else part
        return State(seen, {id: place for place, id in enumerate(seen, 1)}, {PLACE: len(seen)})

    def name_first(self, typed: str) -> str:
        """Commands look for an id before a name. A person who types somebody's name means them, even so."""
        if self.get(Character, typed) is None:
            return typed
        return next((character.id for character in self.all(Character) if character.name == typed), typed)

    def characters_of(self, seat: str) -> frozenset[str]:
        return self.with_companions(frozenset(each.id for each in self.all(Character) if each.seat == seat))

    def with_companions(self, own: frozenset[str]) -> frozenset[str]:
        return own.union(each.id for each in self.all(Character) if each.run_with in own)

    def played_by(self, viewer: Viewer) -> list[Character]:
        """A seat's living characters, those that it stands for before the NPCs that it runs."""
        own = (each for each in self.all(Character) if each.id in viewer.characters and not each.dead)
        return sorted(own, key=lambda each: each.npc)

    def lacks_character(self, viewer: Viewer) -> bool:
        """Whether a player is offered a character: they have none, or are left with only NPCs by a death."""
        own = [each for each in self.all(Character) if each.id in viewer.characters]
        lost = any(each.dead and not each.npc for each in own)
        return not viewer.gm and all(each.dead or (lost and each.npc) for each in own)


@cache
def _kinds_of(own: type[Record]) -> tuple[type, ...]:
    return tuple(kind for kind in own.__mro__ if issubclass(kind, Record))


def _by_kind(records: Iterable[Record]) -> Mapping[type, list[Record]]:
    found = defaultdict[type, list[Record]](list)
    for own, run in groupby(records, type):
        alike = list(run)
        for kind in _kinds_of(own):
            found[kind] += alike
    return found
