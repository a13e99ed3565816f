"""A GM's reference: the tables and short rules that one table plays by."""

from collections.abc import Iterator
from dataclasses import dataclass

from tablewright.dice.contests import race
from tablewright.dice.source import TypedDice
from tablewright.games.chassis import settings as chassis
from tablewright.games.chassis.base import PATIENCE, Base, base_of
from tablewright.games.chassis.modifiers import menu
from tablewright.games.survival import settings as survival
from tablewright.games.survival.glossary.charts import screen
from tablewright.games.survival.rulings import RULINGS, SOURCES
from tablewright.games.survival.tasks import OwnTask
from tablewright.kernel.audience import Viewer
from tablewright.kernel.game import Game
from tablewright.kernel.glossary import Chart, Topic
from tablewright.kernel.state import State, apply
from tablewright.phrase import Words, _, joined
from tablewright.present.odds.figures import decimal, percent
from tablewright.present.odds.outcomes import OUTCOMES
from tablewright.present.rules_search import glossary_of
from tablewright.refusal import Impossible

_GM = Viewer("", gm=True)
_RACES = ((2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 3), (5, 5))
# Terms that are switched on and off under another's name.
_SWITCHED_WITH = {"unleveling": "leveling", "disqualifying": "qualifying", "securing": "risking"}
_SURVIVAL_IN_BRIEF = """
    opposed-test multiple-opponents group-test extended-test repeating-a-test
    initiative-and-turn-order ambush attack wounds critical-wound shove grapple knockdown disarm choke
    moving-through-opponent aim reloading-weapon help-and-assist full-defence off-hand-attack
    backstabbing called-shot coup-de-grace explosive grenade-mechanics grenade-scattering burst full-auto
    getting-cover human-shield acid bleed burn cold electrical slippery asphyxia falling
    poison-toxin-and-addiction non-lethal-damage resting-and-natural-recovery first-aid-and-surgery
    stabilizing
    foraging negotiating-price recovering-ammunition crafting powers-cost blood draining staining struggling
    round encounter scene chapter story close-range short-range long-range
"""


@dataclass(frozen=True, slots=True)
class Reference:
    charts: tuple[Chart, ...]
    topics: tuple[Topic, ...]
    # Long tables, which come last.
    annexes: tuple[Chart, ...] = ()


def new_state(game: Game) -> State:
    """A table with every default, for paper that is printed before there is one."""
    opened = game.decide(State(), game.opening(), _GM, TypedDice(()))
    return apply(State(), opened.changes, opened.counters, game.kinds)


def reference(game: str, state: State) -> Reference:
    return _chassis(state) if game == "chassis" else _survival(state)


def _topics(game: str, slugs: set[str]) -> tuple[Topic, ...]:
    topics = (
        Topic(topic.title, tuple(term for term in topic.terms if term.slug in slugs))
        for topic in glossary_of(game).topics
    )
    return tuple(topic for topic in topics if topic.terms)


def _survival(state: State) -> Reference:
    settings = state.one(survival.Settings)
    rows = tuple(
        (
            ruling.text,
            str(settings.value(key) if ruling.default is not None else ""),
            _("this table's choice") if key in settings.changed else SOURCES[ruling.source],
        )
        for key, ruling in sorted(RULINGS.items(), key=lambda item: item[0] not in settings.changed)
    )
    return Reference(
        screen(settings, {own.name: own.task for own in state.all(OwnTask)}),
        _topics("survival", set(_SURVIVAL_IN_BRIEF.split())),
        (Chart(_("This table's settings and rulings"), (_("Ruling"), _("Value"), _("Source")), rows),),
    )


def _chassis(state: State) -> Reference:
    settings, base = state.one(chassis.Settings), base_of(state)
    slugs = {
        "check",
        "tiebreaker",
        "degree",
        "extreme-degree",
        "types-of-degree",
        "competition",
        "competition-degree",
        *settings.rules,
    }
    slugs |= {slug for slug, rule in _SWITCHED_WITH.items() if rule in settings.rules}
    facts: dict[Words, Words | int] = {
        **dict(settings.panel(state).rows),
        _("Average"): base.average,
        _("Maximum"): base.maximum,
        _("A quality's usual worth (our ruling)"): f"±{settings.step}",
    }
    kinds = tuple((f"MOD{mod}", label) for mod, label in menu(state, _GM) if not mod.lstrip("+-").isdecimal())
    charts = (
        Chart(_("This table"), (_("Setting"), _("Value")), tuple(facts.items())),
        *_affordable_odds(base, settings),
        _prices(base),
        Chart(
            _("Hit points"),
            (_("Who"), _("Points")),
            (
                (_("Minion"), base.cost(2)),
                (_("Standard"), base.cost(1)),
                (_("Boss (our ruling)"), f"{2 * base.cost(1)} / {3 * base.cost(1)}"),
            ),
        ),
        Chart(_("Modifiers"), (_("Written"), _("Kind")), kinds),
    )
    return Reference(charts, _topics("chassis", slugs))


def _prices(base: Base) -> Chart:
    return Chart(
        _("What points buy"),
        (_("Points"), _("Emphasis (the player)"), _("Stress (the GM)")),
        (
            (1, _("+1, before the roll"), _("-1, before the roll")),
            (base.cost(4), _("A reroll"), _("A forced reroll")),
            (base.cost(2), _("A success, with no roll"), _("A failure, with no roll")),
            (base.cost(1), _("A critical, with no roll"), _("A fumble, with no roll")),
            (_("GM's price"), _("A welcome event"), _("An unwelcome event")),
        ),
    )


def _affordable_odds(base: Base, settings: chassis.Settings) -> Iterator[Chart]:
    """A base roll whose odds would take too long goes without them."""
    try:
        yield _bands(base, settings)
        yield _bonuses(base, settings.step)
        forecasts = [(limits, race(base.odds(()), *limits, limit=PATIENCE)) for limits in _RACES]
    except Impossible:
        return
    rows = tuple((f"{ok}OK/{ko}KO", percent(each.win), decimal(each.length)) for (ok, ko), each in forecasts)
    yield Chart(_("Competitions, with no modifier"), (_("Race"), _("Win"), _("Rolls, on average")), rows)


def _bands(base: Base, settings: chassis.Settings) -> Chart:
    chances, totals = base.chances(()), base.odds(()).by_outcome
    rows: list[tuple[Words, ...]] = []
    for key, outcome in reversed(OUTCOMES.items()):
        if listed := totals[key]:
            low, high = min(listed), max(listed)
            span = str(low) if low == high else _("{low} to {high}", low=low, high=high)
            rows.append(
                (
                    joined([outcome.sign, outcome.name], " "),
                    getattr(settings, key, None) or span,
                    percent(chances[key]),
                )
            )
    return Chart(
        _("Outcomes of {roll}", roll=settings.base), (_("Outcome"), _("On"), _("Chance")), tuple(rows)
    )


def _bonuses(base: Base, step: int) -> Chart:
    shifted = {bonus: base.odds((f"{bonus:+}",)) for bonus in range(-3 * step, 3 * step + 1, step)}
    rows = tuple(
        (f"{bonus:+}" if bonus else "0", *map(percent, (odds.success, odds.neutral, odds.failure)))
        for bonus, odds in shifted.items()
    )
    return Chart(_("What a modifier is worth"), ("MOD", _("Success"), _("Neutral"), _("Failure")), rows)
