"""Creating, repairing, upgrading and dismantling."""

from fractions import Fraction
from math import ceil, floor
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tablewright.games.survival.book.charts import circumstance_chart, labels_of
from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.gear import Item
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.item_lines import item_line, read_item
from tablewright.games.survival.book.titles import CRAFTS
from tablewright.games.survival.book.vocabulary import HOUR, PURSE, belonging, rounded
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.previews import at_stake
from tablewright.games.survival.rolls.reasons import fitted
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.rolls.turns import acting
from tablewright.games.survival.sheets import items
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fields import Amount, Tool, one_of
from tablewright.games.survival.state.offering import character_offer, has_leisure, has_means
from tablewright.games.survival.state.questions import ask_character, carried
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.settings import divided, holds, number, read_skill
from tablewright.games.survival.state.survivor import Survivor, change_one, current, edit_item
from tablewright.games.survival.things.describing import Describing, ask_thing, tell_of
from tablewright.kernel.command import Ask, OwnCharacter, fixed
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Chart, Ruling, Term
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

_SKILLS = ("Technicals", "Knowledge")
# Times the normal price.
SCRAPS = {"create": 2, "repair": 1, "upgrade": 10}


class Crafted(Fact):
    key = "survival.crafted.1"
    lines: ClassVar = {
        "create": _("{name} finishes the {thing}."),
        "repair": _("{thing} is repaired, to {term}."),
        "upgrade": _("{thing} is upgraded, to {term}."),
        "dismantle": _("{name} dismantles the {thing}."),
        "failed": _("The work on {thing} comes to nothing."),
        "lacking": _("{name} no longer has what the work on {thing} needs."),
    }


def _scraps_for(state: State, work: str, price: int) -> int:
    return price * (SCRAPS.get(work) or number(state, "dismantle-scraps"))


def _salvage(state: State, price: int) -> int:
    return divided(state, price, 2)


def suits(item: Item, work: str) -> bool:
    if work == "repair":
        return item.damaged
    return work != "upgrade" or item.quality in ("inferior", "normal")


@at_stake("craft")
def _stakes(state: State, trial: Trial) -> list[Words]:
    scraps = _scraps_for(state, trial.subject, trial.amount)
    stakes: list[Words] = [_("A success spends Scraps ×{n}.", n=scraps)] if scraps else []
    if line := trial.options.get("makes"):
        name = trial.options["item"]
        details = read_item(name, line).described()
        stakes.append(_("It makes: {thing} ({details}).", thing=belonging(name), details=details))
    if trial.subject == "dismantle":
        stakes.append(_("A success turns it into Scraps ×{n}.", n=_salvage(state, trial.amount)))
    return stakes


class Craft(Describing, Testing):
    word = "craft"
    title = _("Craft")
    summary = _("Create, repair, upgrade or dismantle an item. Its price sets the difficulty and the Scraps.")
    gm_only = False
    button: ClassVar = character_offer(100, ("work", "item", "price"), when=has_leisure, needs=has_means)

    character: OwnCharacter
    work: Annotated[
        Literal["create", "repair", "upgrade", "dismantle"],
        Ask(_("Work"), positional=True, choices=fixed(CRAFTS)),
    ]
    item: items.ItemName
    price: Annotated[Amount, Ask(_("Normal price"), _("Of all that are worked on."))] = None
    count: Annotated[int, Field(ge=1), Ask(_("How many"), _("To create or to dismantle."), rare=True)] = 1
    complex: Annotated[bool, Ask(_("Complex: 10 hours, not 1"))] = False
    skill: Annotated[str | None, Ask(_("Skill"), choices=one_of(_SKILLS), rare=True)] = None
    tool: Tool = None

    def trials(self, play: Play) -> list[Trial]:
        who = acting(play, self.character)
        name, item = self._subject(play, who)
        price, options = self._price(play, name, item), {"item": name}
        if self.work == "create":
            known = price == ceil(item.normal_price * self.count)
            made = item if known else item.priced(Fraction(price, self.count))
            options["makes"] = item_line(made.edit(count=self.count))
        elif self.count > 1:
            options["count"] = str(self.count)
        if self.work == "repair" and not suits(item, "repair"):
            raise Impossible(_("{item} needs no repair.", item=name))
        if self.work == "upgrade" and not suits(item, "upgrade"):
            raise Impossible(_("Only an inferior or a normal item can be upgraded."))
        if who.scraps < (scraps := _scraps_for(play.state, self.work, price)):
            raise Impossible(
                _("That takes {n} Scraps, and {name} has {has}.", n=scraps, name=who.name, has=who.scraps)
            )
        skill = read_skill(play.state, self.skill) if self.skill else max(_SKILLS, key=who.skill)
        play.rule(skill in _SKILLS, _("Crafting uses Knowledge or Technicals."))
        tool = items.usable(play, who, self.tool) if self.tool else items.kit_of(who, "crafting")
        difficulty, minutes = max(1, divided(play.state, price, 10)), HOUR * (10 if self.complex else 1)
        trial = Trial.by(who, skill, difficulty, purpose="craft", subject=self.work, label=name, amount=price)
        trial = trial.edit(contexts=("craft", *ORDINARY), item=tool, options=options, minutes=minutes)
        equipped = tool and who.items[tool].kind == "crafting-kit"
        return [trial.edit(given=tuple(fitted(trial, [] if equipped else ["improvised-tools"])))]

    def _subject(self, play: Play, who: Survivor) -> tuple[str, Item]:
        if self.count > 1 and self.work in ("repair", "upgrade"):
            raise Impossible(_("Items are repaired and upgraded one at a time."))
        if self.work == "create":
            return self.thing(play, who, items.spelling(who, self.item))
        if self.describes:
            raise Impossible(_("Only an item that is being created can be described here."))
        name = items.stack_for(who, self.item, lambda item: item.count and suits(item, self.work))
        if not who.items[name].count:
            raise Impossible(_("{name} has no {item} left.", name=who.name, item=name))
        items.must_hold(who, name, self.count)
        return name, who.items[name]

    def _price(self, play: Play, name: str, item: Item) -> int:
        """Part of a coin is rounded against the crafter, so that small batches make no Scraps."""
        exact = item.normal_price * self.count
        normal = floor(exact) if self.work == "dismantle" else ceil(exact)
        if exact and not (self.price or normal):
            raise Impossible(_("So few {item} are worth no Scraps. Dismantle more at once.", item=name))
        if not (price := self.price or normal) or name in PURSE:
            raise Impossible(_("Name an item, and give its normal price."))
        if normal and price != normal:
            play.gm_only(
                _("The normal price of {item} is {n}. Only the GM can set another.", item=name, n=normal)
            )
        return price

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form)
        suited = {
            work: [choice for choice in carried(who) if suits(who.items[choice.value], work)]
            for work in CRAFTS
        }
        works = [(work, label) for work, label in CRAFTS.items() if work == "create" or suited[work]]
        if (work := form.pick("work", works)) == "create":
            item = ask_thing(form, who, _("What is made"))
            form.typed("count", rare=not (item and item.kind == "ammunition"))
            _ask_price(form, item)
        else:
            item = who.items.get(form.pick("item", suited.get(work) or carried(who)))
            if work == "dismantle" and item and item.count > 1:
                form.typed("count")
            _ask_price(form, item)
        form.switch("complex")
        form.maybe("skill", _("The better one"))
        form.maybe("tool", _("A crafting kit, if there is one"), carried(who))


def _ask_price(form: Form, item: Item | None) -> None:
    if form.viewer.gm or not (item and item.price):
        form.typed("price", label=_("Normal price in all"), rare=bool(item and item.price))


def yield_of(play: Play, roll: Roll) -> dict[str, int]:
    """What a success brought."""
    if (roll.trial.purpose, roll.trial.subject) == ("craft", "dismantle"):
        return {"scraps": _salvage(play.state, roll.trial.amount)}
    return roll.trial.gains


@resolves("craft")
def _finish(play: Play, roll: Roll) -> None:
    who, work, price = current(play, roll.trial.character), roll.trial.subject, roll.trial.amount
    name, scraps = roll.trial.options["item"], _scraps_for(play.state, work, price)
    item, count = who.items.get(name, Item(count=0)), int(roll.trial.options.get("count", 1))
    if not roll.succeeded:
        Crafted.tell(play, "failed", who, thing=name)
        waste = number(play.state, "crafting-waste" if roll.outcome == "catastrophic" else "failed-crafting")
        items.gain(play, who, {"scraps": -min(who.scraps, rounded(scraps * waste, 100))})
        return
    if who.scraps < scraps or (work != "create" and item.count < count):
        Crafted.tell(play, "lacking", who, thing=name)
        # Nothing came of it for an effect to improve on.
        play.edit(roll, trial=roll.trial.edit(amount=0))
        return
    stack, gone = name, None
    if work == "create":
        made = _product(who, roll.trial)
        stack = items.stow(play, who, name, made)
        Crafted.tell(play, work, who, thing=name)
        items.tell_gain(play, who, name, made.count)
        tell_of(play, who, stack)
    elif work == "dismantle":
        gone = items.take(play, who, name, count)
        Crafted.tell(play, work, who, thing=name)
        items.tell_gain(play, who, name, -count)
    else:
        if not item.price:
            edit_item(play, who, name, price=price)
        stack = change_one(play, who, name, lambda one: _improved(play.state, one, work))
        Crafted.tell(play, work, who, thing=name, term=current(play, who.id).items[stack].quality)
    # An effect falls on what was made, which may be in a stack of another name.
    play.edit(roll, trial=roll.trial.edit(options={"item": stack}))
    if scraps:
        items.add(play, who, "scraps", -scraps)
        items.Carried.tell(play, "spends", who, term="scraps", n=scraps, part="gear")
    if gone:
        items.gain(play, who, {"scraps": _salvage(play.state, price)})
        items.keep_rounds(play, who, name, gone)


def _product(who: Survivor, trial: Trial) -> Item:
    name = trial.options["item"]
    if line := trial.options.get("makes"):
        return read_item(name, line)
    # A test that format 1 left waiting does not say what it makes.
    return who.items.get(name, Item()).another(1).edit(price=trial.amount)


def _improved(state: State, item: Item, work: str) -> Item:
    if work == "upgrade":
        return item.edit(quality=item.stepped(1), made=None, breaks=None)
    goal = item.made or ("normal" if item.quality == "broken" else item.quality)
    quality = goal if holds(state, "full-repair") or item.quality == goal else item.stepped(1)
    return item.edit(quality=quality, made=None if quality == goal else goal, breaks=None, eaten=0)


CRAFT_CHART = Chart(
    _("Crafting"),
    (_("Work"), _("Scraps")),
    tuple(
        (label, _("{n} × price", n=SCRAPS[work]) if work in SCRAPS else _("gives half the price"))
        for work, label in CRAFTS.items()
    ),
)


TERMS = terms_under(
    _("Items and crafting"),
    6,
    Term(
        _("Crafting"),
        _(
            "Test Knowledge or Technicals against a tenth of the item's normal price, and at least 1. "
            "The work needs a suitable kit and uses up Scraps. It takes an hour for a simple object, "
            "and ten for a complex one."
        ),
        play="craft Ruth create Lantern --price 20",
        also="craft, simple objects, complex objects",
        lists=labels_of(["craft"], 1) + labels_of(["craft"], -1),
        charts=(CRAFT_CHART, circumstance_chart("craft")),
        rulings=ruled("failed-crafting crafting-waste rounding"),
    ),
    Term(
        _("Tools"),
        _(
            "Crafting calls for the kit that suits the job. A superior one gives an advantage, and "
            "making do without gives a disadvantage."
        ),
        given='item Ruth "Tool kit" --kind crafting-kit',
        play='craft Ruth create Lantern --price 20 --tool "Tool kit"',
        also="kit",
        rulings=(Ruling(_("Anything but a crafting kit counts as improvised tools.")),),
    ),
    Term(
        _("Create"),
        _("Making a new item uses twice its normal price in Scraps."),
        play="craft Ruth create Lantern --price 20",
        rulings=ruled("failed-crafting"),
    ),
    Term(
        _("Repair"),
        _("Mending an item uses its normal price in Scraps."),
        given="item Ruth Flashlight --quality broken",
        play="craft Ruth repair Flashlight",
        rulings=ruled("wear full-repair failed-crafting"),
    ),
    Term(
        _("Upgrade"),
        _("Improving an item uses ten times its normal price in Scraps."),
        play="craft Ruth upgrade Flashlight",
        rulings=(Ruling(_("It raises one item by one grade.")), *ruled("failed-crafting")),
    ),
    Term(
        _("Dismantling"),
        _(
            "Taking an item apart is a crafting test like the others. A success turns it into Scraps "
            "worth half its normal price."
        ),
        play="craft Ruth dismantle Flashlight",
        also="dismantle",
        rulings=ruled("dismantle-scraps failed-crafting"),
    ),
    Term(
        _("Scraps"),
        _("Salvaged parts, counted as one number. Crafting spends them, and dismantling brings some back."),
        play="adjust Ruth --scraps 10",
        rulings=ruled("loot"),
    ),
)
