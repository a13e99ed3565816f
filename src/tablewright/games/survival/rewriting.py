"""Writing on a sheet. Anyone may write on their own, as on paper, so the log says just what changed."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from pydantic import Field

from tablewright.games.survival.gear import Item, Power
from tablewright.games.survival.survivor import Survivor
from tablewright.games.survival.terms import PURSE, belonging, term
from tablewright.games.survival.world import SIDES
from tablewright.kernel.audience import GM_ONLY, only
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _, joined

T = TypeVar("T")


class Rewritten(Event):
    key = "survival.rewritten.1"

    name: str
    # A skill or another number, as it was and as it is.
    numbers: dict[str, tuple[int, int]] = Field(default_factory=dict)
    # As they are now; none for one that is gone.
    items: dict[str, Item | None] = Field(default_factory=dict)
    powers: dict[str, Power | None] = Field(default_factory=dict)
    slots: tuple[str, ...] = ()
    side: str | None = None
    wounds_hidden: bool | None = None
    notes: bool = False

    def words(self) -> Words:
        return _("{name}'s sheet: {changes}.", name=self.name, changes=joined(self._changes(), "; "))

    def _changes(self) -> Iterator[Words]:
        for name, (old, new) in self.numbers.items():
            yield _("{what} from {old} to {new}", what=term(name), old=old, new=new)
        for name, thing in (*self.items.items(), *self.powers.items()):
            now = thing.described() if thing else _("removed")
            yield _("{what} ({scope})", what=belonging(name), scope=now)
        if self.slots:
            yield _("{what} ({scope})", what=_("Wound slots"), scope=joined(map(term, self.slots)))
        if self.side:
            yield _("{what} ({scope})", what=_("Side"), scope=SIDES[self.side])
        if self.wounds_hidden is not None:
            yield _("wounds hidden") if self.wounds_hidden else _("wounds shown")
        if self.notes:
            yield _("new notes")


def _differing(old: Mapping[str, T], new: Mapping[str, T]) -> dict[str, T | None]:
    return {name: new.get(name) for name in {**old, **new} if old.get(name) != new.get(name)}


def _between(old: Survivor, new: Survivor) -> Rewritten:
    numbers = {skill: (old.skill(skill), new.skill(skill)) for skill in new.skills}
    numbers |= {name: (getattr(old, name), getattr(new, name)) for name in ("rating", "armor", *PURSE)}
    return Rewritten(
        name=new.name,
        numbers={name: (was, now) for name, (was, now) in numbers.items() if was != now},
        items=_differing(old.items, new.items),
        powers=_differing(old.powers, new.powers),
        slots=tuple(new.slots) if new.slots != old.slots else (),
        side=new.side if new.side != old.side else None,
        wounds_hidden=new.wounds_hidden if new.wounds_hidden != old.wounds_hidden else None,
        notes=new.notes != old.notes,
    )


def rewrite(play: Play, old: Survivor, new: Survivor) -> None:
    """What an NPC carries is known only to the GM, and to its player if it has one."""
    play.put(new)
    if (changes := _between(old, new)) != Rewritten(name=new.name):
        owner = only(new.id) if new.played and not new.hidden else GM_ONLY
        play.tell(changes, owner if new.npc else new.audience)
