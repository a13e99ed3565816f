import pytest

from tablewright.refusal import Refusal
from tablewright.table.dry_run import all_or_nothing
from tests.support.sitting import Sitting

LINES = ["note a", "note b --secret", "undo", "note c --as Ruth", "note d --secret", "undo --as Ruth"]
LINES += ["undo", "undo", "undo", "adjust Ruth --stress 1"]


def seated():
    sitting = Sitting("chassis")
    for line in ("add-character Ruth", "adjust Ruth --stress 4", "note x", "undo"):
        sitting.do(line)
    return sitting


def test_a_script_leaves_what_its_lines_would_leave_one_by_one():
    whole, singly = seated(), seated()
    all_or_nothing(whole.table, lambda draft: [draft.do(*whole.read(line)) for line in LINES])
    for line in LINES:
        singly.do(line)
    assert whole.character("Ruth").stress == 1
    assert (whole.log(), whole.log("Ruth"), whole.show()) == (singly.log(), singly.log("Ruth"), singly.show())


def test_a_request_acts_once_within_a_script_and_after_it():
    sitting = seated()
    order = sitting.read("adjust Ruth --stress 1")
    for _run in range(2):
        all_or_nothing(sitting.table, lambda draft: [draft.do(*order, request="r") for _twice in range(2)])
    assert sitting.character("Ruth").stress == 5


def test_a_script_is_played_again_when_somebody_writes_meanwhile():
    sitting = seated()
    interruptions = ["adjust Ruth --stress 10"]

    def play(draft):
        draft.do(*sitting.read("adjust Ruth --stress 1"))
        if interruptions:
            sitting.do(interruptions.pop())
        draft.do(*sitting.read("adjust Ruth --stress 1"))

    all_or_nothing(sitting.table, play)
    assert sitting.character("Ruth").stress == 16


def test_a_script_gives_up_on_a_table_that_never_pauses():
    sitting = seated()
    with pytest.raises(Refusal, match="too busy"):
        all_or_nothing(
            sitting.table,
            lambda draft: (draft.do(*sitting.read("adjust Ruth --stress 1")), sitting.do("note x")),
        )
    assert sitting.character("Ruth").stress == 4
