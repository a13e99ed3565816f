import pytest

from tablewright.present.rules.search import glossary_of
from tablewright.refusal import Refusal
from tablewright.table.catalog import GAMES, game_called
from tablewright.table.dry_run import all_or_nothing
from tests.support.images import stock_pictures
from tests.support.maps import stock_map
from tests.support.sitting import MiddlingDice, Sitting


class Played(Exception):
    """Throws the draft away, so that the next example finds the sample table as it was."""


def refusal_of(sitting, lines):
    def play(draft):
        for line in lines:
            draft.do(*sitting.read(line), dice=MiddlingDice())
        raise Played

    with pytest.raises((Played, Refusal)) as ended:
        all_or_nothing(sitting.table, play)
    return str(ended.value)


@pytest.mark.parametrize("game", GAMES)
def test_every_terms_example_runs_at_the_sample_table(game):
    glossary = glossary_of(game)
    sitting = Sitting(game, glossary.opening)
    stock_pictures(sitting.table)
    stock_map(sitting.table)
    for line in glossary.cast:
        sitting.do(line)
    assert refusal_of(sitting, ["rename Nobody Somebody"])
    assert {term.slug: why for term in glossary if (why := refusal_of(sitting, term.lines))} == {}


@pytest.mark.parametrize("game", GAMES)
def test_the_terms_play_every_command_and_no_other(game):
    assert {command for term in glossary_of(game) for command in term.commands} == set(
        game_called(game).commands
    )
