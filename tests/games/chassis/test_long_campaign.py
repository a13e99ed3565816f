"""What is settled does not pile up, and what waits is never dropped."""

import pytest

from tablewright.games.chassis.checks.asking import MOST_REQUESTS
from tablewright.games.chassis.checks.bargains import MOST_BARGAINS
from tablewright.games.chassis.competitions.foes import MOST_FALLEN
from tablewright.games.chassis.state.rolls import Roll
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.hidden_rolls import KEPT, MOST_HIDDEN
from tablewright.refusal import Impossible
from tests.support.sitting import Sitting

HABITS = {
    "open rolls": ["check Ruth --faces 7"],
    "requests and bargains that nobody answers": ["ask all", "assist Ruth --as Ruth"],
    "competitions that nobody finishes": ["compete --ok 1 --label Race{n}", "score --ok 1"],
    "a new foe in every fight": ["fight --foe Foe{n}", "label Foe{n} Huge", "fate Foe{n} dead"],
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


@pytest.mark.parametrize("sight", ["covered", "private"])
def test_a_hidden_roll_waits_however_many_follow_and_past_the_limit_the_new_one_is_refused(sight):
    sitting = seated()
    first = sitting.do(f"check Ruth --{sight} --label Poison --faces 3")["roll"]
    sitting.do("check Ruth --secret --faces 3")
    repeat(sitting, [f"check Ruth --{sight} --faces 7 --as Ruth"], range(MOST_HIDDEN - 1))
    with pytest.raises(Impossible, match=f"{MOST_HIDDEN} such rolls"):
        sitting.do(f"check Ruth --{sight} --faces 7 --as Ruth")
    assert sitting.do(f"reveal --roll {first}")["label"] == "Poison"
    sitting.do("dismiss Ruth --all")
    assert [roll.sight for roll in sitting.state.all(Roll)] == ["open"]


@pytest.mark.parametrize(
    ("line", "kind", "most"),
    [
        ("ask Ruth --label Test{n}", "request", MOST_REQUESTS),
        ("event Cole Luck{n} --emphasis 1 --as Cole", "bargain", MOST_BARGAINS),
    ],
)
def test_requests_and_bargains_all_wait_up_to_their_limit(line, kind, most):
    sitting = seated()
    repeat(sitting, [line], range(most))
    with pytest.raises(Impossible, match="Withdraw one first"):
        repeat(sitting, [line], [most])
    assert len(sitting.show()["records"][kind]) == most


def test_a_roll_stays_while_a_bargain_about_it_waits():
    sitting = seated()
    sitting.do("check Cole --effect damage --faces 10")
    sitting.do("undamage Cole Disarmed --price 2 --as Cole")
    repeat(sitting, ["check Cole --faces 7"], range(KEPT + 1))
    assert sitting.do("accept")["degree"] == 2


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
        "add-character Undecided --npc --damage 12",
    ]:
        sitting.do(line)
    repeat(sitting, HABITS["a new foe in every fight"], range(MOST_FALLEN + 2))
    names = {sheet.name for sheet in sitting.state.all(Sheet)}
    assert {"Baron", "Spy", "Porter", "Undecided", "Foe1"} <= names
    assert "Foe0" not in names
