"""The book's two lists of optional rules: the GM's and the players'."""

from tablewright.kernel.glossary import Term
from tablewright.phrase import _

PREROGATIVES = (
    Term(
        _("Prerogatives"),
        _(
            "Twelve optional tools for the GM: leveling, stressing, idealizing, individualizing, labeling, "
            "grouping, conditioning, valorizing, qualifying and disqualifying, overexerting, covering and "
            "intervening. A table uses those that it likes."
        ),
        play="settings --off leveling",
    ),
    Term(
        _("Individualizing"),
        _(
            "The GM makes a notable NPC more like a PC, with reserves of their own and the use of some "
            "faculties."
        ),
        play="grant Guard emphasis --amount 3; check Ruth --target Guard --foe-emphasis 2",
        also="individualising",
        ours=_(
            "An individualized NPC still never rolls. The emphasis that they spend is a penalty to whoever "
            "rolls against them."
        ),
    ),
)

FACULTIES = (
    Term(
        _("Faculties"),
        _(
            "Twelve optional moves for the players: neutraling, undamaging, waiting, agonizing, assisting, "
            "risking and securing, transferring, afflicting, graduating, sacrificing, supporting and "
            "deferring. Most give up one thing to get another."
        ),
        play="settings --off deferring",
    ),
)
