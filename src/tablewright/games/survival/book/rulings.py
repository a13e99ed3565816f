"""What the table does where the screen is silent, and where each answer comes from."""

from collections.abc import Callable, Mapping

from tablewright.games.survival.book.hazard_list import HAZARD_RULINGS
from tablewright.games.survival.book.ruling_kinds import Ruling, no, switch, yes
from tablewright.games.survival.book.vocabulary import SKILLS
from tablewright.kernel.glossary import Source
from tablewright.phrase import Phrase, _, sense

SOURCES: Mapping[Source, Phrase] = {
    "printed": _("printed on the screen"),
    "inferred": _("inferred from the screen"),
    "ours": _("our ruling"),
}
OPTIONS: Mapping[str, Phrase] = {
    "defender": _("The defender"),
    "attacker": _("The attacker"),
    "by-location": _("By its place"),
    "separate": _("Apart from it"),
    "suggest": _("Offer it"),
    "apply": _("Apply it"),
    "none": _("No effect"),
    "automatic": _("The table"),
    "gm": _("The GM"),
    "foes": _("The foes"),
    "party": _("The party"),
    "on": _("Yes"),
    "off": _("No"),
    "action": _("Action"),
    "quick": _("Quick Action"),
    "free": _("Nothing"),
    "one": _("One"),
    "all": _("All"),
    "turn": _("As the turn starts"),
    "round": _("As the round ends"),
    "encounter": _("Each hour or encounter"),
    "scene": _("As the day ends"),
    "one-for-one": _("One for one"),
    "outright": _("Outright"),
    "criticals-full": _("With the critical slots full"),
    "first-critical": _("At the first critical wound"),
    "all-full": _("With every slot full"),
    "split": _("The roller on a 20, the GM on a 1"),
    "roller": _("The roller"),
    "up": sense("rounding", "Up"),
    "down": sense("rounding", "Down"),
}


RULINGS: Mapping[str, Ruling] = {
    "advantage": Ruling(
        "ours",
        _("Advantages and disadvantages cancel. Each one left adds a d20; keep the best, or the worst."),
    ),
    "cancelling": switch(
        "ours",
        _("How advantages and disadvantages cancel. Outright, any of each leaves one plain die."),
        "one-for-one",
        "outright",
    ),
    "stacking-cap": Ruling("inferred", _("Most advantages or disadvantages that count; 0 for no cap."), 0),
    "tier-step": Ruling(
        "inferred", _("A better rating is one advantage, plus one for each gap of this size."), 5, least=1
    ),
    "usual-difficulty": Ruling("ours", _("Difficulty of a test for which none is given."), 2, least=-99),
    "opposed": Ruling("inferred", _("An opposed test is one roll, against the other side's rating.")),
    "npc-attacks": switch("inferred", _("Who rolls when an NPC attacks a player."), "defender", "attacker"),
    "same-side": switch(
        "ours", _("Who rolls an attack between two players, or two NPCs."), "attacker", "defender"
    ),
    "normal-slots": Ruling(
        "ours", _("Places that take one normal wound each."), "left arm, right arm, left leg, right leg"
    ),
    "critical-slots": Ruling("ours", _("Places that take one critical wound each."), "head, torso"),
    "severity": switch(
        "ours", _("Whether a wound is critical by its place, or apart from it."), "by-location", "separate"
    ),
    "dying": switch(
        "ours",
        _("When Dying starts: by default, with the critical slots full. Normal wounds spill over into them."),
        "criticals-full",
        "first-critical",
        "all-full",
    ),
    "stabilizing": switch(
        "ours",
        _("When the death of the unattended dying is put to the GM. The attended are stable."),
        "scene",
        "encounter",
    ),
    "actions": Ruling("inferred", _("Actions in each turn."), 1),
    "quick-actions": Ruling("inferred", _("Quick Actions in a turn. An Action can serve as one."), 1),
    "strict-turns": no(
        "inferred", _("Whether going over a turn's actions is refused. Otherwise it only warns.")
    ),
    "wound-effect": switch(
        "ours", _("A disadvantage when a test uses a wounded part."), "suggest", "apply", "none"
    ),
    "leg-hindrance": Ruling("ours", _("Hindrances to movement from a wounded leg."), 1),
    "wounds-per-hit": Ruling("inferred", _("Wounds that one hit causes."), 1, least=1),
    "attack-20": no(
        "inferred", _("Whether the critical wound of an attack's 20 stays when a general effect is picked.")
    ),
    "npc-statistics": Ruling(
        "ours",
        _("One rating covers a foe's skills. Only a boss has as many wound slots as a player."),
    ),
    "minion-wounds": Ruling("ours", _("Wounds that bring down a minion."), 1, least=1, most=20),
    "regular-slots": Ruling("ours", _("Places that take a regular foe's normal wounds."), "arm, leg"),
    "regular-critical-slots": Ruling("ours", _("Places that take a regular foe's critical wounds."), "torso"),
    "npc-wounds": switch("ours", _("Who places an NPC's wounds."), "automatic", "gm"),
    "skills": Ruling("inferred", _("The skills of this table."), ", ".join(SKILLS)),
    "creation": Ruling(
        "ours", _("Suggested ratings for a new character; the rest are 0."), "6, 5, 5, 3, 3, 3, 2, 2, 2, 2"
    ),
    "learning-gains": Ruling(
        "ours", _("Most skills raised in one downtime. Each ticked box is one even test."), 3
    ),
    "learning-step": Ruling("ours", _("Points that a skill gains from learning."), 1, least=1, most=9),
    "learning-advantages": Ruling(
        "ours", _("Advantages on a test to learn; below 0, disadvantages."), 0, least=-9, most=9
    ),
    "mentor-advantages": Ruling("ours", _("Advantages that a mentor gives."), 1, most=9),
    "fatigue-effect": switch(
        "ours", _("One disadvantage each for Exhausted and Privation."), "suggest", "apply", "none"
    ),
    "infection": yes("ours", _("Infected stops natural recovery.")),
    "stunned-turns": Ruling("ours", _("Turns that a stunned character loses."), 1, least=1),
    "rest-clears": yes("ours", _("Rest ends Exhausted, and with food Privation.")),
    "waking": switch("ours", _("When the unconscious wake."), "encounter", "scene"),
    "cure-difficulty": Ruling("ours", _("Medicine difficulty to end Bleeding or Infected."), 2),
    "daily-supplies": Ruling("ours", _("Supplies eaten each day. Going without brings Privation."), 1),
    "hunger-wounds": Ruling("ours", _("Wounds for each hungry day after the first."), 1),
    "first-supplies": Ruling("ours", _("Supplies that a new character starts with."), 3),
    "initiative-once": yes(
        "ours", _("Whether initiative is rolled once a fight. Otherwise it is rolled each round.")
    ),
    "initiative-tie": switch("ours", _("Who starts when initiative is even."), "foes", "party"),
    "initiative-bonus": Ruling("ours", _("Rounds in which initiative wins or loses Quick Actions."), 1),
    "counted-once": yes(
        "inferred", _("Cover, and three against one, each count once in a roll. Otherwise twice.")
    ),
    "armor": Ruling("ours", _("Armor is a number, usually 0 to 4, added to Muscular.")),
    "dodge-armor": no("printed", _("Whether Armor also counts against attacks that are dodged.")),
    "short-zones": Ruling(
        "ours", _("Zones are about 10 m wide. A target more zones away than this is at long range."), 1
    ),
    "long-zones": Ruling("ours", _("Zones that long range reaches."), 10, least=1),
    "point-blank": no("ours", _("Whether every shot inside the shooter's own zone is point blank.")),
    "stopping-hindrances": Ruling("ours", _("Hindrances that stop all movement."), 3, least=1),
    "recoil": Ruling("ours", _("Recoil of a weapon that states none."), 1),
    "braced-recoil": Ruling("ours", _("Most recoil that a braced weapon has."), 0),
    "full-auto": yes(
        "ours", _("Whether recoil counts in full auto, which is one test for each target in the arc.")
    ),
    "grenade-skill": Ruling("ours", _("Skill for throwing a grenade."), "Athletics", skill=True),
    "grenade-near": Ruling("ours", _("Difficulty to throw a grenade within short range."), 2),
    "grenade-far": Ruling("ours", _("Difficulty to throw a grenade farther."), 5),
    "scatter": yes("ours", _("Whether a missed grenade scatters. Otherwise it is harmless.")),
    "scatter-rolls": Ruling("printed", _("Dice rolled on the scatter chart."), 3, least=1, most=9),
    "scatter-step": Ruling("ours", _("Meters that each scatter die moves a grenade."), 3, least=1),
    "scatter-chart": yes("inferred", _("The top of the scatter chart points away from the thrower.")),
    "structures": Ruling("inferred", _("Resistance is the difficulty, and Structure the successes needed.")),
    "metal-beam": Ruling(
        "printed", _("Structure of a metal beam. The rows above it suggest that 8 was meant."), 6, least=1
    ),
    "extended-20": Ruling("ours", _("Successes that a 20 adds to an extended test."), 2, least=1),
    "extended-1": Ruling("ours", _("Successes that a 1 takes from an extended test."), 1),
    "effects": switch(
        "ours",
        _("Who may pick the effect of a roll. By default the roller on a 20, and the GM on a 1."),
        "split",
        "gm",
        "roller",
    ),
    "helpers": Ruling(
        "inferred", _("Before a group test, the GM says whether all must succeed or only one.")
    ),
    "helper-advantages": Ruling("inferred", _("Advantages that each helper gives."), 1, least=1, most=9),
    "maneuver-armor": no("ours", _("Whether Armor counts against a maneuver.")),
    "treatment": switch("ours", _("Wounds healed by a treatment: one, or all."), "one", "all"),
    "daily-treatments": Ruling("ours", _("Treatments that a patient can have in a day; 0 for no limit."), 1),
    "treatment-counts-all": yes(
        "ours", _("Whether a treatment's difficulty counts the wounds that its kit cannot heal.")
    ),
    "treatment-20": Ruling("ours", _("Extra wounds healed by a 20 on a treatment."), 1),
    "rest-hours": Ruling(
        "ours",
        _("Hours of rest that cover a day's sleep and relaxing, and earn a recovery."),
        8,
        least=1,
        most=24,
    ),
    "recovery-20": Ruling("ours", _("Extra wounds healed by a 20 on natural recovery."), 1),
    **HAZARD_RULINGS,
    "hazard-rates": Ruling(
        "ours",
        _(
            "Hazards strike as the GM moves the clock on, and during the hours of work or rest. One that"
            " goes by the round then strikes three times."
        ),
    ),
    "daily-strikes": Ruling(
        "ours", _("Times that an hourly hazard strikes for each day that the GM ends."), 1, most=24
    ),
    "wear": Ruling("ours", _("Items wear from Superior down to Broken.")),
    "full-repair": yes(
        "ours", _("Whether a repair restores an item's first quality. Otherwise it gains one grade.")
    ),
    "jam-cost": switch("ours", _("What it takes to clear a jam."), "action", "quick", "free"),
    "failed-crafting": Ruling(
        "ours", _("Percent of the Scraps that a plain failure in crafting wastes."), 0, most=100
    ),
    "dismantle-scraps": Ruling(
        "ours", _("Scraps that dismantling costs, as a multiple of the normal price."), 0
    ),
    "crafting-waste": Ruling("ours", _("Percent of the Scraps that a 1 in crafting wastes."), 50, most=100),
    "rounding": switch(
        "inferred",
        _("Which way halves round in a difficulty or a yield. Prices round them up."),
        "up",
        "down",
    ),
    "loot": Ruling(
        "ours", _("What is found, and what things cost, is for the GM to say. Scraps are not money.")
    ),
    "unnamed-skills": Ruling(
        "ours",
        _(
            "Jumping and swimming use Athletics, travel Survival, and commanding Persuade."
            " The GM can change any task's skill and difficulty."
        ),
    ),
    "powers-work": yes(
        "inferred", _("Only Struggling cancels a power. Otherwise any failed Mastery test does.")
    ),
    "stain": Ruling(
        "inferred",
        _("Stain is a count with no effect. The GM can give it one as a circumstance of the zone."),
    ),
    "haggling": no(
        "ours", _("Whether any failed haggle moves the price against you. Otherwise only a 1 does.")
    ),
    "retries": Ruling("ours", _("Times that a haggle may be tried again in one encounter."), 1),
    "activities": Ruling("ours", _("Camp and downtime activities are ordinary tests that raise counters.")),
    "downtime-fed": yes("ours", _("Nobody goes hungry in downtime.")),
    "downtime-days": Ruling("ours", _("Days of downtime, when the GM gives no number."), 7, least=1),
    "story-days": Ruling("ours", _("Days in the month that a story lasts."), 30, least=1),
}


# How a chart reads a ruling: as some table has set it, or by its default.
RulingValue = Callable[[str], int | str | None]


def default_of(key: str) -> int | str | None:
    return RULINGS[key].default
