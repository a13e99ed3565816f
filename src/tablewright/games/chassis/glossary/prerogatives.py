"""The GM's twelve optional rules."""

from tablewright.games.chassis.checks.recent import MOST_HIDDEN
from tablewright.kernel.glossary import Ruling, Term, Topic
from tablewright.phrase import _

PREROGATIVES = Topic(
    _("Prerogatives"),
    (
        Term(
            _("Prerogatives"),
            _(
                "Twelve optional tools for the GM: leveling, stressing, idealizing, individualizing, "
                "labeling, grouping, conditioning, valorizing, qualifying and disqualifying, overexerting, "
                "covering and intervening. A table uses those that it likes."
            ),
            play="settings --off leveling",
        ),
        Term(
            _("Stressing"),
            _(
                "The GM lets a failed action work after all, so that the story moves on, and the character "
                "takes the failure's degree in stress."
            ),
            given="check Ruth --faces 3",
            play="stress Ruth",
            also="fail forward",
            rulings=(
                Ruling(_("The action then counts as the barest success, +1. A fumble can be stressed too.")),
                Ruling(_("The book prints “stress-3” in its example. We read it as a gain of 3.")),
            ),
        ),
        Term(
            _("Individualizing"),
            _(
                "The GM makes a notable NPC more like a PC, with reserves of their own and the use of some "
                "faculties."
            ),
            play="grant Guard emphasis --amount 3; check Ruth --target Guard --foe-emphasis 2",
            also="individualising",
            rulings=(
                Ruling(
                    _("Such an NPC still never rolls. Their emphasis is a penalty to whoever faces them.")
                ),
            ),
        ),
        Term(
            _("Grouping"),
            _(
                "The GM lets the party pool its rolls. Their degrees are added into one result, and the "
                "players choose how to spread it: over the foes if it is good, among themselves if it is "
                "bad."
            ),
            given="fight Ruth Ivo --foe Guard; check Ruth --faces 7; check Ivo --faces 2",
            play="group; share --to Ruth=1 --to Ivo=2",
            rulings=(
                Ruling(_("Degrees keep their signs, so failures eat into successes.")),
                Ruling(
                    _(
                        "The degrees are added plain, with no extreme degree, weapon or armour. In a race, "
                        "the sum is one OK or one KO."
                    )
                ),
                Ruling(
                    _(
                        "Healing, emphasis and stress are shared out, as damage is. A range, a duration or a "
                        "modification has the size of the sum for each character that the rolls were for."
                    )
                ),
                Ruling(
                    _(
                        "The sum decides whether a power works, and the casters share its stress. If others "
                        "fought beside them, a failed sum is the group's damage instead."
                    )
                ),
                Ruling(
                    _("A sum of 0 is a neutral: for a skirmish or a power, one die is thrown for them all.")
                ),
            ),
        ),
        Term(
            _("Overexerting"),
            _(
                "Points are spent after the dice have landed, at two or three times the usual price, as "
                "the GM rules. A failure of degree -2 is 3 short of a success, so at triple price it costs "
                "9 emphasis."
            ),
            given="check Ruth --faces 4",
            play="overexert Ruth --rate 3",
            also="overexertion",
            rulings=(
                Ruling(_("The GM can do the same with stress, to bring a result down to degree -1.")),
                Ruling(_("No critical, fumble, hyperbole or bought result can be changed this way.")),
                Ruling(
                    _(
                        "A player's card offers the triple price, and the GM's offers both. A player who is "
                        "told double can type it. The log shows what was paid, and the GM can undo it."
                    )
                ),
            ),
        ),
        Term(
            _("Covering"),
            _(
                "The GM hides a roll, so that the player goes on without knowing whether it worked, and "
                "shows it when the truth comes out."
            ),
            given="check Ivo --covered",
            play='check Ruth --covered --label "Forged pass"; reveal; dismiss',
            also="covered roll, hidden roll, secret roll",
            rulings=(
                Ruling(
                    _(
                        "The dice and the result are for the GM's eyes alone. What a player spends is "
                        "paid at once. Whatever the GM enters is paid on the reveal, when the effects apply."
                    )
                ),
                Ruling(
                    _(
                        "To a player, every covered roll looks alike: they throw the usual dice, and it "
                        "takes their turn. The table throws any other die that the GM's terms need."
                    )
                ),
                Ruling(
                    _(
                        "If what a player adds does not fit the GM's terms, as on a result that the GM has "
                        "bought, it is left out and refunded on the reveal."
                    )
                ),
                Ruling(
                    _(
                        "Under cover, a player is offered no trade in place of the roll, and the GM cannot "
                        "add an extra action. Either would show."
                    )
                ),
                Ruling(
                    _(
                        "A hidden roll waits until the GM reveals it, or sets it aside with no effect. A "
                        "character can have {most} covered rolls waiting, and as many private and secret "
                        "ones.",
                        most=MOST_HIDDEN,
                    )
                ),
            ),
        ),
    ),
)
