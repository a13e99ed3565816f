"""With no room and no server, everything can still be read and taken elsewhere."""

import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from tablewright.table.stores import failures, preparing, schema
from tablewright.table.stores.backups import backup
from tablewright.table.stores.database import migrate
from tests.support.command_line import refused, run
from tests.support.databases import notes, write

RELEASED = Path(__file__).parents[2] / "campaigns/format-1/club.db"
NEXT_MIGRATION = ("ALTER TABLE campaigns ADD COLUMN motto TEXT",)
USUAL = resource.getrlimit(resource.RLIMIT_FSIZE)


@contextmanager
def room_for(size):
    """No file can be written past that size."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, USUAL[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "default.db"


@pytest.fixture
def another_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "write_copy", room_for(USUAL[0])(backup.write_copy))
    (folder := tmp_path / "stick").mkdir()
    return folder


@pytest.mark.parametrize("old", [False, True], ids=["current", "unmigrated"])
@pytest.mark.parametrize("killed", [False, True], ids=["stopped", "killed"])
def test_a_full_disk_is_read_exported_and_backed_up(file, another_disk, open_club, monkeypatch, killed, old):
    club = open_club(first := file.with_name("first.db"))
    write(club.create("Heist", "chassis"), "the last word")
    expected = {line: run(line, "--db", first) for line in ("show Heist", "log Heist", "export Heist")}
    if not killed:
        club.store.close()
    for each in file.parent.glob("first.db*"):
        shutil.copy(each, each.with_name(each.name.replace("first", "default")))
    # After a kill, the commands are only in the write-ahead log.
    assert (b"the last word" in (before := file.read_bytes())) != killed
    if old:
        monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, NEXT_MIGRATION))
    with room_for(0):
        assert {line: run(line) for line in expected} == expected
        run("backup", another_disk / "rescued.db")
        assert "is full" in refused("do Heist note more")
    assert file.read_bytes() == before
    run("do Heist note more")
    assert notes(open_club(file).named("Heist")) == ["the last word", "more"]
    assert notes(open_club(another_disk / "rescued.db").named("Heist")) == ["the last word"]


def test_a_released_database_reads_the_same_with_and_without_room_to_migrate(file):
    shutil.copy(RELEASED, file)
    with closing(sqlite3.connect(file)) as connection:
        lines = [("show", name) for (name,) in connection.execute("SELECT name FROM campaigns")]
    with room_for(0):
        shown = [run(*line) for line in lines]
    assert len(shown) == 2 and shown == [run(*line) for line in lines]


def test_an_unmigrated_table_that_is_open_is_migrated_once_there_is_room(file, open_club, monkeypatch):
    write((club := open_club(file)).create("Heist", "chassis"), "early")
    club.store.close()
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, NEXT_MIGRATION))
    with room_for(0):
        table = open_club(file).named("Heist")
        assert table.store.database.read("SELECT motto FROM campaigns") == [(None,)]
    write(table, "late")
    assert notes(table) == notes(open_club(file).named("Heist")) == ["early", "late"]
    assert len(list(file.parent.glob("*.before-version-*"))) == 1


def test_with_room_for_the_copy_but_not_for_the_migration_no_copies_pile_up(file, open_club, monkeypatch):
    write(open_club(file).create("Heist", "chassis"), "early")
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, NEXT_MIGRATION))

    def migrate_only_copies(connection, version):
        if connection.run("PRAGMA journal_mode") == [("wal",)]:
            raise failures.full(str(file))
        migrate(connection, version)

    monkeypatch.setattr(preparing, "migrate", migrate_only_copies)
    assert "early" in run("log Heist")
    assert not list(file.parent.glob("*.before-version-*"))


def test_readers_that_overlapped_on_a_full_disk_do_not_keep_it_from_being_written_later(file, open_club):
    write(table := open_club(file).create("Heist", "chassis"), "early")
    table.store.close()
    with room_for(0), table.store.database.reading() as first:
        first.version()
        assert notes(table) == ["early"]
    with suppress(failures.Unwritable):
        write(table, "late", "request")
    write(table, "late", "request")
    assert notes(table) == ["early", "late"]


def test_a_new_database_on_a_full_disk_is_refused():
    with room_for(0):
        assert "is full" in refused("new Heist --game chassis")
