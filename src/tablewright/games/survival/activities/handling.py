"""Putting armor on and taking it off, and taking the rounds out of a gun."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from tablewright.games.survival.book.help import terms_under
from tablewright.games.survival.book.kinds import unnumbered
from tablewright.games.survival.book.stacks import as_ammunition, stacks_of
from tablewright.games.survival.book.vocabulary import belonging
from tablewright.games.survival.rolls.turns import must_be_able, spend
from tablewright.games.survival.sheets.items import stack_for, usable
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fields import own_items
from tablewright.games.survival.state.offering import can_act
from tablewright.games.survival.state.questions import ask_character, things
from tablewright.games.survival.state.survivor import Survivor, change_one, set_items
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer, OwnCharacter
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Ruling, Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible

HeldItem = Annotated[str, Ask(_("Item"), positional=True, choices=own_items)]


class Handled(Fact):
    key = "survival.handled.1"
    lines: ClassVar = {
        "on": _("{name} puts on the {thing}."),
        "off": _("{name} takes off the {thing}."),
        "unloads": _("{name} takes rounds ×{n} from the {thing}, and carries them as {term}."),
    }


def _take_action(play: Play, who: Survivor) -> None:
    """The GM can dress a foe in the middle of a fight, for it had the armor on all along."""
    if who.played:
        must_be_able(play, who)
        spend(play, who, "action")


def _wears(who: Survivor, name: str) -> bool:
    return any(who.items[each].wearing for each in stacks_of(who.items, name))


def wearable(who: Survivor) -> list[str]:
    sound = (name for name, it in who.items.items() if it.armor > it.eaten and it.quality != "broken")
    return [
        name for name in sound if who.items[name].count and not (who.items[name].dropped or _wears(who, name))
    ]


class Wear(Command):
    word = "wear"
    title = _("Wear armor")
    summary = _("Put on a piece of armor, which then adds to Armor, or take it off.")
    gm_only = False

    character: OwnCharacter
    item: HeldItem
    off: Annotated[bool, Ask(_("Take it off"))] = False

    def decide(self, play: Play) -> None:
        who = play.own_character(Survivor, self.character)
        if self.off:
            name = stack_for(who, self.item, lambda item: item.wearing)
            if not who.items[name].wearing:
                raise Impossible(_("{name} is not wearing {item}.", name=who.name, item=name))
        else:
            name = usable(play, who, self.item)
            if not who.items[name].armor:
                raise Impossible(
                    _("{item} is not known to add to Armor. Say so on the sheet first.", item=name)
                )
            if _wears(who, name):
                raise Impossible(_("{name} already wears one {item}.", name=who.name, item=unnumbered(name)))
        _take_action(play, who)
        change_one(play, who, name, lambda item: item.edit(wearing=not self.off))
        Handled.tell(play, "off" if self.off else "on", who, thing=unnumbered(name), part="gear")

    @offered(Survivor, 125, when=can_act)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        for name in wearable(who)[:2]:
            yield cls.offer(_("Put on the {item}", item=belonging(name)), {"character": who.id, "item": name})

    @classmethod
    def tailor(cls, form: Form) -> None:
        who = ask_character(form)
        off = form.switch("off")
        form.pick("item", things([n for n, it in who.items.items() if it.wearing] if off else wearable(who)))
        form.verb = _("Take it off") if off else _("Put it on")


class Unload(Command):
    word = "unload"
    title = _("Take out rounds")
    summary = _("Turn a gun's rounds into ammunition, which can be given, stored or sold.")
    gm_only = False

    character: OwnCharacter
    item: HeldItem
    count: Annotated[
        int | None, Field(ge=1), Ask(_("How many"), _("By default, all. The spare ones go first."))
    ] = None

    def decide(self, play: Play) -> None:
        who = play.own_character(Survivor, self.character)
        name = stack_for(who, self.item, lambda item: item.loaded or item.spare)
        gun = who.items[name]
        has = gun.loaded + gun.spare
        if not 0 < (rounds := self.count or has) <= has:
            raise Impossible(_("The rounds with {item} come to {n}.", item=name, n=has))
        if rounds > gun.spare:
            _take_action(play, who)
        spare = max(0, gun.spare - rounds)
        lighter = who.items | {name: gun.edit(spare=spare, loaded=has - rounds - spare)}
        items, stack = as_ammunition(lighter, name, rounds)
        set_items(play, who, items)
        Handled.tell(play, "unloads", who, thing=name, term=stack, n=rounds, part="gear")

    @classmethod
    def tailor(cls, form: Form) -> None:
        who = ask_character(form)
        name = form.pick("item", things(n for n, it in who.items.items() if it.loaded or it.spare))
        if gun := who.items.get(name):
            form.subjects.append(belonging(name))
            form.typed("count", gun.spare or gun.loaded)


TERMS = terms_under(
    _("Items and crafting"),
    1,
    Term(
        _("Wearing armor"),
        _(
            "A piece of armor adds to Armor while it is worn and is not broken. Acid eats it before "
            "anything else, and a repair restores it."
        ),
        given="item Ruth Vest --armor 2 --price 30",
        play="wear Ruth Vest; wear Ruth Vest --off",
        also="armour, vest, helmet",
        rulings=(
            Ruling(
                _(
                    "Different pieces add up, and two of the same do not. In a fight, putting one on or "
                    "taking it off is an Action."
                )
            ),
        ),
    ),
    Term(
        _("Ammunition"),
        _(
            "Reloading takes a gun's spare rounds, and then any ammunition that feeds it. Whoever sells, "
            "dismantles or loses a gun keeps its rounds. A gun that is given away takes them along."
        ),
        play="unload Ruth Pistol --count 6",
        also="rounds, bullets, ammo, unload",
        rulings=(
            Ruling(
                _(
                    "Ammunition fits every gun of one name. In a fight, taking rounds out of a magazine "
                    "is an Action."
                )
            ),
        ),
    ),
)
