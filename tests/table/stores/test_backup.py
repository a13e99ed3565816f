"""Backups, restores and migrations, in both kinds of database."""

import json
import os
import shutil
import stat
import threading
from pathlib import Path

import pytest
from click.testing import CliRunner

from tablewright.cli import main
from tablewright.table.stores import open_store, schema
from tablewright.table.stores.failures import Damaged, StorageFailure
from tests.support.databases import eventually, notes, tamper, write

NEXT_MIGRATION = ("ALTER TABLE campaigns ADD COLUMN motto TEXT",)


def run(db, *words):
    return CliRunner().invoke(main, [*map(str, words), "--db", str(db)], catch_exceptions=False)


def back_up(db, *place):
    done = run(db, "backup", *place)
    assert done.exit_code == 0, done.stderr
    return Path(done.stdout.strip())


def restore(db, backup, *options):
    done = run(db, "restore", backup, "--json", *options)
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)["kept"]


def refusal(db, *words):
    done = run(db, *words)
    assert (done.exit_code, done.stdout) == (2, "")
    return done.stderr


@pytest.fixture
def file(tmp_path):
    return tmp_path / "file.db"


def test_an_open_table_shows_the_restored_state_and_the_restore_can_be_undone(db, open_club):
    club, heard = open_club(db), []
    table = club.create("Heist", "chassis")
    write(table, "early", secret=True)
    then, backup = table.history.head(), back_up(db)
    write(table, "late", secret=True)
    club.create("Later", "chassis")
    with club.store.watch(heard.append):
        kept = restore(db, backup)
        eventually(lambda: table.campaign.id in heard)
    assert (table.history.head(), club.store.campaigns()) == (then, [table.campaign])
    write(table, "otherwise", secret=True)
    restore(db, kept)
    assert notes(table) == ["early", "late"]
    assert [memo.text for id, memo in table.history.head().state.records.items() if "-n" in id] == notes(
        table
    )
    assert len(club.store.campaigns()) == 2


def test_a_backup_made_during_play_is_one_whole_moment(db, open_club, file):
    table, stop = open_club(db).create("Heist", "chassis"), threading.Event()

    def play():
        while not stop.is_set():
            write(table, "more")

    (player := threading.Thread(target=play)).start()
    try:
        eventually(lambda: notes(table))
        backups = [back_up(db, file.parent) for _ in range(3)]
    finally:
        stop.set()
        player.join()
    for backup in backups:
        assert stat.S_IMODE(backup.stat().st_mode) == 0o600
        copy = open_club(backup)
        assert copy.store.revisions() == {table.campaign.id: len(notes(copy.named("Heist")))}


def test_a_backup_of_one_kind_of_database_restores_into_the_other(postgres, open_club, file, tmp_path):
    club = open_club(file)
    write(club.create("Heist", "chassis"), "tab\t \\N 🎲")
    url = postgres.new_database()
    assert restore(url, back_up(file)) is None
    restore(tmp_path / "back.db", back_up(url))
    assert notes(open_club(tmp_path / "back.db").named("Heist")) == ["tab\t \\N 🎲"]


def test_a_restore_shuts_nobody_out_and_lets_nobody_back_in(db, open_club):
    club = open_club(db)
    table, gone = club.create("Heist", "chassis"), club.create("Gone", "chassis")
    gm = table.seat_as()
    links = {"revoked": table.seating.admit("Ana", "player")[1], "old host": club.host_link()}
    links["of a deleted table"] = gone.seating.admit("Cy", "player")[1]
    backup = back_up(db)
    club.delete(gone)
    club.revoke_host_links()
    table.seating.revoke(gm, "Ana")
    links |= {"renewed": table.seating.link(gm, "Ana"), "new host": club.host_link()}
    links["latecomer"] = table.seating.admit("Bo", "player")[1]

    def working():
        return {name for name, link in links.items() if club.grant(link)}

    kept = restore(db, backup)
    assert working() == {"renewed", "new host"}
    # Di gets the seat id that was Bo's.
    links["in the other past"] = table.seating.admit("Di", "player")[1]
    restore(db, kept)
    assert working() == {"renewed", "new host"}


def test_a_players_link_does_not_open_a_restored_gms_seat_of_the_same_name(file, open_club):
    table = (club := open_club(file)).create("Heist", "chassis")
    empty = back_up(file)
    table.seating.admit("Ana", "gm")
    with_a_second_gm = back_up(file)
    restore(file, empty)
    _seat, link = table.seating.admit("Ana", "player")
    restore(file, with_a_second_gm)
    assert club.grant(link) is None


@pytest.mark.parametrize("loss", ["table", "table alone", "seat", "file", "damage"])
def test_whatever_was_lost_a_revoked_link_never_works_again(file, open_club, loss):
    table = (club := open_club(file)).create("Heist", "chassis")
    gm, before_ana = table.seat_as(), back_up(file)
    links = [table.seating.admit("Ana", "gm")[1], table.seating.invite(gm), club.host_link()]
    backup = back_up(file)
    assert "never come back" not in run(file, "restore", backup).stderr
    assert all(map(club.grant, links))
    table.seating.revoke(gm, "Ana")
    table.seating.close_invitations(gm)
    club.revoke_host_links()
    if loss.startswith("table"):
        club.delete(table)
    elif loss == "seat":
        restore(file, before_ana)
    club.store.close()
    if loss == "file":
        file.unlink()
    elif loss == "damage":
        file.write_bytes(b"?" * 9000)
    done = run(file, "restore", backup, *(["--table", "Heist"] if loss == "table alone" else []))
    assert (done.exit_code, "never come back" in done.stderr) == (0, True)
    assert not any(map(club.grant, links))
    assert club.seat_of(club.named("Heist").seating.link(gm, "Ana"))[1].name == "Ana"


def test_a_gm_whose_seat_a_restore_removes_keeps_no_other_way_in(file, open_club):
    table = (club := open_club(file)).create("Heist", "chassis")
    gm, backup = table.seat_as(), back_up(file)
    ana, _token = table.seating.admit("Ana", "gm")
    hers, others = [table.seating.link(ana, gm.id), table.seating.invite(ana, "gm")], table.seating.invite(gm)
    assert all(map(club.grant, hers))
    restore(file, backup)
    assert not any(map(club.grant, hers)) and club.grant(others)


def test_one_table_is_restored_with_todays_links_and_the_others_are_left_alone(db, open_club):
    club, heard = open_club(db), []
    table, other = club.create("Heist", "chassis"), club.create("Other", "survival")
    links = {"revoked": table.seating.admit("Ana", "player")[1], "old host": club.host_link()}
    links["revoked elsewhere"] = other.seating.admit("Cy", "player")[1]
    write(table, "early")
    backup = back_up(db)
    club.revoke_host_links()
    table.seating.revoke(table.seat_as(), "Ana")
    other.seating.revoke(other.seat_as(), "Cy")
    links |= {"renewed": table.seating.link(table.seat_as(), "Ana"), "new host": club.host_link()}
    links["latecomer"] = table.seating.admit("Bo", "player")[1]
    links["latecomer elsewhere"] = other.seating.admit("Di", "player")[1]
    later = club.create("Later", "chassis")
    for each in (table, other, later):
        write(each, "late")
    with club.store.watch(heard.append):
        kept = restore(db, backup, "--table", "heist")
        eventually(lambda: heard)
    assert heard == [table.campaign.id]
    assert [notes(each) for each in (table, other, later)] == [["early"], ["late"], ["late"]]
    working = {name for name, link in links.items() if club.grant(link)}
    assert working == {"renewed", "new host", "latecomer elsewhere"}
    restore(db, kept, "--table", "Heist")
    assert notes(table) == ["early", "late"]


def test_a_deleted_table_comes_back_unless_its_name_is_taken(db, open_club, tmp_path):
    write(table := (club := open_club(db)).create("Heist", "chassis"), "early")
    backup = back_up(db)
    club.delete(table)
    write(namesake := club.create("heist", "chassis"), "another story")
    before = sorted(tmp_path.rglob("*.db"))
    assert "Did you mean Heist?" in refusal(db, "restore", backup, "--table", "Hesit")
    assert "another --name" in refusal(db, "restore", backup, "--table", "Heist")
    assert (notes(namesake), sorted(tmp_path.rglob("*.db"))) == (["another story"], before)
    club.delete(namesake)
    restore(db, backup, "--table", "Heist")
    assert notes(club.named("Heist")) == ["early"]


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE entries SET body = REPLACE(body, 'early', 'surly') WHERE number = 2",
        "DELETE FROM entries WHERE number = 2",
        "DELETE FROM entries WHERE number = 3",
        "DELETE FROM entries WHERE number > 0",
        "DELETE FROM seats WHERE place = 0",
        "UPDATE seats SET body = 'x' WHERE place = 0",
    ],
)
def test_a_damaged_table_is_named_and_mended_while_the_others_lose_nothing(db, open_club, harm):
    club = open_club(db)
    table, other = club.create("Heist", "chassis"), club.create("Sound", "chassis")
    write(table, "early")
    backup = back_up(db)
    for each in (table, other):
        write(each, "late")
    tamper(club, f"{harm} AND campaign = '{table.campaign.id}'")
    assert "damage at: Heist. " in refusal(db, "backup")
    kept = restore(db, backup, "--table", "Heist")
    assert (notes(table), notes(other)) == (["early"], ["late"])
    back_up(db)
    assert "damaged: Heist. " in refusal(db, "restore", kept)
    write(other, "later")
    restore(db, kept, "--table", "Sound")
    assert notes(other) == ["late"]


def test_one_table_does_not_take_the_place_of_a_wrecked_file(file, open_club):
    (club := open_club(file)).create("Heist", "chassis")
    backup = back_up(file)
    club.store.close()
    file.write_bytes(wreck := b"?" * 9000)
    assert "Leave out --table" in refusal(file, "restore", backup, "--table", "Heist")
    assert file.read_bytes() == wreck


def test_a_file_moved_from_under_an_open_table_is_whole_and_a_restore_takes_its_place(file, open_club):
    write(table := open_club(file).create("Heist", "chassis"), "early")
    backup = back_up(file)
    write(table, "late")
    moved = file.rename(file.with_name("moved.db"))
    with pytest.raises(StorageFailure, match="cannot be used"):
        notes(table)
    assert run(file, "restore", backup).exit_code == 0
    write(table, "again")
    assert notes(open_club(file).named("Heist")) == ["early", "again"]
    assert notes(open_club(moved).named("Heist")) == ["early", "late"]


def test_a_new_file_spares_the_log_that_a_killed_servers_file_left_behind(file, open_club, tmp_path):
    write(open_club(tmp_path / "killed.db").create("Heist", "chassis"), "precious")
    moved = Path(shutil.copy(tmp_path / "killed.db", tmp_path / "moved.db"))
    shutil.copy(tmp_path / "killed.db-wal", f"{file}-wal")
    assert open_club(file).store.campaigns() == []
    [kept] = tmp_path.glob("file.left-behind-*.db-wal")
    kept.rename(f"{moved}-wal")
    assert notes(open_club(moved).named("Heist")) == ["precious"]


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda path: path.unlink(), "no file"),
        (lambda path: path.write_bytes(b""), "not a backup"),
        (lambda path: path.write_text('{"an": "archive"}\n'), "tablewright import"),
        (lambda path: os.truncate(path, 20_000), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"60 coins", b"20 coins")), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"TblW", b"Else")), "another program"),
        (lambda path: path.write_bytes(path.read_bytes()[:63] + b"\x63" + path.read_bytes()[64:]), "newer"),
    ],
)
def test_a_bad_backup_is_refused_before_anything_is_touched(file, open_club, harm, words):
    table = open_club(file).create("Heist", "chassis")
    write(table, "60 coins")
    harm(backup := back_up(file))
    write(table, "later")
    before = sorted(file.parent.iterdir())
    assert words in refusal(file, "restore", backup)
    assert (notes(table), sorted(file.parent.iterdir())) == (["60 coins", "later"], before)


def test_a_backup_never_overwrites_a_file_or_hides_a_fault(file, open_club, tmp_path):
    assert "nothing to back up" in refusal(file, "backup")
    assert not file.exists()
    club = open_club(file)
    write(club.create("Heist", "chassis"), "60 coins")
    assert "is taken" in refusal(file, "backup", file)
    assert "no folder" in refusal(file, "backup", tmp_path / "typo" / "copy.db")
    for folder in ("stick/", "stick/."):
        assert "no folder" in refusal(file, "backup", f"{tmp_path}/{folder}")
    tamper(club, "UPDATE entries SET body = REPLACE(body, '60 coins', '20 coins')")
    before = sorted(tmp_path.iterdir())
    assert "damaged" in refusal(file, "backup")
    assert sorted(tmp_path.iterdir()) == before


@pytest.mark.parametrize("start", [0, 8192])
def test_restoring_over_a_damaged_file_keeps_it_and_revives_an_open_table(file, open_club, start):
    club = open_club(file)
    write(table := club.create("Heist", "chassis"), "early")
    backup = back_up(file)
    club.store.close()
    file.write_bytes(wreck := file.read_bytes()[:start].ljust(file.stat().st_size, b"?"))
    with pytest.raises(Damaged):
        notes(table)
    assert Path(restore(file, backup)).read_bytes() == wreck
    write(table, "again")
    assert notes(open_club(file).named("Heist")) == ["early", "again"]


def test_a_backup_precedes_a_migration_and_the_older_version_stands_back(
    db, open_club, monkeypatch, tmp_path
):
    write(table := open_club(db).create("Heist", "chassis"), "early")
    with monkeypatch.context() as newer:
        newer.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, NEXT_MIGRATION))
        upgraded = open_club(db)
        [kept] = tmp_path.rglob("*.before-version-*")
        write(upgraded.named("Heist"), "late")
        restore(db, kept)
        assert notes(upgraded.named("Heist")) == ["early"]
        assert upgraded.store.database.read("SELECT motto FROM campaigns") == [(None,)]
    with pytest.raises(StorageFailure, match="newer version"):
        write(table, "from the old server")
    assert "newer version" in refusal(db, "restore", kept)
    assert notes(open_club(kept).named("Heist")) == ["early"]


def test_a_migration_that_fails_changes_nothing(db, open_club, monkeypatch):
    write(open_club(db).create("Heist", "chassis"), "early")
    with monkeypatch.context() as newer:
        newer.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("DELETE FROM entries", "NONSENSE")))
        with pytest.raises(StorageFailure):
            open_store(db)
    assert notes(open_club(db).named("Heist")) == ["early"]


def test_with_nowhere_to_put_the_backup_there_is_no_migration(postgres, open_club, monkeypatch, tmp_path):
    open_club(url := postgres.new_database())
    (tmp_path / "home").write_text("a file, where the data folder should be")
    with monkeypatch.context() as newer:
        newer.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, NEXT_MIGRATION))
        with pytest.raises(StorageFailure, match="cannot be used"):
            open_store(url)
    assert open_club(url).store.campaigns() == []
