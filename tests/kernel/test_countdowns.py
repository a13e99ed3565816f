import pytest

from tablewright.refusal import Refusal
from tests.support.sitting import Sitting


@pytest.fixture(params=["chassis", "survival"])
def sitting(request):
    sitting = Sitting(request.param)
    sitting.do("add-character Ruth")
    return sitting


def dials(sitting, who=None):
    return sitting.show(who)["records"].get("countdown", [])


def test_a_countdown_fills_runs_out_and_is_undone(sitting):
    sitting.do("countdown 'The dam breaks' --segments 4")
    assert sitting.do("tick dam --by 3")["text"] == "The countdown “The dam breaks” is at 3 of 4."
    assert sitting.do("tick dam --by -1")["filled"] == 2
    assert sitting.do("tick dam --by 9")["text"] == "The countdown “The dam breaks” runs out."
    sitting.do("remove-countdown dam")
    assert dials(sitting, "Ruth") == []
    sitting.do("undo")
    sitting.do("undo")
    assert [each["filled"] for each in dials(sitting, "Ruth")] == [2]


def test_a_revealed_countdown_tells_nothing_of_other_secret_ones(sitting):
    twin = Sitting(sitting.table.game.key)
    for line in ("add-character Ruth", "countdown Plot --secret", "countdown Flood --secret", "tick Plot"):
        twin.do(line)
    assert dials(twin, "Ruth") == []
    twin.do("countdown Dawn")
    sitting.do("countdown Dawn")
    sitting.do("countdown Flood --secret")
    for each in (sitting, twin):
        each.do("tick Flood --by 2")
        each.do("reveal-countdown Flood")
    assert [(each["name"], each["filled"]) for each in dials(twin, "Ruth")] == [("Dawn", 0), ("Flood", 2)]
    assert (twin.show("Ruth"), twin.log("Ruth")) == (sitting.show("Ruth"), sitting.log("Ruth"))


def test_what_makes_no_sense_is_refused_with_its_cause(sitting):
    for line in ("countdown Dawn", "countdown Dusk --segments 1", "tick Dusk"):
        sitting.do(line)
    for line, why in (
        ("countdown dawn", "already a countdown"),
        ("countdown " + "x" * 201, "name of 1 to 200"),
        ("countdown Noon --segments 0", "from 1 to 24"),
        ("countdown Noon --segments 25", "from 1 to 24"),
        ("tick Dawn --by -1", "already empty"),
        ("tick Dawn --by 0", "other than 0"),
        ("tick Dusk", "already run out"),
        ("tick Noon", "no countdown called"),
        ("reveal-countdown Dawn", "already see"),
        ("tick Dawn --as Ruth", "Only the GM"),
    ):
        with pytest.raises(Refusal, match=why):
            sitting.do(line)
