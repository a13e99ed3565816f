"""The odds of a roll. Everything but the weights is worked out when first asked for."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from math import floor
from typing import NamedTuple

from tablewright.dice import measures
from tablewright.dice.methods.job import Tally, Weights
from tablewright.dice.numbers import exact_text
from tablewright.dice.outcome import BEYOND, HYPERBOLE, OUTCOMES, SPECIALS, Outcome, judge
from tablewright.dice.roll import Roll
from tablewright.phrase import Phrase, _

_CHANCES = ("mean", "success", "neutral", "failure", "critical", "hyperbole", "fumble")


class Forecast(NamedTuple):
    """`tie` is both limits at once. `length` is the expected number of rolls, neutrals included."""

    win: Fraction
    tie: Fraction
    length: Fraction
    exact: bool = True

    @property
    def loss(self) -> Fraction:
        return 1 - self.win - self.tie


def _chance_of(*outcomes: Outcome) -> cached_property[Fraction]:
    def chance(odds: Odds) -> Fraction:
        return Fraction(sum(odds.outcomes.get(outcome, 0) for outcome in outcomes), odds.denominator)

    return cached_property(chance)


class Odds:
    """`weights` maps each total to its weight over `denominator`; in an endless roll, `tail` is the rest.

    `exact` is false when the chances are right only to within the tail.
    """

    # Set when a race or a duel was asked for along with the odds.
    forecast: Forecast | None = None

    success = _chance_of("success", "critical")
    neutral = _chance_of("neutral", "hyperbole")
    failure = _chance_of("failure", "fumble")
    critical = _chance_of("critical")
    hyperbole = _chance_of("hyperbole")
    fumble = _chance_of("fumble")

    def __init__(self, roll: Roll, tally: Tally, weights: Weights, exact: bool = True) -> None:
        self.roll = roll
        self.weights = weights
        self.denominator = tally.whole
        self.exact = exact
        self.tally = tally

    def __repr__(self) -> str:
        return f"<Odds {self.roll.formula}>"

    @property
    def reading(self) -> str:
        return str(self.roll.reading)

    @cached_property
    def average(self) -> int:
        roll = self.roll
        if roll.given_average is not None:
            return roll.given_average
        if roll.modifiers:
            # Odds may spend the whole budget on it, where a throw may not.
            return measures.average(roll.base.body, 1.0) + roll.base.offset
        return self.tally.moment() // self.denominator if self.tally.excess == 0 else floor(self.mean)

    @property
    def maximum(self) -> int:
        if self.roll.modifiers or self.roll.plan.explodes:
            return measures.extremes(self.roll.base.body, 1.0)[1] + self.roll.base.offset
        return next(reversed(self.weights))

    @cached_property
    def mean(self) -> Fraction:
        return self.tally.mean()

    @property
    def mean_exact(self) -> bool:
        return self.tally.excess is not None

    @cached_property
    def distribution(self) -> dict[int, Fraction]:
        chances = self._chances
        return {total: chances[weight] for total, weight in self.weights.items()}

    @cached_property
    def _chances(self) -> dict[int, Fraction]:
        """Each weight's fraction, once: a flat roll has a million totals and one chance."""
        return {weight: Fraction(weight, self.denominator) for weight in set(self.weights.values())}

    @cached_property
    def distribution_exact(self) -> bool:
        """False when the chance of a listed total may be short, by no more than the tail."""
        if not self.exact or not self.endless:
            return self.exact
        way = self.roll.plan.way
        return max(way * total for total in self.weights) < self.tally.edge(way)

    @property
    def endless(self) -> bool:
        return self.tally.endless

    @cached_property
    def tail(self) -> Fraction:
        return 1 - Fraction(sum(self.weights.values()), self.denominator)

    @cached_property
    def degrees(self) -> dict[tuple[Outcome, int], int]:
        """The weight of each outcome and degree. The tail counts at the least degrees that it can have."""
        joint: dict[tuple[Outcome, int], int] = {}
        average = self.average
        for flags, weights in self.tally.parts.items():
            special = SPECIALS[flags & HYPERBOLE]
            for total, weight in weights.items():
                key = judge(total - average, special)
                joint[key] = joint.get(key, 0) + weight
        return joint

    @cached_property
    def by_outcome(self) -> dict[Outcome, Weights]:
        """The listed totals' weights, apart by the outcome that they come with."""
        apart: dict[Outcome, Weights] = {outcome: {} for outcome in OUTCOMES}
        for flags, weights in self.tally.parts.items():
            for total in () if flags & BEYOND else sorted(weights.keys() & self.weights.keys()):
                part = apart[judge(total - self.average, SPECIALS[flags & HYPERBOLE])[0]]
                part[total] = part.get(total, 0) + weights[total]
        return apart

    @cached_property
    def outcomes(self) -> dict[str, int]:
        """The weight of each outcome, with the three special ones apart from the others."""
        found: dict[str, int] = {}
        average = self.average
        for flags, weights in self.tally.parts.items():
            above = sum([weight for total, weight in weights.items() if total > average])
            level = weights.get(average, 0)
            for margin, weight in ((-1, sum(weights.values()) - above - level), (0, level), (1, above)):
                if weight:
                    outcome = judge(margin, SPECIALS[flags & HYPERBOLE])[0]
                    found[outcome] = found.get(outcome, 0) + weight
        return found

    @property
    def win(self) -> Fraction | None:
        return self.forecast.win if self.forecast else None

    @property
    def tie(self) -> Fraction | None:
        return self.forecast.tie if self.forecast else None

    @property
    def length(self) -> Fraction | None:
        return self.forecast.length if self.forecast else None

    @property
    def warnings(self) -> tuple[Phrase, ...]:
        critical, fumble, hyperbole = self.roll.specials
        found = (
            (not self.failure, _("This roll cannot fail.")),
            (not self.success, _("This roll cannot succeed.")),
            (not self.neutral, _("This roll has no neutral.")),
            (critical and not self.critical, _("No throw of this roll is a critical.")),
            (fumble and not self.fumble, _("No throw of this roll is a fumble.")),
            (hyperbole and not self.hyperbole, _("No throw of this roll is a hyperbole.")),
            (not self.exact, _("This roll has no end, and its chances are right only to within the tail.")),
            (
                self.exact and not self.distribution_exact,
                _("The outcomes are exact, but the chances of far totals are right only to within the tail."),
            ),
            (not self.mean_exact, _("This roll has no end, and its mean is approximate.")),
        )
        return tuple(words for holds, words in found if holds)

    def as_json(self) -> dict[str, object]:
        document = {name: getattr(self, name) for name in ("reading", "average", "maximum")}
        document |= {name: exact_text(getattr(self, name)) for name in _CHANCES}
        texts = {weight: exact_text(chance) for weight, chance in self._chances.items()}
        document["distribution"] = {str(total): texts[weight] for total, weight in self.weights.items()}
        document["tail"] = exact_text(self.tail)
        document |= {name: getattr(self, name) for name in ("exact", "mean_exact", "distribution_exact")}
        if self.forecast:
            document |= {name: exact_text(getattr(self, name)) for name in ("win", "tie", "length")}
            document["exact"] = self.exact and self.forecast.exact
        return document
