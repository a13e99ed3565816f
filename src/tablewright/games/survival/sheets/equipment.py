"""Writing an item on a sheet, and buying, selling or giving one."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tablewright.games.survival.book.gear import PRICES, Item, Quality, Reach
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.item_lines import read_details, with_details
from tablewright.games.survival.book.vocabulary import (
    DEFENCES,
    PURSE,
    QUALITIES,
    RANGES,
    belonging,
    rounded,
    term,
)
from tablewright.games.survival.sheets.items import (
    Carried,
    ItemName,
    acquire,
    add,
    must_hold,
    spelling,
    stow,
    take,
    tell_gain,
)
from tablewright.games.survival.sheets.rewriting import rewrite
from tablewright.games.survival.state.fields import Amount, one_of
from tablewright.games.survival.state.offering import character_offer, is_played
from tablewright.games.survival.state.questions import ask_character, carried, others, people
from tablewright.games.survival.state.survivor import Survivor, current, refuse_mixed, set_item
from tablewright.kernel.command import Ask, Command, OwnCharacter, any_character, fixed
from tablewright.kernel.editor import Editor, Values
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.glossary import Chart, Term
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _, sense
from tablewright.refusal import Impossible, Unreadable


def _present(state: State, args: Values) -> Values:
    who = state.get(Survivor, str(args.get("character")))
    item = who.items.get(spelling(who, str(args.get("item", "")))) if who else None
    return item.model_dump(include=set(EditItem.model_fields)) if item else {}


class EditItem(Command):
    word = "item"
    title = _("Add or change an item")
    summary = _("Put an item on a sheet, change it or remove it.")
    gm_only = False
    overwrites = frozenset({"count", "price", "magazine", "loaded", "spare"})
    editor = Editor(_present, ("character", "item"), blank=("quality",), resets={"magazine": "loaded"})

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
            tell_gain(play, who, add(play, who, name, self.add), self.add)
            if not self.model_dump(exclude={"character", "item", "add"}, exclude_defaults=True):
                return
            who = current(play, who.id)
        if name in PURSE:
            raise Impossible(_("Scraps, money and supplies have their own counters on the sheet."))
        item = who.items.get(name, Item())
        if self.line:
            details = read_details(name, self.line)
            full = {"loaded": details.get("magazine", item.loaded)} if item.loaded == item.magazine else {}
            item = with_details(item, full | details)
        values = self.model_dump(include=set(Item.model_fields), exclude_none=True)
        if self.magazine not in (None, item.magazine):
            values.setdefault("loaded", self.magazine)
        item = with_details(item, values | ({"made": None} if self.quality else {}))
        set_item(play, who, name, None if self.remove else item)
        rewrite(play, who, current(play, who.id))

    @classmethod
    def tailor(cls, form: Form) -> None:
        who = ask_character(form)
        if (name := str(form.fixed.get("item"))) in PURSE:
            form.typed("add", "", _("{what}: add or take", what=PURSE[name]))
            form.verb = _("Save")
            return
        form.typed("item", label=_("Name"))
        item = who.items.get(name)
        if item:
            form.subjects.append(belonging(name))
        form.typed("count", item.count if item else 1)
        form.typed("price", item and item.price)
        form.maybe("quality", _("As it is") if item else _("Usual"), rare=False)
        skills = [Choice(skill, term(skill)) for skill in DEFENCES]
        weapon = item.skill if item else None
        skill = form.pick("skill", skills if weapon else [Choice("", _("Not a weapon")), *skills], weapon)
        if skill in ("Small Arms", "Long Arms"):
            form.typed("magazine", item and item.magazine)
            form.typed("loaded", item and item.loaded)
            form.typed("spare", item and item.spare)
            form.typed("recoil", item and item.recoil, rare=True)
            form.pick("range", [*RANGES.items()][:3], item.range if item else "long")
            form.switch("arrows", bool(item and item.arrows))
        form.switch("grenade", bool(item and item.grenade))
        if item:
            form.switch("remove")
        form.verb = _("Remove it") if form.args.get("remove") else _("Save")


class Trade(Command):
    word = "trade"
    title = _("Buy, sell or give")
    summary = _("Buy something for money, sell it, or hand it to another character.")
    gm_only = False
    button: ClassVar = character_offer(90, ("item", "count", "price", "sell", "to"), when=is_played)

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
            price = (item if self.sell else item.another(1)).worth(self.count)
        if price is None:
            raise Impossible(_("That has no price on the sheet. Give one."))
        amount = -self.count if self.sell else self.count
        acquire(play, who, name, amount, Item(price=rounded(price, self.count)))
        add(play, who, "money", price if self.sell else -price)
        Carried.tell(
            play, "sold" if self.sell else "bought", who, term=name, n=self.count, of=price, part="gear"
        )

    @classmethod
    def tailor(cls, form: Form) -> None:
        who = ask_character(form)
        giving = form.maybe(
            "to", _("Nobody: buy or sell"), people(others(form.state, who)), rare="price" in form.given
        )
        if giving or form.switch("sell"):
            form.pick("item", [*carried(who), *(PURSE.items() if giving else ())])
        else:
            form.typed("item")
        form.typed("count")
        if not giving:
            form.typed("price")
        form.verb = _("Give") if giving else _("Sell") if form.args.get("sell") else _("Buy")


def _price(quality: str) -> str:
    return f"×{float(PRICES[quality]):g}"


QUALITY_CHART = Chart(
    _("Item quality"),
    (sense("of an item", "Quality"), _("Tests"), _("Price")),
    tuple(
        (QUALITIES[quality], effect, _price(quality))
        for quality, effect in (("superior", _("Advantage")), ("normal", ""), ("inferior", _("Disadvantage")))
    ),
)


TERMS = terms_under(
    _("Items and crafting"),
    1,
    Term(
        _("Items"),
        _(
            "An item has a normal price and a quality. Quality changes what it costs, and gives an "
            "advantage or a disadvantage to tests that use it."
        ),
        play="item Ruth Rope --price 5; trade Ruth Rope --to Ivo",
        also="quality, price, money, inventory, trade, buying",
        charts=(QUALITY_CHART,),
        rulings=ruled("wear full-repair loot"),
    ),
    Term(
        _("Superior quality"),
        _("A fine item. It gives an advantage, and costs ten times as much."),
        play="item Ruth Lockpicks --quality superior --price 10",
        also="superior",
    ),
    Term(
        _("Normal quality"),
        _("An ordinary item, at the ordinary price. It neither helps nor hinders."),
        play="item Ruth Lockpicks --quality normal --price 10",
        also="normal, normal price",
    ),
    Term(
        _("Inferior quality"),
        _("A shoddy item. It gives a disadvantage, and costs half as much."),
        play="item Ruth Lockpicks --quality inferior --price 10",
        also="inferior",
    ),
    Term(
        _("Wear"),
        _("A catastrophe can jam a weapon, worsen an item by a grade, or leave it about to break."),
        given="attack Ruth Raider --kept 1",
        play="effect jam; act Ruth unjam",
        also="broken, jam, unjam, clear a jam, degrade, item condition",
        rulings=ruled("wear full-repair jam-cost"),
    ),
)
