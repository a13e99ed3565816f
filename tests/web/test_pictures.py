"""Pictures over HTTP, by the pages' addresses and by the API."""

import pytest

from tests.support.images import noise, opened, plain, saved
from tests.support.site import site_fixture  # noqa: F401


@pytest.fixture
def table(site):
    return site.club.create("Harbour", "chassis")


def reply_of(response):
    return response.status_code, response.content, dict(response.headers)


@pytest.mark.parametrize("door", ["at", "bot"])
def test_a_picture_that_is_not_shown_answers_like_none_even_to_a_cache(site, table, door):
    gm, ana = table.seat_as(), getattr(site, door)(table, table.seating.admit("Ana", "player")[0])
    picture = table.pictures.add(gm, "traitor.png", plain())
    address, missing = f"{ana.root}/pictures/{picture.id}/phone", ana.get(f"{ana.root}/pictures/x/phone")
    assert missing.status_code == 404
    assert reply_of(ana.get(address)) == reply_of(missing)

    table.do(gm, "show-picture", {"picture": "traitor"})
    shown = ana.get(address)
    assert (shown.headers["content-type"], opened(shown.content).size) == ("image/webp", (40, 30))
    assert shown.headers["cache-control"] == "private, no-cache"
    kept = {"if-none-match": shown.headers["etag"]}
    assert ana.get(address, headers=kept).status_code == 304
    for part in ("", "/state", "/log", "/pictures", f"/pictures/{picture.id}", "/form/set-portrait"):
        assert "traitor" not in ana.read(part)

    table.do(gm, "undo", {})
    assert reply_of(ana.get(address, headers=kept)) == reply_of(missing)


def test_a_program_adds_lists_fetches_and_deletes(site, table):
    bot, image = site.bot(table, table.seat_as()), noise((90, 60))
    # Past the limit of other requests.
    sent = saved(image) + bytes(3_000_000)
    added = bot.put("/api/v1/pictures?name=art/map.png", content=sent).json()["picture"]
    assert (added["name"], added["width"], added["height"]) == ("art/map.png", 90, 60)
    assert bot.get("/api/v1/pictures").json()["pictures"] == [added]
    assert opened(bot.get(f"/api/v1/pictures/{added['id']}/full").content).tobytes() == image.tobytes()
    refused = bot.put("/api/v1/pictures?name=a.svg", content=b"<svg/>")
    assert (refused.status_code, "Export it as PNG" in refused.json()["message"]) == (422, True)
    assert bot.put("/api/v1/pictures", content=bytes(25_000_001)).status_code == 413
    screen = site.bot(table, table.seating.admit("TV", "screen")[0])
    assert screen.put("/api/v1/pictures", content=plain()).status_code == 403
    assert bot.delete(f"/api/v1/pictures/{added['id']}").json() == {"deleted": added["id"]}
    assert bot.get("/api/v1/pictures").json() == {"pictures": [], "bytes": 0, "most_bytes": 10**9}
