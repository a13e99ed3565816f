from contextlib import closing

from tablewright.table.club import Club
from tablewright.table.stores import open_store
from tests.support.command_line import ask, refused, run
from tests.support.images import noise, opened, saved


def test_pictures_are_listed_shown_saved_and_deleted(tmp_path):
    run("new Dock --game chassis")
    run("do Dock add-character Ruth")
    with closing(open_store(str(tmp_path / "default.db"))) as store:
        table = Club(store).named("Dock")
        picture = table.pictures.add(table.seat_as(), "art/map.png", saved(noise()))
    out = tmp_path / "out.png"
    assert "no picture" in refused(f"binder Dock save-picture {picture.id} --as Ruth -o", str(out))
    run("do Dock show-picture map")
    assert "on every screen" in run("binder Dock pictures")
    assert ask("binder Dock pictures --as Ruth")["pictures"] == []
    run(f"binder Dock save-picture {picture.id} --as Ruth -o", str(out))
    assert opened(out.read_bytes()).tobytes() == noise().tobytes()
    assert "in use" in refused("binder Dock delete-picture map --anyway")
    run("do Dock hide-picture")
    assert ask("binder Dock delete-picture map") == {"deleted": picture.id}
