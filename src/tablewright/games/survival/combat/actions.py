"""Actions and Quick Actions that need no test."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, cast

from tablewright.games.survival.book.gear import Item
from tablewright.games.survival.book.stacks import can_reload
from tablewright.games.survival.book.vocabulary import belonging, named
from tablewright.games.survival.combat.action_list import ACTIONS, COSTS
from tablewright.games.survival.rolls.choices import choices_in, declare
from tablewright.games.survival.rolls.turns import left_this_turn, must_be_able, spend, start_turn
from tablewright.games.survival.sheets.items import stack_for
from tablewright.games.survival.sheets.weapons import reload
from tablewright.games.survival.state.facts import Fact, afflict, let_go, relieve
from tablewright.games.survival.state.fields import own_items
from tablewright.games.survival.state.fights import fight_of
from tablewright.games.survival.state.offering import can_act, character_offer
from tablewright.games.survival.state.questions import ask_character, others, people, things
from tablewright.games.survival.state.reach import in_reach, must_be_together, must_reach
from tablewright.games.survival.state.roll_records import Cost
from tablewright.games.survival.state.settings import chosen, holds, number
from tablewright.games.survival.state.survivor import (
    Edge,
    Survivor,
    change_one,
    current,
    refuse_hidden,
    refuse_mixed,
)
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer, OwnCharacter, any_character, fixed
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _, joined
from tablewright.refusal import Impossible

_LABELS = {key: action.title for key, action in ACTIONS.items()}
_STANCES = {"full-defence": "full-defence", "drop-prone": "prone", "get-cover": "cover", "brace": "braced"}
_WITH_ITEM = ("reload", "unjam", "pick-up", "drop", "draw", "access-item")
# Past this many items that need the same action, one button asks which.
_MOST_NAMED = 3


def cost_of(state: State, action: str) -> Cost:
    return cast(Cost, chosen(state, "jam-cost")) if action == "unjam" else ACTIONS[action].cost


def items_for(who: Survivor, action: str) -> list[str] | None:
    """The items that an action could be done with; none at all for one that takes no item."""
    if action not in _WITH_ITEM:
        return None
    fits = [
        name
        for name, item in who.items.items()
        if {
            "reload": item.magazine and can_reload(who.items, name),
            "unjam": item.jammed,
            "pick-up": item.dropped,
        }.get(action, not item.dropped)
    ]
    if action == "reload":
        # The first is the default, so the emptiest gun leads.
        fits.sort(key=lambda name: who.items[name].loaded / who.items[name].magazine)
    return fits


class Acted(Fact):
    key = "survival.acted.1"
    lines: ClassVar = {key: action.told for key, action in ACTIONS.items()} | {
        "rearms": _("{name} picks up a weapon.")
    }


class Act(Command):
    word = "act"
    title = _("Take an action")
    summary = _("Aim, help, reload, get cover, stand up, and every other action that needs no test.")
    gm_only = False
    button: ClassVar = character_offer(170, ("action", "target", "item"), _("Other action"))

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
        if action in ("help", "extinguish", "human-shield"):
            must_reach(play, who, other)
        else:
            must_be_together(play, who, other)
        if action != "end-turn":
            must_be_able(play, who, even_held=action == "speak")
        possible = action in (*_STANCES, "aim") or (action == "end-turn" and fight_of(play.state, who))
        if possible and not holds(play.state, "strict-turns"):
            play.accept()
        if self.quick and action == "reload":
            spend(play, who, "quick", 2)
        else:
            spend(play, who, cost_of(play.state, action))
        who = current(play, who.id)
        if action == "pick-up" and who.has("disarmed") and not (self.item or items_for(who, action)):
            Acted.tell(play, "rearms", who)
        elif action in _WITH_ITEM:
            self._handle(play, who, action)
        else:
            Acted.tell(play, action, who, other)
        _perform(play, who, action, current(play, other.id))
        declare(play, who, choices_in(play, self, ("item",)))

    def _handle(self, play: Play, who: Survivor, action: str) -> None:
        fits = items_for(who, action) or []
        obvious = next(iter(fits), "") if action in ("reload", "unjam", "pick-up") else ""
        fitting = [who.items[name] for name in fits]
        name = stack_for(who, self.item, fitting.__contains__) if self.item else obvious
        if name not in fits:
            refusal = {
                "reload": _("Nothing to reload: that takes a weapon with room in it, and spare ammunition."),
                "unjam": _("That is not jammed."),
                "pick-up": _("That has not been dropped. Add a new object to the sheet as an item."),
            }
            raise Impossible(refusal.get(action, _("Name an item in hand.")))
        item = who.items[name]
        Acted.tell(play, action, who, thing=name)
        if action == "reload":
            reload(play, who, name)
        elif action == "draw":
            # The first weapon on the sheet is the one that attacks by default.
            play.edit(who, items={name: item} | who.items)
        elif action == "drop":
            change_one(play, who, name, Item.let_fall)
        elif action != "access-item":
            change_one(
                play, who, name, lambda one: one.edit(dropped=False, jammed=one.jammed and action != "unjam")
            )

    @offered(Survivor, 120, when=can_act)
    def likely_actions(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        fight, items = fight_of(state, who), who.items.values()
        acting = fight is not None and who.played
        needy = {
            "reload": [
                name
                for name, it in who.items.items()
                if it.loaded * 2 < it.magazine and can_reload(who.items, name)
            ],
            "unjam": items_for(who, "unjam"),
            "pick-up": items_for(who, "pick-up"),
        }
        likely = {
            "stand-up": who.has("prone"),
            "extinguish": who.has("burning"),
            "reload": needy["reload"],
            "unjam": needy["unjam"],
            "pick-up": who.has("disarmed") or needy["pick-up"],
            "concentrate": False in who.maintained.values(),
            "aim": acting and any(item.magazine for item in items),
            "get-cover": acting and not who.has("cover"),
            "full-defence": acting and (not who.acted or left_this_turn(state, who)[0] > 0),
            "end-turn": acting and not who.acted,
        }
        for action in (action for action, fits in likely.items() if fits):
            price = COSTS.get(cost_of(state, action)) if fight else None
            label, args = _LABELS[action], {"character": who.id, "action": action}
            names = needy.get(action) or []
            if not names or len(items_for(who, action) or ()) == 1:
                yield cls.offer(label, args, cost=price)
            elif len(names) > _MOST_NAMED:
                yield cls.offer(label, args, ("item",), cost=price)
            else:
                for name in names:
                    yield cls.offer(joined((label, belonging(name)), ": "), args | {"item": name}, cost=price)

    @classmethod
    def tailor(cls, form: Form) -> None:
        who = ask_character(form)
        near = in_reach(form.state, who, others(form.state, who))
        burning = [each for each in (who, *near) if each.has("burning")]
        fits = {
            "stand-up": who.has("prone"),
            "drop-prone": not who.has("prone"),
            "concentrate": who.maintained,
            "extinguish": burning,
            "pick-up": who.has("disarmed") or items_for(who, "pick-up"),
            "help": near,
            "human-shield": near,
            "end-turn": fight_of(form.state, who),
            "release": who.shield or any(each.grappler == who.id for each in form.state.all(Survivor)),
        }
        possible = [
            Choice(key, label, COSTS.get(cost_of(form.state, key), ""))
            for key, label in _LABELS.items()
            if fits.get(key, items_for(who, key) != [])
        ]
        action = form.pick("action", possible)
        form.pick("item", things(items_for(who, action) or ()))
        if action == "reload":
            actions, quick = left_this_turn(form.state, who)
            form.switch("quick", default=bool(fight_of(form.state, who)) and actions < 1 and quick >= 2)
        elif action == "extinguish":
            form.pick("target", people(burning))
        elif action in ("help", "human-shield"):
            form.pick("target", people(near[:: -1 if action == "help" else 1]))
        form.verb = _LABELS.get(action, form.verb)


def _perform(play: Play, who: Survivor, action: str, other: Survivor) -> None:
    if action in _STANCES:
        afflict(play, who, _STANCES[action], quietly=True, freely=not play.actor.gm)
    match action:
        case "aim":
            others = tuple(edge for edge in who.edges if edge.key != "aimed")
            play.edit(who, edges=(*others, Edge(key="aimed", rounds=1)))
        case "help":
            help = Edge(key="assisted", weight=number(play.state, "helper-advantages"), helper=who.id)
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
        case "pick-up" | "draw":
            relieve(play, who, "disarmed", quietly=True)
        case "release":
            let_go(play, who)
        case "end-turn":
            if (fight := fight_of(play.state, who)) is None:
                raise Impossible(_("{name} is in no fight, and so has no turn.", name=who.name))
            if not who.has("stunned"):
                start_turn(play, fight, who)
