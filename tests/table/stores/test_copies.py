"""How a copy reaches the disk: beside rivals, after a kill, and on systems that differ from Linux."""

import errno
import fcntl
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from tablewright.refusal import Impossible
from tablewright.table.stores import partial
from tablewright.table.stores.backups import backup
from tablewright.table.stores.sqlite import SqliteConnection, file_uri
from tests.support.backups import paused_backup
from tests.support.command_line import refused, run
from tests.support.databases import notes, write


@pytest.fixture
def file(tmp_path, open_club):
    club = open_club(path := tmp_path / "default.db")
    write(club.create("Heist", "chassis"), "early")
    club.store.close()
    return path


@pytest.fixture
def stick(tmp_path):
    (folder := tmp_path / "stick").mkdir()
    return folder


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def back_up_together(monkeypatch, clubs, place):
    """Each has made its copy before any gives it a name."""
    together = threading.Barrier(len(clubs), timeout=30)
    monkeypatch.setattr(backup, "_require_whole", lambda copy: together.wait())
    with ThreadPoolExecutor(len(clubs)) as threads:
        return [threads.submit(backup.back_up, club.store.database, place) for club in clubs]


def test_of_backups_to_one_name_at_once_all_but_one_are_refused(tmp_path, stick, open_club, monkeypatch):
    clubs = [open_club(tmp_path / f"{n}.db") for n in range(4)]
    for n, club in enumerate(clubs):
        write(club.create("Heist", "chassis"), f"club {n}")
    errors = [each.exception() for each in back_up_together(monkeypatch, clubs, stick / "friday.db")]
    assert sum(isinstance(error, Impossible) and "is taken" in str(error) for error in errors) == 3
    assert names(stick) == ["friday.db"]
    assert notes(open_club(stick / "friday.db").named("Heist")) == [f"club {errors.index(None)}"]


def test_dated_backups_at_once_each_get_a_name(file, stick, open_club, monkeypatch):
    made = back_up_together(monkeypatch, [open_club(file) for _ in range(4)], stick)
    assert names(stick) == sorted(each.result().name for each in made)


def test_the_next_backup_clears_a_killed_ones_partial_file_and_spares_a_live_ones(file, stick, open_club):
    with paused_backup(file, stick / "live.db") as live:
        [in_use] = stick.glob("*.partial")
        with paused_backup(file, stick / "killed.db") as killed:
            killed.kill()
        assert len(list(stick.glob("*.partial"))) == 2
        (stick / ".tablewright-with-no-lock.partial").write_text("half")
        (stick / "film.partial").write_text("somebody else's")
        run("backup", stick / "next.db")
        assert sorted(stick.glob("*.partial")) == [in_use, stick / "film.partial"]
        live.communicate(b"\n")
    assert names(stick) == ["film.partial", "live.db", "next.db"]
    assert notes(open_club(stick / "live.db").named("Heist")) == ["early"]


@pytest.mark.parametrize("path", [r"\\nas\games\a.db", r"\\?\UNC\nas\games\a.db", r"C:\Łucja 100%41#\a.db"])
def test_sqlite_is_handed_a_windows_path_unchanged(path, stick, monkeypatch):
    # Here the whole path is the name of one file.
    monkeypatch.chdir(stick)
    with closing(SqliteConnection(path, file_uri(PureWindowsPath(path), "mode=rwc"))) as connection:
        connection.set_version(1)
    assert names(stick) == [path]


def test_a_tilde_that_the_shell_left_is_the_home_folder(file, tmp_path):
    (tmp_path / "home").mkdir()
    run("backup ~/friday.db")
    assert names(tmp_path / "home") == ["friday.db"]
    run("restore ~/friday.db")


def test_a_backup_cannot_take_a_side_files_name_in_any_case(file):
    assert "is taken" in refused("backup", f"{file}-WAL")


def test_on_macos_a_backup_and_its_name_are_flushed_past_the_drives_cache(file, stick, monkeypatch):
    seen = []
    monkeypatch.setattr(backup, "_require_whole", lambda copy: seen.extend(copy.run("PRAGMA fullfsync")))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda handle, command: seen.append((command, names(stick))))
    monkeypatch.setattr(sys, "platform", "darwin")
    run("backup", stick / "friday.db")
    assert seen == [(1,), (51, ["friday.db"])]


@pytest.fixture
def open_files_stay_put(monkeypatch):
    """As on Windows. The list that it gives holds the names that another program has open."""
    elsewhere, rename = [], Path.rename

    def unless_open(source, target):
        if source.name in elsewhere or source in {each.resolve() for each in Path("/proc/self/fd").iterdir()}:
            error = PermissionError(errno.EACCES, "The file is in use")
            error.winerror = 32
            raise error
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", unless_open)
    monkeypatch.setattr(Path, "replace", unless_open)
    monkeypatch.setattr(partial, "RENAME_TIMEOUT", 0.1)
    return elsewhere


def wreck(file):
    """The first pages are spared, so that the file opens and is found damaged only later."""
    file.write_bytes(wrecked := file.read_bytes()[:8192].ljust(file.stat().st_size, b"?"))
    return wrecked


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lists a process's open files.")
def test_a_damaged_file_is_restored_where_open_files_cannot_be_renamed(
    file, stick, open_club, open_files_stay_put
):
    run("backup", stick / "friday.db")
    wrecked, before = wreck(file), names(file.parent)
    open_files_stay_put.append(file.name)
    assert "Stop the server" in refused("restore", stick / "friday.db")
    assert (names(file.parent), file.read_bytes()) == (before, wrecked)
    open_files_stay_put.clear()
    run("restore", stick / "friday.db")
    assert notes(open_club(file).named("Heist")) == ["early"]
    assert [kept.read_bytes() for kept in file.parent.glob("*.damaged-*")] == [wrecked]


def test_a_restore_that_cannot_put_the_new_file_in_place_puts_the_old_one_back(file, stick, monkeypatch):
    run("backup", stick / "friday.db")
    wrecked, before, rename = wreck(file), names(file.parent), Path.rename

    def failing(source, target):
        if source.suffix == ".partial":
            raise OSError(errno.EIO, "Input/output error")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", failing)
    assert "Nothing changed" in refused("restore", stick / "friday.db")
    assert (names(file.parent), file.read_bytes()) == (before, wrecked)
