"""Moving the clock on."""

from tablewright.games.survival.state.journeys import Journey
from tests.support.sitting import Sitting


def table_with(*lines):
    sitting = Sitting("survival")
    for line in lines:
        sitting.do(line)
    return sitting


def test_the_clock_shows_what_it_will_do_and_one_undo_takes_it_all_back():
    sitting = table_with(
        "add-character Bo --supplies 0", "hazard bleed Bo", "hazard burn Bo", "adjust Bo --stain 2"
    )
    before, lines = sitting.show(), [str(line) for line in sitting.preview("advance scene").lines]
    assert {"Bo burns.", "Bo is dying.", "Bo suffers privation.", "The stain dissolves."} <= set(lines)
    assert sitting.do("advance scene")["text"] == " ".join(lines)
    sitting.do("undo")
    assert sitting.show() == before


def test_a_journeys_supplies_last_as_many_days_as_it_says():
    sitting = table_with(
        "add-character Ann --supplies 1",
        "add-character Bo --supplies 2",
        "add-character Cy --supplies 14",
        "give Cy supplies --to stash --count 5",
        "journey Dam --distance 500",
    )
    (journey,) = sitting.state.all(Journey)
    # Ann needs three from the stash, and Bo two.
    assert "supplies for 4 days" in str(journey.panel(sitting.state).rows[0][1])
    assert "without supplies" not in sitting.do("advance scene --days 4")["text"]
    assert "without supplies" in sitting.do("advance scene")["text"]
