"""What holds in SQLite and in PostgreSQL alike."""

import io
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from subprocess import PIPE, Popen

import pytest

from tablewright.kernel.audience import EVERYONE, GM_ONLY, Audience, Viewer, only
from tablewright.refusal import Impossible
from tablewright.table.archive import export_archive, import_archive
from tablewright.table.entry import Entry, StoredEvent
from tablewright.table.history import SNAPSHOT_EVERY
from tablewright.table.seat import Seat
from tablewright.table.stores.failures import Damaged, StorageFailure
from tablewright.table.stores.rows import mark
from tablewright.table.stores.sql import Campaign
from tests.support.databases import eventually, notes, tamper, write

GM = Seat(id="gm", name="GM", role="gm")
BARE = Campaign("bare", "Bare", "chassis")


def entry(number, *audiences, **more):
    events = tuple(StoredEvent(key="noted.1", audience=each, data={}) for each in audiences or [EVERYONE])
    plain = {"ref": str(number), "seat": "gm", "request": f"r{number}", "by": "GM", "at": "noon"}
    return Entry(number=number, command="note", events=events, **plain | more)


def test_a_table_is_still_there_after_reopening(db, open_club):
    write(open_club(db).create("Señor 100% ? 🎲", "chassis"), "tab\t back\\slash 'quote' %s ? 🎲")
    assert notes(open_club(db).named("señor 100% ? 🎲")) == ["tab\t back\\slash 'quote' %s ? 🎲"]


def test_a_retry_through_another_process_is_not_played_again(db, open_club):
    first = write(open_club(db).create("Heist", "chassis"), "once", "request")
    again = write(table := open_club(db).named("Heist"), "once", "request")
    assert (again.repeated, again.entry, notes(table)) == (True, first.entry, ["once"])


WRITER = """
import sys
from tablewright.table.catalog import game_called
from tablewright.table.club import Club
from tablewright.table.stores import open_store

name, db = sys.argv[1:]
game_called("chassis")
if db.startswith("postgres"):
    import psycopg
input("ready\\n")
club = Club(open_store(db))
club.create(name, "chassis")
input("ready\\n")
table = club.named("0")
for n in range(10):
    table.do(table.seat_as(), "note", {"text": f"{name}-{n}"})
"""


def test_processes_that_open_a_new_database_at_once_all_get_to_write(db, open_club):
    writers = [Popen([sys.executable, "-c", WRITER, name, db], stdin=PIPE, stdout=PIPE) for name in "012"]
    for _step in range(2):
        assert [writer.stdout.readline() for writer in writers] == [b"ready\n"] * 3
        for writer in writers:
            writer.stdin.write(b"go\n")
            writer.stdin.flush()
    for writer in writers:
        writer.communicate()
    assert sorted(notes(open_club(db).named("0"))) == [f"{name}-{n}" for name in "012" for n in range(10)]


def test_of_several_who_want_one_name_only_one_gets_it(db, open_club):
    clubs, together = [open_club(db) for _ in range(4)], threading.Barrier(4)

    def create(club):
        together.wait()
        return club.create("Heist", "chassis")

    with ThreadPoolExecutor(4) as threads:
        failures = [future.exception() for future in [threads.submit(create, club) for club in clubs]]
    assert ["already a table" in str(failure) for failure in failures if failure] == [True] * 3


def test_entries_are_added_all_together_and_only_where_they_were_decided(db, open_club):
    store = open_club(db).store
    store.create(BARE, [GM], [entry(1), entry(2)])
    assert not store.append("bare", entry(2))
    assert not store.append("bare", entry(4))
    assert not store.append("bare", entry(3), follows=mark(entry(2, at="another evening")))
    assert not store.append("gone", entry(1))
    with pytest.raises(Impossible, match="repeats an id"):
        store.append_all("bare", [entry(3), entry(4, request="r1")])
    assert store.append_all("bare", [entry(3), entry(4)], follows=mark(entry(2)))
    assert [row.entry for row in store.since("bare", 0, 9)] == [entry(n) for n in (1, 2, 3, 4)]


def test_a_table_whose_entries_cannot_all_be_read_is_not_made(db, open_club):
    def entries():
        yield from map(entry, range(1, 1500))
        raise EOFError

    store = open_club(db).store
    with pytest.raises(EOFError):
        store.create(BARE, [GM], entries())
    assert store.campaigns() == []


def test_play_goes_on_while_an_archive_is_being_read(db, open_club, impatient):
    table = open_club(db).create("Heist", "chassis")

    def entries():
        yield entry(1)
        write(table, "meanwhile")

    open_club(db).store.create(BARE, [GM], entries())
    assert notes(table) == ["meanwhile"]


def test_the_index_of_hearers_agrees_with_reading_every_entry(db, open_club):
    audiences = [EVERYONE, GM_ONLY, only("c1"), only("c1", "c2"), Audience(seats=("s1",)), only("s1")]
    log = [entry(1)]
    for one in audiences:
        for other in audiences:
            log.append(entry(len(log) + 1, one, other))
            if len(log) % 5 == 0:
                log.append(entry(len(log) + 1, one, retracts=len(log)))
    store = open_club(db).store
    store.create(BARE, [GM], log[:20])
    store.append_all("bare", log[20:])
    undone = {each.retracts for each in log}
    live = [each for each in log[1:] if each.retracts is None and each.number not in undone]
    viewers = [Viewer("gm", gm=True), Viewer("s1"), Viewer("s2", characters=frozenset(["c1", "c2"]))]
    for viewer in [*viewers, Viewer("screen")]:
        for start, limit in [(99, 99), (99, 1), (30, 4), (0, 4)]:
            for only_live, source in [(False, log), (True, live)]:
                expected = [each for each in source[::-1] if each.number <= start and each.reaches(viewer)]
                found = store.until("bare", start, limit, live=only_live, viewer=viewer)
                assert [row.entry for row in found] == expected[:limit]
                assert [row.undone for row in found] == [row.entry.number in undone for row in found]


@pytest.mark.parametrize("text", ["nul\0", "half \ud800"])
def test_text_that_cannot_be_stored_is_simply_not_found(db, open_club, text):
    store = open_club(db).store
    assert [store.campaign(text), store.by_ref("bare", text), store.grant(text)] == [None] * 3


def test_deleting_a_table_leaves_nothing_of_it(db, open_club):
    club = open_club(db)
    table = club.create("Heist", "chassis")
    table.seating.admit("Ana", "player")
    table.history.save(table.history.head())
    club.delete(table)
    for name in ("campaigns", "entries", "hearers", "seats", "snapshots", "credentials"):
        assert club.store.database.read(f"SELECT * FROM {name}") == []
    for act in (table.history.head, lambda: table.seating.admit("Bo", "player")):
        with pytest.raises(Impossible, match="has been deleted"):
            act()


def test_readers_do_not_wait_for_a_writer_and_a_locked_out_writer_is_told(db, open_club, impatient):
    club = open_club(db)
    table = club.create("Heist", "chassis")
    for holder in (club, open_club(db)):
        with holder.store.database.locking(None):
            assert notes(table) == []
            with pytest.raises(StorageFailure, match="locked"):
                write(table, "too soon")
    write(table, "now")
    assert notes(table) == ["now"]


def test_a_command_does_not_wait_for_ever_behind_one_that_is_stuck(db, open_club, impatient, monkeypatch):
    club = open_club(db)
    table, append = club.create("Heist", "chassis"), club.store.append

    def slowly(*what):
        with ThreadPoolExecutor() as threads:
            assert "too busy" in str(threads.submit(write, table, "second").exception())
        return append(*what)

    monkeypatch.setattr(club.store, "append", slowly)
    write(table, "first")
    assert notes(table) == ["first"]


@pytest.mark.parametrize(
    "harm", ["UPDATE entries SET body = REPLACE(body, '60 coins', '20 coins')", "DELETE FROM entries"]
)
def test_a_changed_or_missing_entry_is_noticed_and_other_tables_play_on(db, open_club, harm):
    club = open_club(db)
    table, other = club.create("Heist", "chassis"), club.create("Other", "chassis")
    write(table, "60 coins")
    write(table, "later")
    tamper(club, f"{harm} WHERE number = 2")
    with pytest.raises(Damaged, match="tablewright restore"):
        write(open_club(db).named("Heist"), "more")
    write(other, "fine")
    assert notes(other) == ["fine"]


def test_a_name_is_taken_however_it_was_folded_when_stored(db, open_club):
    (club := open_club(db)).create("Dragons \u2764\ufe0f", "chassis")
    tamper(club, "UPDATE campaigns SET folded = LOWER(name)")
    with pytest.raises(Impossible, match="already a table"):
        club.create("Dragons \u2764\ufe0f", "survival")


def test_a_damaged_snapshot_is_made_again_from_the_log(db, open_club):
    club = open_club(db)
    table = club.create("Heist", "chassis")
    for _ in range(SNAPSHOT_EVERY):
        write(table, "60 coins", secret=True)
    tamper(club, "UPDATE snapshots SET body = REPLACE(body, '60 coins', '20 coins')")
    assert open_club(db).named("Heist").history.head() == table.history.head()
    assert "60 coins" in club.store.snapshot(table.campaign.id)


def test_a_watcher_hears_of_each_kind_of_change_by_another_process(db, open_club):
    club, heard = open_club(db), []
    quiet, table = club.create("Quiet", "chassis"), club.create("Heist", "chassis")
    with open_club(db).store.watch(heard.append):
        for change in (
            lambda: write(table, "hello"),
            lambda: table.seating.admit("Ana", "player"),
            lambda: table.seating.revoke(table.seat_as(), "Ana"),
            lambda: club.delete(table),
        ):
            change()
            eventually(lambda: heard)
            assert heard.pop() == table.campaign.id
        club.revoke_host_links()
        eventually(lambda: heard == [quiet.campaign.id])


@pytest.mark.parametrize("game", ["chassis", "survival"])
def test_a_campaign_moves_to_postgres_and_back_unchanged(game, postgres, tmp_path, open_club):
    def archive(table):
        return "".join(export_archive(table, table.seat_as()))

    table = open_club(tmp_path / "home.db").create("Heist", game)
    ana, _token = table.seating.admit("Ana", "player")
    table.do(ana, "add-character", {"name": "Ruth"})
    write(table, "a secret 🎲", secret=True)
    write(table, "a slip", seat=ana)
    table.do(ana, "undo", {})
    moved = table
    for place in (postgres.new_database(), tmp_path / "back.db"):
        moved = import_archive(open_club(place), io.BytesIO(archive(moved).encode()))
        assert moved.history.head() == table.history.head()
        assert list(moved.log(ana)) == list(table.log(ana))
        assert moved.undoable(ana) == table.undoable(ana)
        assert notes(moved) == ["a secret 🎲", "a slip"]
