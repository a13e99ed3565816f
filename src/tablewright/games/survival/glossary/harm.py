"""Damage, healing and conditions."""

from tablewright.games.survival.activities.hazards import SLIPPERY, STORY_METERS
from tablewright.games.survival.book.help import ruled
from tablewright.kernel.glossary import Term, Topic
from tablewright.phrase import _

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
