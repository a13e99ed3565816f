"""The players' twelve optional rules."""

from tablewright.kernel.glossary import Term, Topic
from tablewright.phrase import _

FACULTIES = Topic(
    _("Faculties"),
    (
        Term(
            _("Faculties"),
            _(
                "Twelve optional moves for the players: neutraling, undamaging, waiting, agonizing, "
                "assisting, risking and securing, transferring, afflicting, graduating, sacrificing, "
                "supporting and deferring. Most give up one thing to get another."
            ),
            play="settings --off deferring",
        ),
    ),
)
