"""Before anything is spent, a player is told whether the roll scores, and for whom."""

import pytest

from tests.support.sitting import Sitting


@pytest.mark.parametrize(
    ("start", "said"),
    [
        ("fight Ann --foe Rat", "Bob is in no competition"),
        ("oppose Ann --against Bob --kind race", "Success: a point for Bob. Failure: a point for Ann."),
        ("oppose Ann --against Bob", "Success: Ann loses points. Failure: Bob loses points."),
    ],
)
def test_the_preview_says_where_a_roll_scores(start, said):
    sitting = Sitting("chassis")
    for line in ("add-character Ann", "add-character Bob --emphasis 2", start):
        sitting.do(line)
    assert said in " ".join(map(str, sitting.preview("check Bob --emphasis 2 --as Bob").lines))
