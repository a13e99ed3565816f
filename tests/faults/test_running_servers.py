"""Real servers, while their database and their neighbours fail."""

import resource
import sqlite3
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.databases import notes, write
from tests.support.live_page import pushed_with, until_closed
from tests.support.postgres import PASSWORD


def test_two_servers_share_a_table_through_a_death_and_a_restart(
    postgres, open_club, serve, open_page, capfd
):
    table = open_club(url := postgres.new_database()).create("Heist", "chassis")
    seat, _token = table.seating.admit("Ana", "player")
    first, second = serve(url), serve(url)
    gm, ana = open_page(first, table, table.seat_as()), open_page(second, table, seat)

    def passes(text, sender, reader):
        with reader.socket() as socket:
            socket.recv(timeout=30)
            assert sender.do("note", text, text=text).status_code == 204
            assert pushed_with(socket.recv, text)["from"]
        assert text in reader.read().text

    passes("gm-first", gm, ana)
    passes("ana-first", ana, gm)

    first.kill()
    assert ana.do("note", "alone", text="ana-alone").status_code == 204
    # The GM's link works on the surviving server, which knows what the dead one had acknowledged.
    moved = open_page(second, table, table.seat_as())
    assert moved.do("note", "gm-first", text="gm-first").status_code == 204
    first.start()
    assert "ana-alone" in gm.read().text

    postgres.crash()
    refused = gm.do("note", "gm-retried", text="gm-retried")
    assert (refused.status_code, ana.read().status_code) == (503, 503)
    assert "PostgreSQL is running" in refused.text
    postgres.start()
    passes("gm-retried", gm, ana)
    passes("ana-last", ana, gm)

    assert notes(table) == ["gm-first", "ana-first", "ana-alone", "gm-retried", "ana-last"]
    logs = capfd.readouterr().err
    assert PASSWORD not in logs + refused.text
    assert "Traceback" not in logs


def test_an_open_page_is_told_of_a_restore_and_shows_it(db, open_club, serve, open_page):
    table = open_club(db).create("Heist", "chassis")
    write(table, "before-the-backup")
    server = serve(db)
    backup = server.cli("backup").strip()
    gm = open_page(server, table, table.seat_as())
    gm.do("add-character", "late", name="Latecomer").raise_for_status()
    with gm.socket() as socket:
        assert "Latecomer" in socket.recv(timeout=30)
        server.cli("restore", backup)
        assert "Latecomer" not in pushed_with(socket.recv, "Nobody yet")["html"]
    page = gm.read().text
    assert ("before-the-backup" in page, "Latecomer" in page) == (True, False)
    gm.do("note", "after", text="after").raise_for_status()
    assert notes(table) == ["before-the-backup", "after"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tables.db"


@pytest.fixture
def served(file, open_club, serve, open_page):
    club = open_club(file)
    table = club.create("Heist", "chassis")
    gm = open_page(server := serve(file), table, table.seat_as())
    gm.do("note", "before", text="before").raise_for_status()
    club.store.close()
    return server, gm, table


def refuses(gm, words):
    reply = gm.do("note", "retried", text="retried")
    assert (reply.status_code, words in reply.text) == (503, True), reply.text


def recovers(gm, table):
    assert gm.do("note", "retried", text="retried").status_code == 204
    assert notes(table) == ["before", "retried"]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process's files.")
def test_the_server_outlasts_a_full_disk(served):
    server, gm, table = served
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    # Room for the 32 KB index beside the database, and for no more of its log.
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (32768, limits[1]))
    refuses(gm, "full")
    assert "before" in gm.read().raise_for_status().text
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
    recovers(gm, table)


def test_the_server_outlasts_a_newer_version_and_a_missing_file(served, file):
    _server, gm, table = served

    def add_to_version(step):
        with closing(sqlite3.connect(file)) as other:
            [(version,)] = other.execute("PRAGMA user_version")
            other.execute(f"PRAGMA user_version = {version + step}")

    add_to_version(1)
    refuses(gm, "newer version")
    assert gm.get("/health").status_code == 503
    add_to_version(-1)
    away = file.rename(file.with_name("away"))
    refuses(gm, "cannot be used")
    away.rename(file)
    recovers(gm, table)


def test_an_open_page_is_told_that_the_database_has_gone(served, file):
    _server, gm, _table = served
    with gm.socket() as socket:
        # Once this is heard, the look that follows a new socket is over.
        socket.recv(timeout=30)
        file.unlink()
        with pytest.raises(ConnectionClosed, match="1013"):
            until_closed(socket.recv)


def test_a_restore_revives_a_server_whose_file_was_wrecked(served, file, open_page):
    server, gm, table = served
    backup = server.cli("backup").strip()
    with closing(sqlite3.connect(file)) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    file.write_bytes(b"garbage" * 10_000)
    refuses(gm, "damaged")
    server.cli("restore", backup)
    # The record of which links still stood went with the file.
    assert gm.read().status_code == 403
    recovers(open_page(server, table, table.seat_as()), table)
