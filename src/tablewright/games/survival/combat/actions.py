"""Actions and Quick Actions that need no test."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, cast

from tablewright.games.survival.book.vocabulary import named
from tablewright.games.survival.rolls.choices import choices_in, declare
from tablewright.games.survival.rolls.turns import must_be_able, spend, start_turn
from tablewright.games.survival.state.facts import Fact, afflict, let_go, relieve
from tablewright.games.survival.state.fields import own_items
from tablewright.games.survival.state.roll_records import Cost
from tablewright.games.survival.state.settings import chosen, number
from tablewright.games.survival.state.survivor import (
    Edge,
    Survivor,
    current,
    edit_item,
    refuse_hidden,
    refuse_mixed,
)
from tablewright.games.survival.state.world import fight_in
from tablewright.kernel.command import Ask, Command, OwnCharacter, any_character, fixed
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Phrase, _
from tablewright.refusal import Impossible

ACTIONS: Mapping[str, tuple[Phrase, Cost]] = {
    "aim": (_("Aim"), "action"),
    "help": (_("Help"), "action"),
    "full-defence": (_("Full defence"), "action"),
    "reload": (_("Reload"), "action"),
    "access-item": (_("Access an item"), "action"),
    "extinguish": (_("Put out fire"), "action"),
    "unjam": (_("Clear a jam"), "action"),
    "concentrate": (_("Concentrate"), "quick"),
    "draw": (_("Draw or ready"), "quick"),
    "drop-prone": (_("Drop prone"), "quick"),
    "get-cover": (_("Get cover"), "quick"),
    "open-door": (_("Open a door"), "quick"),
    "pick-up": (_("Pick up"), "quick"),
    "drop": (_("Drop an object"), "quick"),
    "push-button": (_("Push a button"), "quick"),
    "speak": (_("Speak"), "quick"),
    "stand-up": (_("Stand up"), "quick"),
    "brace": (_("Brace a weapon"), "quick"),
    "human-shield": (_("Use a human shield"), "quick"),
    "release": (_("Let go"), "free"),
    "end-turn": (_("End turn"), "free"),
}
COSTS: Mapping[str, Phrase] = {"action": _("Action"), "quick": _("Quick Action")}
_LABELS = {key: label for key, (label, _cost) in ACTIONS.items()}
_STANCES = {"full-defence": "full-defence", "drop-prone": "prone", "get-cover": "cover", "brace": "braced"}
_WITH_ITEM = ("reload", "unjam", "pick-up", "drop", "draw", "access-item")


def cost_of(state: State, action: str) -> Cost:
    return cast(Cost, chosen(state, "jam-cost")) if action == "unjam" else ACTIONS[action][1]


def items_for(who: Survivor, action: str) -> list[str] | None:
    """The items that an action could be done with; none at all for one that takes no item."""
    if action not in _WITH_ITEM:
        return None
    return [
        name
        for name, item in who.items.items()
        if {
            "reload": item.loaded < item.magazine and item.spare,
            "unjam": item.jammed,
            "pick-up": item.dropped,
        }.get(action, not item.dropped)
    ]


class Acted(Fact):
    key = "survival.acted.1"
    lines: ClassVar = {
        "aim": _("{name} takes aim."),
        "help": _("{name} helps {other}."),
        "full-defence": _("{name} goes on full defence."),
        "reload": _("{name} reloads the {thing}."),
        "access-item": _("{name} gets out the {thing}."),
        "extinguish": _("{name} beats out the flames."),
        "unjam": _("{name} clears a jam in the {thing}."),
        "concentrate": _("{name} concentrates on a power."),
        "draw": _("{name} readies the {thing}."),
        "drop-prone": _("{name} drops prone."),
        "get-cover": _("{name} gets into cover."),
        "open-door": _("{name} opens a door."),
        "pick-up": _("{name} picks up the {thing}."),
        "drop": _("{name} drops the {thing}."),
        "push-button": _("{name} pushes a button."),
        "speak": _("{name} speaks."),
        "stand-up": _("{name} stands up."),
        "brace": _("{name} braces a weapon."),
        "human-shield": _("{name} uses {other} as a shield."),
        "release": _("{name} lets go."),
        "end-turn": _("{name}'s turn ends."),
    }


class Act(Command):
    word = "act"
    title = _("Take an action")
    summary = _("Aim, help, reload, get cover, stand up, and every other action that needs no test.")
    gm_only = False

    character: OwnCharacter
    action: Annotated[str, Ask(_("Action"), positional=True, choices=fixed(_LABELS))]
    target: Annotated[str | None, Ask(_("On whom"), positional=True, choices=any_character)] = None
    item: Annotated[str | None, Ask(_("Item"), choices=own_items)] = None
    quick: Annotated[bool, Ask(_("Reload with two Quick Actions"), rare=True)] = False

    def decide(self, play: Play) -> None:
        who = play.own_character(Survivor, self.character)
        action = named(self.action, _LABELS, _("There is no action called “{name}”.", name=self.action[:60]))
        other = play.character(Survivor, self.target) if self.target else who
        refuse_mixed(who, other)
        if action in ("help", "human-shield") and other is who:
            raise Impossible(_("Name the other character."))
        if action != "end-turn":
            must_be_able(play, who, even_held=action == "speak")
        if self.quick and action == "reload":
            spend(play, who, "quick", 2)
        else:
            spend(play, who, cost_of(play.state, action))
        who = current(play, who.id)
        item = self._handle(play, who, action) if action in _WITH_ITEM else ""
        Acted.tell(play, action, who, other, thing=item)
        _perform(play, who, action, current(play, other.id))
        declare(play, who, choices_in(play, self, ("item",)))

    def _handle(self, play: Play, who: Survivor, action: str) -> str:
        fits = items_for(who, action) or []
        obvious = next(iter(fits), "") if action in ("reload", "unjam", "pick-up") else ""
        name = who.item_called(self.item) if self.item else obvious
        if name not in fits:
            refusal = {
                "reload": _("Nothing to reload: that takes a weapon with room in it, and spare ammunition."),
                "unjam": _("That is not jammed."),
                "pick-up": _("That has not been dropped. Add a new object to the sheet as an item."),
            }
            raise Impossible(refusal.get(action, _("Name an item in hand.")))
        item = who.items[name]
        if action == "reload":
            rounds = min(item.spare, item.magazine - item.loaded)
            edit_item(play, who, name, loaded=item.loaded + rounds, spare=item.spare - rounds)
        elif action == "draw":
            # The first weapon on the sheet is the one that attacks by default.
            play.edit(who, items={name: item} | who.items)
        else:
            edit_item(play, who, name, dropped=action == "drop", jammed=item.jammed and action != "unjam")
        return name


def _perform(play: Play, who: Survivor, action: str, other: Survivor) -> None:
    if action in _STANCES:
        afflict(play, who, _STANCES[action], quietly=True, freely=not play.actor.gm)
    match action:
        case "aim":
            others = tuple(edge for edge in who.edges if edge.key != "aimed")
            play.edit(who, edges=(*others, Edge(key="aimed", rounds=1)))
        case "help":
            help = Edge(key="assisted", weight=number(play.state, "helper-advantages"))
            play.edit(other, edges=(*other.edges, help))
        case "extinguish" | "stand-up":
            bearer, condition = (other, "burning") if action == "extinguish" else (who, "prone")
            if not bearer.has(condition):
                raise Impossible(
                    _("{name} is not on fire.", name=bearer.name)
                    if action == "extinguish"
                    else _("{name} is already standing.", name=who.name)
                )
            relieve(play, bearer, condition, quietly=bearer.id == who.id)
        case "concentrate":
            lapsing = [power for power, kept in who.maintained.items() if not kept] or list(who.maintained)
            if not lapsing:
                raise Impossible(_("{name} is not maintaining a power.", name=who.name))
            play.edit(who, maintained={**who.maintained, lapsing[0]: True})
        case "human-shield":
            refuse_hidden(other)
            play.rule(other.down or other.grappler == who.id, _("A human shield must be grappled or down."))
            play.edit(who, shield=other.id)
        case "release":
            let_go(play, who)
        case "end-turn":
            if (fight := fight_in(play.state)) is None:
                raise Impossible(_("There is no fight. Start one with initiative."))
            if not who.has("stunned"):
                start_turn(play, fight, who)
