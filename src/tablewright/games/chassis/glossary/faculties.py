"""The players' twelve optional rules."""

from tablewright.games.chassis.book.modifiers import risked_die
from tablewright.kernel.glossary import Chart, Ruling, Term, Topic
from tablewright.phrase import _

_BEFORE = Ruling(_("The choice is made before that die is thrown."))
_RISKS = Chart(
    _("What a number can be swapped for"),
    (_("Number"), _("Die")),
    tuple((n, f"1D{risked_die(n)}") for n in range(2, 8)),
)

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
        Term(
            _("Undamaging"),
            _(
                "After a hit, the player gives up some of its degree to do something else to the foe, such "
                "as trip or disarm them. The GM says how many points that takes."
            ),
            given="fight Ruth --foe Guard; check Ruth --faces 11",
            play="undamage Ruth Disarmed --price 4 --now",
            also="disarm",
            rulings=(
                Ruling(
                    _(
                        "The price may use up the whole degree, so that, for once, a hit does no damage. "
                        "The event stays on the foe as a label for a round."
                    )
                ),
                Ruling(
                    _("If the roll is changed and its degree no longer covers a trade, the trade is off.")
                ),
            ),
        ),
        Term(
            _("Risking"),
            _(
                "A player swaps a fixed bonus or degree for a die with about the same average, and takes "
                "what comes."
            ),
            given="check Ruth --faces 11",
            play="risk Ruth; check Ruth --mod +3 --risk",
            also="risking / securing",
            charts=(_RISKS,),
            rulings=(
                Ruling(_("A number of 2 or more becomes a die with twice as many sides, less 2.")),
                _BEFORE,
            ),
        ),
        Term(
            _("Securing"),
            _("A player swaps a bonus die for a fixed number near its average: +1D6 becomes +3."),
            play="check Ruth --mod +1D6 --secure",
            rulings=(Ruling(_("The number is the die's mean, rounded down.")), _BEFORE),
        ),
        Term(
            _("Graduating"),
            _(
                "In a competition, a player trades accuracy for force, or force for accuracy, at two for "
                "one. Taking -2 on the roll adds 1 to the degree of a success; giving up 2 degree of a "
                "success adds +1 to the next roll."
            ),
            given="fight Ruth --foe Guard",
            play="check Ruth --graduate 1 --faces 10; graduate Ruth",
            rulings=(
                Ruling(
                    _(
                        "The -2 only decides whether the action succeeds. The degree is worked out without "
                        "it and then raised, since otherwise the trade would always lose."
                    )
                ),
                Ruling(_("A roll that fails has the degree of its total without the -2, and at least -1.")),
                Ruling(_("The reverse trade must leave a degree of at least 1.")),
            ),
        ),
        Term(
            _("Deferring"),
            _(
                "A player puts a throw aside and throws again. The saved one is not escaped: it will be "
                "the result of some later test. Nobody can defer a second throw while holding one."
            ),
            given="check Ruth --faces 3",
            play="defer Ruth; check Ruth --use deferred",
            rulings=(
                Ruling(
                    _("The natural faces are kept, and take the modifiers of the test that they are used in.")
                ),
                Ruling(_("A critical or a fumble cannot be deferred.")),
                Ruling(_("Only the base roll's own dice can be deferred, and they lapse if it changes.")),
            ),
        ),
    ),
)
