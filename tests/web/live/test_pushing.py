"""What a page's socket and its polls bring. `tests/web/pages` compares the drawings through random play."""

import json
import threading
from contextlib import closing

import pytest
from starlette.websockets import WebSocketDisconnect

from tablewright.table.club import Club
from tablewright.table.stores import open_store
from tablewright.table.stores.backups.backup import back_up
from tablewright.table.stores.backups.restore import restore
from tablewright.web.live import sockets
from tablewright.web.pages import drawing
from tablewright.web.screens import chassis
from tests.support.live_page import LivePage, live_page, until_closed


@pytest.fixture
def table(site):
    return site.club.create("Night Train", "chassis")


@pytest.fixture
def ana(site, table):
    ana = site.join(table, "Ana")
    ana.do("add-character", name="Ruth")
    return ana


def test_a_push_holds_only_what_changed(site, table, ana):
    gm = site.gm(table)
    gm.do("add-character", name="Cole")
    with live_page(ana) as page:
        gm.do("adjust", character="Cole", stress="2")
        kinds = {name.partition(":")[0] for name in page.pushed()["names"]}
        assert {"card", "member"} <= kinds <= {"card", "member", "latest", "earlier", "undo"}
        assert page.is_current()


def test_a_page_follows_a_new_seat_a_preference_and_a_character_handed_over(site, table, ana):
    gm = site.gm(table)
    with live_page(gm) as gms, live_page(ana) as anas:
        for step in (
            lambda: ana.post(f"{ana.root}/real-dice", data={"on": "true"}),
            lambda: ana.post(f"{ana.root}/language", data={"language": "es"}),
            lambda: site.join(table, "Ben"),
            lambda: gm.do("assign", character="Ruth", seat="Ben"),
        ):
            assert step()
            assert gms.is_current() and anas.is_current()
        assert "Ahora" in anas.html() and "Ahora" not in gms.html()


def test_a_page_follows_a_change_in_plain_sight_that_only_the_gm_is_told_of(site):
    table = site.club.create("Pharmacy", "survival")
    gm, ana = site.gm(table), site.join(table, "Ana")
    ana.do("add-character", name="Bo")
    gm.do("add-foe", name="Raider", rating="2", revealed="fighting")
    with live_page(ana) as page:
        page.socket.send_text(json.dumps({"shown": ["way:attack"]}))
        page.pushed()
        first = page.html()
        for word, args in ("edit-character", {"character": "Raider", "rating": 6}), ("undo", {}):
            gm.do(word, args).raise_for_status()
            assert table.feed(table.seating.find("Ana"))[0].command == "add-foe"
            page.pushed()
            assert (page.html() == first) == (word == "undo")


def test_a_page_follows_a_restore_whose_last_entry_reads_the_same(site, table):
    database = site.club.store.database
    gm, start, pasts = site.gm(table), back_up(database), []
    for name in ("Ruth", "Cole"):
        restore(database, start)
        gm.do("add-character", name=name)
        gm.do("note", text="We break for tea.")
        pasts.append((name, back_up(database)))
    with live_page(gm) as page:
        for name, past in pasts:
            restore(database, past)
            site.club.listeners[0](table.campaign.id)
            assert page.is_current() and name in page.html()


def test_a_form_is_drawn_when_it_comes_into_sight_and_not_before(site, table, ana):
    gm = site.gm(table)
    gm.do("add-character", name="Cole", ability="Long reach")
    with live_page(gm) as page:
        assert 'value="Long reach"' not in page.html()
        page.socket.send_text(json.dumps({"shown": ["roller:c2"], "hidden": ["roller:c1"]}))
        assert sorted(page.pushed()["names"]) == ["roller:c1", "roller:c2"]
        assert 'value="Long reach"' in page.html() and 'name="character" value="c1"' not in page.html()


def test_a_roll_is_pushed_while_its_forecast_is_still_being_made(site, table, ana, monkeypatch):
    gm, freed, forecast = site.gm(table), threading.Event(), chassis.forecast
    gm.do("fight", foe="Baron")
    with live_page(gm) as page:
        monkeypatch.setattr(chassis, "forecast", lambda *args: freed.wait(30) and forecast(*args))
        for label in ("First blow", "Second blow"):
            ana.do("check", character="Ruth", label=label, faces="8")
            assert label in page.pushed()["html"]
        freed.set()
        assert [name.partition(":")[0] for name in page.pushed()["names"]] == ["forecast"]
        assert page.is_current()


def test_a_quiet_socket_keeps_saying_where_the_page_stands(ana, monkeypatch):
    monkeypatch.setattr(sockets, "HEARTBEAT", 0.01)
    with live_page(ana) as page:
        assert [page.hear(), page.hear()] == [{"at": page.tag}] * 2


@pytest.mark.parametrize("server_has_its_drawing", [True, False])
def test_a_socket_brings_a_page_level_with_what_it_missed(site, ana, server_has_its_drawing):
    page = LivePage(ana)
    ana.do("note", text="The lamps go out.")
    if not server_has_its_drawing:
        site.app.state.recent.take(ana.root)
    with ana.socket(f"?tag={page.tag}") as page.socket:
        assert ("frame" in page.pushed()["names"]) != server_has_its_drawing
    assert page.is_current() and "The lamps go out." in page.html()


def test_a_poll_gets_nothing_until_something_changes_even_in_another_process(ana, tmp_path):
    page = LivePage(ana)
    assert ana.get(f"{ana.root}/live?tag={page.tag}").status_code == 204
    with closing(open_store(str(tmp_path / "tables.db"))) as store:
        table = Club(store).named("Night Train")
        table.do(table.seat_as(), "note", {"text": "The lamps go out."})
    reply = ana.get(f"{ana.root}/live?tag={page.tag}")
    assert "The lamps go out." in reply.text
    assert reply.headers["x-tag"] == LivePage(ana).tag


def test_a_poll_beside_a_socket_draws_nothing_that_the_socket_has(ana, monkeypatch):
    with live_page(ana) as page:
        monkeypatch.setattr(drawing, "_macro", lambda *name: pytest.fail(f"{name} was drawn again."))
        assert ana.get(f"{ana.root}/live?tag=old").headers["x-tag"] == page.tag


def test_a_drawing_goes_to_nobody_but_its_seat(site, table, ana):
    tag = LivePage(ana).tag
    for visitor in (site.stranger(), site.join(table, "Ben"), site.gm(table)):
        assert visitor.get(f"{ana.root}/live?tag={tag}").status_code == 403
    table.seating.revoke(table.seat_as(), "Ana")
    assert ana.get(f"{ana.root}/live?tag={tag}").status_code == 403


def test_a_browser_that_changes_its_language_is_not_given_the_old_one(ana):
    assert "Your sheet" in ana.read("/live")
    ana.headers["accept-language"] = "es"
    assert "Your sheet" not in ana.read("/live")


@pytest.mark.parametrize("said", ["changed", '{"shown": 3}', ""])
def test_a_socket_that_says_anything_but_what_is_in_sight_is_closed(ana, said):
    with live_page(ana) as page, pytest.raises(WebSocketDisconnect):
        page.socket.send_text(said)
        until_closed(page.socket.receive_text)


def test_a_name_that_reads_like_a_fragment_stays_a_name(site):
    name = "<!--[cast--><!--=]-->"
    gm = site.gm(site.club.create(name, "chassis"))
    with live_page(gm) as page:
        gm.do("add-character", name=name)
        assert page.is_current() and "&lt;!--[cast--&gt;&lt;!--=]--&gt;" in page.html()
