"""Survival, as the kernel knows it."""

from tablewright.games.survival import (
    activities,
    book,
    combat,
    corrections,
    fights,
    harm,
    results,
    rolls,
    sheets,
    state,
    time,
)
from tablewright.games.survival.harm.ties import settle
from tablewright.games.survival.sheets.characters import sheet
from tablewright.games.survival.state.opening import Open
from tablewright.games.survival.state.world import Clock
from tablewright.kernel.game import Game, modules_in
from tablewright.phrase import sense

GAME = Game(
    key="survival",
    title=sense("the game", "Survival"),
    modules=modules_in(
        sheets, rolls, combat, harm, activities, fights, time, results, corrections, state, book
    ),
    opening=Open,
    sheet=sheet,
    settle=settle,
    session=lambda seen: seen.one(Clock).session,
)
