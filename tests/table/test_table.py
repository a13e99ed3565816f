from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tablewright.kernel.common import Noted
from tablewright.present.narration import entry_document
from tablewright.refusal import Impossible, NotAllowed, Refusal
from tablewright.table.club import Club
from tablewright.table.stores import open_store
from tests.support.sitting import Sitting


@pytest.fixture
def sitting():
    sitting = Sitting("chassis", "--base 1D12")
    for name in ("Ruth", "Cole"):
        seat, _token = sitting.table.seating.admit(f"{name}'s player", "player")
        sitting.table.do(seat, "add-character", {"name": name})
    return sitting


def test_a_request_sent_twice_rolls_once_and_two_requests_roll_twice(sitting):
    before = len(sitting.log())
    first, again, other = (sitting.table.do(*sitting.read("roll 1d1000000"), request=id) for id in "aab")
    assert again.entry == first.entry and again.repeated and not other.repeated
    assert len(sitting.log()) == before + 2


def test_a_paused_table_shows_one_moment_while_play_goes_on(sitting):
    def look(table):
        gm = table.seat_as()
        return table.view(gm).state, table.feed(gm), table.undoable(gm)

    paused, before = sitting.table.paused(), look(sitting.table)
    sitting.do("add-character Baron")
    assert look(paused) == before
    assert all(now != then for now, then in zip(look(sitting.table), before, strict=True))


def test_two_seats_may_happen_on_the_same_request_id(sitting):
    done = [
        sitting.table.do(*sitting.read(f"check {who} --as {who}"), request="1") for who in ("Ruth", "Cole")
    ]
    assert not any(each.repeated for each in done)


def test_writers_that_race_all_land_in_one_order(tmp_path):
    path = str(tmp_path / "club.db")
    with closing(open_store(path)) as store:
        sitting = Sitting("chassis", store=store)
        sitting.do("add-character Ruth")

        def write(_writer):
            with closing(open_store(path)) as own:
                table = Club(own).named("Test")
                for _turn in range(10):
                    table.do(table.seat_as(), "adjust", {"character": "Ruth", "stress": 1})

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(write, range(4)))
        assert sitting.character("Ruth").stress == 40


@pytest.mark.parametrize(
    "line",
    [
        "check Nobody",
        "check Ruth --mod banana",
        "check Ruth --faces 13",
        "check Ruth --faces 3,4",
        "roll 1d0",
    ],
)
def test_a_refusal_changes_nothing(sitting, line):
    before = sitting.log(), sitting.show()
    with pytest.raises(Refusal):
        sitting.do(line)
    assert (sitting.log(), sitting.show()) == before


@pytest.mark.parametrize(
    "line", ["check Cole", "adjust Ruth --emphasis 5", "check Ruth --override", "reveal"]
)
def test_a_player_cannot_act_for_another_or_as_the_gm(sitting, line):
    with pytest.raises(NotAllowed):
        sitting.do(f"{line} --as Ruth")


def test_a_shared_screen_only_watches(sitting):
    screen, _token = sitting.table.seating.admit("Television", "screen")
    assert sitting.table.view(screen).offers() == []
    with pytest.raises(NotAllowed):
        sitting.table.do(screen, "note", {"text": "Hello"})


def test_undo_can_be_repeated_and_keeps_the_faces_in_the_log(sitting):
    sitting.do("adjust Ruth --stress 2")
    sitting.do("check Ruth", "d12=7")
    sitting.do("undo")
    sitting.do("undo")
    assert sitting.character("Ruth").stress == 0
    [roll] = [entry for entry in sitting.log() if entry["command"] == "check"]
    assert roll["faces"] == [7] and roll["undone"]


def test_an_undo_that_names_its_entry_undoes_once(sitting):
    sitting.do("adjust Ruth --stress 2")
    entry = sitting.do("adjust Ruth --stress 3")["entry"]
    sitting.do(f"undo --entry {entry}")
    with pytest.raises(Impossible, match="already undone"):
        sitting.do(f"undo --entry {entry}")
    assert sitting.character("Ruth").stress == 2


def test_the_opening_of_a_table_cannot_be_undone():
    with pytest.raises(Impossible, match="nothing to undo"):
        Sitting("survival").do("undo")


def test_players_undo_only_their_own_last_entry_and_never_a_roll(sitting):
    sitting.do("rename Ruth Ruthie --as Ruth")
    with pytest.raises(NotAllowed, match="not yours"):
        sitting.do("undo --as Cole")
    sitting.do("undo --as Ruthie")
    sitting.do("check Ruth --as Ruth", "d12=2")
    with pytest.raises(NotAllowed, match="Only the GM"):
        sitting.do("undo --as Ruth")


def totals_seen_by(sitting, who):
    return [entry["total"] for entry in sitting.log(who) if "total" in entry]


def test_a_private_roll_reaches_the_roller_and_the_gm_and_a_secret_one_only_the_gm(sitting):
    sitting.do("roll d100 --private --as Ruth", "d100=41")
    assert "total" not in sitting.do("roll d100 --secret --as Ruth", "d100=42")
    assert [totals_seen_by(sitting, who) for who in (None, "Ruth", "Cole")] == [[41, 42], [41], []]


def test_an_npc_that_a_second_gm_hides_is_seen_and_shown_by_either(sitting):
    table = sitting.table
    second, _token = table.seating.admit("Second GM", "gm")
    sitting.do("add-character Baron --npc")
    table.do(second, "hide", {"character": "Baron"})
    assert "Baron" in str(table.view(second).state) and "Baron" in str(sitting.show())
    assert "Baron" not in str(sitting.show("Ruth"))
    sitting.do("unhide Baron")
    assert "Baron" in str(sitting.show("Ruth"))


@pytest.mark.parametrize(
    ("line", "total"), [("1d5 --faces 5", 5), ("1d9 --faces 9", 9), ("20d4 --total 44", 44)]
)
def test_real_dice_are_taken_unaltered_and_marked(sitting, line, total):
    entry = sitting.do(f"roll {line}")
    assert (entry["total"], entry["typed"]) == (total, True)


def test_a_dash_between_dice_is_arithmetic_in_a_free_roll(sitting):
    assert sitting.do("roll 1d4-1d8", "d4=1 d8=6")["total"] == -5
    assert Sitting("survival").do("roll 1d4-1d8", "d4=1 d8=6")["total"] == -5


def test_the_feed_pages_back_through_the_whole_log(sitting):
    for number in range(7):
        sitting.do(f"note {number}")
    seat = sitting.table.seat_as("Ruth")
    seen = sitting.table.feed(seat, limit=3)
    while older := sitting.table.feed(seat, limit=3, before=seen[-1].ref):
        seen += older
    assert [entry_document(entry) for entry in reversed(seen)] == sitting.log("Ruth")


def test_an_event_that_the_game_could_not_read_back_is_never_stored(sitting, monkeypatch):
    before = sitting.log()
    monkeypatch.setattr(Noted, "key", "stray.1")
    with pytest.raises(TypeError, match="none of the modules"):
        sitting.do("note Hello")
    assert sitting.log() == before


def test_a_player_cannot_overrule_even_an_undo(sitting):
    sitting.do("rename Ruth Ruthie --as Ruth")
    with pytest.raises(NotAllowed, match="Only the GM can set"):
        sitting.do("undo --override --as Ruthie")
