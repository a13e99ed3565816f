"""The odds of a test, by brute force."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tablewright.games.survival.book import odds


@pytest.mark.parametrize("net", [-2, -1, 0, 1, 2])
def test_the_odds_match_every_possible_throw(net):
    verdicts = ["catastrophic"] + ["failure"] * 9 + ["success"] * 9 + ["exceptional"]
    throws = list(product(range(20), repeat=1 + abs(net)))
    counts = Counter(verdicts[max(throw) if net > 0 else min(throw)] for throw in throws)
    assert odds.chances(net) == {verdict: Fraction(n, len(throws)) for verdict, n in counts.items()}
