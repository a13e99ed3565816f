"""The players' twelve optional rules."""

from tablewright.games.chassis.book.modifiers import risked_die
from tablewright.kernel.glossary import Chart, Ruling, Term, Topic
from tablewright.phrase import _

_FIGHT = "fight Ruth --foe Guard"
_BENEFIT = Ruling(_("The GM picks the benefit, and it does not stack with another of its kind."))
_OFFER = Ruling(_("The GM offers an amount and a disability, and the player accepts or declines."))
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
            _("Neutraling"),
            _(
                "The GM names a difficulty and gives the player three choices: succeed and take that much "
                "stress, fail and take that much emphasis, or roll with it as a penalty."
            ),
            play="ask Ruth --neutraling 2; check Ruth --semi success",
            also="neutralling",
            rulings=(
                Ruling(_("The GM has to offer it, or players could fail on purpose to pile up emphasis.")),
                Ruling(_("A semi-success counts as degree +1, and a semi-failure as -1.")),
            ),
        ),
        Term(
            _("Semi-success"),
            _(
                "A choice under neutraling: the action works with no roll, and the character takes its "
                "difficulty in stress."
            ),
            play="ask Ruth --neutraling 2; check Ruth --semi success",
        ),
        Term(
            _("Semi-failure"),
            _(
                "A choice under neutraling: the action fails with no roll, and the character gains its "
                "difficulty in emphasis."
            ),
            play="ask Ruth --neutraling 2; check Ruth --semi failure",
        ),
        Term(
            _("Undamaging"),
            _(
                "After a hit, the player gives up some of its degree to do something else to the foe, such "
                "as trip or disarm them. The GM says how many points that takes."
            ),
            given=f"{_FIGHT}; check Ruth --faces 11",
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
            _("Waiting"),
            _(
                "In a competition or a tense scene, a character spends a round aiming or getting ready, "
                "and has a benefit in the next: a bonus, a reroll or a second action."
            ),
            given=_FIGHT,
            play="wait Ruth --benefit +2 --now",
            also="aim",
            rulings=(
                _BENEFIT,
                Ruling(
                    _("In a competition, a plain bonus of two steps needs no approval. Anything else does.")
                ),
                Ruling(
                    _(
                        "Waiting or supporting needs approval if it would end a round in which another PC"
                        " has yet to act."
                    )
                ),
            ),
        ),
        Term(
            _("Agonizing"),
            _(
                "During a competition, a character wins back lost points or hit points by taking a lasting "
                "disability."
            ),
            given=f"{_FIGHT}; check Ruth --faces 2",
            play='agonize Ruth "Cracked ribs"; accept Ruth',
            also="agonising",
            rulings=(_OFFER,),
        ),
        Term(
            _("Assisting"),
            _(
                "A player asks the GM for one benefit now. In return the GM gets two handicaps of the same "
                "weight, to use against that character at will."
            ),
            play="assist Ruth --benefit +2 --now",
            also="devil's bargain",
            rulings=(
                Ruling(
                    _(
                        "Each handicap is the benefit reversed: a penalty for a bonus, stress for "
                        "emphasis, a forced reroll for a reroll."
                    )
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
            _("Transferring"),
            _(
                "A character helps an ally close by, and pays double: 2 emphasis to give them 1, or 2 "
                "damage to spare them 1."
            ),
            play="transfer Ruth Ivo emphasis --points 1",
            rulings=(Ruling(_("It works for emphasis, stress and damage, and only in whole pairs.")),),
        ),
        Term(
            _("Afflicting"),
            _("A character sheds built-up stress by taking a lasting disability of like weight."),
            play="afflict Ruth Insomnia --stress 10; accept Ruth",
            rulings=(_OFFER,),
        ),
        Term(
            _("Graduating"),
            _(
                "In a competition, a player trades accuracy for force, or force for accuracy, at two for "
                "one. Taking -2 on the roll adds 1 to the degree of a success; giving up 2 degree of a "
                "success adds +1 to the next roll."
            ),
            given=_FIGHT,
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
            _("Sacrificing"),
            _(
                "A character gives up an ability for ever, in return for one great moment: the sword "
                "snaps, but the blow lands."
            ),
            play='sacrifice Ruth "Old shield" --benefit critical --now',
            rulings=(Ruling(_("The GM picks the benefit. The table suggests an automatic success.")),),
        ),
        Term(
            _("Supporting"),
            _(
                "Waiting, on someone else's behalf: a character gives up their action so that an ally has "
                "a bonus or a reroll in this very round."
            ),
            given="fight Ruth Ivo --foe Guard",
            play="support Ivo Ruth --benefit +2 --now",
            also="help",
            rulings=(
                _BENEFIT,
                Ruling(_("A plain bonus of one step needs no approval. Any other benefit does.")),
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
