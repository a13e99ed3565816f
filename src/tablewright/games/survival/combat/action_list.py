"""The Actions and Quick Actions that need no test, as rows of data, with their help."""

from collections.abc import Mapping
from typing import NamedTuple

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.combat.maneuvers import HELD
from tablewright.games.survival.state.roll_records import Cost
from tablewright.kernel.glossary import Chart, Term
from tablewright.phrase import Phrase, Words, _, joined


class Action(NamedTuple):
    title: Phrase
    cost: Cost
    told: Phrase


ACTIONS: Mapping[str, Action] = {
    "aim": Action(_("Aim"), "action", _("{name} takes aim.")),
    "help": Action(_("Help"), "action", _("{name} helps {other}.")),
    "full-defence": Action(_("Full defence"), "action", _("{name} goes on full defence.")),
    "reload": Action(_("Reload"), "action", _("{name} reloads the {thing}.")),
    "access-item": Action(_("Access an item"), "action", _("{name} gets out the {thing}.")),
    "extinguish": Action(_("Put out fire"), "action", _("{name} beats out the flames.")),
    "unjam": Action(_("Clear a jam"), "action", _("{name} clears a jam in the {thing}.")),
    "concentrate": Action(_("Concentrate"), "quick", _("{name} concentrates on a power.")),
    "draw": Action(_("Draw or ready"), "quick", _("{name} readies the {thing}.")),
    "drop-prone": Action(_("Drop prone"), "quick", _("{name} drops prone.")),
    "get-cover": Action(_("Get cover"), "quick", _("{name} gets into cover.")),
    "open-door": Action(_("Open a door"), "quick", _("{name} opens a door.")),
    "pick-up": Action(_("Pick up"), "quick", _("{name} picks up the {thing}.")),
    "drop": Action(_("Drop an object"), "quick", _("{name} drops the {thing}.")),
    "push-button": Action(_("Push a button"), "quick", _("{name} pushes a button.")),
    "speak": Action(_("Speak"), "quick", _("{name} speaks.")),
    "stand-up": Action(_("Stand up"), "quick", _("{name} stands up.")),
    "brace": Action(_("Brace a weapon"), "quick", _("{name} braces a weapon.")),
    "human-shield": Action(_("Use a human shield"), "quick", _("{name} uses {other} as a shield.")),
    "release": Action(_("Let go"), "free", _("{name} lets go.")),
    "end-turn": Action(_("End turn"), "free", _("{name}'s turn ends.")),
}


COSTS: Mapping[str, Phrase] = {"action": _("Action"), "quick": _("Quick Action")}


def _costing(cost: str) -> Words:
    return joined(each.title for each in ACTIONS.values() if each.cost == cost)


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
    Term(
        _("Open a door"),
        _("A Quick Action, if nothing holds it shut. For one that is locked, see Destroying structures."),
        play="act Ruth open-door",
        place=6,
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
        ours=_("The shield must be someone whom you have grappled, or who is down."),
    ),
)
