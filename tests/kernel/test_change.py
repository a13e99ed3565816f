import pytest

from tablewright.kernel.change import Change, Entangled, taken_back


def back(now, before, after, tally=False):
    change = Change(kind="any", id="a", place=1, before={"x": before}, after={"x": after})
    return taken_back({"x": now}, change, {"x"} if tally else ())["x"]


def test_a_step_that_nothing_followed_is_simply_reversed():
    assert back(now="prone", before="standing", after="prone") == "standing"


def test_later_gains_of_a_tally_stand():
    assert back(now=8, before=2, after=5, tally=True) == 5


def test_each_count_in_a_mapping_is_its_own_tally():
    assert back({"Ruth": 4, "Cole": 1}, {}, {"Ruth": 3}, tally=True) == {"Ruth": 1, "Cole": 1}


def test_later_items_of_a_list_stand():
    assert back(now=["arm", "leg"], before=[], after=["arm"]) == ["leg"]


def test_a_removed_item_comes_back():
    assert sorted(back(now=["torch"], before=["rope"], after=[])) == ["rope", "torch"]


@pytest.mark.parametrize(("now", "before", "after"), [(8, 2, 5), ("c", "a", "b"), (["leg"], [], ["arm"])])
def test_a_value_that_later_play_replaced_has_no_way_back(now, before, after):
    with pytest.raises(Entangled):
        back(now, before, after)
