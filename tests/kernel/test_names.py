import pytest

from tablewright.kernel.names import pick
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
