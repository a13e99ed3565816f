"""A throw in a few words, for the button that makes it and the keypad that asks for its dice."""

from collections.abc import Mapping
from fractions import Fraction

from tablewright.dice.source import Throw
from tablewright.games.chassis.checks.foretelling import heading
from tablewright.games.chassis.state.rolls import WINS, Roll, roller_of
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.state import State
from tablewright.phrase import Words, _


def billed(state: State, roll: Roll) -> Words:
    """It is also made from the whole state, so it leaves out what a player may not know."""
    sheet, target = roller_of(state, roll), state.get(Sheet, roll.stake.target)
    if roll.sight != "open" or (target and target.hidden):
        return _("{name}'s roll", name=sheet.name)
    return heading(state, roll, sheet, target)


def throw_of(state: State, roll: Roll) -> Throw:
    return Throw(billed(state, roll))


def in_brief(about: Words, chances: Mapping[str, Fraction]) -> Words:
    chance = f"{float(sum(chances.get(outcome, 0) for outcome in WINS)):.0%}"
    return _("{roll}: {chance} to succeed", roll=about, chance=chance)
