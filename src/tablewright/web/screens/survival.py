"""What Survival's templates draw from: the game's own words and lists, sorted for the screen."""

# ruff: noqa: F401 (the templates use these)

from collections.abc import Iterable

from tablewright.games.survival.activities.own_tasks import task_groups
from tablewright.games.survival.book.circumstances import circumstance_label
from tablewright.games.survival.book.odds import OUTCOMES
from tablewright.games.survival.book.ready_made import READY_MADE
from tablewright.games.survival.book.rulings import MAIN_RULINGS, OPTIONS, RULINGS, SOURCES, TOPICS
from tablewright.games.survival.book.vocabulary import CONDITIONS, PARTS, PURSE, STANCES, belonging, term
from tablewright.games.survival.rolls.turns import left_this_turn
from tablewright.games.survival.sheets.revealing import hides_odds
from tablewright.games.survival.state.backlog import old_waiting
from tablewright.games.survival.state.fights import fight_of
from tablewright.games.survival.state.journeys import Group
from tablewright.games.survival.state.reach import is_left_behind
from tablewright.games.survival.state.roll_records import Roll
from tablewright.games.survival.state.settings import listed, spelled
from tablewright.games.survival.state.survivor import Survivor
from tablewright.games.survival.time.clock import UNITS
from tablewright.kernel.command import Offer
from tablewright.kernel.state import State
from tablewright.phrase import Words, joined
from tablewright.web.pages.page import Page
from tablewright.web.screens.survival_changes import TURN
from tablewright.web.screens.survival_containers import opened, piles
from tablewright.web.screens.survival_fights import (
    fights_in_full,
    on_the_sidelines,
    quiet_rounds,
    rounds_matter_outside,
    whose_turn,
)
from tablewright.web.screens.survival_fragments import DRAWN, FRAGMENTS, KEPT
from tablewright.web.screens.survival_map import far_zones, map_view, ways
from tablewright.web.screens.survival_prepared import is_secret, likeliest, old_counters, prepared
from tablewright.web.screens.survival_progress import alike, progress_of, tracks_in_play
from tablewright.web.screens.survival_television import banners, dateline, figure, notices, standings
from tablewright.web.screens.survival_thumb import awaited, beside, foot, questions, thumb, usable
from tablewright.web.television.layout import TELEVISION

OLD_ROLLS_SHOWN = 10

_FIGURE = ("head", "torso", "left arm", "right arm", "left leg", "right leg")


def is_figure(who: Survivor) -> bool:
    """Whether the wound slots are those of a human body, which can be drawn as one."""
    return set(who.slots) == set(_FIGURE)


def old_rolls(page: Page) -> list[Roll]:
    return old_waiting(page.state)


def is_answered(roll: Roll) -> bool:
    """By another player's roll, so that its own card no longer tells how it came out."""
    return roll.countered in ("stopped", "through")


def recalled(state: State, roll: Roll) -> Words:
    who = state.get(Survivor, roll.trial.character)
    return joined([roll.trial.heading(who.name) if who else roll.trial.what, OUTCOMES[roll.outcome]], ": ")


def is_new(page: Page) -> bool:
    return not page.foes and not page.state.all(Roll)


def apart_from(offers: Iterable[Offer], *words: str) -> list[Offer]:
    return [offer for offer in offers if offer.command.word not in words]


def among(offers: Iterable[Offer], *words: str) -> list[Offer]:
    return [offer for offer in offers if offer.command.word in words]


def leaders(page: Page, group: Group) -> list[str]:
    """The ids of those whom this seat can have lead the next stretch, the best at Survival first."""
    able = sorted(group.people, key=lambda who: (who.npc, -who.skill("Survival")))
    return [who.id for who in able if page.about(who.id, "travel")]
