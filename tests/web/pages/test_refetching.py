"""A refetch reuses what it drew before. A whole page is always drawn afresh, so the two can be compared."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from starlette.websockets import WebSocketDisconnect

from tablewright.table.catalog import GAMES
from tablewright.table.club import Club
from tablewright.table.stores import open_store
from tablewright.table.stores.backups.backup import back_up
from tablewright.table.stores.backups.restore import restore
from tablewright.web.live import notifier, sockets
from tablewright.web.pages import redrawing
from tests.secrecy.twins import Twins
from tests.support import sampling

SOAK = int(os.environ.get("TABLEWRIGHT_SOAK", "1"))


def assert_true(visitor, played=()):
    refetched, page = visitor.read("/live", page="one").strip(), visitor.read()
    start = page.index('<header class="masthead"')
    assert refetched.endswith("</main>")
    assert refetched == page[start : start + len(refetched)], played[-3:]


@pytest.fixture
def open_page():
    """Connects a visitor as the page's script does: a socket, then a refetch under the same name."""
    with ExitStack() as stack:

        def connect(visitor):
            stack.enter_context(visitor.socket("?page=one"))
            visitor.read("/live", page="one")
            return visitor

        yield connect


@pytest.mark.parametrize("seed", range(SOAK))
@pytest.mark.parametrize("game", GAMES)
def test_a_refetch_is_the_same_as_a_fresh_page_through_random_play(site, open_page, game, seed):
    twins = Twins(game, outsiders=(), stores=(site.club.store, None), seed=seed)
    world = twins.one
    visitors = [site.at(world.table, world.seats[who]) for who in ("GM", "Ana", "Screen")]
    # The screen has no socket, so it misses some commands, and is drawn only when it asks.
    for visitor in visitors[:2]:
        open_page(visitor)
    for turn in range(80 if SOAK > 1 else 7 if sampling.quick else 20):
        while not twins.play_on(1):
            pass
        if turn % 7 == 6:
            for each in twins.worlds:
                each.play("undo")
        # The twins play through a club of their own, whose writes a server would hear of a moment later.
        site.club.listeners[0](world.table.campaign.id)
        for visitor in visitors if turn % 3 == 0 else visitors[:2]:
            assert_true(visitor, twins.played)


def test_a_refetch_follows_a_new_seat_a_preference_and_a_character_handed_over(site, open_page):
    table = site.club.create("Night Train", "chassis")
    gm, ana = open_page(site.gm(table)), open_page(site.join(table, "Ana"))
    for step in (
        lambda: ana.do("add-character", name="Ruth"),
        lambda: ana.post(f"{ana.root}/real-dice", data={"on": "true"}),
        lambda: ana.post(f"{ana.root}/language", data={"language": "es"}),
        lambda: site.join(table, "Ben"),
        lambda: gm.do("assign", character="Ruth", seat="Ben"),
    ):
        assert step()
        assert_true(gm)
        assert_true(ana)


def test_a_page_follows_a_change_in_plain_sight_that_only_the_gm_is_told_of(site):
    table = site.club.create("Pharmacy", "survival")
    gm, ana = site.gm(table), site.join(table, "Ana")
    ana.do("add-character", name="Bo")
    gm.do("add-foe", name="Raider", rating="2", revealed="fighting")
    with ana.socket("?page=one") as socket:
        first = ana.read("/live", page="one")
        for word, args, as_at_first in (
            ("edit-character", {"character": "Raider", "rating": 6}, False),
            ("undo", {}, True),
        ):
            gm.do(word, args).raise_for_status()
            assert table.feed(table.seating.find("Ana"))[0].command == "add-foe"
            assert socket.receive_text() == "changed"
            assert (ana.read("/live", page="one") == first) == as_at_first
            assert_true(ana)


def test_a_refetch_follows_a_restore_whose_last_entry_reads_the_same(site, open_page):
    table, database = site.club.create("Night Train", "chassis"), site.club.store.database
    gm, start, pasts = site.gm(table), back_up(database), []
    for name in ("Ruth", "Cole"):
        restore(database, start)
        gm.do("add-character", name=name)
        gm.do("note", text="We break for tea.")
        pasts.append(back_up(database))
    open_page(gm)
    gm.do("note", text="Drawn ahead.")
    for past in reversed(pasts):
        restore(database, past)
        site.club.listeners[0](table.campaign.id)
        assert_true(gm)


def test_the_comparison_notices_a_part_that_is_wrongly_reused(site, monkeypatch):
    table = site.club.create("Night Train", "chassis")
    gm = site.gm(table)
    gm.do("add-character", name="Ruth")
    assert_true(gm)
    monkeypatch.setattr(redrawing.Drawing, "_still_holds", lambda drawing, read: True)
    gm.do("ask", characters="Ruth")
    with pytest.raises(AssertionError):
        assert_true(gm)


@pytest.fixture
def ana(site, open_page):
    """A player whose next refetch has been drawn ahead."""
    table = site.club.create("Night Train", "chassis")
    ana = open_page(site.join(table, "Ana"))
    ana.do("add-character", name="Ruth")
    return ana


def test_a_page_with_an_open_socket_finds_its_refetch_ready(ana, monkeypatch):
    monkeypatch.setattr(sockets, "_drawn_now", lambda request: pytest.fail("It was drawn on request."))
    assert "Ruth" in ana.read("/live", page="one")


def test_a_page_that_is_already_waiting_for_a_change_is_not_told_to_fetch_it_again(site, monkeypatch):
    table = site.club.create("Night Train", "chassis")
    ana, freed, stamp_of = site.join(table, "Ana"), threading.Event(), notifier.stamp_of
    with ana.socket("?page=one") as socket, ThreadPoolExecutor(1) as aside:
        ana.read("/live", page="one")
        [watcher] = site.app.state.notifier.watchers(table.campaign.id)
        monkeypatch.setattr(notifier, "stamp_of", lambda sitting: freed.wait(30) and stamp_of(sitting))
        ana.do("add-character", name="Ruth")
        refetch = aside.submit(ana.read, "/live", page="one")
        while not (watcher.fetching or refetch.done()):
            time.sleep(0.01)
        freed.set()
        assert "Ruth" in refetch.result()
        table.seating.revoke(table.seat_as(), "Ana")
        with pytest.raises(WebSocketDisconnect):
            socket.receive_text()


def test_what_is_drawn_ahead_goes_to_nobody_else_who_knows_the_pages_name(site, ana):
    table = site.club.named("Night Train")
    for visitor in (site.stranger(), site.join(table, "Ben"), site.gm(table)):
        assert visitor.get(f"{ana.root}/live?page=one").status_code == 403


def test_a_revoked_seat_is_not_given_what_was_drawn_ahead(site, ana):
    table = site.club.named("Night Train")
    table.seating.revoke(table.seat_as(), "Ana")
    assert ana.get(f"{ana.root}/live?page=one").status_code == 403


def test_a_browser_that_changes_its_language_is_not_given_the_old_one(ana):
    assert "Your sheet" in ana.read("/live", page="one")
    ana.headers["accept-language"] = "es"
    assert "Your sheet" not in ana.read("/live", page="one")
    ana.do("check", character="Ruth")
    assert_true(ana)


def test_a_refetch_with_no_socket_shows_at_once_what_another_process_wrote(ana, tmp_path):
    with closing(open_store(str(tmp_path / "tables.db"))) as store:
        table = Club(store).named("Night Train")
        table.do(table.seat_as(), "note", {"text": "The lamps go out."})
        assert "The lamps go out." in ana.read("/live")


def test_a_name_that_reads_like_a_gap_in_the_page_stays_a_name(site):
    gm = site.gm(site.club.create("<gap>latest<gap>", "chassis"))
    gm.do("add-character", name="<gap>tools<gap>")
    assert_true(gm)
    assert "&lt;gap&gt;tools&lt;gap&gt;" in gm.read("/live")
