from pathlib import Path

import pytest

from tests.support.books import cases_in, run_case


@pytest.mark.parametrize(("game", "case"), list(cases_in(Path(__file__).parent)))
def test_the_table_plays_as_the_book_says(game, case):
    run_case(game, case)
