"""What waits for somebody's answer still means the same when the answer comes."""

import re

import pytest

from tablewright.games.chassis.checks.bargains import Bargain
from tablewright.games.chassis.checks.terms import Request
from tablewright.games.chassis.state.clock import Clock
from tablewright.refusal import Refusal
from tests.support.sitting import Sitting


@pytest.fixture
def sitting():
    sitting = Sitting("chassis")
    for name in ("Ruth", "Cole"):
        sitting.do(f"add-character {name} --disability Limp --stress 4")
    return sitting


def test_a_request_follows_its_character_through_a_change_of_name(sitting):
    sitting.do("check Ruth --faces 3")
    sitting.do("fill ruth --erase Limp --as Ruth")
    sitting.do("rename Ruth Wren --as Ruth")
    sitting.do("add-character Ruth --disability Limp --as Wren")
    sitting.do("approve")
    assert [sitting.character(name).answers("disability") for name in ("Wren", "Ruth")] == [[], ["Limp"]]


def test_shares_fall_on_those_whom_the_gm_was_asked_about(sitting):
    for line in ("fight --foe Ogre", "check Ruth --faces 3", "check Cole --faces 4", "group"):
        sitting.do(line)
    asked = sitting.do("share --to Cole=4 --to Ruth=1 --as Ruth")["text"]
    assert asked == "Ruth asks to share out the group's loss unevenly: Ruth 1, Cole 4."
    for line in ("rename Cole Marshal", "rename Ruth Cole", "rename Marshal Ruth", "approve"):
        sitting.do(line)
    assert (sitting.character("Ruth").damage, sitting.character("Cole").damage) == (4, 1)


@pytest.mark.parametrize("meanwhile", [["check Ruth --faces 9"], ["decline Ruth", "ask Ruth --mod -5"]])
def test_a_roll_for_a_request_that_is_gone_is_not_made(sitting, meanwhile):
    sitting.do("ask Ruth --covered")
    [tap] = [offer.args for offer in sitting.view("Ruth").offers() if offer.urgent]
    for line in meanwhile:
        sitting.do(line)
    before = sitting.state
    with pytest.raises(Refusal, match="answered or withdrawn"):
        sitting.table.do(sitting.table.seat_as("Ruth"), "check", tap)
    assert sitting.state == before


def test_a_secret_roll_answers_no_request_and_names_none(sitting):
    sitting.do("ask Ruth")
    sitting.do("check Ruth --secret --answering p1 --faces 3")
    assert len(sitting.state.all(Request)) == 1


def test_a_character_called_all_does_not_take_what_the_gm_asks_of_everybody(sitting):
    sitting.do("rename Ruth all --as Ruth")
    [ask] = [offer for offer in sitting.view().offers() if str(offer.label) == "Ask all to roll"]
    sitting.table.do(sitting.table.seat_as(), "ask", ask.args)
    assert [each.character for each in sitting.state.all(Request)] == ["c1", "c2"]


def test_namesakes_are_told_apart_by_ids_that_work(sitting):
    sitting.do("add-character Mule --hidden")
    sitting.do("add-character Mule --as Ruth")
    with pytest.raises(Refusal, match=r"could mean gm-\w+-c1 \(NPC\), c3") as refusal:
        sitting.do("adjust Mule --damage 1")
    hidden = re.search(r"gm-\S+", str(refusal.value))[0]
    assert sitting.do(f"adjust {hidden} --damage 1")["secret"]


@pytest.mark.parametrize(("who", "taken", "left"), [("--as Ruth", "Nerves", "Scar"), ("", "Scar", "Nerves")])
@pytest.mark.parametrize("order", [1, -1])
def test_accept_means_what_the_other_side_proposed(sitting, who, taken, left, order):
    for line in ["afflict Ruth Nerves --stress 2", "afflict Ruth Scar --stress 2 --as Ruth"][::order]:
        sitting.do(line)
    sitting.do(f"accept {who}")
    assert sitting.character("Ruth").answers("disability") == ["Limp", taken]
    assert [each.terms["disability"] for each in sitting.state.all(Bargain)] == [left]


@pytest.mark.parametrize("again", ["support Ruth Cole", "wait Ruth"])
def test_giving_up_turn_after_turn_does_not_run_out_what_the_gm_imposed(sitting, again):
    sitting.do("fight --foe Ogre")
    sitting.do("label Cole Pinned --mod -3 --lasts 1")
    sitting.do("support Ruth Cole --as Ruth")
    assert "Ruth proposes" in sitting.do(f"{again} --as Ruth")["text"]
    assert sitting.state.one(Clock).round == 1
    assert "“Pinned” ends" in sitting.do("accept")["text"]


def test_once_everybody_has_acted_waiting_begins_the_next_round_unasked(sitting):
    for line in ("fight --foe Ogre", "check Ruth --faces 6", "check Cole --faces 6", "wait Ruth --as Ruth"):
        sitting.do(line)
    assert (sitting.state.one(Clock).round, sitting.state.all(Bargain)) == (2, [])
