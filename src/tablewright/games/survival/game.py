"""Survival, as the kernel knows it."""

from tablewright.games.survival import (
    amending,
    attacks,
    characters,
    facts,
    offers,
    opening,
    rolling,
    settings,
    skill_tests,
    survivor,
    tracks,
    trial,
    turns,
    world,
    wounds,
)
from tablewright.kernel.game import Game
from tablewright.phrase import _

GAME = Game(
    key="survival",
    title=_("Survival"),
    modules=(
        opening,
        characters,
        skill_tests,
        attacks,
        wounds,
        amending,
        tracks,
        settings,
        facts,
        rolling,
        survivor,
        trial,
        turns,
        world,
    ),
    opening=opening.Open,
    suggest=offers.suggest,
    sheet=characters.sheet,
)
