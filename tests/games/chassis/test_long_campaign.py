"""However long a campaign runs, the state that every command handles stops growing."""

import pytest

from tablewright.games.chassis.foes import MOST_FALLEN
from tablewright.games.chassis.recent import KEPT
from tablewright.games.chassis.rolls import Roll
from tablewright.games.chassis.sheet import Sheet
from tests.support.sitting import Sitting

HABITS = {
    "open rolls": ["check Ruth --faces 7"],
    "covered rolls that are never revealed": ["ask Ruth --covered", "check Ruth --faces 7"],
    "private and secret rolls": ["check Ruth --private --faces 7", "check Ruth --secret --faces 7"],
    "requests and bargains that nobody answers": ["ask all", "assist Ruth --as Ruth"],
    "competitions that nobody finishes": ["compete --ok 1 --label Race{n}", "score --ok 1"],
    "a new foe in every fight": ["fight --foe Foe{n}", "label Foe{n} Huge", "adjust Foe{n} --damage 12"],
}


def seated():
    sitting = Sitting("chassis")
    for line in ["add-character Ruth", "add-character Cole --disability Limp --emphasis 9"]:
        sitting.do(line)
    return sitting


def repeat(sitting, lines, numbers):
    for number in numbers:
        for line in lines:
            sitting.do(line.format(n=number))


@pytest.mark.parametrize("habit", HABITS)
def test_records_do_not_pile_up_from(habit):
    sitting, full = seated(), max(KEPT, MOST_FALLEN) + 1
    repeat(sitting, HABITS[habit], range(full))
    size = len(sitting.state.records)
    repeat(sitting, HABITS[habit], range(full, full + 3))
    assert len(sitting.state.records) == size


def test_open_rolls_never_push_out_a_covered_one():
    sitting = seated()
    sitting.do("check Ruth --covered --faces 3")
    repeat(sitting, HABITS["open rolls"], range(KEPT + 5))
    assert len(sitting.state.all(Roll)) == KEPT + 1
    assert sitting.do("reveal")["faces"] == [3]


def test_the_oldest_covered_roll_is_set_aside_aloud_and_stays_in_the_gms_log():
    sitting = seated()
    sitting.do("check Ruth --covered --label Poison --faces 3")
    repeat(sitting, ["check Ruth --covered --faces 7"], range(KEPT))
    assert "r1 is set aside unrevealed" in sitting.log()[-1]["text"]
    assert [entry["faces"] for entry in sitting.log() if entry.get("label") == "Poison"] == [[3]]
    assert not any("faces" in entry for entry in sitting.log("Ruth"))


def test_a_characters_last_roll_outlasts_any_number_of_others():
    sitting = seated()
    sitting.do("check Cole --faces 4")
    repeat(sitting, HABITS["open rolls"], range(KEPT + 1))
    assert sitting.do("overexert Cole")["degree"] == 1


def test_only_fallen_walk_ons_are_cleared_away():
    sitting = seated()
    for line in [
        "add-character Baron --npc --archetype Tycoon --fate dead",
        "add-character Spy --hidden --fate dead",
        "add-character Porter --npc",
    ]:
        sitting.do(line)
    repeat(sitting, HABITS["a new foe in every fight"], range(MOST_FALLEN + 2))
    names = {sheet.name for sheet in sitting.state.all(Sheet)}
    assert {"Baron", "Spy", "Porter", "Foe1"} <= names
    assert "Foe0" not in names
