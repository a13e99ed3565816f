import pytest

from tablewright.present.rules_search import glossary_of
from tablewright.table.catalog import GAMES, game_called
from tests.support.sitting import Sitting

TERMS = [(game, term) for game in GAMES for term in glossary_of(game)]


class MiddlingDice:
    """An example that depends on its result gives its own faces."""

    def faces(self, count, sides):
        return [sides // 2 + 1] * count


@pytest.mark.parametrize(("game", "term"), TERMS, ids=[f"{game}/{term.slug}" for game, term in TERMS])
def test_a_terms_example_runs_at_the_sample_table(game, term):
    glossary = glossary_of(game)
    sitting = Sitting(game, glossary.opening)
    lines = [*glossary.cast, *term.lines]
    for line in lines:
        sitting.table.do(*sitting.read(line), dice=MiddlingDice())
    assert len(sitting.log()) > len(lines)
    assert set(term.commands) <= set(game_called(game).commands)


@pytest.mark.parametrize("game", GAMES)
def test_every_command_plays_some_term(game):
    explained = {command for term in glossary_of(game) for command in term.commands}
    assert set(game_called(game).commands) - explained == set()
