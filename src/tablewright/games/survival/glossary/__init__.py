"""Survival's terms, explained in our own words. The name is ours too: the screen has no title."""

from tablewright.games.survival.glossary import (
    actions,
    advanced,
    characters,
    charts,
    combat,
    harm,
    tasks,
    testing,
)
from tablewright.kernel.glossary import Glossary
from tablewright.phrase import _, sense

GLOSSARY = Glossary(
    game="survival",
    title=sense("the game", "Survival"),
    credit=_(
        "Survival is our name for a game whose GM screen gives no title or author. These explanations are "
        "our own, and unofficial."
    ),
    opening="",
    charts=charts.screen(),
    cast=(
        "add-character Ruth --ready-made fixer --scraps 200 --money 50",
        "add-character Ivo --ready-made medic",
        "add-foe Raider --rating 2",
    ),
    topics=(
        testing.TESTS,
        combat.COMBAT,
        combat.MOVEMENT,
        actions.ACTIONS,
        actions.QUICK_ACTIONS,
        advanced.ADVANCED,
        harm.DAMAGE,
        harm.HEALTH,
        harm.CONDITIONS,
        tasks.TASKS,
        characters.ITEMS,
        characters.POWERS,
        testing.BASICS,
        characters.CHARACTERS,
    ),
)
