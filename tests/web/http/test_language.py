"""A seat's language follows it, and leaves the other seats alone."""

import re

import pytest


def language_at(visitor, path):
    return re.search(r'<html lang="(\w+)"', visitor.get(path).text)[1]


@pytest.fixture
def spanish(ana):
    ana.post(f"{ana.root}/language", data={"language": "es"})
    return ana


def test_it_follows_the_seat_to_every_page_on_a_device_that_never_chose_it(site, table, spanish):
    tablet = site.at(table, table.seating.find("Ana"))
    inside = [tablet.root + part for part in ("", "/paper/sheet", "/paper/reference", "/archive", "/nothing")]
    for path in ("/", "/rules/chassis", "/odds", "/paper/chassis/sheet", "/nothing", *inside):
        assert language_at(tablet, path) == "es", path
    assert "Idioma" in tablet.read("/dialog/menu")
    table.seating.revoke(table.seat_as(), "Ana")
    assert language_at(tablet, tablet.root) == "es"


def test_two_seats_in_one_browser_each_keep_and_pass_on_their_own(table, gm, ana):
    gm.get(f"/seat/{table.seating.link(table.seat_as(), 'Ana')}")
    gm.post(f"{ana.root}/language", data={"language": "es"})
    for seat, language in ((gm.root, "en"), (ana.root, "es"), (gm.root, "en")):
        assert [language_at(gm, seat), language_at(gm, "/rules")] == [language, language]
    # Her tab, in the background, catches up.
    gm.get(f"{ana.root}/dialog/menu", headers={"x-fragment": "1"})
    assert language_at(gm, "/rules") == "en"
    assert [language_at(gm, "/rules?language=es"), language_at(gm, gm.root)] == ["es", "en"]


def test_a_seat_starts_in_the_language_chosen_on_the_page_that_made_it(site, table):
    guest, host = site.stranger(), site.host()
    invitation = f"/join/{table.seating.invite(table.seat_as())}"
    guest.get(f"{invitation}?language=es")
    guest.post(invitation, data={"name": "Bea"})
    assert [seat.language for seat in table.seating.all()] == [None, "es"]
    host.get("/?language=es")
    host.post("/tables", data={"_game": "survival", "_name": "Farmacia"})
    assert site.club.named("Farmacia").seat_as().language == "es"


def test_the_link_at_the_foot_of_a_printout_changes_only_that_page(spanish):
    assert language_at(spanish, f"{spanish.root}/paper/sheet?language=en") == "en"
    assert language_at(spanish, spanish.root) == "es"
