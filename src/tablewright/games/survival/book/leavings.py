"""What a task can leave on the table. The keys are stored, and never renamed."""

from collections.abc import Mapping

from tablewright.phrase import Phrase, _

# What can be done for a camp.
WORKS: Mapping[str, Phrase] = {
    "fire": _("Campfire"),
    "meal": _("Hot meal"),
    "shelter": _("Rigged shelter"),
    "built": _("Built shelter"),
    "camouflage": _("Camouflaged"),
    "watch": _("Watch"),
    "reinforced": _("Reinforced"),
    "explored": _("Surroundings explored"),
}
# The others last as long as the camp.
DAILY_WORKS = ("fire", "meal", "watch")

# By the task that gives such an order, in the order in which an animal learns them.
ORDERS: Mapping[str, Phrase] = {
    "simple-order": _("Simple orders"),
    "complex-order": _("Complex orders"),
    "combat-order": _("Combat orders"),
}

TRAP_HARMS: Mapping[str, Phrase] = {
    "wound": _("It wounds"),
    "snare": _("It restrains"),
    "alarm": _("It raises the alarm"),
    "critical": _("It wounds critically"),
}

# Those that the GM can give to a task of the table's own.
LEAVINGS: Mapping[str, Phrase] = {
    "trap": _("A trap"),
    "rumor": _("A rumor"),
    "contact": _("A contact"),
    "morale": _("Morale"),
    "training": _("A trained animal"),
    "groundwork": _("Groundwork, worth an advantage"),
    "camp": _("A camp"),
    **WORKS,
}

# Format 1 raised these counters on a sheet. Each point stands for one of these results.
COUNTED_AS: Mapping[str, tuple[str, ...]] = {
    "Traps": ("trap",),
    "Rumors": ("rumor",),
    "Contacts": ("contact",),
    "Morale": ("morale",),
    "Animal training": ("training",),
    "Shelter": ("built",),
    "Camp safety": ("reinforced", "camouflage", "watch"),
    "Camp comfort": ("shelter", "fire", "meal", "camp"),
}
