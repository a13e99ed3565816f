"""Handing things to another character, or putting them into a container."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from tablewright.games.survival.book.vocabulary import PURSE, belonging
from tablewright.games.survival.containers.access import (
    any_keeper,
    can_reach,
    keeper_called,
    must_meet,
    must_see_into,
)
from tablewright.games.survival.containers.moving import held, lots_of, move, thing_called
from tablewright.games.survival.rolls.turns import must_be_able, spend
from tablewright.games.survival.state.containers import Container, Keeper, called, containers
from tablewright.games.survival.state.fields import own_items
from tablewright.games.survival.state.offering import can_act
from tablewright.games.survival.state.questions import ask_character
from tablewright.games.survival.state.roll_records import Cost
from tablewright.games.survival.state.survivor import Survivor, current, living
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer, OwnCharacter
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible, Unreadable

Everything = Annotated[bool, Ask(_("All"), _("The whole stack, or with no item, everything."))]


def amounts(keeper: Keeper, item: str | None, count: int | None, everything: bool) -> dict[str, int]:
    """What a command's `item`, `count` and `all` come to. With neither of the last two, it is one."""
    if everything and count:
        raise Unreadable(_("Give a number, or ask for all, but not both."))
    if item:
        name = thing_called(keeper, item)
        return {name: held(keeper).get(name, 0) if everything else count or 1}
    if not everything:
        raise Unreadable(_("Name a thing, or ask for all."))
    if not held(keeper):
        raise Impossible(_("{name} has nothing.", name=called(keeper).title()))
    return held(keeper)


def cost_of(keeper: Keeper, things: dict[str, int]) -> Cost:
    """One object changes hands in a moment. Going through a pack is the screen's Access item."""
    return "action" if len(things) > 1 or (isinstance(keeper, Container) and keeper.shared) else "quick"


def give(play: Play, who: Survivor, target: Keeper, things: dict[str, int]) -> None:
    must_meet(play, who, target)
    if isinstance(target, Container):
        must_see_into(play, target)
    elif not play.actor.gm:
        play.rule(not target.dead, _("{name} is dead.", name=target.name))
    if who.down and play.actor.gm:
        # The GM is handing out what the fallen had.
        taken = isinstance(target, Survivor) and not target.down
        move(
            play,
            "takes" if taken else "puts" if isinstance(target, Container) else "gives",
            who,
            target,
            things,
        )
        return
    must_be_able(play, who)
    for name in things:
        lying = name in who.items and who.items[name].dropped
        play.rule(not lying, _("{item} was dropped. Pick it up first.", item=name))
    move(play, "puts" if isinstance(target, Container) else "gives", who, target, things)
    spend(play, current(play, who.id), cost_of(target, things))


def thing_choices(keeper: Keeper) -> list[Choice]:
    return [
        Choice(lot.thing, PURSE.get(lot.thing) or belonging(lot.thing), f"×{lot.n}" if lot.n != 1 else "")
        for lot in lots_of(keeper)
    ]


def _things(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    return [*own_items(state, viewer), *PURSE.items()]


def _receivers(state: State, viewer: Viewer, who: Survivor) -> list[Choice]:
    """Friends first. The GM, who can overrule reach, is also offered those that are beyond it."""
    people = sorted(
        (each for each in living(state) if each.id != who.id and not each.left_for_dead),
        key=lambda each: each.npc,
    )
    friends: list[Keeper] = [each for each in people if each.side == who.side]
    boxes = [each for each in containers(state) if each.sort != "body" and not (each.closed or each.left)]
    everyone = [*friends, *boxes, *(each for each in people if each.side != who.side)]
    return [
        Choice(each.id, called(each).title(), "" if near else _("out of reach"))
        for each in everyone
        if each.hidden == who.hidden and ((near := can_reach(state, who, each)) or viewer.gm)
    ]


class Give(Command):
    word = "give"
    title = _("Give")
    summary = _("Hand things to another character, or put them into the stash, the camp or any container.")
    gm_only = False

    character: OwnCharacter
    item: Annotated[str | None, Ask(_("Item"), positional=True, choices=_things)] = None
    to: Annotated[
        str, Ask(_("Give it to"), _("A character, stash, camp or a container."), choices=any_keeper)
    ]
    count: Annotated[int | None, Field(ge=1), Ask(_("How many"), _("By default, one."))] = None
    all: Everything = False

    def decide(self, play: Play) -> None:
        who = play.own_character(Survivor, self.character)
        give(play, who, keeper_called(play, self.to, who), amounts(who, self.item, self.count, self.all))

    @offered(Survivor, 92, when=can_act)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if held(who):
            yield cls.offer(args={"character": who.id}, asks=("item", "count", "to"))

    @classmethod
    def tailor(cls, form: Form) -> None:
        who = ask_character(form)
        in_hand = [
            each for each in thing_choices(who) if not (it := who.items.get(each.value)) or not it.dropped
        ]
        name = form.pick("item", in_hand)
        if held(who).get(name, 0) > 1 and not form.switch("all"):
            form.typed("count", 1)
        receivers = _receivers(form.state, form.viewer, who)
        if "to" in form.fixed:
            form.subjects += [each.label for each in receivers if each.value == form.fixed["to"]]
            form.verb = _("Put it in")
        elif name and receivers:
            form.finish_with("to", receivers)
