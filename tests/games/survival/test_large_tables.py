"""Work grows in step with a table. It is counted in calls, which do not vary as time does."""

import sys
from functools import cache

import pytest

from tablewright.kernel.fields import read_command
from tablewright.kernel.state import State
from tests.support.sitting import MiddlingDice, Sitting

SMALL, LARGE = 2, 10


@cache
def laid(size, fighting):
    sitting = Sitting("survival")
    lines = [f"add-character Hero{n} --ready-made medic --wound head=normal" for n in range(2 * size)]
    lines += [f"add-foe Mob{n} --count 10" for n in range(size)]
    lines += ["journey Town --distance 50", "zones Road Ditch", *["initiative"] * fighting]
    for line in lines:
        sitting.table.do(*sitting.read(line), dice=MiddlingDice())
    return sitting


def calls(sitting, line):
    view, made = sitting.view(), []
    # A new state has worked nothing out yet.
    state = State(view.state.records, view.state.places, view.state.counters)
    game, gm = view.game, view.viewer
    command = line and read_command(game.command(line.split()[0]), sitting.read(line)[2])
    sys.setprofile(lambda frame, event, arg: made.append(None) if event == "call" else None)
    try:
        if command:
            game.decide(state, command, gm, MiddlingDice())
        else:
            assert [offer for offer in game.suggestions(state, gm) if game.allows(state, offer, gm)]
    finally:
        sys.setprofile(None)
    return len(made)


@pytest.mark.parametrize(
    ("fighting", "line"),
    [
        pytest.param(False, "", id="offers"),
        pytest.param(True, "", id="offers in a fight"),
        (False, "initiative --ask"),
        (False, "ask Stealth --difficulty 3"),
        (False, "advance scene"),
        (True, "advance round"),
        (True, "advance encounter"),
    ],
)
def test_five_times_the_characters_take_about_five_times_the_work(fighting, line):
    # The first time, validators are built.
    _first, small, large = (calls(laid(size, fighting), line) for size in (SMALL, SMALL, LARGE))
    assert large < 1.2 * small * LARGE / SMALL
