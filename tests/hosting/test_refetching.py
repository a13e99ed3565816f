"""A refetch reuses what it drew before. A whole page is always drawn afresh, so the two can be compared."""

import os

import pytest

from tablewright.table.catalog import GAMES
from tablewright.web import redrawing
from tests.secrecy.twins import Twins

SOAK = int(os.environ.get("TABLEWRIGHT_SOAK", "1"))


def assert_true(visitor, played=()):
    live, page = visitor.read("/live").strip(), visitor.read()
    start = page.index('<header class="masthead"')
    assert live == page[start : start + len(live)], played[-3:]


@pytest.mark.parametrize("seed", range(SOAK))
@pytest.mark.parametrize("game", GAMES)
def test_a_refetch_is_the_same_as_a_fresh_page_through_random_play(site, game, seed):
    twins = Twins(game, outsiders=(), stores=(site.club.store, None), seed=seed)
    world = twins.one
    visitors = [site.at(world.table, world.seats[who]) for who in ("GM", "Ana", "Screen")]
    for turn in range(20 if SOAK == 1 else 80):
        while not twins.play_on(1):
            pass
        if turn % 7 == 6:
            for each in twins.worlds:
                each.play("undo")
        for visitor in visitors if turn % 3 == 0 else visitors[:2]:
            assert_true(visitor, twins.played)


def test_a_refetch_follows_a_new_seat_a_preference_and_a_character_handed_over(site):
    table = site.club.create("Night Train", "chassis")
    gm, ana = site.gm(table), site.join(table, "Ana")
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


def test_the_comparison_notices_a_part_that_is_wrongly_reused(site, monkeypatch):
    table = site.club.create("Night Train", "chassis")
    gm = site.gm(table)
    gm.do("add-character", name="Ruth")
    assert_true(gm)
    monkeypatch.setattr(redrawing.Drawing, "_still_holds", lambda drawing, read: True)
    gm.do("ask", characters="Ruth")
    with pytest.raises(AssertionError):
        assert_true(gm)
