"""Terms that belong to no one command."""

from tablewright.games.survival.book.charts import DIFFICULTY_CHART, tier_chart
from tablewright.games.survival.book.help import ruled
from tablewright.games.survival.book.vocabulary import LADDER
from tablewright.games.survival.corrections.effects import CATASTROPHIC, EXCEPTIONAL
from tablewright.kernel.glossary import Chart, Ruling, Term, Topic
from tablewright.phrase import _

TESTS = Topic(
    _("Tests"),
    (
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
            _(
                "The kept die shows 11 to 19, and the action works. In initiative it also wins a Quick "
                "Action."
            ),
            play="test Ruth Athletics --difficulty 2 --kept 14",
        ),
        Term(
            _("Failure"),
            _("The kept die shows 2 to 10, and the action does not work. In initiative it costs nothing."),
            play="test Ruth Athletics --difficulty 2 --kept 7",
        ),
        Term(
            _("Exceptional effects"),
            _(
                "The kept die shows 20: the action works, with something extra from a menu. On an attack "
                "it can mean a critical wound, or a normal one where the attacker chooses."
            ),
            play="test Ruth Stealth --difficulty 2 --kept 20; effect easier",
            also="except. effects, exceptional, exceptional success, effects, natural 20",
            lists=tuple(EXCEPTIONAL.values()),
            charts=(
                Chart(
                    _("On a 20"),
                    (_("Effect"), _("Typed as")),
                    tuple((label, key) for key, label in EXCEPTIONAL.items()),
                ),
            ),
            rulings=(
                *ruled("effects attack-20"),
                Ruling(
                    _("Initiative and natural recovery have effects of their own, and no menu."), "inferred"
                ),
                Ruling(_("A better result is half as much yield again.")),
            ),
        ),
        Term(
            _("Catastrophic effects"),
            _("The kept die shows 1: the action fails, and something else from a menu goes wrong too."),
            play="test Ruth Athletics --difficulty 2 --kept 1; effect fall",
            also="catast. effects, catastrophic, catastrophic failure, catastrophe, fumble, natural 1",
            lists=tuple(CATASTROPHIC.values()),
            charts=(
                Chart(
                    _("On a 1"),
                    (_("Effect"), _("Typed as")),
                    tuple((label, key) for key, label in CATASTROPHIC.items()),
                ),
            ),
            rulings=ruled("effects"),
        ),
        Term(
            _("Hidden rolls"),
            _(
                "A roll can be covered (players know of it, but not its result), secret (they know "
                "nothing) or private (only the roller and the GM see it). The GM can show it later. This "
                "is the table's own device, and is not on the screen."
            ),
            play="test Ruth Investigation --difficulty 5 --covered; reveal",
            also="covered, secret, private",
        ),
    ),
)


COMBAT = Topic(
    _("Combat"),
    (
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
    ),
)


ADVANCED = Topic(
    _("Advanced combat"),
    (
        Term(
            _("Advanced combat"),
            _(
                "Further options for a fight: backstabbing, called shots, finishing blows, explosives, "
                "automatic fire, cover and human shields."
            ),
            play="attack Ruth Raider --backstab; act Ivo get-cover",
        ),
    ),
)


BASICS = Topic(
    _("Time and distance"),
    (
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
    ),
)
