"""Whatever a table leaves lying about, its state stops growing."""

import pytest

from tablewright.games.survival.backlog import MOST_KEPT
from tests.support.sitting import Sitting


@pytest.mark.parametrize(
    "habit",
    [
        ["test Bo Stealth --covered --kept 5"],
        ["task Bo hide --private --kept 15 --as Bo"],
        ["ask Stealth Bo --group all"],
        ["task Bo scavenge --kept 15"],
        ["grenade Bo --kept 15"],
        ["task Bo destroy --material glass --kept 15"],
        ["extended Job{n} --successes 1", "test Bo Athletics --track Job{n} --kept 15"],
        ["add-foe Rat{n} --tier minion", "attack Bo Rat{n} --kept 15"],
        ["add-character Spy{n} --hidden --condition dead"],
        ["add-character Guest", "test Guest Stealth --private --kept 5", "remove Guest"],
    ],
    ids=lambda habit: habit[0],
)
def test_nothing_piles_up(habit):
    sitting, sizes = Sitting("survival"), []
    sitting.do("add-character Bo")
    for n in range(MOST_KEPT + 4):
        for line in habit:
            sitting.do(line.format(n=n))
        sizes.append(len(sitting.state.records))
    assert sizes[-1] == sizes[-3]


def test_the_log_says_what_is_set_aside_and_a_foe_with_loot_goes_last():
    sitting = Sitting("survival")
    sitting.do("add-character Chief --npc --item Key=1 --condition dying")
    sitting.do(f"add-foe Rat --count {MOST_KEPT + 1}")
    sitting.do("hazard wound " + " ".join(f"'Rat {n + 1}'" for n in range(MOST_KEPT + 1)))
    assert "so Rat 1, Rat 2 leave the game" in sitting.do("add-foe Cat")["text"]
    for _ in range(MOST_KEPT):
        assert "set aside" not in sitting.do("ask Stealth Cat")["text"]
    assert "the oldest is set aside" in sitting.do("ask Stealth Cat")["text"]
