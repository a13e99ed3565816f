"""Tests, and the units of time and distance."""

from tablewright.games.survival.book.circumstances import LABELS
from tablewright.games.survival.book.task_list import TASKS
from tablewright.games.survival.book.vocabulary import LADDER
from tablewright.games.survival.corrections.effects import CATASTROPHIC, EXCEPTIONAL
from tablewright.games.survival.glossary import charts
from tablewright.games.survival.glossary.rulings import ruled
from tablewright.kernel.glossary import Chart, Ruling, Term, Topic
from tablewright.phrase import _

_DOWNTIME = charts.tasks_in("downtime")

TESTS = Topic(
    _("Tests"),
    (
        Term(
            _("Tests"),
            _(
                "The GM sets a difficulty. Compare it with the character's rating in a skill, count "
                "advantages and disadvantages, and throw a d20. The die takes no bonuses: 11 or more "
                "succeeds, a 20 is exceptional and a 1 is catastrophic."
            ),
            play="test Ruth Persuade --difficulty 5; ask Stealth Ivo --difficulty average; answer Ivo",
            also="roll and resolve the action, roll, d20, outcome, check",
            charts=(charts.RESULTS, charts.chances()),
            rulings=ruled("advantage cancelling"),
        ),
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
            charts=(charts.DIFFICULTIES, charts.tiers()),
            rulings=ruled("tier-step usual-difficulty"),
        ),
        Term(
            _("Advantages"),
            _(
                "Reasons for a test to go well, such as skill, help, fine tools or a good position. Each "
                "makes a good result likelier. The table counts those that follow from what it knows, and "
                "shows them with the odds before you roll."
            ),
            play="test Ruth Persuade --difficulty 5 --with good-arguments; "
            "test Ruth Stealth --difficulty 2 --advantage 1",
            also="adv, player have good arguments, superior quality tool, attacking 3 vs 1, "
            "attacking an unaware opponent, attacking from behind, opponent prone, "
            "aiming during previous round, stacking",
            lists=charts.labels_of(charts.GENERAL, 1),
            charts=(charts.general(_("What helps"), 1),),
            rulings=(
                *ruled("advantage cancelling stacking-cap counted-once"),
                Ruling(_("Whoever is attacked by someone in hiding, or by a hidden foe, counts as unaware.")),
                Ruling(_("Three on one is judged from who last struck whom in melee.")),
            ),
        ),
        Term(
            _("Disadvantages"),
            _(
                "Reasons for a test to go badly, such as poor light, poor tools, a heavy pack or a hard "
                "target. Each makes a bad result likelier. The GM can set one for the whole scene, and "
                "strike out any that should not count."
            ),
            play="circumstance darkness; test Ruth Investigation --difficulty 2 --without darkness; "
            "amend --disadvantage 1",
            also="dis, circumstance, dark, inferior quality tool, using off-hand, attacked 3 vs 1, "
            "opponent behind cover, firing outside weapon range, target at long range",
            lists=charts.labels_of(charts.GENERAL, -1),
            charts=(charts.general(_("What hinders"), -1),),
            rulings=(
                *ruled("advantage cancelling stacking-cap counted-once"),
                Ruling(
                    _(
                        "What is set for the scene has no bearing on resisting harm, recovery, Mastery or "
                        "learning. Firing into melee is offered, and is not applied by itself."
                    )
                ),
            ),
        ),
        Term(
            _("Social test"),
            _(
                "A test to sway somebody. Sound arguments give an advantage, and a tale that is hard to "
                "believe gives a disadvantage."
            ),
            play="test Ruth Persuade --against Raider --with doubtful-story",
            also="social",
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
            _("Opposed test"),
            _("One character's skill is set against another's, such as Stealth against Investigation."),
            play="test Ruth Stealth --against Raider",
            also="VS, versus, opposed",
            rulings=ruled("opposed same-side"),
        ),
        Term(
            _("Multiple opponents"),
            _(
                "Against several opponents at once, the difficulty is usually the mean of their ratings. "
                "The GM is free to pick another number."
            ),
            given="add-foe Scout --rating 5",
            play="test Ruth Stealth --against Raider --against Scout",
            also="multiple opponents diff, several opponents",
            rulings=ruled("rounding"),
        ),
        Term(
            _("Group test"),
            _(
                "Everyone rolls. Depending on the job, either one failure spoils it for all, as in "
                "sneaking, or one success is enough, as in searching."
            ),
            play="ask Stealth --difficulty 2 --group all; answer Ruth; answer Ivo",
            rulings=ruled("helpers"),
        ),
        Term(
            _("Extended test"),
            _(
                "A long job that needs several successes, with one test for each interval of time. A 20 "
                "hurries it along, and a 1 can set it back."
            ),
            play="extended Radio --successes 3 --minutes 60; "
            "test Ivo Technicals --difficulty 5 --track Radio",
            rulings=ruled("extended-20 extended-1"),
        ),
        Term(
            _("Repeating a test"),
            _(
                "With all the time in the world there is no need to roll. When time matters, treat all the "
                "tries in one set interval as a single test."
            ),
            play="test Ruth Investigation --difficulty 2 --unhurried",
            also="retry, repeated test",
            rulings=(
                Ruling(
                    _(
                        "The screen is terse here. We read its “group tests” as tries that are taken "
                        "together."
                    ),
                    "inferred",
                ),
                *ruled("retries"),
            ),
        ),
        Term(
            _("Learn from test"),
            _(
                "Each skill has a box on the sheet, which is ticked when that skill is tested. The screen "
                "does not say what a tick earns."
            ),
            play="test Ruth Athletics --difficulty 2; advance downtime; learn Ruth Athletics --mentor",
            also="learning, learning box, training with mentor, experience",
            lists=(LABELS["mentor"],),
            rulings=(
                *ruled("learning-gains learning-step learning-advantages mentor-advantages"),
                Ruling(
                    _(
                        "A skill has one learning test in each downtime. A box that is ticked again waits "
                        "for the next."
                    )
                ),
            ),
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

BASICS = Topic(
    _("Time and distance"),
    (
        Term(
            _("The basics"),
            _(
                "Time runs in rounds, encounters, scenes, chapters and stories, with downtime between. "
                "Distance is close, short or long. When the GM moves the clock on, the table applies "
                "whatever is due, such as fire, bleeding, hunger and rest, as one step that can be undone."
            ),
            play="advance encounter --fed; set-clock --day 3 --time 14:30; end-session",
            also="clock, time, session",
        ),
        Term(
            _("Rounding"),
            _("Fractions go to the nearest whole number."),
            play="craft Ruth create Lantern --price 25",
            rulings=ruled("rounding"),
        ),
        Term(
            _("Round"),
            _("Roughly five seconds, in which everyone in a fight has a turn."),
            play="advance round",
        ),
        Term(
            _("Encounter"),
            _("One hour of the story, such as a fight and its aftermath, or a search of one building."),
            play="advance encounter",
            rulings=(
                *ruled("waking"),
                Ruling(_("Fire, grapples and Prone end with it. Hiding lasts until the day ends.")),
                Ruling(_("Attacks and defences that nobody has rolled are set aside.")),
            ),
        ),
        Term(
            _("Scene"),
            _(
                "In this game, a whole day. At its end the bleeding start Dying, stain fades, and everyone "
                "needs food and sleep."
            ),
            play="advance scene",
            also="day",
            rulings=(
                Ruling(
                    _(
                        "Ending a day assumes a night's rest, unless the GM says who went without or too "
                        "few hours are left."
                    )
                ),
            ),
        ),
        Term(
            _("Chapter"),
            _("A week of the story."),
            play="advance chapter --fed",
            also="week",
        ),
        Term(
            _("Story"),
            _("A month of game time. For a story of a building, see Falling."),
            play="advance story --fed",
            also="month",
            rulings=ruled("story-days"),
        ),
        Term(
            _("Downtime"),
            _(
                "A quiet spell of any length between dangers. Characters use it to get by, heal, learn, "
                "shop, make things, see friends, gather news or follow any other pursuit."
            ),
            play="advance downtime --days 7; task Ruth rumors; task Ivo raise-morale",
            also="gambling or crime, quality time with contacts, resting and healing, raising moral, "
            "buying stuff and crafting, training an animals, any other action, morale, contacts, rumors",
            lists=(*_DOWNTIME, *(TASKS[key][0] for key in _DOWNTIME)),
            charts=(charts.tasks(_("Downtime activities"), _DOWNTIME),),
            rulings=(
                *ruled("activities downtime-fed downtime-days"),
                Ruling(_("Gambling wins or loses its stake.")),
            ),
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
