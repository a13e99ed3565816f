"""The immutable parts of a roll."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

Notation = Literal["chassis", "common"]

# Each way to combine dice, and each way to score a die, with the book's symbol.
COMBINATIONS = {
    "sum": "+",
    "product": "*",
    "highest": ">",
    "lowest": "<",
    "center": "<>",
    "subtracted": "-",
    "retracted": "±",
    "divided": "÷",
    "undivided": "÷÷",
    "numerator": "%",
}
SCALES = {"unitary": "∅", "binary": "°", "ternary": "Δ", "quaternary": "□"}
TWO_DICE_ONLY = ("retracted", "undivided")
ORDERED = (*TWO_DICE_ONLY, "numerator")
# A higher die never lowers these.
RISING = ("sum", "highest", "lowest", "center")
FATE = (-1, 0, 1)


class Group(NamedTuple):
    """Like dice. `scale` is empty for plain faces, a key of SCALES, or each face's own value."""

    number: int
    sides: int
    scale: str | tuple[int, ...] = ""


class Pool(NamedTuple):
    """Dice that give one total. Only modifiers set `extra` and `best`."""

    groups: tuple[Group, ...]
    combine: str = "sum"
    explodes: bool = False
    keeps: tuple[tuple[str, int], ...] = ()
    extra: tuple[Group, ...] = ()
    best: bool = True

    @property
    def number(self) -> int:
        groups = self.groups
        return groups[0].number if len(groups) == 1 else sum([group.number for group in groups])

    @property
    def thrown(self) -> int:
        """Its dice with the extra ones, before any explodes."""
        return self.number + sum([group.number for group in self.extra])


class Chain(NamedTuple):
    """Arithmetic from left to right: `rest` holds either `+` and `-` steps, or `*` and `/` steps."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    @property
    def adds(self) -> bool:
        return self.rest[0][0] in "+-"

    @property
    def steps(self) -> tuple[tuple[str, "Node"], ...]:
        """Every part with its sign. The first is added, or is a factor."""
        return (("+" if self.adds else "*", self.first), *self.rest)


Node = int | Pool | Chain


class Base(NamedTuple):
    """A roll with no modifiers. `offset` is plain arithmetic's constant; `special` the `&` die's sides."""

    body: Node
    offset: int = 0
    special: int = 0


class Check(NamedTuple):
    """One test of a throw. `subject` is total, special, all, has, no or doubles."""

    subject: str
    relation: str = ""
    numbers: tuple[int, ...] = ()


# Alternatives joined by `or`, each made of checks joined by `and`. An empty one never holds.
Condition = tuple[tuple[Check, ...], ...]


class Modifier(NamedTuple):
    """One MOD.

    add, swing  `amount` on the total, or on each die that `target` names; a swing goes either way
    set         the dice that `target` names score `amount`
    dice        `dice` added to the total, `amount` being their sign
    times, over the total multiplied or divided by `amount / per`
    sides, number  `amount` more sides, or more dice
    extra       `amount` extra dice, negative for the worst total; `dice` gives their size
    replace     `base` is thrown instead
    reroll      `target` is an outcome, or one die
    again       a rethrow for as long as `when` holds, which may also guard add and dice
    """

    kind: str
    amount: int = 0
    per: int = 1
    dice: Group | None = None
    target: str = ""
    when: Condition = ()
    base: Base | None = None


def pools(node: Node) -> list[Pool]:
    """Every pool, in the order written."""
    if isinstance(node, Pool):
        return [node]
    if isinstance(node, int):
        return []
    return pools(node.first) + [pool for _sign, part in node.rest for pool in pools(part)]


def with_pools(node: Node, others: Iterator[Pool]) -> Node:
    """The same arithmetic on other pools, which are given in the order written."""
    if isinstance(node, Chain):
        first = with_pools(node.first, others)
        return Chain(first, tuple((sign, with_pools(part, others)) for sign, part in node.rest))
    return next(others) if isinstance(node, Pool) else node
