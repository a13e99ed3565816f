"""Where morale and a camp are offered, and what a campaign of format 1 brings with it."""

import pytest

from tablewright.games.survival.activities.own_tasks import OwnTask, tasks_of
from tablewright.games.survival.book.task_list import Task
from tablewright.games.survival.rolls.boons import BOONS
from tablewright.kernel.state import State
from tablewright.refusal import Impossible
from tests.support.sitting import Sitting

NIGHT = "set-clock --time 23:00"
REINFORCED = "camp --add reinforced"
RESTED = "hazard wound Ann; place-wound Ann 'left arm'; rest Ann"


def sitting_after(lines):
    sitting = Sitting("survival")
    for line in f"add-character Ann; add-character Bob; add-foe Thug; {lines}".split("; "):
        sitting.do(line)
    return sitting


@pytest.mark.parametrize(
    ("given", "roll", "offered"),
    [
        (REINFORCED, "test Ann Muscular", {}),
        (f"{REINFORCED}; {NIGHT}", "test Ann Muscular --as Ann", {"reinforced-camp": "+1"}),
        (f"{REINFORCED}; {NIGHT}", "attack Ann Thug", {"reinforced-camp": "+1"}),
        (f"{REINFORCED}; {NIGHT}", "attack Thug Ann", {"reinforced-camp": "-1"}),
        (f"{REINFORCED}; {NIGHT}", "ambush Thug", {"reinforced-camp": "-1"}),
        (f"{REINFORCED}; {NIGHT}; attack Thug Ann", "answer Ann --as Ann", {"reinforced-camp": "+1"}),
        (f"{REINFORCED}; {NIGHT}", "task Ann travel 1", {}),
        (f"{REINFORCED}; {NIGHT}; task Ann travel 1 --kept 12", "test Ann Muscular", {}),
        (f"{REINFORCED}; {NIGHT}; break-camp", "test Ann Muscular", {}),
        (f"zones A B; {REINFORCED} --zone B; {NIGHT}", "test Ann Muscular", {}),
        ("camp --add camouflage", "task Ann hide", {"camouflaged-camp": "+1"}),
        ("camp --add camouflage", "test Thug Investigation --against Ann", {"camouflaged-camp": "-1"}),
        ("camp --add watch", "initiative", {"camp-watch": "+1"}),
        ("camp --add watch", "ambush Thug", {"camp-watch": "-1"}),
        ("camp --add watch", "test Ann Persuade", {}),
        ("camp --add explored", "task Bob forage 1", {"known-ground": "+1"}),
        (f"camp --add meal --add built; {RESTED}", "answer Ann", {"hot-meal": "+1", "camp-shelter": "+1"}),
        ("morale --add 1", "test Bob Stealth --as Bob", {"morale": "+1"}),
        ("morale --add 1", "test Thug Stealth", {}),
        ("morale --add 1", "ask Stealth", {}),
        ("morale --add 2", "ask Stealth", {"morale": "+1"}),
    ],
)
def test_an_advantage_is_offered_only_where_its_ruling_says(given, roll, offered):
    fitting = sitting_after(given).preview(roll).fitting
    assert {reason.key: reason.effect for reason in fitting if reason.key in BOONS} == offered


def test_a_task_that_format_1_changed_leaves_the_thing_and_keeps_its_other_counters():
    old = OwnTask(id="k1", name="set-trap", task=Task(skill="Stealth", counters={"Traps": 1, "Noise": 2}))
    task = tasks_of(State({old.id: old}))["set-trap"]
    assert (task.skill, task.leaves, task.counters) == ("Stealth", "trap", {"Noise": 2})


def test_the_trap_past_the_limit_is_refused():
    sitting = sitting_after("; ".join(["trap Pit"] * 200))
    with pytest.raises(Impossible, match="at most 200 each of traps"):
        sitting.do("trap Pit")
