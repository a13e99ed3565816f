"""Stress, emphasis and whatever else is kept for later."""

from tablewright.kernel.glossary import Ruling, Term
from tablewright.phrase import _

_SPENDING = (
    Ruling(_("Prices are rounded, with halves going down, and are never less than 1.")),
    Ruling(
        _(
            "Emphasis and stress on one roll offset each other. If the player and the GM both buy a result, "
            "the GM's result stands, and the player does not pay."
        )
    ),
    Ruling(
        _(
            "A bought success has degree +1, and a bought failure -1. A bought critical has the degree of "
            "the highest possible total, and a bought fumble that of the lowest. Extreme degree then applies"
            " to both."
        )
    ),
)

RESERVES = (
    Term(
        _("Reserves"),
        _(
            "Anything saved up for later: points of emphasis or stress, a die, an action, an inaction, a "
            "success or a failure. Characters begin with none, and pick them up in play."
        ),
        play="grant Ruth 1D6; check Ruth --use die; grant Ruth action; revoke Ruth action",
    ),
    Term(
        _("Emphasis points"),
        _(
            "A character's good spirits, as a pool of points. The player decides when to spend them, to "
            "improve a roll or turn the story their way."
        ),
        play="adjust Ruth --emphasis 3; check Ruth --emphasis 2",
        also="emphasis",
    ),
    Term(
        _("Emphasis utilization"),
        _(
            "Before a roll, each point of emphasis buys +1. In place of a roll, half the base roll's maximum"
            " buys a success, and the whole maximum buys a critical. After a roll, a quarter of the maximum "
            "buys a reroll. Points also buy a lucky turn of events, at a price that the GM sets."
        ),
        given="adjust Ruth --emphasis 5",
        play="check Ruth --emphasis 1 --faces 3; reroll Ruth; check Ruth --auto success; "
        'event Ruth "A friend is aboard" --emphasis 2 --now',
        also="spend emphasis, emphasis utilisation, automatic success, automatic critical, costs, prices",
        rulings=_SPENDING,
    ),
    Term(
        _("Stress points"),
        _(
            "A character's strain and misery, as a pool of points. The GM decides when to spend them, to "
            "spoil a roll or turn the story against that character."
        ),
        play="adjust Ruth --stress 3; check Ruth --stress 2",
        also="stress",
    ),
    Term(
        _("Stress utilization"),
        _(
            "Before a roll, each point of stress that the GM spends gives -1. In place of a roll, half the "
            "base roll's maximum forces a failure, and the whole maximum forces a fumble. After a roll, a "
            "quarter of the maximum forces a reroll. Points also bring a new setback, at a price that the GM"
            " sets."
        ),
        play="check Ruth --stress 1 --faces 9; reroll Ruth --pay stress; check Ruth --auto failure; "
        'event Ruth "The bridge is out" --stress 2',
        also="spend stress, stress utilisation, automatic failure, automatic fumble",
        rulings=_SPENDING,
    ),
    Term(
        _("Reserve die"),
        _("A die kept for a later roll, to be added as a bonus or thrown as a spare."),
        play="grant Ruth 2D6; check Ruth --use die",
        also="reserve dice",
    ),
    Term(
        _("Reserve action"),
        _("A saved action, which lets a character act once more in some round."),
        play="grant Ruth action; check Ruth --use action",
        also="additional action, extra action",
    ),
    Term(
        _("Reserve success"),
        _("A success kept in hand. The player uses it in place of a roll."),
        play="grant Ruth success; check Ruth --use success",
    ),
    Term(
        _("Reserve failure"),
        _("A failure that hangs over a character. The GM uses it in place of one of their rolls."),
        play="grant Ruth failure; check Ruth --use failure",
    ),
    Term(
        _("Provisional reserves"),
        _(
            "The usual kind of reserve, despite the name: it stays until it is spent, however many sessions "
            "that takes."
        ),
        play="grant Ruth emphasis --amount 2; end session",
        also="provisional",
    ),
    Term(
        _("Counters"),
        _(
            "Tokens for tracking points and reserves, such as coins or beans. They are optional, and this "
            "table keeps the counts for you."
        ),
        play="adjust Ruth --emphasis 1 --stress -1",
        also="tokens",
    ),
    Term(
        _("Multipoints"),
        _(
            "An optional way to fuel magic and powers with emphasis. A caster starts with the base roll's "
            "maximum, and pays a power's difficulty before rolling. On a success it works. On a failure it "
            "does not, and the degree becomes stress. On a neutral it works, at the price of a die of stress."
        ),
        play="add-character Mara --caster; check Mara --spell 3",
        also="magic, spell, caster",
        ours=[
            _(
                "The emphasis paid for a power is spent even if the power fails. In a fight, a failed power "
                "gives the caster stress in place of damage."
            ),
            _("When a power is fumbled, extreme degree increases the stress that it causes."),
            _("The book prints “stress-1D” for the neutral. We read it as a gain of stress."),
        ],
    ),
)
