"""The game's own words: skills, body parts, conditions and the difficulty ladder."""

import re
from collections.abc import Mapping

from tablewright.games.survival.book.hazard_list import HAZARDS
from tablewright.kernel.names import folded, pick
from tablewright.phrase import Phrase, Words, _, counted, joined

MASTERY = "Mastery Level"
HOUR = 60
MOST_RATING = 999
# Of money, items, ammunition and anything else that is counted.
MOST_COUNT = 10**9

SKILLS: Mapping[str, Phrase] = {
    "Acrobatics": _("Acrobatics"),
    "Athletics": _("Athletics"),
    "Brutal Fighting": _("Brutal Fighting"),
    "Finesse Fighting": _("Finesse Fighting"),
    "Investigation": _("Investigation"),
    "Knowledge": _("Knowledge"),
    "Long Arms": _("Long Arms"),
    "Medicine": _("Medicine"),
    "Muscular": _("Muscular"),
    "Persuade": _("Persuade"),
    "Sleight of Hand": _("Sleight of Hand"),
    "Small Arms": _("Small Arms"),
    "Stealth": _("Stealth"),
    "Survival": _("Survival"),
    "Technicals": _("Technicals"),
    MASTERY: _("Mastery Level"),
}

# Each attack skill, and the skill that defends against it. Armor adds to Muscular only.
DEFENCES: Mapping[str, str] = {
    "Brutal Fighting": "Muscular",
    "Long Arms": "Muscular",
    "Finesse Fighting": "Acrobatics",
    "Small Arms": "Acrobatics",
}
MELEE = ("Brutal Fighting", "Finesse Fighting")

# The ratings that a fight goes against, besides Armor.
FIGHTING = (*DEFENCES, "Muscular", "Acrobatics", "Sleight of Hand")

LADDER: Mapping[str, tuple[int, Phrase]] = {
    "very-easy": (-2, _("Very Easy")),
    "straightforward": (0, _("Straightforward")),
    "average": (2, _("Average")),
    "challenging": (5, _("Challenging")),
    "difficult": (8, _("Difficult")),
    "hard": (12, _("Hard")),
    "very-hard": (16, _("Very Hard")),
}

RANGES: Mapping[str, Phrase] = {
    "close": _("Close (3 m)"),
    "short": _("Short (10 m)"),
    "long": _("Long (100 m)"),
    "beyond": _("Beyond 100 m"),
}

CONDITIONS: Mapping[str, Phrase] = {
    "exhausted": _("Exhausted"),
    "privation": _("Privation"),
    "infected": _("Infected"),
    "stunned": _("Stunned"),
    "prone": _("Prone"),
    "grappled": _("Grappled"),
    "bleeding": _("Bleeding"),
    "burning": _("Burning"),
    "unconscious": _("Unconscious"),
    "dying": _("Dying"),
    "dead": _("Dead"),
}

# Kept with the conditions, but a player may switch these for their own character.
STANCES: Mapping[str, Phrase] = {
    "cover": _("In cover"),
    "full-defence": _("Full defence"),
    "braced": _("Braced"),
    "disarmed": _("Disarmed"),
    "hiding": _("Hiding"),
    "unaware": _("Unaware"),
    "encumbered": _("Encumbered"),
    "restrained": _("Restrained"),
    "blindness": _("Blinded"),
    "distracted": _("Distracted"),
    "in-water": _("In water"),
    "fast-moving": _("Moving fast"),
    "large": _("Large"),
    "small": _("Small"),
}
STATES = {**CONDITIONS, **STANCES}

QUALITIES: Mapping[str, Phrase] = {
    "broken": _("Broken"),
    "inferior": _("Inferior"),
    "normal": _("Normal"),
    "superior": _("Superior"),
}

PURSE: Mapping[str, Phrase] = {"scraps": _("Scraps"), "money": _("Money"), "supplies": _("Supplies")}

# The parts of an NPC's sheet, each secret until the GM reveals it.
PARTS: Mapping[str, Phrase] = {
    "fighting": _("Fighting ratings"),
    "skills": _("All skills"),
    "gear": _("Gear"),
    "powers": _("Powers"),
    "notes": _("Notes"),
}

_OTHERS: Mapping[str, Phrase] = {
    "left arm": _("left arm"),
    "right arm": _("right arm"),
    "left leg": _("left leg"),
    "right leg": _("right leg"),
    "head": _("head"),
    "torso": _("torso"),
    "arm": _("arm"),
    "leg": _("leg"),
    "body": _("body"),
    "armor": _("Armor"),
    "rating": _("Rating"),
    "Morale": _("Morale"),
    "Contacts": _("Contacts"),
    "Rumors": _("Rumors"),
    "Shelter": _("Shelter"),
    "Animal training": _("Animal training"),
    "Camp comfort": _("Camp comfort"),
    "Camp safety": _("Camp safety"),
    "Traps": _("Traps"),
    **{key: harm.title for key, harm in HAZARDS.items() if harm.lasts},
}
# What the ready-made characters carry and can do.
_BELONGINGS: Mapping[str, Phrase] = {
    "Pistol": _("Pistol"),
    "Flashlight": _("Flashlight"),
    "Crowbar": _("Crowbar"),
    "Torch": _("Torch"),
    "Grenade": _("Grenade"),
    "Scalpel": _("Scalpel"),
    "First aid kit": _("First aid kit"),
    "Surgery kit": _("Surgery kit"),
    "Bow": _("Bow"),
    "Knife": _("Knife"),
    "Rope": _("Rope"),
    "Carbine": _("Carbine"),
    "Tool kit": _("Tool kit"),
    "Sickle": _("Sickle"),
    "Still the pain": _("Still the pain"),
    "Wither": _("Wither"),
    "Red thread": _("Red thread"),
    "Night eyes": _("Night eyes"),
}

_TERMS = {**SKILLS, **STATES, **QUALITIES, **PURSE, **_OTHERS}


def term(name: str) -> Words:
    """One of the game's own words, translatable; any other word is the table's own text."""
    return _TERMS.get(name) or belonging(name)


def belonging(name: str) -> Words:
    """An item or a power: only the ready-made ones and a gun's loose rounds are ours to translate."""
    if (gun := name.removesuffix(" ammunition")) != name:
        return _("{gun} ammunition", gun=_BELONGINGS.get(gun, gun))
    return _BELONGINGS.get(name, name)


def wound_place(slot: str, critical: bool) -> Words:
    return _("{place} (critical)", place=term(slot)) if critical else term(slot)


def rounded(top: int, bottom: int) -> int:
    """Halves go up, where Python's `round` would send 2.5 to 2."""
    return (2 * top + bottom) // (2 * bottom)


def named(typed: str, labels: Mapping[str, Words], unknown: Words) -> str:
    """The key that was typed, as itself or as its label."""
    if typed in labels:
        return typed
    if exact := [key for key in labels if folded(key) == folded(typed)]:
        return exact[0]
    return pick(typed, ((str(label), key) for key, label in labels.items()), unknown)


def read_difficulty(typed: str) -> int:
    if re.fullmatch(r"[+-]?\d{1,3}", digits := typed.replace("−", "-")):
        return int(digits)
    unknown = _("“{typed}” is not a difficulty. Give a whole number up to 999, or a name.", typed=typed[:60])
    return LADDER[named(typed, {key: label for key, (_n, label) in LADDER.items()}, unknown)][0]


def duration(minutes: int) -> Words:
    hours, odd = divmod(minutes, HOUR)
    whole, over = counted("{n} hour", "{n} hours", hours), counted("{n} minute", "{n} minutes", odd)
    return joined([whole, over], " ") if hours and odd else over if odd else whole
