"""A fight that format 1 stored has no list of members, and plays on."""

import shutil
from contextlib import closing

import pytest

from tablewright.games.survival.state.fights import Fight
from tablewright.table.club import Club
from tablewright.table.stores import open_store
from tests.support.format_1 import STORED

EVERYBODY = {"Mara", "Bo", "Watcher", "Ivy", "-1", "1D6 1", "1D6 2", "1D6 3", "1D6 4", "Night", "Bad knee"}


@pytest.fixture
def table(tmp_path):
    with closing(open_store(str(shutil.copyfile(STORED, tmp_path / "club.db")))) as store:
        yield Club(store).table(next(each.id for each in store.campaigns() if each.game == "survival"))


def do(table, word, **args):
    table.do(table.seat_as(), word, args)


def fights(table):
    state = table.history.head().state
    return [(fight.round, {who.name for who in fight.fighters(state)}) for fight in state.all(Fight)]


def test_everybody_is_in_it_and_its_rounds_go_on(table):
    do(table, "advance", unit="round")
    assert fights(table) == [(3, EVERYBODY)]
    do(table, "advance", unit="encounter")
    assert fights(table) == []


def test_only_a_newcomer_who_should_joins_it(table):
    do(table, "add-foe", name="Owl", apart=True)
    do(table, "add-character", name="Dog", companion_of="Bo")
    do(table, "add-character", name="Trader", npc=True)
    do(table, "add-foe", name="Bat")
    assert fights(table) == [(2, EVERYBODY | {"Bat"})]


def test_it_can_be_split_and_that_undone(table):
    do(table, "initiative", characters=["Bo"], against=["Bad knee"], kept=[12])
    assert fights(table) == [(2, EVERYBODY - {"Bo", "Bad knee"}), (1, {"Bo", "Bad knee"})]
    do(table, "undo")
    assert fights(table) == [(2, EVERYBODY)]
