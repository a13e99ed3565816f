"""Survival on paper: its sheet, and a screen with the table's own settings."""

from tablewright.games.survival.activities.own_tasks import OwnTask
from tablewright.games.survival.book import vocabulary
from tablewright.games.survival.book.hazard_list import HAZARDS
from tablewright.games.survival.book.rulings import RULINGS
from tablewright.games.survival.glossary.charts import screen
from tablewright.games.survival.state.settings import Settings, listed
from tablewright.kernel.state import State
from tablewright.present.rules.reference import Reference, briefly

SHEET = {"terms": vocabulary, "listed": listed}

_IN_BRIEF = """
    opposed-test multiple-opponents group-test extended-test repeating-a-test
    initiative-and-turn-order ambush attack wounds critical-wound shove grapple knockdown disarm choke
    moving-through-opponent aim reloading-weapon help-and-assist full-defence off-hand-attack
    backstabbing called-shot coup-de-grace grenade-mechanics grenade-scattering burst full-auto
    getting-cover human-shield non-lethal-damage resting-and-natural-recovery first-aid-and-surgery
    stabilizing
    foraging negotiating-price recovering-ammunition crafting powers-cost blood draining staining struggling
    round encounter scene chapter story close-range short-range long-range
"""


def reference(state: State) -> Reference:
    settings = state.one(Settings)
    changed_first = sorted(RULINGS, key=lambda key: key not in settings.changed)
    return Reference(
        screen(settings.value, {own.name: own.task for own in state.all(OwnTask)}),
        briefly(
            "survival", {*_IN_BRIEF.split(), *(harm.term.slug for harm in HAZARDS.values() if harm.term)}
        ),
        tuple((settings.described(key), key in settings.changed) for key in changed_first),
    )
