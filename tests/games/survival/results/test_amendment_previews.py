"""What the GM is shown before amending a roll."""

import pytest

from tests.support.sitting import Sitting

CAST = (
    "add-character Ann --rating 2 --scraps 100 --money 50",
    "add-character Bo",
    "add-foe Thug --tier minion",
)


def table_with(lines):
    sitting = Sitting("survival")
    for line in (*CAST, *lines.split("; ")):
        sitting.do(line)
    return sitting


@pytest.mark.parametrize(
    ("played", "change", "listed"),
    [
        (
            "attack Ann Thug --kept 15",
            "amend --kept 5",
            "Wounds body (critical) → none; Conditions Dying → none",
        ),
        ("craft Ann create Lamp --price 20 --kept 15", "amend --kept 5", "Scraps 60 → 100; Lamp"),
        ("task Ann gamble 20 --kept 5", "amend --kept 15", "Money 30 → 70"),
        ("task Ann forage 1 --kept 20", "effect faster", "Time 10:00 → 09:00"),
        ("attack Thug Bo --kept 15", "amend --kept 5", "Now waiting: Where is Bo wounded?"),
        ("test Ann Stealth --kept 20; effect easier", "amend --kept 15", "For a coming test"),
    ],
)
def test_the_preview_lists_what_would_change_and_changes_nothing(played, change, listed):
    sitting = table_with(played)
    before, preview = sitting.show(), sitting.preview(change)
    assert listed in " ".join(map(str, preview.lines))
    assert not preview.clashes
    assert sitting.show() == before


def test_before_anything_is_chosen_the_preview_has_the_reasons_to_strike_out():
    preview = table_with("test Ann Stealth --with darkness --kept 5").preview("amend --roll r1")
    assert [reason.key for reason in preview.reasons] == ["darkness"]
