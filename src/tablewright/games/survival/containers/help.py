"""What the rules page says of containers."""

from tablewright.games.survival.book.help import terms_under
from tablewright.kernel.glossary import Term
from tablewright.phrase import _

TERMS = terms_under(
    _("Items and crafting"),
    1,
    Term(
        _("Taking and giving"),
        _(
            "Items, money, Scraps and supplies pass between characters, bodies and containers. A gun's "
            "rounds go with the last gun of its stack."
        ),
        given="item Ruth Rope --count 2",
        play="give Ruth Rope --to Ivo; take Ivo Rope --from Ruth --as Ivo; consent Ruth",
        also="give, take, hand over, consent",
        ours=[
            _("Both must be in one zone, and whoever takes or gives must be able to act."),
            _(
                "In a fight, one stack changes hands for a Quick Action. Several at once, or anything in "
                "the stash or the camp store, take an Action."
            ),
            _(
                "Anyone can take from a character who is down. A player's character who is awake must "
                "agree, and for an NPC who is awake the GM must. The question lapses with the day."
            ),
        ],
    ),
    Term(
        _("The stash"),
        _("The party's common store. Whoever has too few supplies of their own eats from it."),
        given="item Ruth Rope",
        play="give Ruth Rope --to stash; leave-stash Ruth; take Ivo Rope --from stash; carry-stash Ivo",
        also="party stash, camp store",
        ours=[
            _(
                "The stash goes with the party, and any of them can use it. Once it is left somewhere, "
                "only those who are there can."
            ),
            _(
                "A camp has a store of its own, for those who are in it. Breaking camp packs that into the "
                "stash. Travelling off without breaking camp leaves it behind."
            ),
            _("A character eats their own supplies first, then the camp's, and then the stash's."),
        ],
    ),
    Term(
        _("Bodies and containers"),
        _(
            "The GM can stock a foe or a container, hide a container, or keep its contents secret until "
            "somebody searches it."
        ),
        play="add-container Locker --closed; stock Locker Rope --gain money=12; search Ruth Locker; "
        "take Ruth --all --from Locker; container Locker --discard",
        also="body, looting, chest, container",
        ours=[
            _(
                "An NPC's things are secret until the NPC is down or has been searched. "
                "Searching is an Action."
            ),
            _(
                "The things of a character who is removed stay on the table. If that was an NPC on their "
                "feet, only the GM sees them."
            ),
            _("Travelling leaves behind whatever is not carried, until the GM says that the party is back."),
        ],
    ),
)
