"""The advanced rules of combat."""

from tablewright.games.survival.combat.attacks import BULLETS
from tablewright.games.survival.glossary import charts
from tablewright.games.survival.glossary.combat import HELD
from tablewright.games.survival.glossary.rulings import ruled
from tablewright.kernel.glossary import Ruling, Term, Topic
from tablewright.phrase import _

_CARBINE = 'item Ruth Carbine --details "Long Arms, magazine 30"'

ADVANCED = Topic(
    _("Advanced combat"),
    (
        Term(
            _("Advanced combat"),
            _(
                "Further options for a fight: backstabbing, called shots, finishing blows, explosives, "
                "automatic fire, cover and human shields."
            ),
            play="attack Ruth Raider --backstab; act Ivo get-cover",
        ),
        Term(
            _("Backstabbing"),
            _(
                "Striking from behind at someone who suspects nothing earns two advantages, one for each "
                "of those facts."
            ),
            play="attack Ivo Raider --backstab",
            also="backstab",
            rulings=ruled("stacking-cap"),
        ),
        Term(
            _("Called shot"),
            _(
                "The attacker accepts a disadvantage and, on a hit, picks the place of the wound. It "
                "cannot be a critical place."
            ),
            play="attack Ruth Raider --called-shot leg",
            also="call shot",
        ),
        Term(
            _("Coup de grâce"),
            _("An attack on someone Dying or Unconscious kills with no roll."),
            given="condition Raider unconscious",
            play="attack Ruth Raider; confirm-death Raider",
            also="finishing blow",
            rulings=(Ruling(_("The GM confirms every death.")),),
        ),
        Term(
            _("Explosive"),
            _("A blast reaches everything within 10 meters of it."),
            play="hazard explosion Ruth Raider",
            also="explosion, blast",
            rulings=ruled("blast-difficulty blast-armor blast-wounds"),
        ),
        Term(
            _("Grenade mechanics"),
            _(
                "Throwing a grenade is a test. On a failure it goes off harmlessly, unless the table uses "
                "scattering. On a 1 it comes back to whoever threw it."
            ),
            given="item Ruth Grenade --details grenade",
            play="grenade Ruth --kept 15; hazard explosion Raider",
            also="grenade, miss",
            rulings=ruled("grenade-skill grenade-near grenade-far blast-difficulty scatter"),
        ),
        Term(
            _("Grenade scattering"),
            _(
                "An optional rule for a missed throw. Roll three d20s; each moves the grenade one step "
                "from the target, in the direction that the chart gives."
            ),
            given="item Ruth Grenade --details grenade",
            play="setting scatter-step 2; grenade Ruth --kept 5",
            also="optional grenade scattering, scatter",
            charts=(charts.scatter(),),
            rulings=ruled("scatter scatter-rolls scatter-step scatter-chart"),
        ),
        Term(
            _("Firing modes"),
            _(
                "An automatic weapon can fire a single shot, a burst at one target, or full auto across an "
                "arc."
            ),
            given=_CARBINE,
            play="attack Ruth Raider --weapon Carbine --mode burst",
            rulings=ruled("recoil braced-recoil full-auto"),
        ),
        Term(
            _("Burst"),
            _(
                "Spends {n} bullets for an advantage on the attack, against which recoil counts as "
                "disadvantage.",
                n=BULLETS["burst"],
            ),
            given=_CARBINE,
            play="act Ruth brace; attack Ruth Raider --weapon Carbine --mode burst",
            also="recoil, brace, braced",
            rulings=ruled("recoil braced-recoil"),
        ),
        Term(
            _("Full auto"),
            _(
                "Spends {n} bullets to attack everyone in a quarter circle in front of the shooter.",
                n=BULLETS["full-auto"],
            ),
            given=_CARBINE,
            play="attack Ruth Raider Ivo --weapon Carbine --mode full-auto",
            rulings=ruled("full-auto recoil braced-recoil"),
        ),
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
    ),
)
