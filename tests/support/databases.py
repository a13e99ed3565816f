"""Fixtures that give a test an empty database of either kind, and short ways to play in one."""

import time

import pytest

from tablewright.table.club import Club
from tablewright.table.stores import database, open_store
from tests.support.postgres import Postgres, find_postgres


@pytest.fixture(scope="session")
def postgres():
    pytest.importorskip("psycopg", reason="The postgres extra is not installed.")
    if not (programs := find_postgres()):
        pytest.skip("PostgreSQL is not installed.")
    server = Postgres(programs)
    yield server
    server.close()


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "tables.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def open_club():
    """Each call is like another process: it shares nothing with the others but the database."""
    clubs = []

    def opened(location):
        clubs.append(Club(open_store(str(location))))
        return clubs[-1]

    yield opened
    for club in clubs:
        club.store.close()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(database, "TIMEOUT", 0.2)


@pytest.fixture(autouse=True)
def own_data_folder(monkeypatch, tmp_path):
    for variable in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))


def write(table, text, request=None, seat=None, **more):
    return table.do(seat or table.seat_as(), "note", {"text": text, **more}, request)


def notes(table):
    return [entry.events[0].text for entry in table.log(table.seat_as()) if entry.command == "note"]


def tamper(club, sql):
    with club.store.database.locking(None) as connection:
        connection.run(sql)


def eventually(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
