"""A GM's reference: the tables and short rules that one table plays by."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from tablewright.dice.source import TypedDice
from tablewright.kernel.audience import Viewer
from tablewright.kernel.change import apply
from tablewright.kernel.game import Game
from tablewright.kernel.glossary import Chart, Topic
from tablewright.kernel.state import State
from tablewright.phrase import Words
from tablewright.present.rules.search import glossary_of

ANY_GM = Viewer("", gm=True)


@dataclass(frozen=True, slots=True)
class Reference:
    charts: tuple[Chart, ...]
    topics: tuple[Topic, ...]
    # Each with whether this table has changed it.
    rulings: tuple[tuple[Words, bool], ...] = ()


def papers_of(game: str) -> ModuleType:
    """The module with a game's `reference`, and the `SHEET` that its sheet's template needs."""
    return import_module(f"tablewright.present.rules.{game}")


def new_state(game: Game) -> State:
    """A table with every default, for paper that is printed before there is one."""
    opened = game.decide(State(), game.opening(), ANY_GM, TypedDice(()))
    return apply(State(), opened.changes, opened.counters, game.kinds)


def briefly(game: str, slugs: set[str]) -> tuple[Topic, ...]:
    topics = (
        Topic(topic.title, tuple(term for term in topic.terms if term.slug in slugs))
        for topic in glossary_of(game).topics
    )
    return tuple(topic for topic in topics if topic.terms)
