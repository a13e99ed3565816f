"""Terms that belong to no one command."""

from tablewright.games.survival.book.charts import DIFFICULTY_CHART, tier_chart
from tablewright.games.survival.book.help import ruled
from tablewright.games.survival.book.vocabulary import LADDER
from tablewright.kernel.glossary import Term
from tablewright.phrase import _

TESTS = (
    Term(
        _("Difficulty rating"),
        _(
            "How hard a test is, as a number on the same scale as skills. A rating above it gives an "
            "advantage, and a rating below it a disadvantage; a wide gap gives more of them."
        ),
        play="test Ruth Athletics --difficulty challenging",
        also="difficulty, get the difficulty rating, diff, rating, tier, rating is better than diff, "
        "rating is worst than diff, rating is worse than difficulty",
        lists=tuple(label for _n, label in LADDER.values()),
        charts=(DIFFICULTY_CHART, tier_chart()),
        rulings=ruled("tier-step usual-difficulty"),
    ),
    Term(
        _("Success"),
        _("The kept die shows 11 to 19, and the action works. In initiative it also wins a Quick Action."),
        play="test Ruth Athletics --difficulty 2 --kept 14",
    ),
    Term(
        _("Failure"),
        _("The kept die shows 2 to 10, and the action does not work. In initiative it costs nothing."),
        play="test Ruth Athletics --difficulty 2 --kept 7",
    ),
)
COMBAT = (
    Term(
        _("Basic combat"),
        _(
            "Settle who starts, then take turns. In a turn a character has an Action, such as an "
            "attack, and a Quick Action, such as a step or a word. An attack is a test against the "
            "target's defence, and a hit is a wound."
        ),
        play="initiative; attack Ruth Raider; advance round",
        also="combat, fight, turn, end turn",
        rulings=ruled("actions strict-turns quick-actions"),
    ),
)
ADVANCED = (
    Term(
        _("Advanced combat"),
        _(
            "Further options for a fight: backstabbing, called shots, finishing blows, explosives, "
            "automatic fire, cover and human shields."
        ),
        play="attack Ruth Raider --backstab; act Ivo get-cover",
    ),
)
BASICS = (
    Term(
        _("Rounding"),
        _("Fractions go to the nearest whole number."),
        play="craft Ruth create Lantern --price 25",
        rulings=ruled("rounding"),
    ),
    Term(
        _("Close range"),
        _("Up to 3 meters away."),
        play="attack Ruth Raider --range close",
        also="close, range",
        rulings=ruled("short-zones long-zones point-blank"),
    ),
    Term(
        _("Short range"),
        _("Up to 10 meters away, also called near."),
        play="attack Ruth Raider --range short",
        also="short, near",
        rulings=ruled("short-zones long-zones point-blank"),
    ),
    Term(
        _("Long range"),
        _("Up to 100 meters away, also called far. A shot at this range has a disadvantage."),
        play="attack Ruth Raider --range long",
        also="long, far",
        rulings=ruled("short-zones long-zones point-blank"),
    ),
)
