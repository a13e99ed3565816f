"""What can go wrong with a file. Each fault is refused clearly, harms nothing, and can be mended."""

import os
import random
import resource
import shutil
import sqlite3
import stat
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tablewright.refusal import Refusal
from tablewright.table.club import Club
from tablewright.table.stores import open_store
from tablewright.table.stores.backups.backup import back_up
from tablewright.table.stores.failures import Damaged, StorageFailure
from tablewright.table.stores.sqlite import SqliteConnection
from tests.support.databases import notes, write

NOTES = [f"note {n}" for n in range(30)]
PAGE = 4096


@pytest.fixture
def played(tmp_path):
    path = tmp_path / "tables.db"
    with closing(open_store(str(path))) as store:
        table = Club(store).create("Heist", "chassis")
        for text in NOTES:
            write(table, text)
    return path


def files(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mode) for path in folder.iterdir()}


def run_sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for statement in statements:
            connection.execute(statement)


def emptied_beside_its_log(path):
    os.truncate(path, 0)
    path.with_name("tables.db-wal").write_bytes(b"the latest evening")


def another_programs(path):
    path.unlink()
    run_sql(path, "CREATE TABLE recipes (name)", "PRAGMA user_version = 1")


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda path: path.write_bytes(b"Dear diary,\n" * 500), "not a database"),
        (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged"),
        (lambda path: os.truncate(path, 50), "damaged"),
        (lambda path: os.truncate(path, 1), "damaged"),
        (emptied_beside_its_log, "damaged"),
        (another_programs, "another program"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer version"),
        (lambda path: run_sql(path, "PRAGMA journal_mode = DELETE", "PRAGMA user_version = 99"), "newer"),
    ],
)
def test_a_file_that_we_refuse_is_left_exactly_as_it_was(played, harm, words):
    harm(played)
    before = files(played.parent)
    with pytest.raises(StorageFailure, match=words) as refusal:
        open_store(str(played))
    assert str(played) in str(refusal.value)
    assert files(played.parent) == before


def test_whichever_page_is_damaged_the_log_is_either_right_or_refused(played):
    whole, chance, refused = played.read_bytes(), random.Random(1), 0
    for start in range(0, len(whole), PAGE):
        played.write_bytes(whole[:start] + chance.randbytes(PAGE) + whole[start + PAGE :])
        try:
            with closing(open_store(str(played))) as store:
                assert notes(Club(store).named("Heist")) == NOTES
        except Damaged:
            refused += 1
    assert refused > 5


@pytest.mark.parametrize("rot", [b"note 8", b"\xff\xfe\xfd\xfc\xfb\xfa"])
def test_a_few_rotten_bytes_in_an_entry_are_noticed(played, open_club, rot):
    played.write_bytes(played.read_bytes().replace(b"note 7", rot))
    with pytest.raises(Damaged):
        notes(open_club(played).named("Heist"))


@pytest.mark.parametrize(
    ("place", "words"),
    [
        ("{tmp}", "is a folder"),
        ("{tmp}/games/", "is a folder"),
        ("{tmp}/" + "long" * 100, "too long"),
        ("mysql://gm:hunter2@127.0.0.1/tables", "starts with postgresql://"),
        ("host=127.0.0.1 password=hunter2", "starts with postgresql://"),
        (":memory:", "path of a file"),
    ],
)
def test_a_place_that_cannot_hold_a_database_is_refused(tmp_path, monkeypatch, place, words):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Refusal, match=words) as refusal:
        open_store(place.format(tmp=tmp_path))
    assert "hunter2" not in str(refusal.value)
    assert files(tmp_path) == {}


@pytest.mark.parametrize("made_empty_first", [False, True])
def test_only_its_owner_can_read_the_database(tmp_path, open_club, made_empty_first):
    path = tmp_path / "odd ?#% name.db"
    if made_empty_first:
        path.touch(0o644)
    open_club(path).create("Heist", "chassis")
    assert [stat.S_IMODE(each.stat().st_mode) for each in tmp_path.glob("odd*")] == [0o600] * 3


def test_the_data_folder_is_made_on_first_use(tmp_path):
    open_store(None).close()
    assert len(list((tmp_path / "home").rglob("tablewright.db"))) == 1


def test_a_new_file_can_be_opened_by_many_at_the_same_instant(tmp_path):
    together = threading.Barrier(6, timeout=30)

    def open_each(_):
        for n in range(10):
            together.wait()
            with closing(open_store(str(tmp_path / f"{n}.db"))) as store:
                assert store.campaigns() == []
                assert store.database.read("PRAGMA journal_mode") == [("wal",)]

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(open_each, range(6)))


def test_a_full_disk_refuses_the_command_and_play_resumes_when_there_is_room(played, open_club):
    table = open_club(played).named("Heist")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2 * PAGE, limits[1]))
    try:
        with pytest.raises(StorageFailure, match="full"):
            write(table, "at last", "request")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not write(table, "at last", "request").repeated
    assert notes(open_club(played).named("Heist")) == [*NOTES, "at last"]


@contextmanager
def ordinary_users_folder():
    """Root may write anything, so root becomes nobody for a while."""
    root = os.geteuid() == 0
    if root:
        os.setresuid(65534, 65534, 0)
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        if root:
            os.setresuid(0, 0, 0)


@pytest.mark.parametrize("which", ["tables.db", "."])
def test_a_read_only_file_or_folder_can_be_rescued_but_not_played(played, open_club, which):
    content = played.read_bytes()
    with ordinary_users_folder() as folder:
        path = folder / "tables.db"
        path.write_bytes(content)
        (folder / which).chmod(0o500)
        club = open_club(path)
        table = club.named("Heist")
        with pytest.raises(StorageFailure, match="read-only"):
            write(table, "too soon")
        with tempfile.TemporaryDirectory() as elsewhere:
            copy = open_club(back_up(club.store.database, Path(elsewhere)))
            assert notes(table) == notes(copy.named("Heist")) == NOTES
        assert list(folder.iterdir()) == [path] and path.read_bytes() == content
        (folder / which).chmod(0o700)
        write(table, "first")
        (folder / which).chmod(0o500)
        with pytest.raises(StorageFailure, match="read-only"):
            write(table, "too soon")
        assert notes(table) == [*NOTES, "first"]
        (folder / which).chmod(0o700)
        write(table, "now")
        assert notes(table) == [*NOTES, "first", "now"]


def test_nothing_is_acknowledged_while_the_file_is_away(played, open_club):
    table, away = open_club(played).named("Heist"), played.with_name("away")
    write(table, "before")
    shutil.move(played, away)
    with pytest.raises(StorageFailure, match="No such file"):
        write(table, "into the void")
    shutil.move(away, played)
    write(table, "after")
    assert notes(table) == [*NOTES, "before", "after"]


def test_an_open_store_recovers_when_damage_is_mended(played, open_club):
    whole, club = played.read_bytes(), open_club(played)
    # As after any failure. Otherwise cached pages would hide the damage for a while.
    club.store.close()
    played.write_bytes(b"garbage" * 1000)
    with pytest.raises(Damaged):
        club.named("Heist")
    played.write_bytes(whole)
    assert notes(club.named("Heist")) == NOTES


def test_the_log_is_checkpointed_only_under_the_write_lock_and_stays_short(played, open_club, monkeypatch):
    """A checkpoint that another process's commit can overlap is what SQLite's WAL-reset bug needs."""
    table, run, rivals = open_club(played).named("Heist"), SqliteConnection.run, []

    def with_a_rival(connection, sql, values=()):
        if sql == "COMMIT":
            assert run(connection, "PRAGMA wal_autocheckpoint") == [(0,)]
        if "wal_checkpoint" in sql:
            rival = sqlite3.connect(played, timeout=0)
            with closing(rival), pytest.raises(sqlite3.OperationalError, match="locked") as refusal:
                rival.execute("BEGIN IMMEDIATE")
            rivals.append(refusal)
        return run(connection, sql, values)

    monkeypatch.setattr(SqliteConnection, "run", with_a_rival)
    for _ in range(35):
        table.store.put_snapshot(table.campaign.id, os.urandom(200_000).hex())
        assert played.with_name("tables.db-wal").stat().st_size < 6 << 20
    assert 2 <= len(rivals) <= 6
    assert notes(open_club(played).named("Heist")) == NOTES
