"""What characters carry: gaining, spending and using it."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Self

from tablewright.games.survival.book.gear import Item
from tablewright.games.survival.book.stacks import put_in, take_out
from tablewright.games.survival.book.vocabulary import PURSE, term
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fields import own_items
from tablewright.games.survival.state.offering import is_awaited
from tablewright.games.survival.state.questions import ask_character
from tablewright.games.survival.state.survivor import (
    Survivor,
    countable,
    current,
    in_sight,
    set_item,
    set_items,
)
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import AnyCharacter, Ask, Command, Offer
from tablewright.kernel.forms import Form
from tablewright.kernel.names import folded
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.revising import answered
from tablewright.kernel.state import Pending, State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

ItemName = Annotated[str, Ask(_("Item"), positional=True, choices=own_items, free=True)]
Gains = Annotated[
    dict[str, int], Ask(_("Yield"), _("Such as scraps=5, money=10 or Rope=1."), flag="--gain", gm=True)
]


class Carried(Fact):
    key = "survival.carried.1"
    lines: ClassVar = {
        "gains": _("{name} gains {term} ×{n}."),
        "spends": _("{name} spends {term} ×{n}."),
        "loses": _("{name} loses {term} ×{n}."),
        "bought": _("{name} buys {term} ×{n} for {of}."),
        "sold": _("{name} sells {term} ×{n} for {of}."),
        "gives": _("{name} gives {other} {term} ×{n}."),
        "to-name": _("The GM will say what {name} gets."),
    }


def spelling(who: Survivor, typed: str) -> str:
    """Scraps, money, supplies or an item as the sheet has it; or the name of a new item."""
    return next((name for name in (*PURSE, *who.items) if folded(name) == folded(typed)), typed)


def holding(who: Survivor, name: str) -> int:
    return int(getattr(who, name)) if name in PURSE else who.items[name].count if name in who.items else 0


def must_hold(who: Survivor, name: str, amount: int) -> None:
    if holding(who, name) < amount:
        raise Impossible(
            _("That takes {what} ×{n}, which {name} lacks.", what=term(name), n=amount, name=who.name)
        )


def add(play: Play, who: Survivor, typed: str, amount: int, like: Item | None = None) -> str:
    who = current(play, who.id)
    name = spelling(who, typed)
    total = holding(who, name) + amount
    if name in PURSE:
        play.edit(who, **{name: countable(name, total, holding(who, name))})
    else:
        stack = who.items.get(name) or like or Item()
        set_item(play, who, name, stack.edit(count=total) if total else None)
    return name


def stow(play: Play, who: Survivor, typed: str, item: Item) -> str:
    """Returns the name of the stack that they join."""
    items, name = put_in(current(play, who.id).items, typed, item)
    set_items(play, who, items)
    return name


def take(play: Play, who: Survivor, name: str, amount: int) -> Item:
    items, taken = take_out(current(play, who.id).items, name, amount)
    set_items(play, who, items)
    return taken


def acquire(play: Play, who: Survivor, typed: str, amount: int, like: Item | None = None) -> str:
    """A new pistol is not broken because the old one is."""
    who = current(play, who.id)
    name = spelling(who, typed)
    if amount < 0 or name not in who.items:
        return add(play, who, name, amount, like)
    stow(play, who, name, who.items[name].another(amount))
    return name


def tell_gain(play: Play, who: Survivor, name: str, amount: int) -> None:
    what = "gains" if amount > 0 else "loses"
    Carried.tell(play, what, who, term=name, n=abs(amount), part="gear")


def gain(play: Play, who: Survivor, gains: Mapping[str, int]) -> None:
    for typed, amount in gains.items():
        if amount:
            tell_gain(play, who, acquire(play, who, typed, amount), amount)


class Find(Pending):
    """The screen has no tables of yields, so the GM names each."""

    kind = "find"
    most = 200

    finder: str

    def seen_by(self, viewer: Viewer, state: State) -> Self | None:
        return self if in_sight(state, self.finder) else None

    @classmethod
    def too_many(cls) -> Words:
        return _("At most {most} finds wait. The GM must name some, or set them aside.", most=cls.most)

    def question(self, state: State) -> Words:
        finder = state.get(Survivor, self.finder)
        return _("What does {name} get?", name=finder.name if finder else "")


def finds_of(state: State, who: Survivor) -> list[Find]:
    return [find for find in state.all(Find) if find.finder == who.id]


class Loot(Command):
    word = "loot"
    title = _("Hand out a yield")
    summary = _("Give a character Scraps, money, supplies or items, such as what they scavenged.")
    gm_only = True

    character: AnyCharacter
    gains: Gains
    find: Annotated[
        str | None, Ask(_("Waiting decision"), _("Its id. By default, that character's."), rare=True)
    ] = None

    def decide(self, play: Play) -> None:
        who = play.character(Survivor, self.character)
        if find := answered(play, "find", self.find, finds_of(play.state, who)):
            play.remove(find)
        gain(play, who, self.gains)

    @offered(Find, 10, when=is_awaited)
    def beside_find(cls, find: Find, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(args={"character": find.finder, "find": find.id}, asks=("gains",), urgent=True)

    @classmethod
    def tailor(cls, form: Form) -> None:
        ask_character(form)
        form.rows("gains", named=PURSE)


def kit_of(who: Survivor, sort: str) -> str | None:
    """A working item with these words in its name, such as a first aid kit."""
    ready = (
        name
        for name, item in who.items.items()
        if item.count and item.quality != "broken" and not item.dropped
    )
    return next((name for name in ready if folded(sort) in folded(name)), None)


def usable(play: Play, who: Survivor, typed: str) -> str:
    name = who.item_called(typed)
    item = who.items[name]
    if not item.count:
        raise Impossible(_("{name} has no {item} left.", name=who.name, item=name))
    play.rule(item.quality != "broken", _("{item} is broken. Repair it first.", item=name))
    play.rule(not item.dropped, _("{item} was dropped. Pick it up first.", item=name))
    play.rule(not item.jammed, _("{item} is jammed. Clear the jam first.", item=name))
    return name
