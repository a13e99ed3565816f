"""One roll's odds, with what people ask about them."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from math import isqrt

from tablewright.dice.odds import Odds, odds, with_bonus
from tablewright.dice.odds.budgeting import cost
from tablewright.dice.roll import Roll
from tablewright.phrase import Phrase, _, joined
from tablewright.present.odds.figures import brief
from tablewright.refusal import Impossible

SIDES = ("success", "neutral", "failure")
_LONGEST_NAME = 40


class Study:
    def __init__(self, roll: Roll) -> None:
        self.roll = roll
        self.odds: Odds = odds(roll)
        self.weights = self.odds.weights
        self.out_of = self.odds.denominator
        name = " ".join(roll.label.split()) or roll.formula
        self.name = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 3]}..."

    def chance(self, outcome: str) -> Fraction:
        """A plain outcome's chance includes its extreme: a critical is a success."""
        chance: Fraction = getattr(self.odds, outcome)
        return chance

    @cached_property
    def spread(self) -> Fraction:
        """The standard deviation of the total, to a thousandth."""
        count = sum(self.weights.values())
        first = sum(total * weight for total, weight in self.weights.items())
        second = sum(total * total * weight for total, weight in self.weights.items())
        return Fraction(isqrt((second * count - first * first) * 10**6 // (count * count)), 1000)

    def with_bonuses(self, bonuses: range) -> list[dict[str, Fraction]]:
        """The three chances with each bonus added; nothing, if that would cost more than the budget."""
        afresh = self.roll.plan.rerolled_outcomes or self.odds.tail
        if afresh and cost(self.roll) * len(bonuses) > 1:
            return []
        shifted = (with_bonus(self.odds, bonus) if bonus else self.odds for bonus in bonuses)
        try:
            return [{side: getattr(each, side) for side in SIDES} for each in shifted]
        except Impossible:
            return []

    def beats(self, other: Study) -> Fraction:
        """The chance that this roll's total is above the other's, thrown side by side."""
        theirs = sorted(other.weights.items(), reverse=True)
        below = ways = 0
        for total, weight in self.weights.items():
            while theirs and theirs[-1][0] < total:
                below += theirs.pop()[1]
            ways += weight * below
        return Fraction(ways, self.out_of * other.out_of)

    @property
    def verdicts(self) -> Phrase:
        """Which totals do what: “failure on 1 to 5, neutral on 6, success on 7 to 12”."""
        average, parts = self.odds.average, []
        if below := [total for total in self.weights if total < average]:
            parts.append(_("failure on {totals}", totals=self._span(below, upward=False)))
        if average in self.weights:
            parts.append(_("neutral on {total}", total=brief(average)))
        if above := [total for total in self.weights if total > average]:
            parts.append(_("success on {totals}", totals=self._span(above, upward=True)))
        return joined(parts)

    def _span(self, totals: list[int], upward: bool) -> Phrase | str:
        low, high = brief(totals[0]), brief(totals[-1])
        if self.odds.tail:
            return _("{total} or more", total=low) if upward else _("{total} or less", total=high)
        return low if len(totals) == 1 else _("{low} to {high}", low=low, high=high)
