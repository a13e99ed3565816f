"""Who is connected, on one server and on two."""

import time
from types import SimpleNamespace

from tablewright.table.roster import roster
from tablewright.table.seat import digest
from tablewright.table.stores import presence_rows
from tablewright.web.http.addresses import API_PATH
from tablewright.web.live import presence
from tablewright.web.live.presence import Presence
from tests.support.databases import db, open_club, own_data_folder, postgres  # noqa: F401


def test_sockets_and_polls_count_for_their_own_device_and_change_no_page(site, table, gm, ana):
    seat = table.seating.find("Ana")
    tablet, bot, asking = site.at(table, seat), site.bot(table, seat), site.bot(table, table.seat_as())

    def connected():
        seats = asking.get(f"{API_PATH}/roster").json()["seats"]
        return [
            (each["connected"], sorted(device["connected"] for device in each["devices"])) for each in seats
        ]

    page = ana.read()
    assert connected() == [(False, []), (False, [False, False])]
    with ana.socket(), gm.socket():
        assert connected() == [(True, []), (True, [False, True])]
        tablet.read("/live")
        with bot.socket():
            assert connected()[1] == (True, [True, True, True])
            assert ana.read() == page
    assert connected() == [(False, []), (True, [False, True])]


def test_a_second_server_learns_of_comings_and_goings_and_of_no_heartbeat(db, open_club, monkeypatch):  # noqa: F811
    table = open_club(db).create("Test", "chassis")
    ana, ben = (
        (table.campaign.id, seat.id, [digest(token)])
        for seat, token in (table.seating.admit(name, "player") for name in ("Ana", "Ben"))
    )
    clock, writes, revisions = SimpleNamespace(now=0), [], table.store.revisions()
    one, other = (Presence(open_club(db).store.database, lambda: clock.now) for _ in range(2))

    def write(*args, **options):
        writes.append(clock.now)
        presence_rows.write_visits(*args, **options)

    def seen_elsewhere():
        one.share()
        places = roster(table, table.seat_as(), other.at(table.campaign.id))
        return [place.seat.name for place in places if place.connected]

    monkeypatch.setattr(presence, "write_visits", write)
    with one.connected(*ana):
        with one.connected(*ana):
            assert seen_elsewhere() == ["Ana"]
        for clock.now in range(1, 21):
            one.polled(*ben)
            assert seen_elsewhere() == ["Ana", "Ben"]
        # Two arrivals, and one renewal.
        assert writes == [0, 1, 15]
        clock.now += presence.POLL_COUNTS_FOR
        assert seen_elsewhere() == ["Ana"]
    assert seen_elsewhere() == []
    assert table.store.revisions() == revisions

    # The first server is killed, and renews nothing.
    one.polled(*ben)
    assert seen_elsewhere() == ["Ben"]
    monkeypatch.setattr(
        presence_rows, "time", SimpleNamespace(time=lambda: time.time() + presence_rows.LEASE)
    )
    assert other.at(table.campaign.id) == set()
