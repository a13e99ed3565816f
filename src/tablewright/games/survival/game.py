"""Survival, as the kernel knows it."""

from tablewright.games.survival import offers
from tablewright.games.survival.activities import crafting, hazards, powers, recovery, tasks
from tablewright.games.survival.combat import actions, attacks, explosives, maneuvers, movement
from tablewright.games.survival.corrections import adjusting, amending, effects
from tablewright.games.survival.harm import exposure, wounds
from tablewright.games.survival.rolls import (
    blind_dice,
    choices,
    permissions,
    roll_cards,
    skill_tests,
    throwing,
    tracks,
    turns,
)
from tablewright.games.survival.sheets import characters, foes, items, leaving, revealing, rewriting
from tablewright.games.survival.state import (
    backlog,
    facts,
    opening,
    requests,
    roll_records,
    settings,
    survivor,
    world,
)
from tablewright.games.survival.time import clock, fights, upkeep
from tablewright.kernel.game import Game
from tablewright.phrase import sense

GAME = Game(
    key="survival",
    title=sense("the game", "Survival"),
    modules=(
        opening,
        characters,
        foes,
        leaving,
        skill_tests,
        tracks,
        amending,
        effects,
        fights,
        attacks,
        maneuvers,
        actions,
        movement,
        explosives,
        wounds,
        hazards,
        requests,
        exposure,
        recovery,
        tasks,
        crafting,
        items,
        powers,
        clock,
        upkeep,
        adjusting,
        settings,
        revealing,
        backlog,
        blind_dice,
        choices,
        permissions,
        roll_cards,
        facts,
        rewriting,
        throwing,
        survivor,
        roll_records,
        turns,
        world,
    ),
    opening=opening.Open,
    suggest=offers.suggest,
    sheet=characters.sheet,
    session=lambda state: state.one(world.Clock).session,
)
