"""A competition's chances from here on, with the modifiers that stand and no points spent."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, islice, repeat
from math import sqrt
from statistics import stdev
from typing import NamedTuple

from tablewright.dice.contests import duel, race
from tablewright.games.chassis.book.base import PATIENCE, Base, Mods
from tablewright.games.chassis.book.settings import Settings, base_of
from tablewright.games.chassis.checks.circumstances import standing_factors
from tablewright.games.chassis.competitions.in_turn import Exchanges, against_one, shared
from tablewright.games.chassis.state.contest import MARKS, Contest
from tablewright.games.chassis.state.degree import effect_of
from tablewright.games.chassis.state.rolls import EXTREMES, LOSSES, WINS
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.record import Panel
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Refusal

RUNS = 2_000
_FEWEST_RUNS = 20
# Long competitions get fewer runs, and a wider margin to show for it.
_MOST_ROLLS = 60_000
# Standard errors in a margin at 95% confidence.
_Z = 1.96


@dataclass(frozen=True, slots=True)
class Outlook:
    win: Fraction | float
    tie: Fraction | float
    # In rolls, by all of the party.
    length: Fraction | float
    # Of the chance to win, at 95% confidence. None when the figures are exact.
    margin: float | None = None
    # What a skirmish will cost the party in all.
    stress: Fraction | float | None = None
    # Of a skirmish's length and its stress, at 95% confidence.
    spread: tuple[float, float] = (0, 0)

    def words(self) -> Words:
        rolls = f"{float(self.length):.1f}"
        if self.stress is not None and self.margin is None:
            stress = f"{float(self.stress):.1f}"
            return _(
                "On average {rolls} rolls and {stress} stress in all (exact)", rolls=rolls, stress=stress
            )
        if self.stress is not None:
            rolls, stress = (
                f"{float(mean):.1f} ± {max(margin, 0.1):.1f}"
                for mean, margin in zip((self.length, self.stress), self.spread, strict=True)
            )
            return _(
                "On average {rolls} rolls and {stress} stress in all (simulated)", rolls=rolls, stress=stress
            )
        values = {"chance": f"{float(self.win):.1%}", "rolls": rolls}
        if self.margin is not None:
            margin = f"{self.margin:.1%}"
            return _(
                "{chance} ± {margin} to win, in about {rolls} rolls (simulated)", margin=margin, **values
            )
        line = _("{chance} to win, in {rolls} rolls on average (exact)", **values)
        return (
            joined((line, _("{chance} for both limits at once", chance=f"{float(self.tie):.1%}")))
            if self.tie
            else line
        )


class _Fighter(NamedTuple):
    points: int
    weapon: str | None = None
    armour: str | None = None


class _Field(NamedTuple):
    """All that a forecast depends on, so that it is worked out once."""

    base: Base
    style: str
    extra_die: bool
    party: tuple[_Fighter, ...]
    # A track is one foe and one shared fighter; a horde is one foe.
    foes: tuple[_Fighter, ...]
    # Each fighter's standing modifiers against each foe.
    mods: tuple[tuple[Mods, ...], ...]


def forecast(state: State, contest: Contest) -> Outlook | None:
    """None once it is decided, where points are hidden from this seat, or where the odds are out of reach."""
    party, foes = contest.standing(state, contest.party), contest.standing(state, contest.foes)
    if contest.foes:
        # One whose points are hidden stands until the GM gives their fate, even with none left.
        party, foes = ([each for each in side if contest.left(state, each) != 0] for side in (party, foes))
    if contest.result(state) or not party:
        return None

    def fighter(sheet: Sheet) -> _Fighter:
        armed = contest.style != "points"
        return _Fighter(contest.left(state, sheet) or 0, *((sheet.weapon, sheet.armour) if armed else ()))

    ours, theirs = tuple(map(fighter, party)), tuple(map(fighter, foes))
    if contest.style == "track":
        ours, theirs = (_Fighter(contest.ko_limit - contest.ko),), (_Fighter(contest.ok_needed - contest.ok),)
    elif contest.style == "skirmish":
        theirs = (_Fighter(contest.minions * contest.minion_hp - contest.damage),)
    elif not foes or any(contest.left(state, sheet) is None for sheet in (*party, *foes)):
        return None
    facing: list[Sheet | None] = [*foes] or [None]
    mods = tuple(
        tuple(tuple(each.mod for each in standing_factors(state, sheet, foe)) for foe in facing)
        for sheet in party
    )
    extra_die = state.one(Settings).extreme == "+1D"
    return _forecast(_Field(base_of(state), contest.style, extra_die, ours, theirs, mods))


def panel_with_forecast(contest: Contest, state: State) -> Panel:
    panel, outlook = contest.panel(state), forecast(state, contest)
    return Panel(panel.title, (*panel.rows, (_("Forecast"), outlook.words()))) if outlook else panel


@lru_cache(maxsize=256)
def _forecast(field: _Field) -> Outlook | None:
    try:
        return _exact(field) or _in_turn(field) or _simulated(field)
    except Refusal:
        return None


def _exact(field: _Field) -> Outlook | None:
    if field.style == "skirmish" or len(field.party) + len(field.foes) > 2 or len(set(field.mods)) > 1:
        return None
    (ours,), (theirs,), odds = field.party, field.foes, field.base.odds(field.mods[0][0])

    def blow(weapon: str | None, armour: str | None) -> Callable[[int, bool], int | Mapping[int, int]]:
        def effect(size: int, extreme: bool) -> int | Mapping[int, int]:
            if not (extreme and field.extra_die):
                return effect_of(size, extreme, weapon, armour)
            sizes = [effect_of(size, face, weapon, armour) for face in range(1, field.base.one_die + 1)]
            return {each: sizes.count(each) for each in set(sizes)}

        return effect

    try:
        if field.style == "track":
            result = race(odds, theirs.points, ours.points, limit=PATIENCE)
        else:
            dealt, taken = blow(ours.weapon, theirs.armour), blow(theirs.weapon, ours.armour)
            result = duel(odds, ours.points, theirs.points, dealt, taken, limit=PATIENCE)
    except Refusal:
        return None
    return Outlook(result.win, result.tie, result.length)


def _in_turn(field: _Field) -> Outlook | None:
    if len(field.foes) > 1:
        return None
    points, theirs = [each.points for each in field.party], field.foes[0].points
    party = [
        _exchanges(field, field.party[turn % len(points)], mods) for turn, (mods,) in enumerate(field.mods)
    ]
    if field.style == "skirmish":
        found = shared(party, None, theirs)
        return Outlook(found.win, 0, found.rolls, stress=found.taken) if found else None
    if field.style == "track":
        found = shared(party, points[0], theirs)
    else:
        found = against_one(list(zip(party, points, strict=True)), theirs)
    return Outlook(found.win, found.tie, found.rolls) if found else None


def _exchanges(field: _Field, me: _Fighter, mods: Mods) -> Exchanges:
    spread = field.base.spread(mods)
    whole, chances = sum(spread.values()), defaultdict[tuple[int, int], float](float)
    for verdict, weight in spread.items():
        # No 1D follows a plain success or failure.
        faces = 1 if verdict[0] in ("success", "failure") else field.base.one_die
        for face in range(1, faces + 1):
            exchange = _exchange(field, me, field.foes[0], verdict, repeat(face).__next__)
            chances[exchange] += weight / (whole * faces)
    return chances


def _uniform() -> Iterator[float]:
    """Knuth's 64-bit congruential generator, from a fixed start: the same table gets the same forecast."""
    state = 1
    while True:
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        yield (state >> 11) / 2**53


def _thrower(base: Base, mods: Mods, chance: Iterator[float]) -> Callable[[], tuple[str, int]]:
    spread = base.spread(mods)
    verdicts, whole = list(spread), sum(spread.values())
    edges = [weight / whole for weight in accumulate(spread.values())]
    return lambda: verdicts[bisect(edges, next(chance))]


class _Run(NamedTuple):
    won: bool
    lost: bool
    rolls: int
    taken: int


def _runs(field: _Field) -> Iterator[_Run]:
    """The party rolls in turn, all against the first foe still standing, until the rolls are used up."""
    chance, budget, mortal = _uniform(), _MOST_ROLLS, field.style != "skirmish"
    throwers = [[_thrower(field.base, mods, chance) for mods in against] for against in field.mods]

    def one_die() -> int:
        return int(next(chance) * field.base.one_die) + 1

    while budget > 0:
        ours, theirs = [each.points for each in field.party], [each.points for each in field.foes]
        foe = next((at for at, points in enumerate(theirs) if points > 0), len(theirs))
        turn, rolls, suffered = -1, 0, 0
        while foe < len(theirs) and (not mortal or max(ours) > 0):
            turn = (turn + 1) % len(throwers)
            me = turn % len(ours)
            if mortal and ours[me] <= 0:
                continue
            if (rolls := rolls + 1) > _MOST_ROLLS:
                return
            dealt, taken = _exchange(field, field.party[me], field.foes[foe], throwers[turn][foe](), one_die)
            theirs[foe], ours[me], suffered = theirs[foe] - dealt, ours[me] - taken, suffered + taken
            while foe < len(theirs) and theirs[foe] <= 0:
                foe += 1
        budget -= rolls
        yield _Run(foe == len(theirs), mortal and max(ours) <= 0, rolls, suffered)


def _simulated(field: _Field) -> Outlook | None:
    runs = list(islice(_runs(field), RUNS))
    if (count := len(runs)) < _FEWEST_RUNS:
        return None
    wins, ties = sum(run.won and not run.lost for run in runs), sum(run.won and run.lost for run in runs)
    lengths, costs = [run.rolls for run in runs], [run.taken for run in runs]
    # Agresti and Coull's interval, which does not shrink to nothing when every run ends alike.
    centre = (wins + 2) / (count + 4)
    margin = _Z * sqrt(centre * (1 - centre) / (count + 4))
    outlook = Outlook(Fraction(wins, count), Fraction(ties, count), Fraction(sum(lengths), count), margin)
    if field.style != "skirmish":
        return outlook
    spread = _Z * stdev(lengths) / sqrt(count), _Z * stdev(costs) / sqrt(count)
    return replace(outlook, stress=Fraction(sum(costs), count), spread=spread)


def _exchange(
    field: _Field, me: _Fighter, foe: _Fighter, verdict: tuple[str, int], one_die: Callable[[], int]
) -> tuple[int, int]:
    """What one roll costs the foe and the roller."""
    outcome, degree = verdict
    if field.style == "track":
        return MARKS[outcome]
    extreme: bool | int = outcome in EXTREMES and (not field.extra_die or one_die())
    if outcome in WINS:
        return effect_of(degree, extreme, me.weapon, foe.armour), 0
    if outcome in LOSSES:
        return 0, effect_of(degree, extreme, foe.weapon, None if field.style == "skirmish" else me.armour)
    both = one_die() if field.style == "skirmish" else 0
    return both, both
