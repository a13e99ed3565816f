"""What can go wrong between a server and its PostgreSQL."""

import re
import select
import socket
import socketserver
import sys
import threading
import traceback

import pytest

from tablewright.refusal import Refusal
from tablewright.table.stores import database, open_store
from tablewright.table.stores.failures import StorageFailure, Unconfirmed
from tests.support.databases import eventually, notes, tamper, write
from tests.support.postgres import PASSWORD


class Relay(socketserver.ThreadingTCPServer):
    """Stands between the store and PostgreSQL, and can drop the line at the next commit."""

    daemon_threads = True
    # What becomes of that commit: "lost" on its way, or "unanswered".
    fate = None
    stay_down = down = False

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self._port = port

    def finish_request(self, client, _address):
        with socket.create_connection(("127.0.0.1", self._port)) as server:
            while not self.down:
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                if self.fate and source is client and b"COMMIT\0" in data:
                    if self.fate == "unanswered":
                        server.sendall(data)
                    self.fate, self.down = None, self.stay_down
                    return
                (server if source is client else client).sendall(data)


@pytest.fixture
def relay(postgres):
    with Relay(postgres.port) as relay:
        relay.url = postgres.new_database().replace(f":{postgres.port}/", f":{relay.server_address[1]}/")
        threading.Thread(target=relay.serve_forever, args=[0.01]).start()
        yield relay
        relay.shutdown()


@pytest.mark.parametrize("fate", ["lost", "unanswered"])
def test_a_command_whose_commit_gets_no_answer_is_played_once(relay, open_club, fate):
    table = open_club(relay.url).create("Heist", "chassis")
    relay.fate = fate
    assert not write(table, "once").repeated
    assert (relay.fate, notes(table)) == (None, ["once"])


@pytest.mark.parametrize("fate", ["lost", "unanswered"])
def test_when_the_doubt_cannot_be_settled_the_refusal_says_so(relay, open_club, monkeypatch, fate):
    table = open_club(relay.url).create("Heist", "chassis")
    relay.fate, relay.stay_down = fate, True
    with monkeypatch.context() as briefly, pytest.raises(Unconfirmed, match="may or may not"):
        briefly.setattr(database, "TIMEOUT", 0.2)
        write(table, "once", "request")
    relay.down = False
    assert write(table, "once", "request").repeated == (fate == "unanswered")
    assert notes(table) == ["once"]


def test_play_and_watching_resume_after_a_restart(postgres, open_club):
    url, heard = postgres.new_database(), []
    table, idle = open_club(url).create("Heist", "chassis"), open_club(url).named("Heist")
    write(idle, "before")
    with open_club(url).store.watch(heard.append):
        postgres.crash()
        with pytest.raises(StorageFailure, match="Cannot connect"):
            write(table, "during")
        postgres.start()
        write(table, "after")
        eventually(lambda: heard)
    # Its pooled connections are all dead, and it has had no refusal to tell it so.
    write(idle, "unaware")
    assert notes(table) == ["before", "after", "unaware"]


def test_a_notification_wakes_the_watcher_and_a_missing_one_only_delays_it(postgres, open_club, monkeypatch):
    url, heard = postgres.new_database(), []
    club = open_club(url)
    table = club.create("Heist", "chassis")
    monkeypatch.setattr("tablewright.table.stores.postgres._LOOK_ANYWAY", 3600)
    with club.store.watch(heard.append):
        for text in ("one", "two", "three"):
            write(table, text)
            eventually(lambda: heard)
            heard.clear()
    monkeypatch.setattr("tablewright.table.stores.postgres._LOOK_ANYWAY", 0.1)
    with club.store.watch(heard.append):
        for _ in range(2):
            club.store.database.read("UPDATE campaigns SET revision = revision + 1")
            eventually(lambda: heard)
            heard.clear()


def test_a_writer_at_one_table_does_not_hold_up_another(postgres, open_club, impatient):
    club = open_club(postgres.new_database())
    busy, other = club.create("Busy", "chassis"), club.create("Other", "chassis")
    with club.store.database.writing(busy.campaign.id):
        write(other, "free")
        with pytest.raises(StorageFailure, match="locked"):
            write(busy, "held")
    assert (notes(busy), notes(other)) == ([], ["free"])


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("postgresql://gm:{password}-not@{place}/postgres", "password authentication failed"),
        ("postgresql://gm:{password}@{place}/nowhere", "does not exist"),
        ("postgresql://gm@{place}/nowhere?password={password}", "does not exist"),
        ("postgresql://gm:{password}%zz@{place}/postgres", "cannot be read"),
        ("postgresql://gm:a@{password}@{place}/postgres", "cannot be read"),
        ("postgresql://gm:{password}/b@{place}/postgres", "cannot be read"),
        ("postgresql://gm:{password}@{place}/postgres?colour=red", "cannot be read"),
    ],
)
def test_a_refusal_names_the_cause_and_never_the_password(postgres, url, words):
    with pytest.raises(Refusal, match=words) as refusal:
        open_store(url.format(password=PASSWORD, place=f"127.0.0.1:{postgres.port}"))
    assert PASSWORD not in "".join(traceback.format_exception(refusal.value))


def test_without_the_extra_the_refusal_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "tablewright.table.stores.postgres", raising=False)
    with pytest.raises(StorageFailure, match=r"\[postgres\]"):
        open_store("postgresql:///tables")


def test_another_programs_tables_are_left_alone(postgres):
    import psycopg

    with psycopg.connect(url := postgres.new_database(), autocommit=True) as connection:
        connection.execute("CREATE TABLE seats (aisle TEXT)")
        with pytest.raises(StorageFailure, match="another program"):
            open_store(url)
        listed = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        assert listed.fetchall() == [("seats",)]


def test_a_database_that_cannot_hold_every_letter_is_refused(postgres):
    with pytest.raises(StorageFailure, match="encoded as LATIN1"):
        open_store(postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0"))


def test_a_read_only_database_can_be_looked_at_but_not_played(postgres, open_club):
    write(open_club(url := postgres.new_database()).create("Heist", "chassis"), "before")
    table = open_club(f"{url}?options=-cdefault_transaction_read_only%3Don").named("Heist")
    with pytest.raises(StorageFailure, match="read-only"):
        write(table, "after")
    assert notes(table) == ["before"]


def test_a_log_that_the_planners_statistics_have_not_seen_is_not_walked(postgres, open_club, monkeypatch):
    club = open_club(postgres.new_database())
    old = club.create("Old", "chassis")
    for _each in range(30):
        write(old, "early")
    tamper(club, "ALTER TABLE entries SET (autovacuum_enabled = false)")
    tamper(club, "ANALYZE")
    table = club.create("Imported", "chassis")
    ana, _token = table.seating.admit("Ana", "player")
    for secret in (False, False, False, True):
        write(table, "late", secret=secret)
    tamper(
        club,
        "INSERT INTO entries SELECT campaign, n, 'x' || n, seat, MD5(n::text), standing, body, checksum, 0"
        f" FROM entries, generate_series(-20000, -1) n WHERE campaign = '{table.campaign.id}' AND number = 2",
    )
    read, plans = club.store.database.read, []

    def explained(sql, values=()):
        plans.extend(line for (line,) in read(f"EXPLAIN ANALYZE {sql}", values))
        return read(sql, values)

    monkeypatch.setattr(club.store.database, "read", explained)
    write(table, "more", request="new", secret=True)
    assert len(table.feed(ana, 3)) == 3
    assert len(table.feed(ana, 1, before="3")) == 1
    assert plans
    assert not [line for line in plans if re.search(r"Rows Removed by Filter: \d{3}", line)]
