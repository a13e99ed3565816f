"""What a thing can be. The rules read its kind, which its name may suggest."""

import re
from collections.abc import Mapping
from typing import Literal

from tablewright.kernel.names import folded
from tablewright.phrase import Phrase, _

Kind = Literal[
    "brutal-fighting",
    "finesse-fighting",
    "small-arms",
    "long-arms",
    "ammunition",
    "grenade",
    "armor",
    "first-aid-kit",
    "surgery-kit",
    "crafting-kit",
    "tool",
    "unknown",
]

# With the skill that each attacks with.
WEAPONS: Mapping[Kind, str] = {
    "brutal-fighting": "Brutal Fighting",
    "finesse-fighting": "Finesse Fighting",
    "small-arms": "Small Arms",
    "long-arms": "Long Arms",
}
RANGED = ("small-arms", "long-arms")

KINDS: Mapping[str, Phrase] = {
    "brutal-fighting": _("Brutal Fighting"),
    "finesse-fighting": _("Finesse Fighting"),
    "small-arms": _("Small Arms"),
    "long-arms": _("Long Arms"),
    "ammunition": _("Ammunition"),
    "grenade": _("Grenade"),
    "armor": _("Armor"),
    "first-aid-kit": _("First aid kit"),
    "surgery-kit": _("Surgery kit"),
    "crafting-kit": _("Crafting kit"),
    "tool": _("Tool or other"),
    "unknown": _("Not yet known"),
}

# A new thing that is called by the name of a kind needs no question. The log says what it was taken for.
_KIND_NAMES: Mapping[Kind, str] = {
    "grenade": r"(.* )?grenades?",
    "first-aid-kit": r"(.* )?first aid( kit)?s?",
    "surgery-kit": r"(.* )?surgery (kit|tool)s?",
    "crafting-kit": r"(.* )?(tool ?(kit|box)|crafting kit)s?|tools",
    "ammunition": r"(?!.* and )(.* )?(ammo|ammunition|bullets?|rounds|cartridges?|arrows?)|shotgun shells?",
}
# Format 1 stored no kind, and its rules looked for these words.
_ACTED_AS: Mapping[Kind, str] = {
    "grenade": r"grenades?$",
    "first-aid-kit": "first aid",
    "surgery-kit": "surgery",
    "crafting-kit": "tool",
}


def unnumbered(stack: str) -> str:
    """What a second stack, such as "Grenade (2)", holds."""
    return re.sub(r"(?<=.) \(\d+\)$", "", stack) if "(" in stack else stack


def plain(stack: str) -> str:
    """The same for every stack of one thing, however it is spelt."""
    return folded(unnumbered(stack))


def kind_from(skill: object, grenade: object) -> Kind | None:
    return "grenade" if grenade else next((kind for kind, its in WEAPONS.items() if its == skill), None)


def named_kind(name: str) -> Kind:
    return next((kind for kind, words in _KIND_NAMES.items() if re.fullmatch(words, plain(name))), "unknown")


def acted_as(name: str) -> Kind:
    """Of a thing on a sheet that does not say what it is."""
    plainly: Kind = "ammunition" if named_kind(name) == "ammunition" else "tool"
    return next((kind for kind, words in _ACTED_AS.items() if re.search(words, plain(name))), plainly)
