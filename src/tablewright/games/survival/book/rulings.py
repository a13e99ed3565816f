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
    "both": _("Both roll"),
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


TOPICS: dict[Phrase, Mapping[str, Ruling]] = {}
TOPICS[_("Tests and general rules")] = {
    "advantage": Ruling(
        _("Advantages and disadvantages cancel. Each one left adds a d20; keep the best, or the worst.")
    ),
    "cancelling": switch(
        _(
            "Advantages and disadvantages cancel one for one, or outright, so that any of each leaves"
            " one plain die."
        ),
        "one-for-one",
        "outright",
    ),
    "stacking-cap": Ruling(
        _("At most this many advantages or disadvantages count. At 0 there is no cap."), 0, source="inferred"
    ),
    "tier-step": Ruling(
        _("A better rating is one advantage, plus one for each gap of this size."),
        5,
        least=1,
        source="inferred",
    ),
    "usual-difficulty": Ruling(_("A test has this difficulty when none is given."), 2, least=-99),
    "opposed": Ruling(
        _("A test that an NPC opposes is one roll, against the NPC's rating."), source="inferred"
    ),
    "counted-once": yes(
        _("Cover, and three against one, each count once in a roll. Otherwise twice."), source="inferred"
    ),
    "extended-20": Ruling(_("A 20 adds this many successes to an extended test."), 2, least=1),
    "extended-1": Ruling(_("A 1 takes this many successes from an extended test."), 1),
    "effects": switch(
        _("By default, the roller picks the effect of a 20, and the GM picks that of a 1."),
        "split",
        "gm",
        "roller",
    ),
    "helpers": Ruling(
        _("Before a group test, the GM says whether all must succeed or only one."), source="inferred"
    ),
    "helper-advantages": Ruling(
        _("Each helper gives this many advantages."), 1, least=1, most=9, source="inferred"
    ),
    "rounding": switch(
        _("Halves round this way in a difficulty or a yield. In a price they round up."),
        "up",
        "down",
        source="inferred",
    ),
    "retries": Ruling(_("A haggle may be tried again this many times in one encounter."), 1),
}
TOPICS[_("Foes")] = {
    "npc-attacks": switch(
        _("When an NPC attacks a player, either the defender or the attacker rolls."),
        "defender",
        "attacker",
        source="inferred",
    ),
    "npc-statistics": Ruling(
        _("One rating covers a foe's skills. Only a boss has as many wound slots as a player.")
    ),
    "minion-wounds": Ruling(_("This many wounds bring down a minion."), 1, least=1, most=20),
    "regular-slots": Ruling(_("These places take a regular foe's normal wounds."), "arm, leg"),
    "regular-critical-slots": Ruling(_("These places take a regular foe's critical wounds."), "torso"),
    "npc-wounds": switch(_("Either the table or the GM places an NPC's wounds."), "automatic", "gm"),
}
TOPICS[_("Attacks and armor")] = {
    "same-side": switch(
        _(
            "Between two players, both roll, or only the attacker or the defender does. Between two NPCs,"
            " the attacker rolls unless the defender is chosen."
        ),
        "both",
        "attacker",
        "defender",
    ),
    "attack-20": no(
        _(
            "The critical wound of an attack's 20 can stay when a general effect is picked. By default"
            " it goes."
        ),
        source="inferred",
    ),
    "armor": Ruling(_("Armor is a number, usually 0 to 4, added to Muscular.")),
    "dodge-armor": no(
        _("Armor can also count against attacks that are dodged. By default it does not."), source="printed"
    ),
    "short-zones": Ruling(
        _("Zones are about 10 m wide. A target more zones away than this is at long range."), 1
    ),
    "long-zones": Ruling(_("Long range reaches this many zones."), 10, least=1),
    "point-blank": no(
        _("Every shot inside the shooter's own zone can count as point blank. By default it does not.")
    ),
    "recoil": Ruling(_("A weapon that states no recoil has this much."), 1),
    "braced-recoil": Ruling(_("A braced weapon has at most this much recoil."), 0),
    "full-auto": yes(_("Recoil counts in full auto, which is one test for each target in the arc.")),
    "maneuver-armor": no(_("Armor can count against a maneuver. By default it does not.")),
}
TOPICS[_("Wounds and dying")] = {
    "normal-slots": Ruling(
        _("Each of these places takes one normal wound."), "left arm, right arm, left leg, right leg"
    ),
    "critical-slots": Ruling(_("Each of these places takes one critical wound."), "head, torso"),
    "severity": switch(
        _("A wound is critical either by its place or apart from it."), "by-location", "separate"
    ),
    "dying": switch(
        _("By default, Dying starts when the critical slots are full. Normal wounds spill over into them."),
        "criticals-full",
        "first-critical",
        "all-full",
    ),
    "stabilizing": switch(
        _(
            "The death of someone who is dying unattended is put to the GM at this time. The attended"
            " are stable."
        ),
        "scene",
        "encounter",
    ),
    "wound-effect": switch(
        _("A test that uses a wounded part can take a disadvantage."), "suggest", "apply", "none"
    ),
    "leg-hindrance": Ruling(_("A wounded leg adds this many hindrances to movement."), 1),
    "wounds-per-hit": Ruling(_("One hit causes this many wounds."), 1, least=1, source="inferred"),
}
TOPICS[_("Turns and movement")] = {
    "actions": Ruling(_("A character has this many Actions in each turn."), 1, source="inferred"),
    "quick-actions": Ruling(
        _("A character has this many Quick Actions in each turn. An Action can serve as one."),
        1,
        source="inferred",
    ),
    "strict-turns": no(
        _("Going over a turn's actions can be refused. By default it only brings a warning."),
        source="inferred",
    ),
    "initiative-once": yes(_("Initiative is rolled once a fight. Otherwise it is rolled each round.")),
    "initiative-tie": switch(_("This side starts when initiative is even."), "foes", "party"),
    "initiative-bonus": Ruling(_("Initiative wins or loses Quick Actions for this many rounds."), 1),
    "stopping-hindrances": Ruling(_("This many hindrances stop all movement."), 3, least=1),
}
TOPICS[_("Skills, learning and powers")] = {
    "skills": Ruling(_("These are the skills of this table."), ", ".join(SKILLS), source="inferred"),
    "creation": Ruling(
        _("These ratings are suggested for a new character, and the rest are 0."),
        "6, 5, 5, 3, 3, 3, 2, 2, 2, 2",
    ),
    "learning-gains": Ruling(
        _("At most this many skills rise in one downtime. Each ticked box is one even test."), 3
    ),
    "learning-days": Ruling(_("A test to learn takes this many days of downtime."), 1, most=30),
    "learning-step": Ruling(_("A skill gains this many points from learning."), 1, least=1, most=9),
    "learning-advantages": Ruling(
        _("A test to learn has this many advantages. A number below 0 gives disadvantages."),
        0,
        least=-9,
        most=9,
    ),
    "mentor-advantages": Ruling(_("A mentor gives this many advantages."), 1, most=9),
    "unnamed-skills": Ruling(
        _(
            "Jumping and swimming use Athletics, travel Survival, and commanding Persuade."
            " The GM can change any task's skill and difficulty."
        )
    ),
    "powers-work": yes(
        _("Only Struggling cancels a power. Otherwise any failed Mastery test does."), source="inferred"
    ),
}
TOPICS[_("Healing and conditions")] = {
    "fatigue-effect": switch(
        _("Exhausted and Privation can each give one disadvantage."), "suggest", "apply", "none"
    ),
    "infection": yes(_("Infected stops natural recovery.")),
    "stunned-turns": Ruling(_("A stunned character loses this many turns."), 1, least=1),
    "rest-clears": yes(_("Rest ends Exhausted, and with food Privation.")),
    "waking": switch(_("The unconscious wake after an hour, or as the day ends."), "encounter", "scene"),
    "cure-difficulty": Ruling(_("Ending Bleeding or Infected takes a Medicine test of this difficulty."), 2),
    "treatment": switch(_("A treatment heals either one wound or all of them."), "one", "all"),
    "daily-treatments": Ruling(
        _("A patient can have this many treatments in a day. At 0 there is no limit."), 1
    ),
    "treatment-counts-all": yes(
        _("A treatment's difficulty counts even the wounds that its kit cannot heal.")
    ),
    "treatment-20": Ruling(_("A 20 on a treatment heals this many extra wounds."), 1),
    "rest-hours": Ruling(
        _("This many hours of rest cover a day's sleep and relaxing, and earn a recovery."),
        8,
        least=1,
        most=24,
    ),
    "recovery-20": Ruling(_("A 20 on natural recovery heals this many extra wounds."), 1),
}
TOPICS[_("Time and supplies")] = {
    "daily-supplies": Ruling(
        _("A character eats this many supplies each day. Going without brings Privation."), 1
    ),
    "hunger-wounds": Ruling(_("Each hungry day after the first causes this many wounds."), 1),
    "first-supplies": Ruling(_("A new character starts with this many supplies."), 3),
    "own-hours": Ruling(
        _(
            "Each character has hours of their own, so people work and rest side by side. Hours that"
            " somebody leaves free count as rest."
        )
    ),
    "unfinished-work": Ruling(
        _(
            "Work stops when the one who leads it goes down, and nothing comes of it. Travellers keep the"
            " ground that they have covered."
        )
    ),
    "travel-pace": Ruling(_("Travellers cover this many kilometers in an hour."), 4, least=1, most=200),
    "travel-failure": Ruling(_("On a failed test, they cover only this many in an hour."), 2, most=200),
    "working-hours": Ruling(
        _("A day of downtime, or of a journey, holds this many hours of work."), 10, least=1, most=16
    ),
    "downtime-fed": yes(_("Nobody goes hungry in downtime.")),
    "downtime-days": Ruling(_("Downtime lasts this many days when the GM gives no number."), 7, least=1),
    "story-days": Ruling(_("The month that a story lasts has this many days."), 30, least=1),
}
TOPICS[_("What tasks leave")] = {
    "activities": Ruling(
        _("Camp and downtime activities are ordinary tests, whose results stay on the table.")
    ),
    "trap-setting": Ruling(
        _("Setting a trap takes an hour and a test at difficulty 2. The trap keeps its setter's Survival.")
    ),
    "trap-victim": Ruling(
        _(
            "A trap's victim uses the better of the two skills. The dice go to a player, at the same odds: "
            "to the victim's, or else to the setter's."
        )
    ),
    "trap-harm": Ruling(
        _(
            "A trap wounds, restrains or raises the alarm, and is then used up. One that is dodged is used "
            "up too, and one that is spotted still waits."
        )
    ),
    "trap-finding": Ruling(
        _(
            "A successful search finds every hidden trap in the zone. Disarming one tests Survival or "
            "Technicals against the trap's Survival, and a 1 sets it off."
        )
    ),
    "camp-safety": Ruling(
        _(
            "Those in a reinforced camp are offered an advantage from 20:00 to 06:00. Camouflage offers one "
            "on Stealth, a watch on Investigation and initiative, and exploring on foraging and scavenging."
        )
    ),
    "camp-comfort": Ruling(
        _(
            "A shelter and a hot meal each offer an advantage on natural recovery. A fire or a shelter "
            "keeps the cold off those in camp, unless it is so bitter that it strikes every round."
        )
    ),
    "camp-hours": Ruling(_("A campfire, a hot meal and a watch last this many hours."), 24, least=1),
    "camp-leaving": Ruling(
        _(
            "Whoever travels leaves the camp, and the last to go strikes it and packs its store. Only"
            " a built shelter stays, with what is stored in it."
        )
    ),
    "camp-return": Ruling(_("The way back to a camp takes no test, and is walked at the pace of a success.")),
    "morale": Ruling(_("A point of the party's morale buys one advantage on any test of a member.")),
    "morale-days": Ruling(_("Morale lasts this many days from when it was last raised."), 7, least=1),
    "contact-favors": Ruling(
        _("Each success with a contact earns a favor, which is an advantage on a test outside a fight.")
    ),
    "animal-orders": Ruling(
        _(
            "An order that an animal has learned has an advantage. A companion that obeys a combat order "
            "joins its owner's fight."
        )
    ),
    "animal-rating": Ruling(_("A newly trained animal has this rating."), 2),
    "groundwork": Ruling(_("Work that has no rule of its own is worth one advantage, when the GM says so.")),
}
TOPICS[_("Grenades and structures")] = {
    "grenade-skill": Ruling(_("A grenade is thrown with this skill."), "Athletics", skill=True),
    "grenade-near": Ruling(_("Throwing a grenade within short range has this difficulty."), 2),
    "grenade-far": Ruling(_("Throwing a grenade beyond short range has this difficulty."), 5),
    "scatter": yes(_("A missed grenade scatters. Otherwise it is harmless.")),
    "scatter-rolls": Ruling(
        _("This many dice are rolled on the scatter chart."), 3, least=1, most=9, source="printed"
    ),
    "scatter-step": Ruling(_("Each scatter die moves a grenade this many meters."), 3, least=1),
    "scatter-chart": yes(_("The top of the scatter chart points away from the thrower."), source="inferred"),
    "structures": Ruling(
        _("Resistance is the difficulty, and Structure the successes needed."), source="inferred"
    ),
    "metal-beam": Ruling(
        _("A metal beam has this much Structure. The rows above it suggest that 8 was meant."),
        6,
        least=1,
        source="printed",
    ),
}
TOPICS[_("Hazards and stain")] = {
    **HAZARD_RULINGS,
    "hazard-rates": Ruling(
        _(
            "Hazards strike whenever the clock moves. Outside a fight, one that goes by the round strikes"
            " once a minute, or asks for three tests in an hour."
        )
    ),
    "daily-strikes": Ruling(
        _("An hourly hazard strikes this many times in a day, evenly spread."), 24, most=24
    ),
    "stain": Ruling(
        _("Stain is a count with no effect. The GM can give it one as a circumstance of the zone."),
        source="inferred",
    ),
}
TOPICS[_("Gear, crafting and trade")] = {
    "wear": Ruling(_("Items wear from Superior down to Broken.")),
    "full-repair": yes(_("A repair restores an item's first quality. Otherwise the item gains one grade.")),
    "jam-cost": switch(
        _("Clearing a jam takes an Action, a Quick Action or nothing."), "action", "quick", "free"
    ),
    "failed-crafting": Ruling(
        _("A plain failure in crafting wastes this percentage of the Scraps."), 0, most=100
    ),
    "dismantle-scraps": Ruling(_("Dismantling costs this multiple of the normal price in Scraps."), 0),
    "crafting-waste": Ruling(_("A 1 in crafting wastes this percentage of the Scraps."), 50, most=100),
    "loot": Ruling(_("What is found, and what things cost, is for the GM to say. Scraps are not money.")),
    "haggling": no(_("Any failed haggle can move the price against you. By default only a 1 does.")),
}

RULINGS = {key: ruling for topic in TOPICS.values() for key, ruling in topic.items()}
# Those that a new GM meets in the first ten minutes.
MAIN_RULINGS = ("advantage", "opposed", "dying", "npc-statistics", "effects")


# How a chart reads a ruling: as some table has set it, or by its default.
RulingValue = Callable[[str], int | str | None]


def default_of(key: str) -> int | str | None:
    return RULINGS[key].default
