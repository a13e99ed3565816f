"""Splitting a stretch of time in two changes nothing, whatever state the table is in."""

import os
import random
from collections import Counter
from contextlib import suppress

from tablewright.refusal import Refusal
from tests.support import sampling
from tests.support.sitting import MiddlingDice, Sitting
from tests.support.splitting import KINDS, check_splitting

CAST = (
    "add-character Ann --rating 2 --scraps 900 --power 'Ward=1, staining'",
    "add-character Bo --rating 2 --supplies 1 --item 'First aid kit=1'",
    "add-character Cy --rating 2 --supplies 0",
    "add-character Dog --companion-of Ann",
    "add-foe Rat",
    "journey Dam --distance 900",
)
EVENTS = (
    "condition {who} unconscious",
    "condition {who} exhausted",
    "condition {who} privation",
    "condition {who} prone",
    "condition {who} stunned",
    "condition {who} hiding",
    "condition {who} dying",
    "stabilize {other} {who}",
    "adjust {who} --wound 'left arm'",
    "adjust {who} --supplies 3",
    "hazard bleed {who}",
    "hazard burn {who}",
    "hazard cold {who}",
    "hazard cold {who} --off",
    "hazard asphyxia {who} --non-lethal",
    "hazard poison {who} --kept 5",
    "hazard poison {who} --every encounter --kept 5",
    "act {other} help {who}",
    "power Ann Ward --maintain --kept 5",
    "task {who} forage 1 --kept 15",
    "task {who} travel {n} --kept 15",
    "travel {who} {n} --leave {other} --kept 15",
    "craft {who} create Rope --price 5 --complex --kept 15",
    "treat Bo {who} --kept 5",
    "task {who} campfire",
    "rest {who} --hours {n}",
    "advance minutes {n}",
    "advance hours {n}",
    "advance scene",
    "advance downtime --days 3",
    "initiative {who} --against Rat --kept 5",
    "advance encounter",
    "setting stabilizing encounter",
    "setting waking scene",
    "setting daily-strikes 5",
    "setting rest-hours 6",
)


def test_splitting_a_stretch_of_time_changes_nothing():
    compared = Counter()
    for seed in range((4 if sampling.quick else 12) * int(os.environ.get("TABLEWRIGHT_SOAK", "1"))):
        chance, sitting, played = random.Random(seed), Sitting("survival"), []
        for line in CAST:
            sitting.do(line)
        for _turn in range(12):
            who, other = chance.sample(["Ann", "Bo", "Cy"], 2)
            line = chance.choice(EVENTS).format(who=who, other=other, n=chance.randint(1, 20))
            with suppress(Refusal):
                sitting.table.do(*sitting.read(line), dice=MiddlingDice())
                played.append(line)
            for kind in chance.sample(KINDS, 3):
                try:
                    compared[kind] += check_splitting(sitting.state, chance, kind)
                except AssertionError as error:
                    error.add_note(f"seed {seed}: {'; '.join(played)}")
                    raise
    assert min(compared[kind] for kind in KINDS) >= 5, compared
