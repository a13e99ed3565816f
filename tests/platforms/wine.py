"""What needs the Windows that scripts/check_windows.sh sets up."""

import mimetypes
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.backups import paused_backup


def test_this_windows_has_the_traps_that_the_other_tests_must_survive(tmp_path):
    assert (sys.platform, mimetypes.guess_type("table.js")[0]) == ("win32", "text/plain")
    with (file := tmp_path / "open").open("wb"), pytest.raises(PermissionError):
        file.rename(tmp_path / "moved")


@pytest.mark.parametrize("root", [r"\\nas\games", r"\\?\UNC\nas\games", r"\\?\C:\windows\temp"])
def test_a_backup_goes_to_a_share_or_a_long_path_and_comes_back(new_table, tablewright, root):
    new_table("Train", "chassis")
    with tempfile.TemporaryDirectory(dir=root) as folder:
        tablewright("backup", folder + "\\")
        [backup] = Path(folder).iterdir()
        tablewright("do", "Train", "add-character", "Latecomer")
        tablewright("restore", backup)
        assert "Latecomer" not in tablewright("show", "Train")
        assert "Train" in tablewright("export", "Train", "--db", backup)


def test_a_damaged_database_that_another_program_holds_is_left_alone(new_table, tablewright, db):
    new_table("Train", "chassis")
    tablewright("backup", backup := db.with_name("friday.db"))
    db.write_bytes(wreck := b"?" * 9000)
    with closing(sqlite3.connect(db)):
        assert "Stop the server" in tablewright("restore", backup, status=2)
    assert (set(db.parent.iterdir()), db.read_bytes()) == ({db, backup}, wreck)


def test_a_killed_backup_is_cleared_and_a_live_one_is_refused_a_name_that_was_taken(
    new_table, tablewright, db, tmp_path
):
    new_table("Train", "chassis")
    (stick := tmp_path / "stick").mkdir()
    with paused_backup(db, stick / "friday.db") as live:
        [in_use] = stick.glob("*.partial")
        with paused_backup(db, stick / "killed.db") as killed:
            killed.kill()
        tablewright("backup", stick / "friday.db")
        assert list(stick.glob("*.partial")) == [in_use]
        live.communicate(b"\n")
    assert (live.returncode, list(stick.iterdir())) == (2, [stick / "friday.db"])
