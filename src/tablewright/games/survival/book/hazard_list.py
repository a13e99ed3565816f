"""The hazards, one row each. Their keys, and those of their settings, are stored and never renamed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from tablewright.games.survival.book.ruling_kinds import Ruling, switch, yes
from tablewright.kernel.glossary import Term
from tablewright.phrase import Phrase, _

STORY_METERS = 3
_SLIPPERY = 2


@dataclass(frozen=True, slots=True)
class Resistance:
    """The test that avoids a hazard."""

    # A number, or the setting that holds it. With none, it is the meters fallen.
    difficulty: int | str | None
    skill: str = "Muscular"
    # It resolves a waiting blast, which cover and a human shield help against.
    blast: bool = False
    # Settings: whether Armor counts, from how many meters the wound is critical, and whether it is on a 1.
    armor: str = ""
    critical_from: str = ""
    critical_on_1: str = ""


@dataclass(frozen=True, slots=True)
class Lasting:
    """How a hazard goes on until the GM ends it."""

    # The setting that holds its period.
    pace: str
    # Each period gives the next of these conditions, which rest cannot end meanwhile, and after the last,
    # the hazard's wounds. With no steps, each period repeats the hazard's test, if it has one.
    steps: tuple[str, ...] = ()
    # It also ends when this condition is cured.
    cured_with: str = ""


@dataclass(frozen=True, slots=True)
class Harm:
    """It strikes at once, or when its test fails: `condition`, then `wounds`, then `after_wounds`."""

    title: Phrase
    # On the rules page, under Damage unless it names a chapter, with its `rulings` and those it `cites`.
    term: Term | None
    test: Resistance | None = None
    condition: str = ""
    # A number, or the setting that holds it.
    wounds: int | str | None = None
    critical: bool = False
    after_wounds: str = ""
    # The setting that holds how much Armor it eats, in place of all other harm, while there is any.
    eats_armor: str = ""
    lasts: Lasting | None = None
    # Or it lasts by its `condition`, which has a rule of its own. If that is deadly, ending it ends Dying.
    lingers: Literal["", "harmful", "deadly"] = ""
    # Its own sentences in the log: as it takes hold, for each period, as it ends, and as it eats Armor.
    says: Mapping[Literal["exposed", "suffers", "over", "eats"], Phrase] = field(default_factory=dict)
    rulings: Mapping[str, Ruling] = field(default_factory=dict)
    cites: str = ""
    # Its form asks only what the fields above call for. This brings the wounds out from the rare questions.
    asks_wounds: bool = False

    @property
    def steps(self) -> tuple[str, ...]:
        return self.lasts.steps if self.lasts else ()

    @property
    def retested(self) -> bool:
        return bool(self.lasts and self.test and not self.steps)


_POISON = Harm(
    _("Poison"),
    Term(
        _("Poison, toxin and addiction"),
        _("All three are fought off with a Muscular test. Someone who fails is Infected, and takes wounds."),
        play="hazard poison Ruth --kept 6",
        also="poison, toxin, addiction",
    ),
    test=Resistance("poison-difficulty"),
    condition="infected",
    wounds="poison-wounds",
    lasts=Lasting("poison-pace", cured_with="infected"),
    rulings={
        "poison-difficulty": Ruling(
            _("Poison is resisted at this difficulty, at once and then until it is cured."), 2
        ),
        "poison-pace": switch(_("Poison must be resisted again this often."), "scene", "encounter", "round"),
        "poison-wounds": Ruling(_("A poison that is not resisted causes this many wounds."), 1),
    },
    cites="cure-difficulty",
)

HAZARDS: Mapping[str, Harm] = {
    "wound": Harm(_("Wound"), None, wounds=1, asks_wounds=True),
    "acid": Harm(
        _("Acid"),
        Term(
            _("Acid"),
            _("It eats through armor before it harms the wearer."),
            given="adjust Ruth --armor 2",
            play="hazard acid Ruth",
        ),
        wounds=1,
        eats_armor="acid-armor",
        says={"eats": _("Acid eats {name}'s armor, down to {n}.")},
        rulings={"acid-armor": Ruling(_("Acid eats this much Armor instead of wounding."), 1, least=1)},
    ),
    "bleed": Harm(
        _("Bleed"),
        Term(
            _("Bleed"),
            _("Someone who is still Bleeding when the day is over starts Dying."),
            play="hazard bleed Ruth; treat Ivo Ruth bleeding",
            also="bleeding",
        ),
        condition="bleeding",
        lingers="deadly",
        cites="cure-difficulty",
    ),
    "burn": Harm(
        _("Burn"),
        Term(
            _("Burn"),
            _("Someone who is Burning takes a wound in each round, until an Action puts the fire out."),
            play="hazard burn Raider; advance round",
            also="burning, fire damage",
        ),
        condition="burning",
        lingers="harmful",
        rulings={
            "burning": switch(
                _("Fire wounds either as its victim's turn starts or as the round ends."), "turn", "round"
            )
        },
    ),
    "cold": Harm(
        _("Cold"),
        Term(
            _("Cold"),
            _(
                "Exposure first brings Privation, and after that wounds. How fast depends on how "
                "bitter it is."
            ),
            play="hazard cold Ruth; advance encounter; hazard cold Ruth --off",
        ),
        wounds="cold-wounds",
        lasts=Lasting("cold-pace", steps=("privation",)),
        says={"exposed": _("{name} is out in the cold."), "suffers": _("The cold bites {name}.")},
        rulings={
            "cold-pace": switch(_("Cold does its harm this often."), "encounter", "round", "scene"),
            "cold-strikes": Ruling(
                _("Cold that goes by the hour does its harm at most this many times in a day."), 3, most=24
            ),
            "cold-wounds": Ruling(_("After Privation, cold causes this many wounds each time."), 1),
        },
        cites="hazard-rates daily-strikes",
    ),
    "electrical": Harm(
        _("Electrical"),
        Term(
            _("Electrical"),
            _("A shock wounds critically and stuns, whatever armor the victim wears."),
            play="hazard electrical Ruth",
            also="electricity, shock",
        ),
        wounds="shock-wounds",
        critical=True,
        after_wounds="stunned",
        rulings={"shock-wounds": Ruling(_("An electric shock causes this many critical wounds."), 1)},
    ),
    "slippery": Harm(
        _("Slippery"),
        Term(
            _("Slippery"),
            _("On treacherous footing, test Acrobatics against {n} each round, or fall Prone.", n=_SLIPPERY),
            play="hazard slippery Ruth",
        ),
        test=Resistance(_SLIPPERY, "Acrobatics"),
        condition="prone",
    ),
    "asphyxia": Harm(
        _("Asphyxia"),
        Term(
            _("Asphyxia"),
            _("Someone with no air becomes Exhausted, then suffers Privation, and then starts Dying."),
            play="hazard asphyxia Ruth; advance round",
            also="drowning, suffocation",
        ),
        lasts=Lasting("asphyxia-pace", steps=("exhausted", "privation", "dying")),
        says={
            "exposed": _("{name} cannot breathe."),
            "suffers": _("{name} fights for air."),
            "over": _("{name} can breathe again."),
        },
        rulings={
            "asphyxia-pace": switch(
                _("Asphyxia takes its next step this often."), "round", "encounter", "scene"
            )
        },
        cites="hazard-rates",
    ),
    "fall": Harm(
        _("Fall"),
        Term(
            _("Falling"),
            _(
                "Test Muscular, with the drop in meters as the difficulty. Each floor of a building counts "
                "as {n} meters.",
                n=STORY_METERS,
            ),
            play="hazard fall Ruth --meters 4 --kept 6",
            also="fall",
        ),
        test=Resistance(None, critical_from="critical-fall", critical_on_1="fall-1"),
        wounds="fall-wounds",
        rulings={
            "fall-wounds": Ruling(_("A fall that is not resisted causes this many wounds."), 1),
            "critical-fall": Ruling(_("A fall of this many meters or more wounds critically."), 9),
            "fall-1": yes(_("A 1 makes the wound of any fall critical.")),
        },
    ),
    "poison": _POISON,
    "toxin": replace(_POISON, title=_("Toxin"), term=None),
    "addiction": replace(_POISON, title=_("Addiction"), term=None),
    "explosion": Harm(
        _("Explosion"),
        Term(
            _("Explosive"),
            _("A blast reaches everything within 10 meters of it."),
            play="hazard explosion Ruth Raider",
            also="explosion, blast",
            chapter=_("Advanced combat"),
            place=5,
        ),
        test=Resistance("blast-difficulty", blast=True, armor="blast-armor"),
        wounds="blast-wounds",
        rulings={
            "blast-difficulty": Ruling(_("A blast is resisted with Muscular, at this difficulty."), 5),
            "blast-armor": yes(_("Armor counts against a blast.")),
            "blast-wounds": Ruling(_("A blast that is not resisted causes this many wounds."), 1),
        },
    ),
}
HAZARD_RULINGS = {key: ruling for harm in HAZARDS.values() for key, ruling in harm.rulings.items()}
