"""The screen's tasks and structures, as rows of data."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field

from tablewright.games.survival.book.vocabulary import HOUR
from tablewright.kernel.glossary import Source
from tablewright.kernel.model import Model
from tablewright.phrase import Phrase, _, sense


class Task(Model):
    # With no skill there is no test: it simply gets done.
    skill: str | None = None
    difficulty: int = 2
    # Added to the difficulty for each unit of the amount; then the amount is needed.
    per_unit: int = 0
    # The opponent's skill, when there is an opponent.
    against: str | None = None
    minutes: int = 0
    minutes_per_unit: int = 0
    # Working days, with the nights between them.
    days: int = 0
    costs: dict[str, int] = Field(default_factory=dict)
    # On a success, for each unit of the amount: Scraps, money, supplies or items; and counters.
    gains: dict[str, int] = Field(default_factory=dict)
    counters: dict[str, int] = Field(default_factory=dict)
    # What a success leaves on the table: see `preparations/outcomes.py`.
    leaves: str = ""
    # A success has a yield that the GM names.
    loot: bool = False
    # The condition or stance that a success gives.
    grants: str | None = None
    contexts: tuple[str, ...] = ()
    group: Literal["action", "camp", "downtime"] = "action"
    # Whether the screen gives its skill and difficulty.
    source: Source = "printed"

    def has_formula(self, key: str) -> bool:
        """Whether its difficulty follows from an amount or a material."""
        return bool(self.per_unit) or key == "destroy"


def _metered(skill: str, **more: Any) -> Task:
    return Task(skill=skill, difficulty=0, per_unit=1, **more)


def _opposed(skill: str, context: str, **more: Any) -> Task:
    return Task(skill=skill, against="Investigation", contexts=(context,), **more)


def _order(difficulty: int) -> Task:
    return Task(skill="Persuade", difficulty=difficulty, contexts=("command",), leaves="order", source="ours")


def _camp(skill: str | None, leaves: str = "", **more: Any) -> Task:
    return Task(skill=skill, minutes=HOUR, leaves=leaves, group="camp", source="ours", **more)


def _downtime(skill: str | None, leaves: str = "", days: int = 1, **more: Any) -> Task:
    return Task(skill=skill, days=days, leaves=leaves, group="downtime", source="ours", **more)


TASKS: Mapping[str, tuple[Phrase, Task]] = {
    "climb": (_("Climbing"), _metered("Athletics", contexts=("climb",), leaves="arrival")),
    "jump": (_("Jumping"), Task(skill="Athletics", contexts=("jump",), leaves="arrival", source="ours")),
    "swim": (_("Swimming"), Task(skill="Athletics", contexts=("swim",), leaves="arrival", source="ours")),
    "simple-order": (_("Commanding: come, stay, sit"), _order(0)),
    "complex-order": (_("Commanding: fetch, search, track"), _order(2)),
    "combat-order": (_("Commanding: attack, grab"), _order(5)),
    "conceal": (_("Concealing an object"), _opposed("Sleight of Hand", "conceal", leaves="groundwork")),
    "destroy": (_("Destroying a structure"), Task(skill="Muscular", source="inferred")),
    "forage": (_("Foraging"), _metered("Survival", minutes=2 * HOUR, gains={"supplies": 1})),
    "hide": (_("Hiding"), _opposed("Stealth", "hide", grants="hiding")),
    "hold-breath": (_("Holding breath"), _metered("Athletics", minutes_per_unit=1, contexts=("breath",))),
    "light-fire": (_("Lighting a fire in dire straits"), Task(skill="Survival", leaves="fire")),
    "negotiate": (_("Negotiating a price"), Task(skill="Persuade", against="Persuade", contexts=("social",))),
    "pickpocket": (_("Pickpocketing"), _opposed("Sleight of Hand", "pickpocket", loot=True)),
    "recover-ammunition": (_("Recovering ammunition"), Task()),
    "refine": (_("Refining a monster"), Task(skill="Knowledge", loot=True)),
    "scavenge": (_("Scavenging"), Task(skill="Survival", minutes=HOUR, loot=True)),
    "set-trap": (
        _("Setting a trap"),
        Task(skill="Survival", against="Investigation", minutes=HOUR, leaves="trap"),
    ),
    "find-traps": (
        _("Searching for traps"),
        Task(skill="Investigation", leaves="found-traps", source="ours"),
    ),
    "travel": (
        _("Travel"),
        Task(skill="Survival", minutes_per_unit=HOUR, contexts=("travel",), source="ours"),
    ),
    "make-camp": (_("Making camp"), _camp(None, "camp")),
    "cook": (_("Cooking"), _camp(None, "meal")),
    "campfire": (_("Tending a campfire"), _camp(None, "fire")),
    "camouflage": (_("Camouflaging the camp"), _camp("Stealth", "camouflage", against="Investigation")),
    "explore": (_("Exploring"), _camp("Investigation", "explored", loot=True)),
    "keep-watch": (sense("task", "Keeping watch"), _camp("Investigation", "watch", against="Stealth")),
    "reinforce": (_("Reinforcing the camp"), _camp("Technicals", "reinforced")),
    "camp-shelter": (_("Rigging a shelter"), _camp("Survival", "shelter")),
    "camp-chore": (_("Another camp activity"), _camp(None, "groundwork")),
    "subsist": (_("Self-subsisting"), _downtime("Survival", gains={"supplies": 1}, difficulty=0, per_unit=1)),
    "gamble": (_("Gambling"), _downtime("Sleight of Hand", gains={"money": 1})),
    "crime": (_("Crime"), _downtime("Stealth", loot=True)),
    "contacts": (_("Time with contacts"), _downtime("Persuade", "contact", contexts=("social",))),
    "raise-morale": (_("Raising morale"), _downtime("Persuade", "morale")),
    "build-shelter": (_("Building a shelter"), _downtime("Technicals", "built", days=3)),
    "rumors": (_("Learning rumors"), _downtime("Investigation", "rumor")),
    "train-animal": (
        _("Training an animal"),
        _downtime("Persuade", "training", days=2, contexts=("command",)),
    ),
    "pastime": (_("Another downtime activity"), _downtime(None, "groundwork")),
}

# What a task's amount counts, and a likely one.
AMOUNTS: Mapping[str, tuple[Phrase, int]] = {
    "climb": (_("Meters"), 3),
    "forage": (_("Days of food and water"), 1),
    "subsist": (_("Days of food and water"), 1),
    "hold-breath": (_("Minutes"), 1),
    "negotiate": (_("Price"), 10),
    "travel": (_("Hours"), 1),
    "gamble": (_("Stake"), 5),
}

# Resistance, then Structure.
MATERIALS: Mapping[str, tuple[Phrase, int, int]] = {
    "glass": (_("Glass"), -2, 1),
    "drywall": (_("Drywall"), 0, 1),
    "cheap-door": (_("Cheap interior door"), 0, 1),
    "door": (_("Normal interior door"), 2, 1),
    "furniture": (_("Furniture"), 2, 2),
    "tree": (_("Tree"), 6, 3),
    "hardwood": (_("Hardwood"), 6, 3),
    "wooden-fence": (_("Wooden fence"), 6, 3),
    "exterior-door": (_("Exterior door"), 6, 3),
    "light-post": (_("Light post"), 6, 3),
    "metal-fence": (_("Metal fence"), 8, 4),
    "ballistic-glass": (_("Ballistic glass"), 8, 4),
    "earth-wall": (_("Wall of earth"), 8, 4),
    "security-door": (_("Security door"), 10, 5),
    "brick-wall": (_("Brick wall"), 12, 6),
    "car": (_("Car"), 12, 6),
    "concrete": (_("Concrete"), 14, 7),
    "metal-beam": (_("Metal beam"), 16, 6),
}


MATERIAL_NAMES = {key: label for key, (label, _resistance, _structure) in MATERIALS.items()}
