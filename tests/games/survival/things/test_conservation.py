"""Seeded play that is thick with buying, shooting, wear and crafting."""

import os
import random
from collections import Counter
from itertools import permutations

import pytest

from tablewright.randomness import RandomDice
from tablewright.refusal import Refusal
from tests.support.conservation import assert_conserved, unstated_changes
from tests.support.sampling import sample
from tests.support.sitting import Sitting

CAST = (
    "add-character Ann --ready-made fixer --scraps 900 --money 900 --item 'Vest=2, armor 2, price 30'",
    "add-character Bo --ready-made scout --scraps 900 --money 900 --item 'Pistol=2, Small Arms, magazine 8'",
    "add-character Cy --ready-made tinker --scraps 900 --money 900 --item 'Grenade=3, grenade, price 30'",
    "add-foe Ogre --tier boss",
    "add-container Crate",
    "define-task Bait --skill Survival --cost Pistol=1 --cost Bullets=2 --gain Knife=1",
)
NAMES = ("Pistol", "Pistol (2)", "Carbine", "Bow", "Knife", "Vest", "Bullets", "Shotgun", "Grenade", "scraps")
KINDS = ("", "--kind tool", "--kind long-arms --magazine 2", "--feeds Pistol", "--feeds Shotgun", "--armor 1")
LINES = (
    "trade {who} {new} --count {n} --price {price} {kind}",
    "trade {who} Pistol --loaded {n}",
    "trade {who} {held} --count {n} --sell",
    "trade {who} {held} --sell --price {price}",
    "trade {who} {held} --count {n} --to {other}",
    "loot {who} --gain {new}={n} {kind}",
    "give {who} {held} --all --to stash",
    "give {who} {held} --to Crate",
    "take {who} --all --from stash",
    "take {who} Pistol --from Crate",
    "stock Crate Pistol --loaded {n}",
    "loot {who} --item Carbine --loaded {n}",
    "adjust {who} --gain {held}=-1",
    "item {who} {held} {kind}",
    "item {who} {held} --add {signed}",
    "item {who} {held} --add {signed} --price {price}",
    "item {who} {held} --count {n}",
    "item {who} {held} --remove",
    "craft {who} create {new} --price {price} --count {n} {kind}",
    "craft {who} dismantle {held} --kept 15",
    "craft {who} repair {held}",
    "craft {who} upgrade {held}",
    "attack {who} Ogre --kept 5",
    "attack {who} Ogre --weapon {held} --mode burst --kept 5",
    "attack {who} Ogre --kept 1; effect {mishap}",
    "test {who} Stealth --kept 1; effect {mishap} --item {held}",
    "grenade {who} --kept 5",
    "act {who} reload",
    "act {who} unjam",
    "act {who} drop --item {held}",
    "act {who} pick-up",
    "unload {who} {held} --count {n}",
    "unload {who} {held}",
    "wear {who} Vest",
    "wear {who} Vest --off",
    "hazard acid {who}",
    "task {who} Bait",
    "task {who} recover-ammunition",
    "task {who} forage 2",
    "advance encounter",
    "advance scene; adjust {who} --supplies 3",
)


def filled(line, chance, sitting):
    who, other = chance.choice(list(permutations(("Ann", "Bo", "Cy"), 2)))
    return line.format(
        who=who,
        other=other,
        new=repr(chance.choice(NAMES)),
        held=repr(chance.choice([*sitting.character(who).items, "money"])),
        kind=chance.choice(KINDS),
        n=chance.choice((1, 1, 1, 2, 3, 8)),
        signed=chance.choice((-2, -1, 1, 3)),
        price=chance.choice((1, 7, 25)),
        mishap=chance.choice(("jam", "degrade", "drop-item", "break-encounter")),
    )


def latest(sitting):
    return next(sitting.table.history.forwards(sitting.table.history.head().number)).entry


@pytest.mark.parametrize("seed", sample(range(4 * int(os.environ.get("TABLEWRIGHT_SOAK", "1")))))
def test_things_change_only_by_a_gain_or_loss_that_the_log_states(seed):
    chance, dice, sitting, accepted = random.Random(seed), RandomDice(seed), Sitting("survival"), Counter()
    for line in CAST:
        sitting.do(line)
    for pattern in chance.sample(LINES * 4, len(LINES) * 4):
        for line in filled(pattern, chance, sitting).split("; "):
            before = sitting.state
            try:
                sitting.table.do(*sitting.read(line), dice=dice)
            except Refusal:
                break
            accepted[line.split()[0]] += 1
            # A mishap is brought about by a replay, and loses nothing.
            events = () if line.startswith("effect") else latest(sitting).events
            assert not unstated_changes(before, sitting.state, events), line
    assert {"trade", "loot", "craft", "attack", "effect", "act", "item", "give", "take"} <= set(accepted)


@pytest.mark.parametrize(
    ("line", "unstated"),
    [
        ("trade Ann Rope --price 5", {("Ann", "rope"): 1, ("Ann", "money"): -5}),
        ("attack Ann Ogre --kept 5", {("Ann", "(rounds)"): -1}),
        ("item Ann Pistol --spare 0", {("Ann", "(rounds)"): -16}),
    ],
)
def test_a_change_that_is_not_told_is_noticed(line, unstated):
    sitting = Sitting("survival")
    for each in CAST:
        sitting.do(each)
    before = sitting.state
    sitting.do(line)
    assert_conserved(before, sitting.state, latest(sitting))
    assert unstated_changes(before, sitting.state, ()) == unstated
