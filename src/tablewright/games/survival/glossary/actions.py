"""What a character can do in a turn."""

from tablewright.games.survival.glossary import charts
from tablewright.games.survival.glossary.rulings import ruled
from tablewright.kernel.glossary import Term, Topic
from tablewright.phrase import _

ACTIONS = Topic(
    _("Actions"),
    (
        Term(
            _("Actions"),
            _(
                "The main thing that a character does in a turn: attack, maneuver, aim, reload, help, "
                "defend, run, use a skill, get out an item or put out a fire. For longer jobs outside a "
                "fight, see Tasks."
            ),
            play="act Ruth aim; attack Ivo Raider",
            charts=(charts.UNTESTED,),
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
    ),
)

QUICK_ACTIONS = Topic(
    _("Quick Actions"),
    (
        Term(
            _("Quick Actions"),
            _(
                "Small things that fit into a turn beside the Action, such as a short move, drawing a "
                "weapon or a shout. Initiative can give more of them, and the Action can be spent on one."
            ),
            play="act Ruth get-cover",
            charts=(charts.UNTESTED,),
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
            _("Off-hand attack"),
            _("A further attack with the weaker hand, for a Quick Action and at a disadvantage."),
            play="attack Ruth Raider --off-hand",
            also="off-hand",
        ),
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
    ),
)
