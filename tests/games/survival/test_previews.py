import pytest

from tests.support.sitting import Sitting


@pytest.mark.parametrize(
    "line", ["task Ann forage 1", "craft Ann create Rope --price 5", "treat Ann Ann", "rest --as Ann"]
)
def test_work_and_rest_warn_of_the_cold_beforehand(line):
    sitting = Sitting("survival", "")
    sitting.do("add-character Ann --scraps 10 --item 'First aid kit=1'")
    sitting.do("adjust Ann --wound 'left arm'")
    assert "The cold bites Ann." not in map(str, sitting.preview(line).lines)
    sitting.do("hazard cold Ann")
    assert "The cold bites Ann." in map(str, sitting.preview(line).lines)
