"""Throwing a roll, and judging the same faces again."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from tablewright.dice import limits
from tablewright.dice.model.conditions import flags_of
from tablewright.dice.model.faces import face_value
from tablewright.dice.model.scoring import Score, score, single_out
from tablewright.dice.model.tree import Group, Modifier
from tablewright.dice.outcome import AGAIN, HYPERBOLE, OPEN, SPECIALS, Outcome, judge
from tablewright.dice.roll import Roll
from tablewright.dice.source import Dice, TypedDice
from tablewright.phrase import _
from tablewright.refusal import Impossible


class Die(NamedTuple):
    """One thrown die.

    `role` is base, extra, special, bonus, explosion, reroll or open. `turn` counts the rethrows before it.
    """

    sides: int
    face: int
    value: int
    kept: bool
    role: str
    turn: int


class Thrown(Protocol):
    """As much of a die as is needed to keep its face."""

    @property
    def sides(self) -> int: ...
    @property
    def face(self) -> int: ...
    @property
    def role(self) -> str: ...
    @property
    def turn(self) -> int: ...


class Throw:
    """A thrown roll. `natural` is what the kept dice of the first throw show, before any modifier."""

    __slots__ = ("_dice", "counts", "degree", "faces", "natural", "outcome", "roll", "total")

    def __init__(
        self, roll: Roll, faces: list[int], natural: int, total: int, flags: int, dice: tuple[Die, ...] | None
    ) -> None:
        self.roll = roll
        self.faces = faces
        self.natural = natural
        self.total = total
        self.outcome: Outcome
        self.outcome, self.degree = judge(total - roll.average, SPECIALS[flags & HYPERBOLE])
        self.counts: dict[int, int] | None = None
        self._dice = dice

    @property
    def dice(self) -> tuple[Die, ...]:
        if self._dice is None:
            self._dice = Thrower(self.roll, TypedDice(self.faces)).throw().dice
        return self._dice

    @property
    def average(self) -> int:
        return self.roll.average

    @property
    def label(self) -> str:
        return self.roll.label

    @property
    def reading(self) -> str:
        return str(self.roll.reading)

    def as_json(self) -> dict[str, object]:
        fields = ("reading", "label", "faces", "total", "average", "degree", "outcome")
        document: dict[str, object] = {field: getattr(self, field) for field in fields}
        if self.counts is not None:
            document["counts"] = {str(total): count for total, count in self.counts.items()}
        return document

    def __repr__(self) -> str:
        return f"<Throw {self.roll.formula}: faces {self.faces}, total {self.total}, {self.outcome}>"


def throw(roll: Roll, dice: Dice, sign: int = 1, keep: Iterable[Thrown] = ()) -> Throw:
    """Throw a roll. Dice in `keep` stay as they fell, so only the ones that it lacks are thrown.

    `sign` is the player's pick for a bare MOD±n.
    """
    simple = roll.simple
    if simple is None or keep:
        return Thrower(roll, dice, sign, keep).throw()
    number, sides, ranks, added = simple
    faces = dice.faces(number, sides)
    natural = sum(faces if ranks is None else sorted(faces)[ranks])
    return Throw(roll, faces, natural, natural + added, 0, None)


def count_totals(
    roll: Roll, dice: Dice, times: int, sign: int = 1, first: Throw | None = None
) -> dict[int, int]:
    """How often each total comes up in `times` throws, of which `first` is already made."""
    fewest_dice = sum(pool.number for pool in roll.plan.pools)
    most = min(limits.MAX_TIMES, limits.REPEATING // roll.effort, limits.MAX_REPEATED_DICE // fewest_dice)
    if not 1 <= times <= most:
        raise Impossible(_("This roll can be repeated from 1 to {limit} times.", limit=f"{most:,}"))
    counts: dict[int, int] = {}
    thrown = 0
    for time in range(times):
        result = first if first and not time else throw(roll, dice, sign)
        counts[result.total] = counts.get(result.total, 0) + 1
        # Rethrows and explosions are not known beforehand.
        thrown += len(result.faces)
        if thrown > limits.MAX_REPEATED_DICE:
            raise limits.too_many_dice(limits.MAX_REPEATED_DICE)
    return dict(sorted(counts.items()))


class Thrower:
    """One throw in progress. Dice are asked for as they are written, then as they become needed."""

    def __init__(self, roll: Roll, source: Dice, sign: int = 1, keep: Iterable[Thrown] = ()) -> None:
        self.roll = roll
        self.plan = roll.plan
        self.source = source
        self.sign = -1 if sign < 0 else 1
        self.dice: list[Die] = []
        self.turn = 0
        self.bonus = 0
        self.lying: dict[tuple[int, str, int], list[int]] = {}
        for die in keep:
            self.lying.setdefault((die.turn, die.role, die.sides), []).append(die.face)

    def throw(self) -> Throw:
        result = self._attempt()
        if result.outcome not in self.plan.rerolled_outcomes:
            return result
        self.dice = [die._replace(kept=False) for die in self.dice]
        self.turn += 1
        self.bonus = 0
        return self._attempt()

    def _attempt(self) -> Throw:
        natural, total, flags = self.first_throw()
        total += self.plan.offset
        for place, modifier in enumerate(self.plan.opens):
            if flags & OPEN << place:
                total += self._added(modifier, "open")
        again = flags & AGAIN
        while again:
            self.turn += 1
            most = min(limits.MAX_RETHROWS, limits.RETHROWING // self.roll.effort)
            if self.turn > most:
                raise Impossible(
                    _(
                        "The roll was still going at the limit of {limit} rethrows. Use a rarer condition.",
                        limit=f"{most:,}",
                    )
                )
            scored, later = self._result_dice(first=False)
            total += scored.total + self.plan.offset
            again = later & AGAIN
        total = self.plan.multiplied(total) + self.bonus + self.plan.flat + self.sign * self.plan.swing
        return Throw(self.roll, [die.face for die in self.dice], natural, total, flags, tuple(self.dice))

    def first_throw(self) -> tuple[int, int, int]:
        """The natural total, the total after per-die modifiers, and what the conditions set off."""
        scored, flags = self._result_dice(first=True)
        return scored.natural, scored.total, flags

    def add_bonuses(self, bonuses: Sequence[Modifier]) -> None:
        self.bonus += sum(self._added(modifier, "bonus") for modifier in bonuses)

    def _added(self, modifier: Modifier, role: str) -> int:
        if modifier.dice is None:
            return modifier.amount
        total = 0
        for _group, at in self._draw(modifier.dice, role):
            self.dice[at] = self.dice[at]._replace(value=modifier.amount * self.dice[at].value)
            total += self.dice[at].value
        return total

    def _draw(self, group: Group, role: str) -> list[tuple[Group, int]]:
        """Throw a group, and say where in `self.dice` each die went."""
        number, sides, _scale = group
        start = len(self.dice)
        if start + number > limits.MAX_THROWN:
            raise limits.too_many_dice(limits.MAX_THROWN)
        lying = self.lying.get((self.turn, role, sides), [])
        faces = lying[:number]
        del lying[:number]
        if len(faces) < number:
            faces += self.source.faces(number - len(faces), sides)
        self.dice += [Die(sides, face, face_value(group, face), True, role, self.turn) for face in faces]
        return [(group, at) for at in range(start, start + number)]

    def _result_dice(self, first: bool) -> tuple[Score, int]:
        plan, dice = self.plan, self.dice
        placed = [[die for group in pool.groups for die in self._draw(group, "base")] for pool in plan.pools]
        special = dice[self._draw(Group(1, plan.special), "special")[0][1]].face if plan.special else 0
        bonuses = plan.bonuses if first else ()
        self.add_bonuses(bonuses[: plan.bonuses_first])
        for pool, places in zip(plan.pools, placed, strict=True):
            places += [die for group in pool.extra for die in self._draw(group, "extra")]
        self.add_bonuses(bonuses[plan.bonuses_first :])
        for pool, places in zip(plan.pools, placed, strict=True):
            wave = places if pool.explodes else []
            while tops := sum(dice[at].face == group.sides for group, at in wave):
                wave = self._draw(pool.groups[0]._replace(number=tops), "explosion")
                places += wave

        def judged() -> tuple[list[list[tuple[Group, int]]], Score, int]:
            hands = [[(group, dice[at].face) for group, at in places] for places in placed]
            scored = score(plan.body, plan.pools, hands, plan.changes)
            return hands, scored, flags_of(plan.triggers, scored.faces, scored.natural, special)

        hands, scored, flags = judged()
        if first and plan.rerolled_dice and not flags & HYPERBOLE:
            for index, place in sorted({single_out(hands, target) for target in plan.rerolled_dice}):
                group, at = placed[index][place]
                dice[at] = dice[at]._replace(kept=False)
                placed[index][place] = self._draw(group._replace(number=1), "reroll")[0]
            hands, scored, flags = judged()
        for places, values, kept in zip(placed, scored.values, map(set, scored.kept), strict=True):
            for place, (_group, at) in enumerate(places):
                if place not in kept or values[place] != dice[at].value:
                    dice[at] = dice[at]._replace(value=values[place], kept=place in kept)
        return scored, flags
