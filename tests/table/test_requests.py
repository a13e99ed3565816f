"""What a request id promises, in each of the ways that it can come again."""

import pytest

from tablewright.refusal import Impossible, Refusal
from tests.support.sitting import Sitting


@pytest.fixture
def sitting():
    sitting = Sitting("chassis", "--base 1D12")
    sitting.table.do(sitting.table.seating.admit("Ana", "player")[0], "add-character", {"name": "Ruth"})
    return sitting


def do(sitting, line, request):
    return sitting.table.do(*sitting.read(line), request=request)


def test_a_used_id_gives_its_first_result_whatever_the_arguments_now_are(sitting):
    table, first = sitting.table, do(sitting, "note One", "a")
    for args in ({"text": "Two"}, {"nonsense": 1}):
        again = table.do(table.seat_as(), "note", args, "a")
        assert again.repeated and again.entry == first.entry
    with pytest.raises(Impossible, match="another command"):
        do(sitting, "undo", "a")


def test_a_refusal_does_not_use_up_its_id(sitting):
    with pytest.raises(Refusal):
        do(sitting, "rename Wren Robin", "a")
    do(sitting, "add-character Wren", "b")
    assert not do(sitting, "rename Wren Robin", "a").repeated


def test_an_undo_sent_again_undoes_no_more_and_what_was_undone_is_not_made_again(sitting):
    table = sitting.table
    kept, _undone = do(sitting, "note One", "a"), do(sitting, "note Two", "b")
    assert [do(sitting, "undo", "c").repeated for _try in range(2)] == [False, True]
    assert do(sitting, "note Two", "b").entry.undone
    assert table.latest_standing(table.seat_as()) == kept.entry


def test_a_withdrawn_request_was_made_or_never_will_be(sitting):
    table, made = sitting.table, do(sitting, "note One", "a")
    assert table.withdraw(table.seat_as(), "a") == made.entry
    assert table.withdraw(table.seat_as("Ruth"), "a") is None
    assert table.withdraw(table.seat_as(), "b") is None
    with pytest.raises(Impossible, match="withdrawn"):
        do(sitting, "note Two", "b")
    assert not do(sitting, "note Two --as Ruth", "b").repeated
