"""The ten kinds of modifier."""

from tablewright.games.chassis.glossary.rolls import dice_ruling
from tablewright.kernel.glossary import Ruling, Term
from tablewright.phrase import Phrase, _


def _modifier(name: Phrase, text: Phrase, also: str, mods: str, *rulings: Phrase) -> Term:
    return Term(
        name,
        text,
        given="settings --base 2D6+",
        play="; ".join(f'check Ruth --mod "{mod}"' for mod in mods.split()),
        also=also,
        rulings=tuple(map(dice_ruling, rulings)),
    )


MODIFIERS = (
    Term(
        _("Modifiers"),
        _(
            "Changes to one roll, written after MOD, by which the GM accounts for qualities and "
            "circumstances. There are ten kinds, and any of them can go on any type of roll. Their weight "
            "depends on the dice: +2 is a lot on a D6 and little on a D100."
        ),
        play='check Ruth --mod +2 --mod "+D>"; label all Storm --mod -1',
        also="MOD, bonus, penalty, standing modifier",
        rulings=(
            dice_ruling(
                _(
                    "Those that alter the dice come before the throw. Rerolls follow, then altered faces, "
                    "the choice of dice to keep, special results and open rolls. Arithmetic is last, with "
                    "factors before sums."
                )
            ),
        ),
    ),
    _modifier(
        _("Basic modifier"),
        _(
            "Plain arithmetic on the total: a sum such as MOD+3, a factor such as MOD*2 or MOD÷2, or a bonus "
            "die such as MOD+1D6."
        ),
        "basic",
        "+2 *1.5",
        _("The modified total may go beyond what the dice could show."),
    ),
    _modifier(
        _("Qualitative modifier"),
        _("Gives the dice more sides or fewer. MOD+D2 turns a D6 into a D8, and MOD-D2 turns it into a D4."),
        "qualitative",
        "+D2",
        _("It changes every die that makes the total, and none can have fewer than 2 sides."),
    ),
    _modifier(
        _("Quantitative modifier"),
        _("Adds dice to the roll or takes some away. MOD+1D turns 2D6+ into 3D6+."),
        "quantitative",
        "+1D",
        _("At least one die must be left. Types that take exactly two dice refuse it."),
    ),
    _modifier(
        _("Atypical modifier"),
        _("Swaps the roll for a different one altogether, for this test only. Write MOD= and the new roll."),
        "atypical",
        "=3D4+",
        _("The average to beat stays that of the base roll."),
    ),
    Term(
        _("Remodifier"),
        _(
            "A second try: one die, or the whole roll, is thrown again. Criticals and fumbles cannot be "
            "rerolled. Emphasis or stress buys one after a roll, and the GM can grant one."
        ),
        given="check Ruth --faces 4",
        play='reroll Ruth; check Ruth --mod "reroll{failure}"',
        also="reroll, re-roll, remodify",
        rulings=(
            dice_ruling(
                _("A hyperbole cannot be rerolled either. Written as a modifier, a reroll happens once.")
            ),
            Ruling(
                _(
                    "A roll can be rerolled or deferred only once. Any overexertion or trade that was made "
                    "for the old throw is lost."
                )
            ),
        ),
    ),
    _modifier(
        _("Extramodifier"),
        _("Throw a spare die and keep the usual number. MOD+D> keeps the better ones, and MOD-D< the worse."),
        "extra die, advantage, disadvantage",
        "+D> -D<",
        _(
            "Each one adds a die, and opposite ones cancel. The dice kept are those that give the best or "
            "worst total."
        ),
    ),
    _modifier(
        _("Metamodifier"),
        _(
            "A result that the GM named beforehand sets off a further throw, which is added in. This is also "
            "called an open roll. The example adds a D6 on doubles, and then throws again on every 12."
        ),
        "open roll, exploding",
        "+1D6{doubles} again{total=12}",
        _(
            "A bonus die is added once. With “again”, the throwing goes on for as long as the condition "
            "holds."
        ),
    ),
    _modifier(
        _("Desmodifier"),
        _(
            "Turns a fixed number into a die, or a die into a fixed number. With a tilde, MOD~+5 is thrown "
            "as MOD+1D5."
        ),
        "demodifier",
        "~+5",
        _(
            "A die turns back into its size. That differs from Risking and Securing, which keep about the "
            "same average."
        ),
    ),
    Term(
        _("Ambimodifier"),
        _(
            "Helps on some results and hurts on others. One form adds to each even die and subtracts from "
            "each odd one. The other, a bare MOD±1, lets the player choose the sign."
        ),
        play='check Ruth --mod "±2{EVEN}"; check Ruth --mod ±1 --faces 6; flip Ruth',
        rulings=(
            dice_ruling(
                _(
                    "Even and odd are judged on the natural face. A bare sign is chosen after the throw, and "
                    "the odds assume the better one."
                )
            ),
        ),
    ),
    _modifier(
        _("Transmodifier"),
        _(
            "Replaces certain faces with another value: for instance, every odd die counts as 0, or the "
            "lowest die as -1."
        ),
        "null-even, null-even roll, null-odd",
        "0{ODD} 1-{D<}",
        _(
            "The book's “null-even” roll is described as wiping out odd faces. We follow the description, "
            "and take the name for a slip."
        ),
    ),
)
