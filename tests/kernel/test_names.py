import pytest

from tablewright.kernel.names import folded, pick
from tablewright.refusal import Impossible

CAST = [(name, name) for name in ("Ruth", "Ruth Junior", "The Baron", "Iñigo", "Raider 1", "Raider 2")]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ruth", "Ruth"),
        (" RUTH ", "Ruth"),
        ("baron", "The Baron"),
        ("inigo", "Iñigo"),
        ("raider-2", "Raider 2"),
    ],
)
def test_names_forgive_case_accents_and_left_out_words(typed, meant):
    assert pick(typed, CAST, "Unknown.") == meant


def test_a_name_that_fits_two_lists_both():
    with pytest.raises(Impossible, match="Raider 1, Raider 2"):
        pick("raider", CAST, "Unknown.")


def test_a_near_spelling_is_suggested_and_never_acted_on():
    with pytest.raises(Impossible, match=r"Did you mean Ruth\?"):
        pick("Ruht", CAST, "Unknown.")


SCOTLAND, WALES = (
    "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in f"{code}\x7f")
    for code in ("gbsct", "gbwls")
)


@pytest.mark.parametrize(
    ("one", "other"), [("ゴウ", "コウ"), ("सत्य", "सतय"), ("ป่า", "ป้า"), (SCOTLAND, WALES)]
)
def test_names_that_look_different_are_different(one, other):
    assert folded(one) != folded(other)
