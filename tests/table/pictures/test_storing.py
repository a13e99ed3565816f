"""Pictures' rows, names and allowances."""

import pytest

from tablewright.refusal import Refusal
from tablewright.table.pictures import owner_of, put_back, storing
from tablewright.table.pictures.files import Allowance
from tablewright.table.seat import Seat
from tablewright.table.stores.backups.backup import back_up
from tablewright.table.stores.backups.restore import restore
from tests.support.databases import db, open_club, postgres  # noqa: F401
from tests.support.images import noise, opened, plain, saved
from tests.support.sitting import Sitting

GM = Seat(id="gm", name="GM", role="gm")
ANA = Seat(id="s1", name="Ana", role="player")


@pytest.fixture
def table():
    return Sitting("chassis").table


def test_pictures_outlast_a_backup_and_go_with_their_table(db, open_club, tmp_path):  # noqa: F811
    club, image = open_club(db), noise((300, 200))
    table, other = club.create("One", "chassis"), club.create("Two", "chassis")
    picture = table.pictures.add(GM, "art/map.png", saved(image))
    backup = back_up(club.store.database, tmp_path / "backup.db")
    club.delete(table)
    assert club.store.database.read("SELECT COUNT(*) FROM picture_parts") == [(0,)]
    restore(club.store.database, backup)
    [(kept, data)] = stored = list(club.named("One").pictures.stored())
    assert (kept, opened(data).tobytes()) == (picture, image.tobytes())
    with club.store.changing(other.campaign.id) as connection:
        put_back(
            club.store.picture_rows(other.campaign.id, connection), kept.id, kept.owner, kept.names, data
        )
    assert list(other.pictures.stored()) == stored


def test_one_file_is_one_picture_under_all_its_names(table):
    ids = {table.pictures.add(GM, name, plain()).id for name in ("a.png", "a.png", "copy.png")}
    [picture] = table.pictures.all(GM)
    assert (ids, picture.names) == ({picture.id}, ("a.png", "copy.png"))
    assert table.pictures.add(ANA, "a.png", plain()).id != picture.id


def test_a_name_that_is_taken_is_numbered(table):
    added = [table.pictures.add(GM, "image.png", plain(colour)) for colour in ("red", "blue", "blue")]
    assert [each.name for each in added] == ["image.png", "image 2.png", "image 2.png"]
    new = table.pictures.prepare("Image.png", plain("green"))
    with table.store.changing(table.campaign.id) as connection:
        table.pictures.put(connection, new, owner_of(GM), take_name=True)
    assert [each.names for each in table.pictures.all(GM)] == [
        ("image 3.png",),
        ("image 2.png",),
        ("Image.png",),
    ]


@pytest.mark.parametrize(
    ("typed", "folder", "found"),
    [
        ("face.jpg", "", "art/face.jpg"),
        ("face.jpg", "town/inn", "town/inn/face.jpg"),
        ("face.jpg", "town", "town/inn/face.jpg"),
        ("art/face.jpg", "town/inn", "art/face.jpg"),
        ("inn/face.jpg", "", "town/inn/face.jpg"),
        ("../../art/face.jpg", "town/inn", "art/face.jpg"),
        ("EL NINO", "", "El_Niño.png"),
        ("rt/face.jpg", "", None),
        ("face.png", "", None),
        ("", "", None),
    ],
)
def test_names_are_found_as_in_a_vault(table, typed, folder, found):
    for number, name in enumerate(["town\\inn\\face.jpg", "/art/face.jpg", "../El_Niño.png"]):
        table.pictures.add(GM, name, plain((number, 0, 0)))
    picture = table.pictures.named(GM, typed, folder)
    assert (picture and picture.name) == found
    assert table.pictures.named(ANA, typed, folder) is None


def test_each_owner_has_an_allowance_apart(table, monkeypatch):
    monkeypatch.setattr(storing, "GM_ALLOWANCE", Allowance(1, 10**6))
    monkeypatch.setattr(storing, "PLAYER_ALLOWANCE", Allowance(9, 2_000))
    for seat in (GM, ANA):
        table.pictures.add(seat, "small.png", plain())
        with pytest.raises(Refusal, match="no room for “large"):
            table.pictures.add(seat, "large.png", saved(noise()))
        assert [each.name for each in table.pictures.all(seat)] == ["small.png"]
