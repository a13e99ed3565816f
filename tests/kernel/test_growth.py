"""The limits that every table has. Past one, the new thing is refused and nothing is dropped."""

import pytest

from tablewright.kernel.common import Memo
from tablewright.refusal import Impossible
from tablewright.table.catalog import GAMES
from tests.support.sitting import Sitting


def test_every_secret_note_stays_pinned_and_one_too_many_is_refused():
    sitting = Sitting("chassis")
    texts = [f"clue{number}" for number in range(500)]
    for text in texts:
        sitting.do(f"note {text} --secret")
    with pytest.raises(Impossible, match="already 500 pinned notes"):
        sitting.do("note more --secret")
    assert [memo.text for memo in sitting.state.all(Memo)] == texts
    sitting.do("unpin gm-n1")
    sitting.do("note more --secret")


@pytest.mark.parametrize("game", GAMES)
def test_a_player_has_twenty_characters_at_most_and_the_gm_can_give_more(game):
    sitting = Sitting(game)
    ana, _token = sitting.table.seating.admit("Ana", "player")
    for number in range(20):
        sitting.table.do(ana, "add-character", {"name": f"Mule {number}"})
    sitting.do("add-character Spare")
    for word, args in (("add-character", {"name": "Last"}), ("claim", {"character": "Spare"})):
        with pytest.raises(Impossible, match="at most 20 characters"):
            sitting.table.do(ana, word, args)
    sitting.do("assign Spare --seat Ana")
    sitting.table.do(ana, "rename", {"character": "Spare", "name": "Extra"})


def test_a_list_cannot_be_grown_past_its_limit_by_steps():
    sitting = Sitting("survival")
    gm = sitting.table.seat_as()
    sitting.table.do(gm, "add-character", {"name": "Pat", "counters": {f"n{n}": 1 for n in range(500)}})
    with pytest.raises(Impossible, match="at most 500"):
        sitting.table.do(gm, "adjust", {"character": "Pat", "counters": {"more": 1}})
    assert len(sitting.character("Pat").counters) == 500
