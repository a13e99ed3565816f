"""A format 1 database, in either kind of database."""

import json

import pytest

from tablewright.refusal import NotAllowed
from tablewright.table.stores import schema
from tablewright.table.stores.failures import StorageFailure
from tests.campaigns.keep import facts_of
from tests.support.books import assert_matches
from tests.support.format_1 import STORED, write_format_1


def test_it_opens_whole_with_its_seats_and_links(db, open_club):
    links = [("host", "host", ""), ("players", "invitation", "player"), ("gm", "invitation", "gm")]
    write_format_1(db, links=links)
    club = open_club(db)
    for game in ("chassis", "survival"):
        stored = json.loads(STORED.with_name(f"{game}.json").read_text(encoding="utf-8"))
        assert_matches(facts_of(game, db)["log"], stored["gm"]["log"], "log")
        table, seat = club.seat_of(f"{game}-seat")
        assert (table.campaign.name, seat.name) == (game, "Player")
    assert club.is_host("host")
    assert [club.join(token, f"By {token}")[1].role for token in ("players", "gm")] == ["player", "gm"]


def test_a_gms_invitation_that_may_have_been_used_is_spent(db, open_club):
    write_format_1(db, [("Gil", "gm")], [("gil", "seat", "s2"), ("gm", "invitation", "gm")])
    club = open_club(db)
    assert club.seat_of("gil")[1].name == "Gil"
    with pytest.raises(NotAllowed):
        club.join("gm", "Gil again")


def test_a_program_that_knows_only_format_1_refuses_it_afterwards(db, open_club, monkeypatch):
    write_format_1(db)
    open_club(db)
    monkeypatch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
    with pytest.raises(StorageFailure, match="newer version"):
        open_club(db)
