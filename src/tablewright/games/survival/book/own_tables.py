"""Our own rumors and finds, for a GM who has no table of them. The screen has none."""

from tablewright.games.survival.book.vocabulary import PURSE
from tablewright.kernel.random_tables.shipped import Outcome, Shipped
from tablewright.phrase import Words, _

_RUMORS = (
    _("Lights have been seen in a place that everybody left years ago."),
    _("A trader is paying double for medicine, and will not say who is sick."),
    _("The water downstream has started to taste wrong."),
    _("Somebody has been asking about you by name."),
    _("A locked store was never emptied, and its keeper has just died."),
    _("The last party to take the short road has not been heard of."),
    _("Two of the local bosses have met in secret."),
    _("Somebody who was buried last winter has been seen at the market."),
)
_BY_TEXT = {str(rumor): rumor for rumor in _RUMORS}

RUMORS = Shipped("shipped-rumors", _("Common rumors"), "Rumores comunes", tuple(map(Outcome, _RUMORS)))
FINDS = Shipped(
    "shipped-finds",
    _("Common finds"),
    "Hallazgos comunes",
    (
        Outcome(PURSE["scraps"], 3, "1d6"),
        Outcome(PURSE["scraps"], 1, "2d6"),
        Outcome(PURSE["supplies"], 1, "1d4"),
        Outcome(PURSE["money"], 1, "2d6"),
    ),
)


def rumor_words(text: str) -> Words:
    """One of ours is stored in English, and translated when it is read."""
    return _BY_TEXT.get(text, text)
