"""Survival's terms, explained in our own words. The name is ours too: the screen has no title."""

from tablewright.games.survival.game import GAME
from tablewright.games.survival.glossary import characters, charts, general
from tablewright.kernel.glossary import Glossary, Topic, with_terms_of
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
    topics=with_terms_of(
        GAME.modules,
        Topic(_("Tests"), general.TESTS),
        Topic(_("Combat"), general.COMBAT),
        Topic(_("Movement")),
        Topic(_("Actions")),
        Topic(_("Quick Actions")),
        Topic(_("Advanced combat"), general.ADVANCED),
        Topic(_("Damage")),
        Topic(_("Health and recovery")),
        Topic(_("Conditions")),
        Topic(_("Tasks")),
        Topic(_("Items and crafting")),
        Topic(_("Powers")),
        Topic(_("Time and distance"), general.BASICS),
        Topic(_("Characters and the table"), characters.CHARACTERS),
    ),
)
