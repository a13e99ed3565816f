"""The table's base roll, as the rules use it. This is where they meet the dice engine."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import lru_cache
from zlib import crc32

from tablewright.dice.notation import parse_stored
from tablewright.dice.numbers import rounded
from tablewright.dice.odds import Odds, odds
from tablewright.dice.outcome import OUTCOMES
from tablewright.dice.roll import Roll
from tablewright.dice.source import Dice
from tablewright.dice.text.modifiers import parse_modifiers
from tablewright.dice.text.writing import modifier_text
from tablewright.dice.throwing import throw
from tablewright.dice.typed_total import natural_total, throw_total
from tablewright.kernel.event import Die
from tablewright.kernel.free_roll import MAX_DICE_SHOWN
from tablewright.kernel.model import Model
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible, Refusal, Unreadable

# The share of the engine's budget that odds may take while people wait at a table.
PATIENCE = 0.05

Mods = tuple[str, ...]


class BaseRoll(Model):
    """Each roll keeps its own copy, so that it reads and amends the same after the table changes dice."""

    notation: str
    critical: str | None = None
    fumble: str | None = None
    hyperbole: str | None = None
    average: int | None = None


class Fallen(Model):
    sides: int
    face: int
    role: str
    turn: int = 0


class Fall(Model):
    """The dice as they lie, or the total that real ones came to."""

    dice: tuple[Fallen, ...] = ()
    total: int | None = None

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]


class Verdict(Model):
    dice: tuple[Die, ...] = ()
    natural: int
    total: int
    average: int
    degree: int
    outcome: str

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]


class _DryRunDice:
    """Dice for a dry run. They keep changing face, so that an open roll comes to an end."""

    def __init__(self) -> None:
        self._thrown = 0

    def faces(self, count: int, sides: int) -> list[int]:
        self._thrown += count
        return [crc32(str(self._thrown - place).encode()) % sides + 1 for place in range(count)]


class Base:
    def __init__(self, choice: BaseRoll) -> None:
        self.choice = choice
        self.plain = parse_stored(
            choice.notation, "chassis", choice.critical, choice.fumble, choice.hyperbole, choice.average
        )
        self.average, self.maximum, self.minimum = self.plain.average, self.plain.maximum, self.plain.minimum
        # The book's bare "1D".
        self.one_die = self.plain.largest_sides

    def cost(self, share: int) -> int:
        """The whole, half or quarter of the maximum, which is what points buy things at."""
        return max(1, rounded(self.maximum, share))

    def modified(self, mods: Mods) -> Roll:
        """Refuses modifiers that these dice cannot take."""
        return _modified(self.plain, mods)

    def takes(self, mod: str) -> bool:
        try:
            self.modified((mod,))
        except Refusal:
            return False
        return True

    def reading(self, mods: Mods) -> Words:
        return self.modified(mods).reading

    def odds(self, mods: Mods) -> Odds:
        return _odds(self.modified(mods))

    def chances(self, mods: Mods) -> dict[str, Fraction]:
        weights = dict.fromkeys(OUTCOMES, 0)
        for (outcome, _degree), weight in self.odds(mods).degrees.items():
            weights[outcome] += weight
        return {outcome: Fraction(weight, sum(weights.values())) for outcome, weight in weights.items()}

    def first_dice(self, mods: Mods) -> tuple[int, ...]:
        """The dice that are sure to be thrown."""
        return _first_dice(self.modified(mods))

    def unmodified(self, fall: Fall, verdict: Verdict) -> Fall | None:
        """A throw without its modifiers. None if they changed the dice themselves."""
        if fall.total is not None:
            return Fall(total=fall.total) if self.minimum <= fall.total <= self.maximum else None
        own: list[tuple[Fallen, bool]] = []
        for die, shown in zip(fall.dice, verdict.dice, strict=True):
            if die.role in ("base", "special", "explosion") and not die.turn:
                own.append((die, shown.kept))
            elif shown.kept and die.role in ("base", "extra", "reroll"):
                # An extra or rethrown die that counted takes the place of one that did not.
                for at, (other, counted) in enumerate(own):
                    if not counted and (other.role, other.sides) == ("base", die.sides):
                        own[at] = other.edit(face=die.face), True
                        break
        dice = tuple(die for die, _counted in own)
        if sorted(die.sides for die in dice if die.role != "explosion") != sorted(self.first_dice(())):
            return None
        return Fall(dice=dice)

    def typed(self, mods: Mods, shown: int | None) -> Fall:
        """From what real dice came to, if that was typed. A base roll may do arithmetic on it."""
        return Fall() if shown is None else Fall(total=natural_total(self.modified(mods), shown))

    def natural(self, fall: Fall) -> int:
        return throw(self.plain, _DryRunDice(), 1, fall.dice).natural if fall.total is None else fall.total

    def throw(self, mods: Mods, fall: Fall, dice: Dice, sign: int = 1) -> tuple[Fall, Verdict]:
        """Dice that have fallen stay as they lie; only those still lacking are thrown."""
        roll = self.modified(mods)
        if fall.total is None:
            thrown = throw(roll, dice, sign, fall.dice)
        else:
            thrown = throw_total(roll, fall.total, dice, sign, fall.dice)
        if len(thrown.dice) > MAX_DICE_SHOWN or abs(thrown.total) >= 10**15:
            raise too_large()
        lying = tuple(Fallen(sides=d.sides, face=d.face, role=d.role, turn=d.turn) for d in thrown.dice)
        verdict = Verdict(
            dice=tuple(
                Die(sides=d.sides, face=d.face, value=d.value, kept=d.kept, role=d.role) for d in thrown.dice
            ),
            **{name: getattr(thrown, name) for name in ("natural", "total", "average", "degree", "outcome")},
        )
        return fall.edit(dice=lying), verdict


def too_large() -> Impossible:
    return Impossible(
        _(
            "A check takes at most {most} dice and totals of 15 digits. Use a smaller roll.",
            most=MAX_DICE_SHOWN,
        )
    )


@lru_cache(maxsize=512)
def _modified(roll: Roll, mods: Mods) -> Roll:
    return roll.with_modifiers(mods) if mods else roll


@lru_cache(maxsize=128)
def _first_dice(roll: Roll) -> tuple[int, ...]:
    sure = ("base", "special", "extra", "bonus")
    return tuple(die.sides for die in throw(roll, _DryRunDice()).dice if die.role in sure and not die.turn)


@lru_cache(maxsize=128)
def _odds(roll: Roll) -> Odds:
    return odds(roll, limit=PATIENCE)


@lru_cache(maxsize=64)
def base_for(choice: BaseRoll) -> Base:
    return Base(choice)


def _refuse_two_readings(typed: str) -> None:
    if die := re.fullmatch(r"[dD] ?(\d{1,9})", typed):
        raise Unreadable(
            _(
                "“{text}” has two readings. Write +1D{n} to add a die, or +D{n} for dice with more sides.",
                text=typed,
                n=die[1],
            )
        )
    if ratio := re.fullmatch(r"([+−-]?) ?(\d{1,9})/(\d{1,9})", typed):
        sign, above, below = ratio.groups()
        raise Unreadable(
            _(
                "“{text}” has two readings. Write {share} for a share of the total, or {both} for both.",
                text=typed,
                share=f"÷{below}" if above == "1" else f"*{above} MOD÷{below}",
                both=f"{sign or '+'}{above} MOD÷{below}",
            )
        )


def tidy_modifier(typed: str) -> str:
    """A modifier as it is stored and shown: "2" and "MOD + 2" are both "+2"."""
    _refuse_two_readings(typed.strip())
    return " MOD".join(modifier_text(modifier) for modifier in parse_modifiers(typed)).strip()
