"""Fights and movement."""

from tablewright.games.survival.glossary import charts
from tablewright.games.survival.glossary.rulings import ruled
from tablewright.games.survival.glossary.tasks import task_term
from tablewright.kernel.glossary import Ruling, Term, Topic
from tablewright.phrase import _

HELD = "maneuver Ruth grapple Raider --kept 15"
_ZONES = "zones Street Yard Roof"
_HINDRANCES = Ruling(_("Being prone, encumbered, restrained or in water counts as one hindrance each."))

COMBAT = Topic(
    _("Combat"),
    (
        Term(
            _("Basic combat"),
            _(
                "Settle who starts, then take turns. In a turn a character has an Action, such as an "
                "attack, and a Quick Action, such as a step or a word. An attack is a test against the "
                "target's defence, and a hit is a wound."
            ),
            play="initiative; attack Ruth Raider; advance round",
            also="combat, fight, turn, end turn",
            rulings=ruled("actions strict-turns quick-actions"),
        ),
        Term(
            _("Initiative and turn order"),
            _(
                "Each player tests Sleight of Hand against the mean of the foes' ratings. A success wins a "
                "Quick Action, a 20 wins two, and a 1 loses one. With more successes than failures, a "
                "player starts. From there the sides alternate, one character at a time."
            ),
            play="initiative; act Ruth end-turn",
            also="initiative, turn order",
            charts=(charts.INITIATIVE,),
            rulings=(
                *ruled("initiative-once initiative-tie initiative-bonus"),
                Ruling(_("Each side picks its own order, and whoever is left over acts last.")),
                Ruling(
                    _(
                        "The line on who starts is printed under catastrophic effects. We apply it to the "
                        "whole group."
                    ),
                    "inferred",
                ),
            ),
        ),
        Term(
            _("Ambush"),
            _(
                "The attackers test Stealth against their victims' Investigation. If it works, they have a "
                "whole round before the other side can act."
            ),
            play="ambush Ruth",
            also="surprise",
        ),
        Term(
            _("Attack"),
            _(
                "An Action: test a fighting skill against the defence that goes with it. Heavy blows and "
                "long guns are withstood with Muscular plus Armor. Quick blades and handguns are dodged "
                "with Acrobatics. A success causes a wound."
            ),
            play="attack Raider Ivo; answer Ivo; attack Ruth Raider",
            also="defence, defense, dodge, resist",
            charts=(charts.ATTACKS,),
            rulings=ruled("npc-attacks same-side wounds-per-hit attack-20"),
        ),
        Term(
            _("Melee combat"),
            _(
                "Fighting hand to hand, with Brutal or Finesse Fighting. It helps to be three against one, "
                "or to strike someone who is on the ground. It hinders to be the one against three."
            ),
            play="attack Ivo Raider --with three-on-one",
            also="melee",
            charts=(charts.circumstances("combat", "melee"),),
            rulings=ruled("counted-once"),
        ),
        Term(
            _("Ranged combat"),
            _(
                "Shooting, with Small Arms or Long Arms. Aiming helps, as does a target that is big or "
                "very near. Distance, speed, cover and a target that is small, prone or in a brawl all "
                "hinder."
            ),
            play="attack Ruth Raider --with into-melee",
            also="ranged, shooting",
            charts=(charts.circumstances("combat", "ranged"),),
            rulings=ruled("short-zones long-zones point-blank counted-once"),
        ),
        Term(
            _("Wounds"),
            _(
                "Harm is counted in wounds, each at a place on the body. Whoever is hit chooses the place, "
                "unless the attacker called the shot or rolled a 20."
            ),
            given="hazard wound Ruth",
            play='place-wound Ruth "left arm"; adjust Ruth --heal "left arm"',
            also="wound location, normal wound, wound slot",
            rulings=ruled("normal-slots severity wound-effect npc-wounds"),
        ),
        Term(
            _("Critical wound"),
            _(
                "The grave kind of wound, as from an attack's 20 or an electric shock. The victim picks a "
                "place that is still unhurt. It takes surgery to treat, and is the last to heal with rest."
            ),
            play="hazard wound Ruth --critical; place-wound Ruth torso",
            also="critical",
            rulings=ruled("critical-slots severity dying attack-20"),
        ),
        Term(
            _("Armor"),
            _(
                "Protection that adds to Muscular against Brutal Fighting and Long Arms. It does nothing "
                "against attacks that are dodged, or against electricity."
            ),
            play="adjust Ruth --armor 2",
            also="armour",
            rulings=ruled("armor dodge-armor acid-armor"),
        ),
        Term(
            _("Unarmed"),
            _(
                "Fists, feet and claws attack like any weapon, with either Brutal Fighting or Finesse "
                "Fighting."
            ),
            play="attack Ruth Raider --unarmed",
            also="claws",
        ),
        Term(
            _("Close combat maneuver"),
            _(
                "An Action that uses Brutal or Finesse Fighting to control a foe and causes no wound: a "
                "shove, a grapple, a knockdown, a disarm or a choke."
            ),
            play="maneuver Ivo knockdown Raider",
            also="maneuver, manoeuvre, close combat manoeuvre",
            rulings=ruled("maneuver-armor"),
        ),
        Term(
            _("Shove"),
            _("A maneuver that forces the target a meter back."),
            play="maneuver Ivo shove Raider",
            also="push",
            rulings=ruled("maneuver-armor"),
        ),
        Term(
            _("Grapple"),
            _(
                "A maneuver that takes hold of the target, who can then do nothing but struggle free. "
                "Breaking the hold, or hauling the captive somewhere, is Muscular against Muscular."
            ),
            play=f"{HELD}; maneuver Raider escape",
            also="escape, drag, release, let go",
            rulings=ruled("maneuver-armor"),
        ),
        Term(
            _("Knockdown"),
            _("A maneuver that leaves the target Prone."),
            play="maneuver Ivo knockdown Raider",
            also="trip",
            rulings=ruled("maneuver-armor"),
        ),
        Term(
            _("Disarm"),
            _("A maneuver that makes the target drop their weapon."),
            play="maneuver Ivo disarm Raider",
            rulings=ruled("maneuver-armor"),
        ),
        Term(
            _("Choke"),
            _(
                "A maneuver for a target who is held or helpless. It gives Privation; someone who has that "
                "already is Stunned for a round. The hold can be kept up in later rounds."
            ),
            given=HELD,
            play="maneuver Ruth choke Raider",
            rulings=ruled("maneuver-armor"),
        ),
    ),
)

MOVEMENT = Topic(
    _("Movement"),
    (
        Term(
            _("Movements"),
            _(
                "Ground is divided into zones. A Quick Move takes a Quick Action and a Power Move takes an "
                "Action. How far either goes depends on how many things hinder the mover."
            ),
            play=f"{_ZONES}; move Ruth Yard",
            also="move, zone",
            charts=(charts.MOVES,),
            rulings=ruled("short-zones stopping-hindrances leg-hindrance"),
        ),
        Term(
            _("Situation"),
            _(
                "The screen's word for a hindrance: whatever slows a move, such as rubble, mud or a bad "
                "leg. One shortens the move, and two reduce it to crawling a meter."
            ),
            play=f"{_ZONES} --hindrance Yard=1; move Ruth Yard",
            also="hindrance, crawling, 0 situation, 1 situation, 2 situations",
            charts=(charts.MOVES,),
            rulings=(*ruled("stopping-hindrances leg-hindrance"), _HINDRANCES),
        ),
        Term(
            _("Power Move"),
            _(
                "An Action spent on running: two zones, or one with a hindrance. With two hindrances it is "
                "a crawl."
            ),
            given=_ZONES,
            play="move Ruth Roof --pace power",
            also="run",
        ),
        Term(
            _("Quick Move"),
            _(
                "A Quick Action: cross the zone you are in and step into the next. With one hindrance, do "
                "only one of those. With two, crawl."
            ),
            given=_ZONES,
            play="move Ruth Yard --pace quick",
        ),
        Term(
            _("Moving through ally"),
            _("Friends make way, so passing one needs no test."),
            given=_ZONES,
            play="move Ruth Yard --past Ivo",
        ),
        Term(
            _("Moving through opponent"),
            _("To slip past a foe, win a test of your Acrobatics against theirs."),
            given=_ZONES,
            play="move Ruth Yard --past Raider",
            also="passing a foe",
        ),
        task_term(
            "climb",
            _("Climbing"),
            _("Test Athletics. The difficulty is the height in meters."),
            "task Ruth climb 4 --with many-holds",
            "repelling, a lot of climbing holds, assisted climbing, not wearing equipment, using superior "
            "gear, using inferior gear, heavy load, negative slope",
            ours=_("After a failure, the GM is offered the fall."),
        ),
        task_term(
            "jump",
            _("Jumping"),
            _(
                "A test to clear a gap or reach a ledge. A run-up and empty hands help; a load or a great "
                "height hinders."
            ),
            "task Ruth jump --with momentum",
            rulings="unnamed-skills",
        ),
        task_term(
            "swim",
            _("Swimming"),
            _("A test to make way in water. What the swimmer wears matters, and so does the water itself."),
            "task Ruth swim --with boots",
            "only swimming suit",
            "unnamed-skills",
        ),
    ),
)
