"""Actions and Quick Actions that need no test."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, cast

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.vocabulary import belonging, named
from tablewright.games.survival.combat.maneuvers import HELD
from tablewright.games.survival.rolls.choices import choices_in, declare
from tablewright.games.survival.rolls.turns import must_be_able, spend, start_turn
from tablewright.games.survival.state.facts import Fact, afflict, let_go, relieve
from tablewright.games.survival.state.fields import own_items
from tablewright.games.survival.state.offering import can_act
from tablewright.games.survival.state.questions import ask_character, others, people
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
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer, OwnCharacter, any_character, fixed
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.glossary import Chart, Ruling, Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Phrase, Words, _, joined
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

    @offered(Survivor, 120, when=can_act)
    def likely_actions(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        fight, items = fight_in(state), who.items.values()
        acting = fight is not None and who.played
        likely = {
            "stand-up": who.has("prone"),
            "extinguish": who.has("burning"),
            "reload": any(item.spare and item.loaded * 2 < item.magazine for item in items),
            "unjam": any(item.jammed for item in items),
            "pick-up": any(item.dropped for item in items),
            "concentrate": False in who.maintained.values(),
            "aim": acting and any(item.magazine for item in items),
            "get-cover": acting and not who.has("cover"),
            "full-defence": acting and not who.acted,
            "end-turn": acting and not who.acted,
        }
        for action in (action for action, fits in likely.items() if fits):
            price = COSTS.get(cost_of(state, action)) if fight else None
            yield cls.offer(_LABELS[action], {"character": who.id, "action": action}, cost=price)

    @offered(Survivor, 170, when=can_act)
    def any_action(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(_("Other action"), {"character": who.id}, ("action", "target", "item"))

    @classmethod
    def tailor(cls, form: Form) -> None:
        if not (who := ask_character(form)):
            return
        fits = {
            "stand-up": who.has("prone"),
            "drop-prone": not who.has("prone"),
            "concentrate": who.maintained,
            "extinguish": any(each.has("burning") for each in form.state.all(Survivor)),
            "release": who.shield or any(each.grappler == who.id for each in form.state.all(Survivor)),
        }
        possible = [
            Choice(key, label, COSTS.get(cost_of(form.state, key), ""))
            for key, (label, _cost) in ACTIONS.items()
            if fits.get(key, items_for(who, key) != [])
        ]
        action = form.pick("action", possible)
        form.pick("item", [Choice(name, belonging(name)) for name in items_for(who, action) or ()])
        if action == "reload":
            form.switch("quick")
        elif action == "extinguish":
            form.pick(
                "target", people(each for each in form.state.all(Survivor) if each.has("burning")), who.id
            )
        elif action in ("help", "human-shield"):
            form.pick("target", people(others(form.state, who)[:: -1 if action == "help" else 1]))
        if action in ACTIONS:
            form.verb = ACTIONS[action][0]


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


def _costing(cost: str) -> Words:
    return joined(label for label, each in ACTIONS.values() if each == cost)


ACTION_CHART = Chart(
    _("Actions with no test"),
    (_("Cost"), _("Actions")),
    ((_("Action"), _costing("action")), (_("Quick Action"), _costing("quick"))),
)


TERMS = terms_under(
    _("Actions"),
    1,
    Term(
        _("Actions"),
        _(
            "The main thing that a character does in a turn: attack, maneuver, aim, reload, help, "
            "defend, run, use a skill, get out an item or put out a fire. For longer jobs outside a "
            "fight, see Tasks."
        ),
        play="act Ruth aim; attack Ivo Raider",
        charts=(ACTION_CHART,),
        rulings=ruled("actions strict-turns quick-actions"),
    ),
    Term(
        _("Aim"),
        _("An Action spent lining up a shot, which then has an advantage."),
        play="act Ruth aim; attack Ruth Raider",
        also="aiming",
    ),
    Term(
        _("Reloading weapon"),
        _("Refilling a weapon takes an Action, or two Quick Actions."),
        given="attack Ruth Raider",
        play="act Ruth reload",
        also="reload, reloading, ammunition, magazine",
        rulings=ruled("recoil"),
    ),
    Term(
        _("Help and assist"),
        _("An Action that gives someone else's test an advantage."),
        play="act Ivo help Ruth",
        also="help, assist",
        rulings=ruled("helper-advantages"),
    ),
    Term(
        _("Full defence"),
        _(
            "An Action spent on staying alive. For the rest of the round the character has an "
            "advantage on every attack that they dodge or resist."
        ),
        play="act Ruth full-defence",
        also="full defense",
    ),
    Term(
        _("Use a skill"),
        _(
            "Any other test in the middle of a fight takes an Action, such as forcing a door or "
            "talking someone down."
        ),
        play="test Ruth Persuade --against Raider",
    ),
    Term(
        _("Access item"),
        _("Digging something out of a pack takes an Action."),
        play="act Ruth access-item --item Flashlight",
    ),
    Term(
        _("Extinguish fire"),
        _("An Action puts out the flames on yourself or someone else, and so ends Burning."),
        given="hazard burn Ivo",
        play="act Ruth extinguish Ivo",
        also="put out fire, extinguish",
    ),
)
TERMS += terms_under(
    _("Quick Actions"),
    1,
    Term(
        _("Quick Actions"),
        _(
            "Small things that fit into a turn beside the Action, such as a short move, drawing a "
            "weapon or a shout. Initiative can give more of them, and the Action can be spent on one."
        ),
        play="act Ruth get-cover",
        charts=(ACTION_CHART,),
        rulings=ruled("quick-actions initiative-bonus"),
    ),
    Term(
        _("Concentrate"),
        _("A Quick Action that keeps a power going for another round."),
        given='power Ivo "Still the pain" --maintain; advance round',
        play="act Ivo concentrate",
        also="maintain a power",
    ),
    Term(
        _("Draw item or ready weapon"),
        _("A Quick Action brings something within easy reach into your hand."),
        play="act Ruth draw --item Pistol",
        also="draw, draw item, ready weapon",
    ),
    Term(
        _("Drop prone"),
        _("A Quick Action to throw yourself flat. It costs the same to get behind cover."),
        play="act Ruth drop-prone",
        also="drop prone or get cover",
    ),
)
TERMS += terms_under(
    _("Quick Actions"),
    6,
    Term(
        _("Open a door"),
        _("A Quick Action, if nothing holds it shut. For one that is locked, see Destroying structures."),
        play="act Ruth open-door",
    ),
    Term(
        _("Pick up or drop an object"),
        _("Either one takes a Quick Action."),
        play="act Ruth drop --item Flashlight; act Ruth pick-up",
        also="pick up, drop an object, drop",
    ),
    Term(
        _("Push a button"),
        _("Working a switch or another simple control takes a Quick Action."),
        play="act Ruth push-button",
    ),
    Term(_("Speak"), _("Saying a few words in a fight takes a Quick Action."), play="act Ruth speak"),
    Term(
        _("Stand up"),
        _("A Quick Action that ends Prone."),
        given="act Ruth drop-prone",
        play="act Ruth stand-up",
    ),
)
TERMS += terms_under(
    _("Advanced combat"),
    11,
    Term(
        _("Getting cover"),
        _(
            "A Quick Action puts something solid between you and the enemy, for an advantage when you "
            "dodge or resist an attack."
        ),
        play="act Ruth get-cover",
        also="cover, get cover, in cover",
        rulings=ruled("counted-once"),
    ),
    Term(
        _("Human shield"),
        _(
            "Holding someone in front of you gives an advantage when you dodge or resist. An attack "
            "that misses you hits them."
        ),
        given=HELD,
        play="act Ruth human-shield Raider",
        rulings=(Ruling(_("The shield must be someone whom you have grappled, or who is down.")),),
    ),
)
