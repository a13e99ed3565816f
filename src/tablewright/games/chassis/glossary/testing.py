"""Tests, their six outcomes, and time."""

from tablewright.games.chassis.glossary.rolls import dice_ruling
from tablewright.kernel.glossary import Ruling, Term, Topic
from tablewright.phrase import _

_NATURAL = dice_ruling(
    _(
        "It is read on the natural faces of the kept dice, so a flat modifier can neither make one nor "
        "cancel one."
    )
)
_SUITED = Ruling(
    _(
        "A new table gets a critical and a fumble that suit its base roll: the best and worst results, "
        "where those are rare. The GM can change them or have none."
    )
)

TESTS = Topic(
    _("Tests"),
    (
        Term(
            _("Game tests"),
            _(
                "How a doubtful action is settled: by a tiebreaker (no dice), a check (one roll) or a "
                "competition (several). Roll only when the GM thinks the story needs it. Players throw all "
                "the dice, and compare the total with the average of the base roll."
            ),
            play='ask Ruth --label "Spot the thief"; check Ruth; '
            'tiebreak Ruth Guard --verdict "Ruth is quicker"; compete Ruth --ok 3 --ko 4',
            also="test, outcome, consequence",
        ),
        Term(
            _("Check"),
            _(
                "A test settled by one roll. First the GM looks at the sheet: a fitting ability may earn a "
                "bonus, a disability that applies always costs a penalty, and nuances or circumstances can "
                "go either way. Each can change the roll or its degree."
            ),
            play='check Ruth --quality "Steady aim=+2" --label "Shoot the lock"; amend Ruth --mod -1; '
            "ask all --mod -1",
        ),
        Term(
            _("Tiebreaker"),
            _(
                "A test with no dice. The GM compares the qualities of those involved and says what "
                "happens. Use it for who goes first, for NPC against NPC, or when one side is hopelessly "
                "outmatched."
            ),
            play='tiebreak Ruth Guard --verdict "Ruth draws first"',
            also="initiative",
            rulings=(Ruling(_("The table shows the qualities of those involved, and logs the verdict.")),),
        ),
        Term(
            _("Success"),
            _(
                "A total above the average. The character gets their way or ends up better off, and the "
                "player usually describes how."
            ),
            play="check Ruth --faces 9",
        ),
        Term(
            _("Failure"),
            _(
                "A total below the average. The character falls short or ends up worse off, and the GM "
                "usually describes how."
            ),
            play="check Ruth --faces 3",
            rulings=(
                dice_ruling(
                    _("The book has 2D8+ fail on 6 or less. Its average is 9, so we read 8 or less.")
                ),
            ),
        ),
        Term(
            _("Neutral"),
            _(
                "A total exactly on the average, with degree 0. The action partly works and partly goes "
                "wrong, or else nothing changes. Neutraling offers two chosen forms of it, the "
                "semi-success and the semi-failure."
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
                "An optional disaster, on faces that the GM has named beforehand. It brings further "
                "trouble, can count as two failures, and has an extreme degree."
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
                "An optional result in which triumph and disaster come together, on faces that the GM has "
                "named beforehand. It is to a neutral what a critical is to a success. Many base rolls "
                "have none."
            ),
            play='settings --base 2D10+ --hyperbole "has 1,10"; check Ruth --faces 1,10',
            also="super-neutral",
            rulings=(
                _NATURAL,
                dice_ruling(
                    _(
                        "It is a neutral of degree 0. A throw that is both a critical and a fumble is a "
                        "hyperbole too."
                    )
                ),
            ),
        ),
        Term(
            _("Round"),
            _(
                "The short unit of time: long enough for one action, and so for one roll by each character "
                "in a competition."
            ),
            play="end round",
            also="turn",
        ),
        Term(
            _("Season"),
            _(
                "The long unit of time, anything from hours to months. A slow job such as a voyage or a "
                "cure is one test per season."
            ),
            play="check Ruth --season; end season",
        ),
        Term(
            _("Scene"),
            _(
                "One stretch of the story. When it ends, temporary reserves and short states such as "
                "Stunned lapse, and the GM may let damage heal."
            ),
            play="end scene --heal",
            rulings=(Ruling(_("A scene has no set length: it lasts until the GM ends it.")),),
        ),
        Term(
            _("Game session"),
            _(
                "One sitting of the group. Reserves carry over to the next, except those that were granted "
                "only for this one."
            ),
            play="end session",
            also="session",
        ),
    ),
)
