"""The index is derived data: whatever happens to the database, a search is right."""

import io
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tablewright.present.search import index, search
from tablewright.table.archive import export_archive, import_archive
from tablewright.table.stores import failures
from tablewright.table.stores.backups.backup import back_up
from tablewright.table.stores.backups.restore import restore
from tablewright.table.stores.search_rows import SearchRows
from tests.support.databases import write
from tests.support.format_1 import write_format_1
from tests.support.searching import titles, told

pytestmark = pytest.mark.usefixtures("always_indexed")


def has(table, word):
    """Whether a card has the word, and whether the log does."""
    gm = table.seat_as()
    return bool(titles(table, gm, word)), bool(told(table, gm, word))


def put(table, word):
    write(table, word)
    table.binder.add(table.seat_as(), word, "")


def indexed(club):
    return club.store.database.read("SELECT COUNT(*) FROM search_items")[0][0]


@pytest.mark.parametrize("only", [None, "Port"])
def test_a_backup_leaves_it_out_and_a_restore_starts_it_again(db, only, open_club, tmp_path):
    club = open_club(db)
    table = club.create("Port", "chassis")
    put(table, "walrus")
    assert has(table, "walrus") == (True, True)
    backup = back_up(club.store.database, tmp_path / "backup.db")
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT name FROM sqlite_master WHERE name LIKE 'search%'").fetchall() == []
    before = backup.read_bytes()
    assert has(open_club(backup).named("Port"), "walrus") == (True, True)
    assert backup.read_bytes() == before

    put(table, "yacht")
    assert has(table, "yacht") == (True, True)
    restore(club.store.database, backup, only)
    # These take the numbers that the yacht had.
    put(table, "zeppelin")
    assert [has(table, word) for word in ("walrus", "yacht", "zeppelin")] == [(n, n) for n in (1, 0, 1)]
    assert indexed(club) > 0
    club.delete(table)
    assert indexed(club) == 0


def test_work_that_was_begun_before_a_restore_is_dropped(db, open_club, tmp_path, monkeypatch):
    club = open_club(db)
    table = club.create("Port", "chassis")
    backup = back_up(club.store.database, tmp_path / "backup.db")
    write(table, "yacht")
    extend = SearchRows.extend

    def overtaken(*batch):
        monkeypatch.setattr(SearchRows, "extend", extend)
        restore(club.store.database, backup)
        write(table, "zeppelin")
        other = open_club(db).named("Port")
        SearchRows(other.store.database, other.campaign.id, "log en", index._edition()).begin()
        extend(*batch)

    monkeypatch.setattr(SearchRows, "extend", overtaken)
    assert told(table, table.seat_as(), "zeppelin") == ["zeppelin"]


def test_a_raw_copy_of_an_indexed_database_can_be_restored(open_club, tmp_path):
    table = open_club(tmp_path / "raw.db").create("Port", "chassis")
    put(table, "walrus")
    has(table, "walrus")
    club = open_club(tmp_path / "new.db")
    restore(club.store.database, tmp_path / "raw.db", "Port")
    assert has(club.named("Port"), "walrus") == (True, True)


def test_a_migrated_table_and_an_imported_one_are_found(db, open_club):
    write_format_1(db)
    club = open_club(db)
    old = club.named(club.store.campaigns()[0].name)
    lines = (line.encode() for line in export_archive(old, old.seat_as()))
    note = next(each for each in old.log(old.seat_as()) if each.command == "note" and not each.undone)
    for table in (old, import_archive(club, io.BytesIO(b"".join(lines)), "Copy")):
        assert told(table, table.seat_as(), note.events[0].text)


def test_where_nothing_can_be_written_what_it_lacks_is_read(db, open_club, monkeypatch):
    club = open_club(db)
    table = club.create("Port", "chassis")
    put(table, "walrus one")
    has(table, "walrus")
    put(table, "walrus two")
    table.binder.edit(table.seat_as(), "walrus one", 1, title="walrus the third")

    def refuse(campaign):
        raise failures.read_only(db)

    monkeypatch.setattr(club.store.database, "locking", refuse)
    assert titles(table, table.seat_as(), "walrus") == ["walrus two", "walrus the third"]
    assert told(table, table.seat_as(), "walrus") == ["walrus two", "walrus one"]
    assert told(table, table.seat_as(), "walrus", "es") == ["walrus two", "walrus one"]


def test_two_processes_write_and_search_at_once(db, open_club, monkeypatch):
    # Processes share no lock.
    monkeypatch.setattr(index, "_turn", index._turn.__wrapped__)
    open_club(db).create("Port", "chassis")

    def play(name):
        table = open_club(db).named("Port")
        for n in range(8):
            write(table, f"{name} {n}")
            assert told(table, table.seat_as(), name) == [f"{name} {each}" for each in range(n, -1, -1)]

    with ThreadPoolExecutor() as pool:
        list(pool.map(play, ("walrus", "yacht")))
    assert indexed(open_club(db)) >= 16


def test_a_search_that_cannot_wait_gives_the_newest_and_goes_on_next_time(open_club, tmp_path, monkeypatch):
    monkeypatch.setattr(index, "_BATCH_ITEMS", 4)
    table = open_club(tmp_path / "tables.db").create("Port", "chassis")
    for n in range(10):
        write(table, f"Bell {n}")
    tries = [search(table, table.seat_as(), "bell", kinds=["entry"], patience=0) for _ in range(3)]
    assert [each.unfinished for each in tries] == [True, True, False]
    for each in tries:
        assert each.document()["results"][0]["snippet"] == "Bell 9"
