"""Requests to the GM: their real dice, and what they are needed for."""

import pytest

from tablewright.games.survival.state.roll_records import Request
from tablewright.refusal import Refusal
from tests.support.sitting import Sitting

# Survival 5 against 3 is one advantage: two dice, and the best is kept.
FORAGE = "task Bo forage 3 --as Bo"


@pytest.fixture
def sitting():
    sitting = Sitting("survival")
    sitting.do("add-character Bo --ready-made bruiser")
    return sitting


def test_the_roll_can_wait_for_the_player_and_has_the_odds_of_the_moment_it_is_thrown(sitting):
    sitting.do(f"{FORAGE} --ask")
    assert not sitting.state.all(Request)
    sitting.do("approve")
    sitting.do("circumstance darkness")
    assert sitting.preview("answer Bo --as Bo").dice == (20,)
    told = sitting.do("answer Bo --kept 11 --as Bo")["text"]
    assert "Supplies ×3" in told
    assert "It takes 2 hours" in told


@pytest.mark.parametrize("line", ["test Bo Stealth --as Bo", f"{FORAGE} --covered"])
def test_a_player_cannot_leave_a_roll_waiting_without_the_gm(sitting, line):
    with pytest.raises(Refusal, match="needs no request"):
        sitting.do(f"{line} --ask")


def test_granting_a_waiting_ambush_reveals_no_rating(sitting):
    sitting.do("add-foe Guard --rating 9")
    sitting.do("ambush Bo --ask --as Bo")
    sitting.do("approve")
    assert not sitting.preview("answer Bo --as Bo").chances


@pytest.mark.parametrize(("dice", "shown"), [("--kept 2", "2"), ("--faces 2,7", "2, 7")])
def test_dice_that_were_thrown_before_asking_are_told_even_if_withdrawn(sitting, dice, shown):
    sitting.do(f"{FORAGE} {dice}")
    sitting.do("deny --as Bo")
    for entry in sitting.log()[-2:]:
        assert f"Days of food and water (3). Real dice, already thrown: {shown}." in entry["text"]


@pytest.mark.parametrize(("faces", "why"), [("2", "Too few"), ("2,3,4", "Too many"), ("2,21", "21")])
def test_faces_that_do_not_fit_are_refused_before_the_gm_is_asked(sitting, faces, why):
    with pytest.raises(Refusal, match=why):
        sitting.do(f"{FORAGE} --faces {faces}")


@pytest.mark.parametrize("rating", [0, 12])
@pytest.mark.parametrize("faces", ["12", "12,13,14,15,16"])
def test_any_number_of_faces_goes_with_a_request_against_a_secret_rating(sitting, rating, faces):
    sitting.do(f"add-foe Guard --rating {rating}")
    assert "asks to spring an ambush" in sitting.do(f"ambush Bo --faces {faces} --as Bo")["text"]


@pytest.mark.parametrize(
    ("weight", "dice", "told"), [(-1, "", "1 real die was not needed"), (1, "d20=9", "The table threw 1")]
)
def test_a_request_is_granted_in_one_tap_though_its_odds_have_changed(sitting, weight, dice, told):
    sitting.do(f"{FORAGE} --faces 12,7")
    sitting.do(f"circumstance Omen --weight {weight}")
    assert told in sitting.do("approve", dice)["text"]


def test_a_held_roll_says_how_long_its_reveal_takes(sitting):
    sitting.do("task Bo travel 900 --private --kept 12 --as Bo")
    panel = sitting.state.records["c1-r1"].panel(sitting.state)
    assert str(panel.rows[0][1]) == "success (900 hours)"


def test_a_quality_that_the_gm_lowered_by_hand_is_raised_only_on_request(sitting):
    sitting.do("item Bo Crowbar --quality inferior")
    sitting.do("item Bo Crowbar --quality normal --as Bo")
    assert sitting.character("Bo").items["Crowbar"].quality == "inferior"
    sitting.do("approve")
    assert sitting.character("Bo").items["Crowbar"].quality == "normal"
