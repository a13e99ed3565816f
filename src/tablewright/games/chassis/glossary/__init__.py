"""Chassis Micro's terms, explained in our own words.

Chassis Micro 2026.03 is by Omar Vigón Álvarez, under CC BY-SA 4.0
(https://creativecommons.org/licenses/by-sa/4.0/). The explanations in this package, and the `TERMS` beside
the game's commands, are under the same licence. They are unofficial, and the rulings are ours.
"""

from tablewright.games.chassis.game import GAME
from tablewright.games.chassis.glossary import basics, degree, modifiers, optional, reserves, rolls, testing
from tablewright.kernel.glossary import Glossary, Topic, with_terms_of
from tablewright.phrase import _

GLOSSARY = Glossary(
    game="chassis",
    title=_("Chassis Micro"),
    credit=_(
        "Chassis Micro 2026.03 is by Omar Vigón Álvarez, under CC BY-SA 4.0. These explanations are "
        "unofficial, and under the same licence."
    ),
    links=(
        ("Chassis Micro", "http://bit.ly/chasisrol"),
        ("CC BY-SA 4.0", "https://creativecommons.org/licenses/by-sa/4.0/"),
    ),
    opening="--base 1D12",
    cast=(
        'add-character Ruth --ability "Steady aim" --ability "Old shield" --disability "Bad knee" '
        "--emphasis 12 --stress 12",
        "add-character Ivo --caster",
        "add-character Guard --npc",
    ),
    topics=with_terms_of(
        GAME.modules,
        Topic(_("Tests"), testing.TESTS),
        Topic(_("Degree"), degree.DEGREE),
        Topic(_("Competitions")),
        Topic(_("Reserves"), reserves.RESERVES),
        Topic(_("Prerogatives"), optional.PREROGATIVES),
        Topic(_("Faculties"), optional.FACULTIES),
        Topic(_("Characters"), basics.CHARACTERS),
        Topic(_("Rolls"), rolls.ROLLS),
        Topic(_("Modifiers"), modifiers.MODIFIERS),
        Topic(_("The game and the table"), basics.TABLE),
    ),
)
