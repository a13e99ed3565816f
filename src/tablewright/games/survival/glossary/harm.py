"""Damage, healing and conditions."""

from tablewright.games.survival.activities.hazards import SLIPPERY, STORY_METERS
from tablewright.games.survival.activities.recovery import CARRYING, FULL_REST, RECOVERY, TREATMENT_MINUTES
from tablewright.games.survival.book.vocabulary import STANCES
from tablewright.games.survival.glossary.combat import HELD
from tablewright.games.survival.glossary.rulings import ruled
from tablewright.games.survival.state.world import HOUR
from tablewright.kernel.glossary import Ruling, Term, Topic
from tablewright.phrase import _

_HURT = 'adjust Ruth --wound "left arm"'

DAMAGE = Topic(
    _("Damage"),
    (
        Term(
            _("Damage"),
            _(
                "There are no damage numbers: a hit is a wound. Acid, bleeding, fire, cold, electricity, "
                "slippery ground, lack of air, falls and poison each have a rule of their own, and the "
                "table remembers those that go on."
            ),
            play="hazard wound Raider",
            also="hazard, damage types",
            rulings=ruled("wounds-per-hit hazard-rates"),
        ),
        Term(
            _("Acid"),
            _("It eats through armor before it harms the wearer."),
            given="adjust Ruth --armor 2",
            play="hazard acid Ruth",
            rulings=ruled("acid-armor"),
        ),
        Term(
            _("Bleed"),
            _("Someone who is still Bleeding when the day is over starts Dying."),
            play="hazard bleed Ruth; treat Ivo Ruth bleeding",
            also="bleeding",
            rulings=ruled("cure-difficulty"),
        ),
        Term(
            _("Burn"),
            _("Someone who is Burning takes a wound in each round, until an Action puts the fire out."),
            play="hazard burn Raider; advance round",
            also="burning, fire damage",
            rulings=ruled("burning"),
        ),
        Term(
            _("Cold"),
            _(
                "Exposure first brings Privation, and after that wounds. How fast depends on how bitter it "
                "is."
            ),
            play="hazard cold Ruth; advance encounter; hazard cold Ruth --off",
            rulings=ruled("cold-pace cold-wounds hazard-rates daily-strikes"),
        ),
        Term(
            _("Electrical"),
            _("A shock wounds critically and stuns, whatever armor the victim wears."),
            play="hazard electrical Ruth",
            also="electricity, shock",
            rulings=ruled("shock-wounds"),
        ),
        Term(
            _("Slippery"),
            _("On treacherous footing, test Acrobatics against {n} each round, or fall Prone.", n=SLIPPERY),
            play="hazard slippery Ruth",
        ),
        Term(
            _("Asphyxia"),
            _("Someone with no air becomes Exhausted, then suffers Privation, and then starts Dying."),
            play="hazard asphyxia Ruth; advance round",
            also="drowning, suffocation",
            rulings=ruled("asphyxia-pace hazard-rates"),
        ),
        Term(
            _("Falling"),
            _(
                "Test Muscular, with the drop in meters as the difficulty. Each floor of a building counts "
                "as {n} meters.",
                n=STORY_METERS,
            ),
            play="hazard fall Ruth --meters 4 --kept 6",
            also="fall",
            rulings=ruled("fall-wounds critical-fall fall-1"),
        ),
        Term(
            _("Poison, toxin and addiction"),
            _(
                "All three are fought off with a Muscular test. Someone who fails is Infected, and takes "
                "wounds."
            ),
            play="hazard poison Ruth --kept 6",
            also="poison, toxin, addiction",
            rulings=ruled("poison-difficulty poison-pace poison-wounds cure-difficulty"),
        ),
    ),
)

HEALTH = Topic(
    _("Health and recovery"),
    (
        Term(
            _("Health and wounds"),
            _(
                "Health is a set of wound slots and conditions. Wounds mend slowly with rest, or faster "
                "with a kit and a Medicine test. With too many, a character is Dying."
            ),
            given=_HURT,
            play="treat Ivo Ruth; rest Ruth",
            also="health, healing",
            rulings=ruled("normal-slots critical-slots dying"),
        ),
        Term(
            _("Non-lethal damage"),
            _(
                "Harm that is meant to subdue. Where it would leave the victim Dying, they are only "
                "Unconscious."
            ),
            play="attack Ruth Raider --unarmed --non-lethal",
            also="non-lethal",
            rulings=ruled("waking"),
        ),
        Term(
            _("Resting and natural recovery"),
            _(
                "A day without six hours of sleep and two of ease leaves a character Exhausted. After "
                "{hours} hours of rest, a Muscular test against {n} heals a wound, normal ones first. A 20 "
                "heals more, and a 1 means that the next rest heals nothing.",
                hours=FULL_REST,
                n=RECOVERY,
            ),
            given=_HURT,
            play="rest Ruth; answer Ruth",
            also="rest, resting, natural recovery, recovery, sleep",
            rulings=ruled("rest-hours recovery-20 infection"),
        ),
        Term(
            _("First aid and surgery"),
            _(
                "Normal wounds need a first aid kit, and critical ones a surgery kit. The patient lies "
                "still for {hours} hours. Test Medicine against the number of wounds, counting each "
                "critical one twice. Treating yourself gives a disadvantage.",
                hours=TREATMENT_MINUTES // HOUR,
            ),
            given=_HURT,
            play="treat Ivo Ruth first-aid",
            also="first aid, surgery, first aid kit, surgery kit, treatment",
            rulings=ruled("treatment daily-treatments treatment-counts-all treatment-20 cure-difficulty"),
        ),
        Term(
            _("Stabilizing"),
            _(
                "A Dying character needs someone at their side, and cannot be left alone for a whole day. "
                "Moving them safely takes a Medicine test against {n}.",
                n=CARRYING,
            ),
            given="condition Ruth dying",
            play="stabilize Ivo Ruth; stabilize Ivo Ruth --move",
            also="stabilizing dying character, stabilising, stable",
            rulings=(
                Ruling(
                    _(
                        "The screen's line on this is garbled, so this reading is ours. A failed move "
                        "leaves the patient unstable."
                    )
                ),
                *ruled("stabilizing"),
            ),
        ),
        Term(
            _("Hunger and thirst"),
            _(
                "Supplies are days of food and water, which foraging refills. The screen does not say what "
                "going without does."
            ),
            play="adjust Ruth --supplies 2; advance scene",
            also="supplies, food, water, hunger, thirst",
            rulings=ruled("daily-supplies hunger-wounds first-supplies downtime-fed"),
        ),
    ),
)

CONDITIONS = Topic(
    _("Conditions"),
    (
        Term(
            _("Conditions"),
            _(
                "Boxes on the sheet for what ails a character. The screen names them and says what causes "
                "them; most of what they do, and how they end, is our ruling."
            ),
            play="condition Ruth exhausted; condition Ruth exhausted --off",
            rulings=ruled("infection stunned-turns fatigue-effect rest-clears"),
        ),
        Term(
            _("Exhausted"),
            _(
                "Worn out, by lack of sleep, lack of air, a draining power or a catastrophe. More strain "
                "of that sort leads to Privation."
            ),
            play="condition Ruth exhausted; rest Ruth",
            also="exhaustion",
            rulings=ruled("fatigue-effect rest-clears"),
        ),
        Term(
            _("Privation"),
            _(
                "The body is going without something vital, such as warmth or air. Cold, choking, asphyxia "
                "and draining powers all cause it, and each gets worse for someone who has it already."
            ),
            play="condition Ruth privation",
            rulings=ruled("fatigue-effect rest-clears daily-supplies"),
        ),
        Term(
            _("Infected"),
            _("Sick from a poison, a toxin or an addiction."),
            play="condition Ruth infected; treat Ivo Ruth infection",
            also="infection",
            rulings=ruled("infection cure-difficulty"),
        ),
        Term(
            _("Stunned"),
            _("Dazed for a moment, by a shock or a chokehold."),
            play="condition Raider stunned",
            also="stun",
            rulings=ruled("stunned-turns"),
        ),
        Term(
            _("Prone"),
            _(
                "Lying on the ground. Close attacks on the character have an advantage, and shots a "
                "disadvantage. Standing up is a Quick Action."
            ),
            play="condition Ruth prone; act Ruth stand-up",
        ),
        Term(
            _("Grappled"),
            _("Held by someone. The character can only try to break free, and may be dragged or choked."),
            play=f"{HELD}; act Ruth release",
            rulings=(Ruling(_("A grappled character counts as a restrained target."), "inferred"),),
        ),
        Term(
            _("Unconscious"),
            _("Out cold, from non-lethal harm or a draining power, and open to a coup de grâce."),
            play="condition Raider unconscious; advance encounter",
            rulings=ruled("waking"),
        ),
        Term(
            _("Dying"),
            _(
                "Down and close to death, from wounds, blood loss or lack of air. The character needs "
                "stabilizing, and is open to a coup de grâce."
            ),
            play="condition Ruth dying; stabilize Ivo Ruth",
            rulings=(
                *ruled("dying stabilizing"),
                Ruling(
                    _(
                        "It ends once nothing is causing it, on healing or after a night with someone "
                        "attending."
                    )
                ),
                Ruling(
                    _(
                        "Natural recovery waits while a death is put to the GM. A night with someone "
                        "attending withdraws the question, except after a coup de grâce."
                    )
                ),
            ),
        ),
        Term(
            _("Dead"),
            _(
                "Out of the story for good. The table proposes a death when the rules call for one, and "
                "the GM confirms it or spares the character."
            ),
            given="condition Raider dying; attack Ruth Raider",
            play="confirm-death Raider; remove --fallen",
            also="death",
            rulings=ruled("stabilizing"),
        ),
        Term(
            _("Stances"),
            _(
                "Passing facts about a character that bear on tests, such as being in cover, encumbered, "
                "restrained or hiding. Players can switch these for themselves, and the table then counts "
                "them."
            ),
            play="condition Ruth encumbered --as Ruth",
            lists=(*STANCES, *STANCES.values()),
            rulings=(Ruling(_("Nothing is weighed: Encumbered is simply on or off.")),),
        ),
    ),
)
