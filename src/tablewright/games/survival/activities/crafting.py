"""Creating, repairing, upgrading and dismantling."""

from typing import Annotated, ClassVar, Literal

from tablewright.games.survival.book.charts import circumstance_chart, labels_of
from tablewright.games.survival.book.circumstances import ORDINARY
from tablewright.games.survival.book.gear import Item
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.titles import CRAFTS
from tablewright.games.survival.book.vocabulary import HOUR, PURSE, rounded
from tablewright.games.survival.rolls.command_base import Testing
from tablewright.games.survival.rolls.reasons import fitted
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.rolls.turns import acting
from tablewright.games.survival.sheets import items
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fields import Amount, Tool, one_of
from tablewright.games.survival.state.offering import character_offer, has_leisure
from tablewright.games.survival.state.questions import ask_character, carried
from tablewright.games.survival.state.roll_records import Roll, Trial
from tablewright.games.survival.state.settings import divided, holds, number, read_skill
from tablewright.games.survival.state.survivor import current, edit_item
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
        return bool(item.made) or item.quality == "broken"
    return work != "upgrade" or item.quality in ("inferior", "normal")


class Craft(Testing):
    word = "craft"
    title = _("Craft")
    summary = _("Create, repair, upgrade or dismantle an item. Its price sets the difficulty and the Scraps.")
    gm_only = False
    button: ClassVar = character_offer(100, ("work", "item", "price"), when=has_leisure)

    character: OwnCharacter
    work: Annotated[
        Literal["create", "repair", "upgrade", "dismantle"],
        Ask(_("Work"), positional=True, choices=fixed(CRAFTS)),
    ]
    item: items.ItemName
    price: Annotated[Amount, Ask(_("Normal price"))] = None
    complex: Annotated[bool, Ask(_("Complex: 10 hours, not 1"))] = False
    skill: Annotated[str | None, Ask(_("Skill"), choices=one_of(_SKILLS), rare=True)] = None
    tool: Tool = None

    def trials(self, play: Play) -> list[Trial]:
        who = acting(play, self.character)
        name = items.spelling(who, self.item) if self.work == "create" else who.item_called(self.item)
        item = who.items.get(name, Item())
        if not (price := self.price or item.price) or name in PURSE:
            raise Impossible(_("Name an item, and give its normal price."))
        if item.price and price != item.price:
            play.gm_only(
                _("The normal price of {item} is {n}. Only the GM can set another.", item=name, n=item.price)
            )
        if self.work != "create" and not item.count:
            raise Impossible(_("{name} has no {item} left.", name=who.name, item=name))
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
        tool = items.usable(play, who, self.tool) if self.tool else items.kit_of(who, "tool")
        difficulty, minutes = max(1, divided(play.state, price, 10)), HOUR * (10 if self.complex else 1)
        trial = Trial.by(who, skill, difficulty, purpose="craft", subject=self.work, label=name, amount=price)
        trial = trial.edit(contexts=("craft", *ORDINARY), item=tool, options={"item": name}, minutes=minutes)
        return [trial.edit(given=tuple(fitted(trial, [] if tool else ["improvised-tools"])))]

    def stakes(self, state: State, trial: Trial) -> list[Words]:
        scraps = _scraps_for(state, self.work, trial.amount)
        stakes: list[Words] = [_("A success spends Scraps ×{n}.", n=scraps)] if scraps else []
        if self.work == "dismantle":
            stakes.append(_("A success turns it into Scraps ×{n}.", n=_salvage(state, trial.amount)))
        return stakes

    @classmethod
    def questions(cls, form: Form) -> None:
        who = ask_character(form)
        if (work := form.pick("work")) == "create":
            form.typed("item")
            form.typed("price")
        else:
            suited = [choice for choice in carried(who) if suits(who.items[choice.value], work)]
            item = who.items.get(form.pick("item", suited or carried(who)))
            if form.viewer.gm or not (item and item.price):
                form.typed("price", rare=bool(item and item.price))
        form.switch("complex")
        form.maybe("skill", _("The better one"))
        form.maybe("tool", _("A tool kit, if there is one"), carried(who))


def yield_of(play: Play, roll: Roll) -> dict[str, int]:
    """What a success brought."""
    if (roll.trial.purpose, roll.trial.subject) == ("craft", "dismantle"):
        return {"scraps": _salvage(play.state, roll.trial.amount)}
    return roll.trial.gains


@resolves("craft")
def _finish(play: Play, roll: Roll) -> None:
    who, work, price = current(play, roll.trial.character), roll.trial.subject, roll.trial.amount
    name, scraps = roll.trial.options["item"], _scraps_for(play.state, work, price)
    item = who.items.get(name, Item(count=0))
    if not roll.succeeded:
        Crafted.tell(play, "failed", who, thing=name)
        waste = number(play.state, "crafting-waste" if roll.outcome == "catastrophic" else "failed-crafting")
        items.gain(play, who, {"scraps": -min(who.scraps, rounded(scraps * waste, 100))})
        return
    if who.scraps < scraps or (work != "create" and not item.count):
        Crafted.tell(play, "lacking", who, thing=name)
        # Nothing came of it for an effect to improve on.
        play.edit(roll, trial=roll.trial.edit(amount=0))
        return
    goal = item.stepped(1) if work == "upgrade" else item.made or "normal"
    partly = work == "repair" and not holds(play.state, "full-repair")
    quality = item.stepped(1) if partly else goal
    sound = {"quality": quality, "made": None if quality == goal else goal, "breaks": None}
    stack = name
    if work == "create":
        stack = items.stow(play, who, name, item.another(1).edit(price=price))
    elif work == "dismantle":
        items.take(play, who, name, 1)
    elif work == "upgrade" and item.count > 1:
        stack = items.stow(play, who, name, items.take(play, who, name, 1).edit(**sound))
    else:
        edit_item(play, who, name, **sound)
    # An effect falls on what was made, which may be in a stack of another name.
    play.edit(roll, trial=roll.trial.edit(options={"item": stack}))
    Crafted.tell(play, work, who, thing=name, term=quality)
    if scraps:
        items.add(play, who, "scraps", -scraps)
        items.Carried.tell(play, "spends", who, term="scraps", n=scraps, part="gear")
    if work == "dismantle":
        items.gain(play, who, {"scraps": _salvage(play.state, price)})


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
        given='item Ruth "Tool kit"',
        play='craft Ruth create Lantern --price 20 --tool "Tool kit"',
        also="kit",
        rulings=(Ruling(_("With no tool kit on the sheet, the tools count as improvised.")),),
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
