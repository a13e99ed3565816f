"""The order of the tables on a GM's screen."""

from collections.abc import Mapping

from tablewright.games.survival.activities.crafting import CRAFT_CHART
from tablewright.games.survival.book import odds
from tablewright.games.survival.book.charts import (
    DIFFICULTY_CHART,
    GENERAL,
    PARTICULAR,
    RESULT_CHART,
    circumstance_chart,
    odds_chart,
    tier_chart,
)
from tablewright.games.survival.book.rulings import RulingValue, default_of
from tablewright.games.survival.book.task_help import structure_chart, task_chart, tasks_in
from tablewright.games.survival.book.task_list import Task
from tablewright.games.survival.combat.action_list import ACTION_CHART
from tablewright.games.survival.combat.explosives import scatter_chart
from tablewright.games.survival.combat.hits import DEFENCE_CHART
from tablewright.games.survival.combat.movement import MOVE_CHART
from tablewright.games.survival.fights.initiative import INITIATIVE_CHART
from tablewright.games.survival.results.effect_menus import CATASTROPHIC, EXCEPTIONAL
from tablewright.games.survival.sheets.equipment import QUALITY_CHART
from tablewright.kernel.glossary import Chart
from tablewright.phrase import _, joined

EFFECTS = Chart(
    _("Effects to pick from"),
    ("d20", _("Effects")),
    ((odds.SIDES, joined(EXCEPTIONAL.values(), "; ")), (1, joined(CATASTROPHIC.values(), "; "))),
)


def screen(value: RulingValue = default_of, own: Mapping[str, Task] | None = None) -> tuple[Chart, ...]:
    """All the tables, as a GM's screen would hold them."""
    return (
        RESULT_CHART,
        DIFFICULTY_CHART,
        tier_chart(value),
        odds_chart(value),
        circumstance_chart(*GENERAL),
        EFFECTS,
        DEFENCE_CHART,
        INITIATIVE_CHART,
        MOVE_CHART,
        ACTION_CHART,
        scatter_chart(value),
        structure_chart(value),
        CRAFT_CHART,
        QUALITY_CHART,
        task_chart(_("Tasks"), tasks_in("action"), own),
        circumstance_chart(*PARTICULAR),
        *(
            task_chart(title, [key for key in tasks_in(group) if key not in (own or {})])
            for group, title in (("camp", _("Camp activities")), ("downtime", _("Downtime activities")))
        ),
    )
