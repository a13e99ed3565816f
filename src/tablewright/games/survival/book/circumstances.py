"""Every advantage and disadvantage, by the kind of test that it bears on."""

from collections.abc import Iterable, Mapping

from tablewright.games.survival.book.vocabulary import named
from tablewright.phrase import Phrase, Words, _, sense

LABELS: Mapping[str, Phrase] = {
    "assisted": _("Assisted"),
    "superior-tool": _("Superior tool"),
    "inappropriate-tool": _("Inappropriate tool"),
    "inferior-tool": _("Inferior tool"),
    "bad-weather": _("Bad weather"),
    "blindness": _("Blindness"),
    "darkness": _("Darkness"),
    "fog": _("Fog"),
    "smoke": _("Smoke"),
    "off-hand": _("Off-hand"),
    "in-water": _("In water"),
    "encumbered": _("Encumbered"),
    "restrained": _("Restrained"),
    "distracted": _("Distracted"),
    "good-arguments": _("Good arguments"),
    "doubtful-story": _("Doubtful story"),
    "good-position": _("Advantageous position"),
    "bad-position": _("Disadvantageous position"),
    "unaware-target": _("Unaware target"),
    "from-behind": _("From behind"),
    "restrained-target": _("Restrained or immobile target"),
    "three-on-one": _("Attacking three on one"),
    "outnumbered": _("Attacked three on one"),
    "prone-target": _("Prone target"),
    "aimed": _("Aimed"),
    "large-target": _("Large target"),
    "point-blank": _("Point blank"),
    "blind-firing": _("Blind firing"),
    "called-shot": _("Called shot"),
    "fast-target": _("Fast-moving target"),
    "fast-attacker": _("Fast-moving attacker"),
    "cover": _("Cover"),
    "into-melee": _("Firing into melee"),
    "out-of-range": _("Outside weapon range"),
    "small-target": _("Small target"),
    "long-range": _("Long range"),
    "full-defence": _("Full defence"),
    "human-shield": _("Human shield"),
    "burst": _("Burst"),
    "recoil": _("Recoil"),
    "many-holds": _("Many holds"),
    "no-equipment": _("No equipment"),
    "rappelling": _("Rappelling"),
    "flat-wall": _("Flat wall"),
    "overhang": _("Overhang"),
    "slippery": _("Slippery or wet"),
    "very-high": _("Very high"),
    "momentum": _("Momentum"),
    "fins": _("Fins"),
    "swimsuit": _("Only a swimsuit"),
    "against-current": _("Against the current"),
    "big-waves": _("Big waves"),
    "clothed": _("Clothing and equipment"),
    "boots": _("Shoes or boots"),
    "crowd": _("Crowd"),
    "dangerous-terrain": _("Dangerous terrain"),
    "loud-noise": _("Loud noise"),
    "predator": _("Predator nearby"),
    "right-facility": _("The right facility"),
    "improvised-tools": _("Improvised tools"),
    "wrong-location": _("Inappropriate location"),
    "small-object": _("Small object"),
    "hidden-pockets": _("Hidden pockets"),
    "large-object": _("Large object"),
    "active-search": _("Actively searched"),
    "patted-down": _("Patted down"),
    "obstacles": _("Tall grass or obstacles"),
    "bright-light": _("Bright light"),
    "keen-nose": _("Searcher with a keen nose"),
    "expected": _("Searcher knows someone hides"),
    "nowhere-to-hide": _("Nowhere to hide"),
    "harsh-temperature": _("Cold or heat"),
    "effort": _("Making an effort"),
    "small-pocket": _("Small pocket or bag"),
    "suspicious-victim": _("Suspicious victim"),
    "roads": _("Using roads"),
    "lost": sense("astray", "Lost"),
    "difficult-terrain": _("Difficult terrain"),
    "elevation": _("Elevation"),
    "high-altitude": _("High altitude"),
    "keeping-watch": _("Keeping watch"),
    "sneaking": _("Sneaking"),
    "tracking": _("Tracking"),
    "on-self": _("Treating oneself"),
    "mentor": _("Mentor"),
    "exhausted": _("Exhausted (our ruling)"),
    "privation": _("Privation (our ruling)"),
    "wounded": _("Uses a wounded part (our ruling)"),
    "opportunity": _("An opportunity"),
    "practised": _("Easier this time"),
    "contact": _("A contact's help"),
    "trained-animal": _("Trained for it"),
    "morale": _("Spend morale"),
    "reinforced-camp": _("Reinforced camp"),
    "camouflaged-camp": _("Camouflaged camp"),
    "camp-watch": _("The camp's watch"),
    "camp-shelter": _("Sheltered"),
    "hot-meal": _("Hot meal"),
    "known-ground": _("Known ground"),
}
# The screen's other names for the same facts, so that one fact is never counted twice.
_SYNONYMS = {
    "dark": "darkness",
    "night": "darkness",
    "heavy-load": "encumbered",
    "overloaded": "encumbered",
    "heavy-equipment": "encumbered",
    "superior-gear": "superior-tool",
    "inferior-gear": "inferior-tool",
    "negative-slope": "overhang",
    "good-argument": "good-arguments",
}
_UNLISTED: Mapping[str, Phrase] = {
    "rating": _("Rating"),
    "advantage": _("Advantage"),
    "disadvantage": _("Disadvantage"),
}


def _weights(advantages: str, disadvantages: str) -> Mapping[str, int]:
    return dict.fromkeys(advantages.split(), 1) | dict.fromkeys(disadvantages.split(), -1)


CONTEXTS: Mapping[str, Mapping[str, int]] = {
    "action": _weights(
        "assisted superior-tool",
        "inappropriate-tool inferior-tool bad-weather blindness darkness fog smoke off-hand in-water"
        " encumbered restrained distracted",
    ),
    "body": _weights("opportunity practised contact", "exhausted privation wounded"),
    "social": _weights("good-arguments", "doubtful-story"),
    "combat": _weights(
        "good-position unaware-target from-behind restrained-target",
        "bad-position cover full-defence human-shield called-shot",
    ),
    "melee": _weights("three-on-one prone-target", "outnumbered"),
    "ranged": _weights(
        "point-blank aimed large-target burst",
        "into-melee blind-firing fast-target fast-attacker out-of-range prone-target small-target long-range"
        " recoil",
    ),
    "blast": _weights("cover full-defence human-shield", ""),
    "climb": _weights(
        "many-holds assisted no-equipment rappelling superior-tool",
        "flat-wall encumbered overhang slippery inferior-tool very-high",
    ),
    "jump": _weights("momentum no-equipment", "encumbered very-high"),
    # Being in water is the test itself.
    "swim": {**_weights("fins swimsuit", "against-current big-waves clothed boots"), "in-water": 0},
    "command": _weights("trained-animal", "crowd dangerous-terrain darkness loud-noise predator"),
    "craft": _weights("superior-tool right-facility", "improvised-tools wrong-location"),
    "conceal": _weights("small-object hidden-pockets", "large-object active-search patted-down"),
    "hide": _weights("darkness obstacles", "bright-light keen-nose expected nowhere-to-hide"),
    "breath": _weights("", "harsh-temperature effort encumbered"),
    "pickpocket": _weights("darkness crowd", "small-pocket suspicious-victim"),
    "travel": _weights(
        "no-equipment roads",
        "bad-weather lost difficult-terrain elevation high-altitude keeping-watch encumbered sneaking"
        " tracking darkness",
    ),
    # An opposed test that is not an attack.
    "contest": {},
    "medicine": _weights("", "on-self"),
    "learn": _weights("mentor", ""),
    # No test has this context. What is on the table offers these: see `rolls/boons.py`.
    "boon": _weights(
        "morale reinforced-camp camouflaged-camp camp-watch camp-shelter hot-meal known-ground", ""
    ),
}
ORDINARY = ("action", "body")


def weight_in(contexts: Iterable[str], key: str) -> int | None:
    """The most particular context comes first and decides: darkness hinders a shot, and helps to hide."""
    return next((CONTEXTS[context][key] for context in contexts if key in CONTEXTS[context]), None)


def circumstance_label(key: str) -> Words:
    return LABELS.get(key) or _UNLISTED.get(key, key)


def read_circumstance(typed: str) -> str:
    unknown = _("There is no circumstance called “{name}”.", name=typed[:60])
    return _SYNONYMS.get(typed.lower().replace(" ", "-")) or named(typed, LABELS, unknown)
