"""What characters carry: gaining, trading, giving and changing it."""

from collections.abc import Mapping
from itertools import chain, count
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from tablewright.games.survival.book.gear import Item, Quality, Reach, read_details, unnumbered
from tablewright.games.survival.book.vocabulary import DEFENCES, PURSE, QUALITIES, rounded, term
from tablewright.games.survival.sheets.rewriting import rewrite
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fields import Amount, one_of, own_items
from tablewright.games.survival.state.survivor import (
    Survivor,
    countable,
    current,
    edit_item,
    in_sight,
    refuse_mixed,
    set_item,
)
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import AnyCharacter, Ask, Command, OwnCharacter, any_character, fixed
from tablewright.kernel.names import folded
from tablewright.kernel.play import Play
from tablewright.kernel.record import Pending
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, sense
from tablewright.refusal import Impossible, Unreadable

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
    """Add items that have a make of their own. They join only a stack that is like them, which is named."""
    who = current(play, who.id)
    for name in chain([spelling(who, typed)], (f"{unnumbered(typed)} ({n})" for n in count(2))):
        if not (stack := who.items.get(name)) or not stack.count:
            set_item(play, who, name, item.edit(spare=item.spare + (stack.spare if stack else 0)))
            break
        if stack.make == item.make:
            spare = stack.spare + item.spare + item.loaded
            edit_item(play, who, name, count=stack.count + item.count, spare=spare)
            break
    return name


def take(play: Play, who: Survivor, name: str, amount: int) -> Item:
    """Take some off a stack. Its ammunition goes with the last of it."""
    stack = current(play, who.id).items[name]
    add(play, who, name, -amount)
    return stack if amount == stack.count else stack.emptied(amount)


def _acquire(play: Play, who: Survivor, typed: str, amount: int, like: Item | None = None) -> str:
    """A new pistol is not broken because the old one is."""
    who = current(play, who.id)
    name = spelling(who, typed)
    if amount < 0 or name not in who.items:
        return add(play, who, name, amount, like)
    stow(play, who, name, who.items[name].another(amount))
    return name


def _tell_gain(play: Play, who: Survivor, name: str, amount: int) -> None:
    what = "gains" if amount > 0 else "loses"
    Carried.tell(play, what, who, term=name, n=abs(amount), part="gear")


def gain(play: Play, who: Survivor, gains: Mapping[str, int]) -> None:
    for typed, amount in gains.items():
        if amount:
            _tell_gain(play, who, _acquire(play, who, typed, amount), amount)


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

    def decide(self, play: Play) -> None:
        who = play.character(Survivor, self.character)
        for find in finds_of(play.state, who)[:1]:
            play.remove(find)
        gain(play, who, self.gains)


class EditItem(Command):
    word = "item"
    title = _("Add or change an item")
    summary = _("Put an item on a sheet, change it or remove it.")
    gm_only = False
    overwrites = frozenset({"count", "price", "magazine", "loaded", "spare"})

    character: OwnCharacter
    item: ItemName
    count: Annotated[Amount, Ask(_("How many"))] = None
    add: Annotated[
        int, Ask(_("Add or take"), _("A signed amount. It also counts Scraps, money and supplies."))
    ] = 0
    quality: Annotated[Quality | None, Ask(sense("of an item", "Quality"), choices=fixed(QUALITIES))] = None
    price: Annotated[Amount, Ask(_("Normal price"))] = None
    line: Annotated[
        str | None,
        Ask(
            _("Weapon details"),
            _("Such as: Small Arms, magazine 8, spare 16, range short."),
            flag="--details",
        ),
    ] = None
    skill: Annotated[
        Literal["Brutal Fighting", "Finesse Fighting", "Small Arms", "Long Arms"] | None,
        Ask(_("Attack skill"), choices=one_of(DEFENCES), rare=True),
    ] = None
    magazine: Annotated[Amount, Ask(_("Magazine"), _("With 0, ammunition is not counted."), rare=True)] = None
    range: Annotated[Reach | None, Ask(_("Range"), rare=True)] = None
    recoil: Annotated[Amount, Ask(_("Recoil"), rare=True)] = None
    arrows: Annotated[bool | None, Ask(_("Shoots arrows or bolts"), rare=True)] = None
    grenade: Annotated[bool | None, Ask(_("It is a grenade"), rare=True)] = None
    loaded: Annotated[Amount, Ask(_("Loaded"), rare=True)] = None
    spare: Annotated[Amount, Ask(_("Spare ammunition"), rare=True)] = None
    remove: Annotated[bool, Ask(_("Remove it"), rare=True)] = False

    def decide(self, play: Play) -> None:
        who = play.own_character(Survivor, self.character)
        name = who.item_called(self.item) if self.remove else spelling(who, self.item)
        if self.add and self.count is not None:
            raise Unreadable(_("Give how many there are, or how many to add or take, but not both."))
        if self.add:
            _tell_gain(play, who, add(play, who, name, self.add), self.add)
            if not self.model_dump(exclude={"character", "item", "add"}, exclude_defaults=True):
                return
            who = current(play, who.id)
        if name in PURSE:
            raise Impossible(_("Scraps, money and supplies have their own counters on the sheet."))
        item = who.items.get(name, Item())
        if self.line:
            details = read_details(name, self.line)
            full = {"loaded": details.get("magazine", item.loaded)} if item.loaded == item.magazine else {}
            item = item.edit(**full | details)
        values = self.model_dump(include=set(Item.model_fields), exclude_none=True)
        if self.magazine not in (None, item.magazine):
            values.setdefault("loaded", self.magazine)
        item = item.edit(**values, **({"made": None} if self.quality else {}))
        set_item(play, who, name, None if self.remove else item)
        rewrite(play, who, current(play, who.id))


class Trade(Command):
    word = "trade"
    title = _("Buy, sell or give")
    summary = _("Buy something for money, sell it, or hand it to another character.")
    gm_only = False

    character: OwnCharacter
    item: ItemName
    count: Annotated[int, Field(ge=1), Ask(_("How many"))] = 1
    price: Annotated[Amount, Ask(_("Price in all"), _("By default, what the item is worth."))] = None
    sell: Annotated[bool, Ask(_("Sell"))] = False
    to: Annotated[str | None, Ask(_("Give it to"), choices=any_character)] = None

    def decide(self, play: Play) -> None:
        who = play.own_character(Survivor, self.character)
        name = spelling(who, self.item)
        item = who.items.get(name)
        if self.to and (self.sell or self.price):
            raise Unreadable(_("Giving moves no money. To sell, leave out who gets it; to give, the price."))
        if self.sell or self.to:
            must_hold(who, name, self.count)
        if self.to:
            other = play.character(Survivor, self.to)
            refuse_mixed(who, other)
            if other.id == who.id:
                raise Impossible(_("Name the other character."))
            if item:
                stow(play, other, name, take(play, who, name, self.count))
            else:
                add(play, who, name, -self.count)
                add(play, other, name, self.count)
            given = Carried(what="gives", name=who.name, other=other.name, term=name, n=self.count)
            play.tell(given, who.audience_of("gear") | other.audience_of("gear"))
            return
        price = self.price
        if price is None and item and item.price:
            price = (item.value if self.sell else item.price) * self.count
        if price is None:
            raise Impossible(_("That has no price on the sheet. Give one."))
        amount = -self.count if self.sell else self.count
        _acquire(play, who, name, amount, Item(price=rounded(price, self.count)))
        add(play, who, "money", price if self.sell else -price)
        Carried.tell(
            play, "sold" if self.sell else "bought", who, term=name, n=self.count, of=price, part="gear"
        )
