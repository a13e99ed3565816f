"""A whole roll: the base, its modifiers, and what makes it special."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from math import comb
from typing import Any

from tablewright.dice import measures
from tablewright.dice.model.conditions import checks
from tablewright.dice.model.plan import Plan
from tablewright.dice.model.scoring import by_rank, window
from tablewright.dice.model.tree import Base, Modifier, Pool, pools
from tablewright.dice.planning import Specials, make_plan
from tablewright.dice.text.modifiers import stored_modifiers
from tablewright.dice.text.writing import formula_text
from tablewright.phrase import Phrase

# Dice, sides, kept ranks and constant of a plain sum, which is thrown and worked out by a shorter way.
Simple = tuple[int, int, slice | None, int]


class Roll:
    """Immutable, and known to be throwable. Derived values are worked out when first asked for."""

    base: Base
    modifiers: tuple[Modifier, ...]
    specials: Specials
    given_average: int | None
    label: str
    notation: str | None
    plan: Plan
    simple: Simple | None

    def __init__(
        self,
        base: Base,
        modifiers: tuple[Modifier, ...] = (),
        specials: Specials = ((), (), ()),
        given_average: int | None = None,
        label: str = "",
        notation: str | None = "chassis",
    ) -> None:
        plan = make_plan(base, modifiers, specials)
        vars(self).update(
            base=base,
            modifiers=modifiers,
            specials=specials,
            given_average=given_average,
            label=label,
            notation=notation,
            plan=plan,
            simple=_simple(plan),
        )

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("a roll cannot be changed")

    def _identity(self) -> tuple[Base, tuple[Modifier, ...], Specials, int | None, str]:
        return self.base, self.modifiers, self.specials, self.given_average, self.label

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Roll) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"Roll({self.text!r})"

    def with_modifiers(self, texts: Iterable[str]) -> Roll:
        """This roll with more modifiers, each as `modifier_text` writes it."""
        added = tuple(modifier for text in texts for modifier in stored_modifiers(text))
        base, modifiers, specials, average, label = self._identity()
        return Roll(base, modifiers + added, specials, average, label, self.notation)

    def same_dice(self, other: Roll) -> bool:
        return self.plan.body == other.plan.body

    @property
    def formula(self) -> str:
        return formula_text(self.base, self.modifiers, self.notation)

    @property
    def text(self) -> str:
        return f"{self.formula} # {self.label}" if self.label else self.formula

    @cached_property
    def reading(self) -> Phrase:
        from tablewright.dice.text.reading import reading  # noqa: PLC0415 (starts faster)

        return reading(self.base, self.modifiers, self.plan, self.given_average)

    @cached_property
    def average(self) -> int:
        if self.given_average is not None:
            return self.given_average
        return measures.average(self.base.body) + self.base.offset

    @property
    def minimum(self) -> int:
        return measures.extremes(self.base.body)[0] + self.base.offset

    @property
    def maximum(self) -> int:
        return measures.extremes(self.base.body)[1] + self.base.offset

    @property
    def largest_sides(self) -> int:
        return max(group.sides for pool in pools(self.base.body) for group in pool.groups)

    @property
    def asks_sign(self) -> bool:
        return self.plan.swing != 0

    @cached_property
    def effort(self) -> int:
        """About the steps that one throw takes, with no rethrow."""
        plan = self.plan
        if self.simple:
            return 30 + 3 * self.simple[0]
        steps = 200 + 20 * sum(len(check.numbers) + 1 for check in checks(plan.triggers))
        steps += sum(
            40 + 20 * modifier.dice.number for modifier in plan.bonuses + plan.opens if modifier.dice
        )
        for pool in plan.pools:
            dice = pool.thrown
            ways = 0 if by_rank(pool) else comb(dice, pool.number)
            steps += 100 + dice * (15 + 2 * len(plan.changes) + 2 * len(plan.triggers) + 2 * ways)
        return steps


def _simple(plan: Plan) -> Simple | None:
    pool = plan.body
    if not isinstance(pool, Pool) or pool.combine != "sum" or pool.explodes or pool.extra or pool.groups[1:]:
        return None
    number, sides, scale = pool.groups[0]
    if scale or plan != Plan(pool, plan.pools, plan.offset, flat=plan.flat):
        return None
    return number, sides, slice(*window(pool, number)) if pool.keeps else None, plan.offset + plan.flat
