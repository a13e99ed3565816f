"""What the log calls each kind of test."""

from collections.abc import Mapping

from tablewright.games.survival.book.hazard_list import HAZARDS
from tablewright.games.survival.book.task_list import TASKS
from tablewright.phrase import Words, _

MANEUVERS: Mapping[str, Words] = {
    "shove": _("Shove"),
    "grapple": _("Grapple"),
    "knockdown": _("Knockdown"),
    "disarm": _("Disarm"),
    "choke": _("Choke"),
    "escape": _("Escape a grapple"),
    "drag": _("Move a grappled opponent"),
}
MODES: Mapping[str, Words] = {"single": _("Single shot"), "burst": _("Burst"), "full-auto": _("Full auto")}
PACES: Mapping[str, Words] = {"quick": _("Quick Move"), "power": _("Power Move")}
TREATMENTS: Mapping[str, Words] = {
    "first-aid": _("First aid"),
    "surgery": _("Surgery"),
    "bleeding": _("Stop bleeding"),
    "infection": _("Cure infection"),
}
CRAFTS: Mapping[str, Words] = {
    "create": _("Create"),
    "repair": _("Repair"),
    "upgrade": _("Upgrade"),
    "dismantle": _("Dismantle"),
}
TITLES: Mapping[str, Words] = {
    "attack": _("Attack"),
    "defence": _("Defence"),
    "initiative": _("Initiative"),
    "ambush": _("Ambush"),
    "pass": _("Move past an opponent"),
    "grenade": _("Grenade"),
    "recovery": _("Natural recovery"),
    "carry": _("Move a dying patient"),
    "learning": _("Learning"),
    "trap": _("Trap"),
    "defuse": _("Disarm a trap"),
    **MANEUVERS,
    **{key: harm.title for key, harm in HAZARDS.items()},
    **TREATMENTS,
    **CRAFTS,
    **{key: label for key, (label, _task) in TASKS.items()},
}
