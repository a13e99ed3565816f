"""Buying and selling."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import Annotated, ClassVar

from pydantic import Field

from tablewright.games.survival.book.gear import PRICES, Item, Quality
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.kinds import unnumbered
from tablewright.games.survival.book.stacks import stacks_of
from tablewright.games.survival.book.vocabulary import PURSE, QUALITIES, belonging
from tablewright.games.survival.containers.access import keeper_called
from tablewright.games.survival.containers.giving import amounts, give
from tablewright.games.survival.sheets.items import (
    Carried,
    ItemName,
    add,
    keep_rounds,
    must_hold,
    spelling,
    stow,
    take,
    tell_rounds,
)
from tablewright.games.survival.state.fields import Amount
from tablewright.games.survival.state.offering import (
    character_offer,
    has_means,
    is_fresh,
    is_played,
    is_recent,
)
from tablewright.games.survival.state.questions import ask_character
from tablewright.games.survival.state.roll_records import Roll
from tablewright.games.survival.state.survivor import Survivor, current, edit_item
from tablewright.games.survival.things.describing import Describing, Loaded, ask_thing, tell_of
from tablewright.games.survival.things.haggling import agreed, is_open_deal
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, OwnCharacter, any_character, fixed
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.glossary import Ruling, Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _, sense
from tablewright.refusal import Impossible, Unreadable

_NO_PRICE = _("This table knows no price for that. Give one.")


class Trade(Describing):
    word = "trade"
    title = _("Buy or sell")
    summary = _("Buy something for money, or sell it. It keeps its normal price, whatever is paid.")
    gm_only = False
    button: ClassVar = character_offer(
        90, ("item", "count", "price", "sell"), when=is_played, needs=has_means
    )

    character: OwnCharacter
    item: ItemName
    count: Annotated[int, Field(ge=1), Ask(_("How many"))] = 1
    price: Annotated[Amount, Ask(_("Price in all"), _("By default, what they are worth."))] = None
    sell: Annotated[bool, Ask(_("Sell"))] = False
    to: Annotated[str | None, Ask(_("Give it to"), choices=any_character, rare=True)] = None
    quality: Annotated[
        Quality | None, Ask(sense("of an item", "Quality"), choices=fixed(QUALITIES), rare=True)
    ] = None
    normal_price: Annotated[
        Amount,
        Ask(
            _("Normal price in all"),
            _("By default, the one that this table knows, or else the price before any haggling."),
            rare=True,
        ),
    ] = None
    loaded: Loaded = None
    deal: Annotated[
        str | None,
        Ask(_("Negotiation"), _("The id of its roll. By default, one that came to this price."), rare=True),
    ] = None

    def decide(self, play: Play) -> None:
        who = play.own_character(Survivor, self.character)
        name = spelling(who, self.item)
        if (self.sell or self.to) and name not in (*PURSE, *who.items):
            # The last vest may have become "Vest (2)" when it was put on.
            left = [each for each in stacks_of(who.items, name) if who.items[each].count]
            name = left[0] if len(left) == 1 and name == unnumbered(name) else name
        if self.to and (self.sell or self.price):
            raise Unreadable(_("Giving moves no money. To sell, leave out who gets it; to give, the price."))
        said = self.describes or self.quality or self.loaded or self.normal_price is not None
        if said and (self.sell or self.to or name in PURSE):
            raise Unreadable(_("Only an item that is being bought can be described here."))
        if self.to:
            give(
                play, who, keeper_called(play, self.to, who), amounts(who, name, self.count, everything=False)
            )
            return
        play.rule(play.actor.gm or not who.down, _("{name} is down, and cannot act.", name=who.name))
        if name == "money":
            raise Impossible(_("Money is not bought or sold."))
        deal = self._deal(play, who)
        price = agreed(deal) if deal and self.price is None else self.price
        if self.sell:
            self._sell(play, who, name, price)
        else:
            self._buy(play, who, name, price, deal)
        if deal:
            play.edit(deal, trial=deal.trial.edit(options=deal.trial.options | {"closed": "yes"}))

    def _deal(self, play: Play, who: Survivor) -> Roll | None:
        for roll in reversed(play.known(Roll)):
            fits = roll.trial.character == who.id and ("sell" in roll.trial.options) == self.sell
            if fits and is_open_deal(roll) and self._closes(roll):
                # If the roll is amended, this is still the deal that was struck.
                play.pinned["deal"] = roll.id
                return roll
        if self.deal:
            raise Impossible(_("That negotiation is not open. Its deal may have been closed already."))
        return None

    def _closes(self, roll: Roll) -> bool:
        if self.deal:
            return self.deal in (roll.id, roll.origin)
        return roll.trial.secrecy == "open" and agreed(roll) == self.price

    def _sell(self, play: Play, who: Survivor, name: str, price: int | None) -> None:
        must_hold(who, name, self.count)
        stack = who.items.get(name)
        if price is None:
            if not (stack and stack.price):
                raise Impossible(_NO_PRICE)
            # Selling them one at a time comes to the same as selling them together.
            price = stack.worth(stack.count) - stack.worth(stack.count - self.count)
        Carried.tell(play, "sold", who, term=name, n=self.count, of=price, part="gear")
        add(play, who, "money", price)
        if stack:
            keep_rounds(play, who, name, take(play, who, name, self.count))
        else:
            add(play, who, name, -self.count)

    def _buy(self, play: Play, who: Survivor, name: str, price: int | None, deal: Roll | None) -> None:
        item = None
        if name not in PURSE:
            name, item = self.thing(play, who, name, self.loaded)
            item = item.edit(count=self.count, quality=self.quality or "normal")
            item = self._valued(item, deal.trial.amount if deal else price)
            if price is None and item.price:
                price = ceil(item.normal_price * PRICES[item.quality] * self.count)
        if price is None:
            raise Impossible(_NO_PRICE)
        Carried.tell(play, "bought", who, term=name, n=self.count, of=price, part="gear")
        add(play, who, "money", -price)
        if item:
            _price_the_rest(play, who, name, item)
            tell_rounds(play, who, name, item)
            stack = stow(play, who, name, item)
            if item.kind != "unknown" or item.worth(self.count) != price:
                tell_of(play, who, stack)
        else:
            add(play, who, name, self.count)

    def _valued(self, item: Item, asked: int | None) -> Item:
        if self.normal_price is not None:
            return item.priced(Fraction(self.normal_price, self.count))
        if item.price or not (asked and PRICES[item.quality]):
            return item
        return item.priced(asked / PRICES[item.quality] / self.count)

    @offered(Roll, 70, when=is_fresh)
    def after_haggling(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        trial = roll.trial
        if not (is_open_deal(roll) and viewer.controls(trial.character)):
            return
        # An older price holds for the encounter in which it was haggled.
        if is_recent(roll, state) or ((who := state.get(Survivor, trial.character)) and who.haggles):
            deal = {"character": trial.character, "price": agreed(roll), "sell": "sell" in trial.options}
            yield cls.offer(_("Close the deal"), deal | {"deal": roll.id}, ("item", "price"))

    @classmethod
    def tailor(cls, form: Form) -> None:
        who = ask_character(form)
        counters = [Choice(name, PURSE[name]) for name in ("scraps", "supplies")]
        ways = [("false", _("Buy")), ("true", _("Sell"))]
        if selling := form.pick("sell", ways, label=cls.title).lower() == "true":
            stock = [
                Choice(name, belonging(name), it.described(name))
                for name, it in who.items.items()
                if it.count
            ]
            form.pick("item", [*stock, *(each for each in counters if getattr(who, each.value))])
            item = who.items.get(str(form.args.get("item")))
        else:
            item = ask_thing(form, who, _("What is bought"), *counters)
        form.typed("count")
        form.typed(
            "price", help=_("Leave it blank for what they are worth.") if item and item.price else None
        )
        if item and not selling:
            if item.magazine or form.args.get("magazine"):
                form.typed("loaded")
            qualities = [each for each in QUALITIES.items() if each[0] != "normal"]
            form.maybe("quality", QUALITIES["normal"], qualities)
            form.typed("normal_price", rare=True)
        form.verb = _("Sell") if selling else _("Buy")


def _price_the_rest(play: Play, who: Survivor, name: str, item: Item) -> None:
    """Those that were found, and had no price, turn out to be worth the same."""
    for each in stacks_of(items := current(play, who.id).items, name):
        if not items[each].price and items[each].kind == item.kind:
            edit_item(play, who, each, price=item.price, per=item.per)


TERMS = terms_under(
    _("Items and crafting"),
    1,
    Term(
        _("Buying and selling"),
        _(
            "A thing keeps its normal price, whatever was paid for it. The table offers the things that "
            "it has seen before, with their prices, and has no other price list."
        ),
        play="trade Ruth Shells --count 16 --price 8 --feeds Pistol; trade Ruth Shells --count 16 --sell",
        also="trade, buying, selling, shop, money",
        rulings=(
            Ruling(
                _(
                    "The first price asked for a new thing is its normal price. A thing sells for what "
                    "it is worth, and a purchase is rounded up to whole money."
                )
            ),
            *ruled("loot"),
        ),
    ),
)
