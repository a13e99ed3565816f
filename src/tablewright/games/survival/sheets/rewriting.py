"""Writing on a sheet. Anyone may write on their own, as on paper, so the log says just what changed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from pydantic import Field

from tablewright.games.survival.book.gear import Item, Power
from tablewright.games.survival.book.vocabulary import PARTS, PURSE, belonging, term, wound_place
from tablewright.games.survival.harm.wounds import severities
from tablewright.games.survival.state.fights import SIDES
from tablewright.games.survival.state.requests import Lasting
from tablewright.games.survival.state.survivor import Severity, Survivor, part_with
from tablewright.kernel.audience import Audience
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _, joined

T = TypeVar("T")

_SWITCHES = ("npc", "wounds_hidden", "ratings_hidden")


class Rewritten(Event):
    key = "survival.rewritten.1"

    name: str
    # A skill or another number, as it was and as it is.
    numbers: dict[str, tuple[int, int]] = Field(default_factory=dict)
    # As they are now; none for one that is gone.
    items: dict[str, Item | None] = Field(default_factory=dict)
    powers: dict[str, Power | None] = Field(default_factory=dict)
    slots: tuple[str, ...] = ()
    critical_slots: tuple[str, ...] = ()
    side: str | None = None
    npc: bool | None = None
    wounds_hidden: bool | None = None
    ratings_hidden: bool | None = None
    notes: bool = False
    # Those that are added.
    counters: dict[str, int] = Field(default_factory=dict)
    wounds: dict[str, Severity] = Field(default_factory=dict)
    conditions: tuple[str, ...] = ()
    ticks: tuple[str, ...] = ()
    revealed: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()

    def words(self) -> Words:
        return _("{name}'s sheet: {changes}.", name=self.name, changes=joined(self._changes(), "; "))

    def _changes(self) -> Iterator[Words]:
        for name, (old, new) in self.numbers.items():
            yield _("{what} from {old} to {new}", what=term(name), old=old, new=new)
        for name, item in self.items.items():
            yield _("{what} ({scope})", what=belonging(name), scope=item.in_full() if item else _("removed"))
        for name, power in self.powers.items():
            now = power.described() if power else _("removed")
            yield _("{what} ({scope})", what=belonging(name), scope=now)
        lists: dict[Words, list[Words]] = {
            _("Wound slots"): [wound_place(slot, slot in self.critical_slots) for slot in self.slots],
            _("Wounds"): [wound_place(slot, how == "critical") for slot, how in self.wounds.items()],
            _("Conditions"): [term(each) for each in self.conditions],
            _("Learning boxes"): [term(each) for each in self.ticks],
            _("Counters"): [joined([term(name), n], " ") for name, n in self.counters.items()],
            _("Side"): [SIDES[self.side]] if self.side else [],
            _("Revealed to the players"): [PARTS[part] for part in self.revealed],
            _("Marks of play"): list(self.marks),
        }
        yield from (
            _("{what} ({scope})", what=what, scope=joined(each)) for what, each in lists.items() if each
        )
        if self.npc is not None:
            yield _("an NPC") if self.npc else _("a player character")
        if self.wounds_hidden is not None:
            yield _("wounds hidden") if self.wounds_hidden else _("wounds shown")
        if self.ratings_hidden is not None:
            yield (
                _("ratings secret even in a fight") if self.ratings_hidden else _("ratings shown in a fight")
            )
        if self.notes:
            yield _("new notes")


class AsksToRewrite(Lasting):
    key = "survival.asks-to-rewrite.1"

    changes: Rewritten

    def words(self) -> Words:
        return joined([_("A change that is the GM's to allow."), self.changes.words()], " ")


def _differing(old: Mapping[str, T], new: Mapping[str, T]) -> dict[str, T | None]:
    changed = (name for name in {**old, **new} if old.get(name) is not new.get(name))
    return {name: new.get(name) for name in changed if old.get(name) != new.get(name)}


def _added(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in new if each not in old)


def _numbers(old: Survivor, new: Survivor, *names: str) -> dict[str, tuple[int, int]]:
    return {name: (getattr(old, name), getattr(new, name)) for name in names}


def _differences(old: Survivor, new: Survivor) -> Iterator[tuple[Audience, str, Any]]:
    """Each field of `Rewritten` that has something to say, with who may hear it."""
    skills = {skill: (old.skill(skill), new.skill(skill)) for skill in new.skills}
    for name, pair in (skills | _numbers(old, new, "rating", "armor", *PURSE)).items():
        part = "gear" if name in PURSE else "fighting" if name == "armor" else part_with(name)
        yield new.audience_of(part), "numbers", {name: pair} if pair[0] != pair[1] else {}
    yield new.audience_of("gear"), "items", _differing(old.items, new.items)
    yield new.audience_of("gear"), "counters", _differing(old.counters, new.counters)
    yield new.audience_of("powers"), "powers", _differing(old.powers, new.powers)
    yield new.audience_of("notes"), "notes", new.notes != old.notes
    yield new.confidants, "ticks", _added(old.ticks, new.ticks)
    body = new.confidants if new.wounds_hidden else new.audience
    if new.slots != old.slots:
        yield body, "slots", tuple(new.slots)
        yield body, "critical_slots", tuple(slot for slot, how in new.slots.items() if how == "critical")
    yield body, "wounds", {slot: how for slot, how in new.wounds.items() if slot not in old.wounds}
    for field in ("conditions", "revealed"):
        yield new.audience, field, _added(getattr(old, field), getattr(new, field))
    for field in ("side", *_SWITCHES):
        if getattr(new, field) != getattr(old, field):
            yield new.audience, field, getattr(new, field)


def _cards(old: Survivor, new: Survivor, marks: tuple[str, ...], *, whole: bool) -> dict[Audience, Rewritten]:
    fields = defaultdict[Audience, dict[str, Any]](dict)
    for audience, field, value in (*_differences(old, new), (new.confidants, "marks", marks)):
        if value or field in _SWITCHES:
            card = fields[new.confidants if whole else audience]
            card[field] = card[field] | value if field in card else value
    return {audience: Rewritten(name=new.name, **card) for audience, card in fields.items()}


def request_for(old: Survivor, new: Survivor, marks: tuple[str, ...] = ()) -> AsksToRewrite | None:
    changes = _cards(old, new, marks, whole=True).get(new.confidants)
    return AsksToRewrite(changes=changes) if changes else None


def _lifts(play: Play, old: Survivor, new: Survivor) -> bool:
    """Other slots would shed or dilute a wound."""
    if new.slots != old.slots and severities(play.state, old):
        return True
    changed = _differing(old.items, new.items).items()
    return any(item and name in old.items and item.mends(old.items[name]) for name, item in changed)


def rewrite(play: Play, old: Survivor, new: Survivor, marks: tuple[str, ...] = ()) -> None:
    """Each change is told to those who may read that part of the sheet."""
    if not play.actor.gm and _lifts(play, old, new) and (request := request_for(old, new)):
        play.needs_gm(request)
    play.put(new)
    for audience, card in _cards(old, new, marks, whole=False).items():
        play.tell(card, audience)
