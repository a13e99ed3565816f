"""Moving the clock on."""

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
