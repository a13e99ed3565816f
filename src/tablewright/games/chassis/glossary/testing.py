"""Tests and their six outcomes."""

from tablewright.games.chassis.glossary.rolls import dice_ruling
from tablewright.kernel.glossary import Ruling, Term
from tablewright.phrase import _

_NATURAL = dice_ruling(
    _(
        "Only what the kept dice really show counts. Adding to the total, or taking from it, makes no "
        "difference."
    )
)
_SUITED = Ruling(
    _(
        "A new table gets a critical and a fumble that suit its base roll. Usually a critical needs every "
        "die on its top face, and a fumble needs every die on 1. The GM can change them or have none."
    )
)

TESTS = (
    Term(
        _("Game tests"),
        _(
            "A test settles an action whose outcome is in doubt. It is a tiebreaker (no dice), a check (one "
            "roll) or a competition (several). Roll only when the GM thinks the story needs it. Players "
            "throw all the dice, and compare the total with the average of the base roll."
        ),
        play='ask Ruth --label "Spot the thief"; check Ruth; '
        'tiebreak Ruth Guard --verdict "Ruth is quicker"; compete Ruth --ok 3 --ko 4',
        also="test, outcome, consequence",
    ),
    Term(
        _("Success"),
        _(
            "A total above the average. The character gets their way or ends up better off, and the player "
            "usually describes how."
        ),
        play="check Ruth --faces 9",
    ),
    Term(
        _("Failure"),
        _(
            "A total below the average. The character falls short or ends up worse off, and the GM usually "
            "describes how."
        ),
        play="check Ruth --faces 3",
        rulings=(
            dice_ruling(_("The book has 2D8+ fail on 6 or less. Its average is 9, so we read 8 or less.")),
        ),
    ),
    Term(
        _("Neutral"),
        _(
            "A total exactly on the average, with degree 0. The action partly works and partly goes wrong, "
            "or else nothing changes. Under neutraling a player can choose a result that leans one way: a "
            "semi-success, or a semi-failure."
        ),
        play="check Ruth --faces 6",
    ),
    Term(
        _("Critical"),
        _(
            "An optional great success, on faces that the GM has named beforehand. It brings something "
            "extra, can count as two successes, and has an extreme degree."
        ),
        play='settings --critical "total>=11"; check Ruth --faces 11',
        also="crit, super-success",
        rulings=(
            _NATURAL,
            dice_ruling(_("A critical always succeeds, with a degree of at least +1.")),
            _SUITED,
        ),
    ),
    Term(
        _("Fumble"),
        _(
            "An optional disaster, on faces that the GM has named beforehand. It brings further trouble, can "
            "count as two failures, and has an extreme degree."
        ),
        play='settings --fumble "total<=2"; check Ruth --faces 2',
        also="super-failure, botch",
        rulings=(
            _NATURAL,
            dice_ruling(_("A fumble always fails, with a degree of -1 or worse.")),
            _SUITED,
        ),
    ),
    Term(
        _("Hyperbole"),
        _(
            "An optional result in which triumph and disaster come together, on faces that the GM has named "
            "beforehand. It is to a neutral what a critical is to a success. Many base rolls have none."
        ),
        play='settings --base 2D10+ --hyperbole "has 1,10"; check Ruth --faces 1,10',
        also="super-neutral",
        rulings=(
            _NATURAL,
            dice_ruling(
                _(
                    "It counts as a neutral, with no degree. A throw that is both a critical and a fumble is "
                    "a hyperbole too."
                )
            ),
        ),
    ),
)
