"""Archives, backups, restoring and deleting carry the whole binder."""

import json
from io import BytesIO

import pytest
from PIL import Image

from tablewright.refusal import Refusal
from tablewright.table.archive import binder as archived
from tablewright.table.archive import export_archive, import_archive
from tablewright.table.club import Club
from tablewright.table.stores.backups.backup import back_up
from tablewright.table.stores.backups.restore import restore
from tablewright.table.stores.failures import Damaged
from tablewright.table.stores.sqlite import SqliteConnection
from tests.support.databases import db, open_club, own_data_folder, postgres, tamper  # noqa: F401
from tests.support.sitting import MemoryStore

# ruff: noqa: F811


def filled(club, name="Mill"):
    table = club.create(name, "survival")
    gm, binder = table.seat_as(), table.binder
    player, _token = table.seating.admit("Player", "player")
    table.do(player, "add-character", {"name": "Ruth"})
    Image.effect_mandelbrot((60, 40), (-2, -1, 1, 1), 50).save(file := BytesIO(), "PNG")
    table.pictures.add(gm, "art/wheel.png", file.getvalue())
    card = binder.add(gm, "Wheel", "It turns.", "Act 1")
    binder.edit(gm, card.id, 1, text="![[wheel.png]] Zoë's “wheel” 骰 %%is cursed%% [[Ford]]")
    binder.reveal(gm, "Wheel", binder.audience(gm, ["Ruth"]))
    binder.add(gm, "Ford", "Shallow.")
    binder.delete(gm, binder.add(gm, "Draft", "Gone.").id)
    binder.add(player, "Diary", "Mine.")
    binder.edit(player, "party", 0, "Leads", "- The wheel")
    return table


def everything(table):
    found = []
    for seat in table.seating.all():
        binder = table.binder
        for heading in (*binder.headings(seat), *binder.headings(seat, deleted=True)):
            versions = heading.editable and binder.versions(seat, heading.id)
            found.append((binder.open(seat, heading.id), versions, binder.backlinks(seat, heading.id)))
        picture = binder.open(seat, "Wheel").resolver.picture("wheel.png")
        found += [binder.reveals(seat), picture, table.pictures.file(seat, picture.id, "phone")]
    return found


def archive_of(table):
    return "".join(export_archive(table, table.seat_as()))


def test_an_archive_carries_it(db, open_club, monkeypatch):
    monkeypatch.setattr(archived, "_PART", 200)
    club = open_club(db)
    table = filled(club)
    again = import_archive(club, BytesIO(archive_of(table).encode()), "Again")
    assert everything(again) == everything(table)
    assert archive_of(again).count("\n") == archive_of(table).count("\n")


def test_an_archive_that_ends_early_adds_nothing():
    lines = archive_of(filled(Club(MemoryStore()))).splitlines(keepends=True)
    for end in range(json.loads(lines[0])["entries"] + 1, len(lines)):
        club = Club(MemoryStore())
        with pytest.raises(Refusal, match="cut short"):
            import_archive(club, BytesIO("".join(lines[:end]).encode()))
        assert club.store.campaigns() == []


@pytest.mark.parametrize("only", [None, "Mill"])
def test_a_backup_brings_it_back(db, open_club, tmp_path, only):
    club = open_club(db)
    table, other = filled(club), filled(club, "Other")
    before, others = everything(table), everything(other)
    backup = back_up(club.store.database, tmp_path / "backup.db")
    table.binder.edit(table.seat_as(), "Ford", 1, text="Deep.")
    table.binder.add(table.seat_as(), "Later", "")
    table.binder.take_back(table.seat_as(), "Wheel")
    assert table.binder.reveals(table.seat_as()) == []
    restore(club.store.database, backup, only)
    assert (everything(table), everything(other)) == (before, others)


def test_deleting_a_table_leaves_no_row_of_it(db, open_club, tmp_path):
    club = open_club(db)
    table, other = filled(club), filled(club, "Other")
    before = everything(other)
    club.delete(table)
    assert everything(other) == before
    club.delete(other)
    copy = SqliteConnection("copy", str(back_up(club.store.database, tmp_path / "backup.db")))
    assert {name: rows for name in copy.tables() if (rows := [*copy.scan(name)])} == {}
    copy.close()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE card_versions SET body = replace(body, 'Shallow', 'Hallow')",
        "DELETE FROM card_versions",
        "DELETE FROM picture_parts WHERE size = 'full'",
    ],
)
def test_no_backup_is_made_of_a_damaged_card_or_picture(open_club, tmp_path, damage):
    club = open_club(tmp_path / "tables.db")
    filled(club)
    tamper(club, damage)
    with pytest.raises(Damaged, match="Mill"):
        back_up(club.store.database, tmp_path / "backup.db")
