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


@pytest.mark.parametrize(
    ("line", "stake"),
    [
        ("craft Ann create Rope --price 5", "spends Scraps ×10"),
        ("craft Ann upgrade Knife", "spends Scraps ×80"),
        ("craft Ann dismantle Knife", "into Scraps ×4"),
        ("power Ann Hex --cost blood", "costs a wound"),
        ("power Ann Hex --cost draining", "brings Exhausted"),
        ("power Ann Hex --cost staining", "raises the stain"),
        ("power Ann Hex --cost struggling", "no effect"),
    ],
)
def test_crafts_and_powers_say_what_is_at_stake(line, stake):
    sitting = Sitting("survival", "")
    sitting.do("add-character Ann --scraps 80 --item 'Knife=1, price 8'")
    assert stake in str(sitting.preview(line).lines[0])
