import logging

import pytest
from starlette.testclient import WebSocketDenialResponse

from tablewright.kernel.fields import MAX_TEXT
from tablewright.table.archive import MAX_ARCHIVE
from tablewright.table.stores import failures
from tablewright.web.http import limits
from tablewright.web.http.limits import ADDRESS_RATE, MAX_BODY, SEAT_RATE, Allowance


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def test_an_allowance_runs_out_and_refills_but_never_past_its_size():
    clock = Clock()
    allowance = Allowance(3, 2, clock)
    assert [allowance.take("a") for _ask in range(4)] == [True, True, True, False]
    assert allowance.take("b")
    clock.now = 1
    assert [allowance.take("a") for _ask in range(3)] == [True, True, False]
    clock.now = 1000
    assert sum(allowance.take("a") for _ask in range(10)) == 3


def test_a_convention_behind_one_address_can_all_join_in_the_same_instant():
    # A seat's invitation page, its form and its link.
    allowance = Allowance(*ADDRESS_RATE, Clock())
    assert all(allowance.take("one address") for _request in range(200 * 5 * 3))


def test_a_seat_with_three_devices_can_refetch_ten_times_a_second_all_evening():
    clock = Clock()
    allowance = Allowance(*SEAT_RATE, clock)
    for request in range(30 * 3600):
        clock.now = request / 30
        assert allowance.take("seat")


def test_a_seat_that_floods_is_told_to_wait_and_holds_up_no_other(site, table):
    ana, gm = site.join(table, "Ana"), site.gm(table)
    site.app.state.seat_allowance = Allowance(2, 0)
    replies = [ana.do("note", text=f"Note {number}") for number in range(3)]
    assert [reply.status_code for reply in replies] == [204, 204, 429]
    assert "too fast" in replies[2].text
    assert replies[2].headers["retry-after"]
    assert site.bot(table, table.seating.find("Ana")).get("/api/v1/state").json()["kind"] == "too-many"
    assert "Note 2" not in gm.read()
    assert "Note 1" in gm.read()


@pytest.mark.parametrize("path", ["/", "/join/guess", "/t/guess/gm", "/api/v1/state", "/api/v1/openapi.json"])
def test_a_stranger_who_floods_is_told_to_wait_and_seats_at_the_same_address_play_on(site, table, path):
    ana, stranger = site.join(table, "Ana"), site.stranger()
    site.app.state.address_allowance = Allowance(1, 0)
    assert [stranger.get(path).status_code == 429 for _ask in range(2)] == [False, True]
    assert ana.do("note", text="Still here").status_code == 204
    assert ana.get("/static/main.js").status_code == 200


@pytest.mark.parametrize("limit", ["SOCKETS_OF_A_SEAT", "SOCKETS_IN_ALL"])
def test_one_socket_too_many_is_refused_with_the_reason(site, table, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    gm = site.gm(table)
    with gm.socket(), pytest.raises(WebSocketDenialResponse) as denial, gm.socket():
        pass
    assert denial.value.status_code == 429
    assert "limit" in denial.value.json()["message"]


def test_the_longest_text_fits_in_a_body_in_any_alphabet_and_a_longer_one_is_refused(site, table):
    gm = site.gm(table)
    assert gm.do("note", text="🎲" * MAX_TEXT).status_code == 204
    assert f"shorten it to {MAX_TEXT}" in gm.do("note", text="x" * (MAX_TEXT + 1)).text


@pytest.mark.parametrize("wrap", [bytes, lambda body: iter([body])], ids=["measured", "chunked"])
def test_the_api_refuses_a_body_over_the_limit(site, table, wrap):
    reply = site.bot(table, table.seat_as()).post("/api/v1/do/note", content=wrap(b" " * (MAX_BODY + 1)))
    assert (reply.status_code, reply.json()["kind"]) == (413, "too-big")
    assert "2 MB" in reply.json()["message"]


def test_an_archive_over_the_limit_is_refused_before_it_is_sent(site):
    reply = site.host().post("/import", headers={"content-length": str(MAX_ARCHIVE + 1)})
    assert reply.status_code == 413


def test_health_follows_the_database_and_names_no_path(site, monkeypatch):
    def fail():
        raise failures.locked("/private/tables.db")

    assert site.stranger().get("/health").json() == {"status": "ok"}
    monkeypatch.setattr(site.club.store, "revisions", fail)
    reply = site.stranger().get("/health")
    assert (reply.status_code, reply.json()) == (503, {"status": "storage"})


def test_only_the_host_and_the_log_are_told_where_the_database_is(site, monkeypatch, caplog):
    def fail(*args):
        raise failures.unusable("/private/tables.db", "no route to db.internal")

    table = site.club.create("Night Train", "chassis")
    host, ana, bot = site.host(), site.join(table, "Ana"), site.bot(table, table.seat_as())
    monkeypatch.setattr(table.history, "head", fail)
    assert "/private/tables.db" in host.get(f"/t/{table.campaign.id}/gm").text
    replies = [ana.get(ana.root), bot.get("/api/v1/state")]
    monkeypatch.setattr(site.club.store, "grant", fail)
    replies += [site.stranger().get("/join/guess"), host.get("/")]
    for reply in replies:
        assert (reply.status_code, "database cannot be used" in reply.text) == (503, True)
        assert "/private" not in reply.text
        assert "db.internal" not in reply.text
    assert caplog.text.count("/private/tables.db cannot be used (no route to db.internal)") == 5


def test_a_flood_of_refusals_is_not_a_flood_of_log_lines(site, caplog):
    stranger = site.stranger()
    with caplog.at_level(logging.INFO, "tablewright.server"):
        for _ask in range(50):
            stranger.get("/api/v1/state")
    lines = [record.message for record in caplog.records if record.name == "tablewright.server"]
    assert 0 < len(lines) < 40
    assert lines[0].startswith("GET /api/v1/state 401")
