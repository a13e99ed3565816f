import pytest

from tablewright.games.survival.activities.hazards import Hazard
from tablewright.games.survival.book.hazard_list import HAZARDS
from tablewright.games.survival.book.rulings import RULINGS
from tablewright.kernel.forms import Form
from tests.support.sitting import Sitting


def form_with(more, **given):
    sitting = Sitting("survival")
    sitting.do("add-character Ann")
    form = Form(Hazard, sitting.state, sitting.view().viewer, {}, given, more=more)
    Hazard.tailor(form)
    return form


@pytest.mark.parametrize(
    ("given", "asked", "unasked"),
    [
        ({"hazard": "burn"}, "off", "wounds every difficulty meters advantage secret"),
        ({"hazard": "cold"}, "off every wounds", "difficulty meters ask advantage"),
        ({"hazard": "fall"}, "meters difficulty ask wounds advantage secret", "off every"),
        ({"hazard": "slippery"}, "difficulty ask", "off every meters wounds critical"),
        ({"hazard": "poison", "off": "true"}, "off", "every difficulty wounds advantage"),
    ],
)
def test_the_form_asks_only_what_fits_the_hazard(given, asked, unasked):
    questions = form_with(True, **given).questions.keys()
    assert questions >= set(asked.split())
    assert not questions & set(unasked.split())


def test_the_plain_wounds_number_does_not_carry_over_to_another_hazard():
    assert "wounds" not in form_with(False, hazard="fall", wounds="1").args


@pytest.mark.parametrize("row", HAZARDS.values(), ids=HAZARDS)
def test_a_row_names_only_settings_that_exist(row):
    named = [row.wounds, row.eats_armor, row.lasts and row.lasts.pace]
    if test := row.test:
        named += [test.difficulty, test.armor, test.critical_from, test.critical_on_1]
    assert all(RULINGS[key].default is not None for key in named if key and isinstance(key, str))


@pytest.mark.parametrize(
    ("hazard", "stakes"),
    [
        ("fall Ann --meters 4", ["A failure brings: 1 wound.", "On a 1, the wound is critical."]),
        ("fall Ann --meters 9", ["A failure brings: 1 critical wound."]),
        ("poison Ann --wounds 2", ["A failure brings: Infected, 2 wounds."]),
        ("slippery Ann", ["A failure brings: Prone."]),
        ("explosion Ann", ["A failure brings: 1 wound."]),
    ],
)
def test_the_preview_says_what_a_failure_brings(hazard, stakes):
    sitting = Sitting("survival")
    sitting.do("add-character Ann")
    assert list(map(str, sitting.preview(f"hazard {hazard}").lines)) == stakes
    sitting.do(f"hazard {hazard} --ask")
    assert list(map(str, sitting.preview("answer Ann --as Ann").lines)) == stakes


@pytest.mark.parametrize(("more", "names"), [(False, ["Ann"]), (True, ["Ann", "Bo"])])
def test_a_blast_lists_those_who_are_far_off_only_on_request(more, names):
    sitting = Sitting("survival", "")
    for line in (
        "add-character Ann",
        "add-character Bo",
        "journey Weir --distance 40",
        "travel Bo 2 --leave Ann --kept 15",
        "grenade Ann --kept 15",
    ):
        sitting.do(line)
    fixed = {"hazard": "explosion", "blast": "b1"}
    form = Form(Hazard, sitting.state, sitting.view().viewer, fixed, {}, more=more)
    Hazard.tailor(form)
    assert [name for _id, name in form.questions["characters"].choices] == names
