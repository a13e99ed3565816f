"""A competition's chances from here on, with the modifiers that stand and no points spent."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import accumulate, cycle, islice, repeat
from math import ceil, floor, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from tablewright.dice.contests import duel, race
from tablewright.games.chassis.book.base import PATIENCE, Base, Mods
from tablewright.games.chassis.book.settings import Settings, base_of
from tablewright.games.chassis.checks.circumstances import standing_factors
from tablewright.games.chassis.competitions.in_turn import Exchanges, Prospect, against_one, shared
from tablewright.games.chassis.state.clock import Clock
from tablewright.games.chassis.state.contest import MARKS, Contest
from tablewright.games.chassis.state.degree import effect_of
from tablewright.games.chassis.state.rolls import EXTREMES, LOSSES, WINS
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.state import Panel, State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Refusal

RUNS = 2_000
_FEWEST_RUNS = 20
# Long competitions get fewer runs, and a wider margin to show for it.
_MOST_ROLLS = 60_000
# Standard errors in a margin at 95% confidence.
_Z = 1.96


class Outlook(NamedTuple):
    mean: Prospect
    # Of each figure, at 95% confidence. None when they are exact.
    margin: Prospect | None
    # A skirmish cannot be lost, so its forecast is of the stress that it will cost.
    skirmish: bool
    # Whose chance it is, where PCs are on both sides.
    side: tuple[str, ...] = ()

    def words(self) -> Words:
        return joined((joined(self.side), self._figures()), ": ") if self.side else self._figures()

    def _figures(self) -> Words:
        mean, margin = self.mean, self.margin
        figures = {"chance": f"{mean.win:.1%}", "rolls": f"{mean.rolls:.1f}", "stress": f"{mean.taken:.1f}"}
        if self.skirmish and margin:
            figures["rolls"] += f" ± {max(margin.rolls, 0.1):.1f}"
            figures["stress"] += f" ± {max(margin.taken, 0.1):.1f}"
            return _("On average {rolls} rolls and {stress} stress in all (simulated)", **figures)
        if self.skirmish:
            return _("On average {rolls} rolls and {stress} stress in all (exact)", **figures)
        # A margin must not reach below no chance or above certainty.
        if margin and mean.win <= margin.win:
            figures["chance"] = f"{ceil((mean.win + margin.win) * 100)}%"
            return _("Under {chance} to win, in about {rolls} rolls (simulated)", **figures)
        if margin and mean.win + margin.win >= 1:
            figures["chance"] = f"{floor((mean.win - margin.win) * 100)}%"
            return _("Over {chance} to win, in about {rolls} rolls (simulated)", **figures)
        if margin:
            figures["margin"] = f"{margin.win:.1%}"
            return _("{chance} ± {margin} to win, in about {rolls} rolls (simulated)", **figures)
        line = _("{chance} to win, in {rolls} rolls on average (exact)", **figures)
        tie = _("{chance} for both limits at once", chance=f"{mean.tie:.1%}")
        return joined((line, tie)) if mean.tie else line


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
    # The PCs of the other side, with each one's place among the foes, and modifiers.
    rivals: tuple[tuple[int, Mods], ...]
    # The turns from here on, as places among the party and then the rivals.
    order: tuple[int, ...]


def forecast(state: State, contest: Contest) -> Outlook | None:
    """None once it is decided, where points are hidden from this seat, or where the odds are out of reach."""
    party, foes = contest.standing(state, contest.party), contest.standing(state, contest.foes)
    if contest.by_points:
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

    def standing(sheet: Sheet, foe: Sheet | None = None) -> Mods:
        return tuple(each.mod for each in standing_factors(state, sheet, foe if foe and foe.npc else None))

    facing: list[Sheet | None] = [*foes[: len(theirs)]] or [None]
    mods = tuple(tuple(standing(sheet, foe) for foe in facing) for sheet in party)
    rivals = tuple((at % len(theirs), standing(each)) for at, each in enumerate(foes) if not each.npc)
    extra_die = state.one(Settings).extreme == "+1D"
    rollers, acted = [*party, *(each for each in foes if not each.npc)], state.one(Clock).acted
    order = tuple(sorted(range(len(rollers)), key=lambda at: rollers[at].id in acted))
    outlook = _forecast(_Field(base_of(state), contest.style, extra_die, ours, theirs, mods, rivals, order))
    return outlook._replace(side=contest.names(state, contest.party)) if outlook and rivals else outlook


def panel_with_forecast(contest: Contest, state: State) -> Panel:
    panel, outlook = contest.panel(state), forecast(state, contest)
    return Panel(panel.title, (*panel.rows, (_("Forecast"), outlook.words()))) if outlook else panel


@lru_cache(maxsize=256)
def _forecast(field: _Field) -> Outlook | None:
    try:
        exact = _alike(field) or _in_turn(field)
        return Outlook(exact, None, field.style == "skirmish") if exact else _simulated(field)
    except Refusal:
        return None


def _alike(field: _Field) -> Prospect | None:
    """Where every roll is like the last, the dice engine is quicker and reaches further."""
    if field.rivals:
        return None
    if field.style == "skirmish" or len(field.party) + len(field.foes) > 2 or len(set(field.mods)) > 1:
        return None
    (ours,), (theirs,), odds = field.party, field.foes, field.base.odds(field.mods[0][0])

    def blow(by: _Fighter, to: _Fighter, size: int, extreme: bool) -> int | Counter[int]:
        if not (extreme and field.extra_die):
            return effect_of(size, extreme, by.weapon, to.armour)
        return Counter(effect_of(size, face + 1, by.weapon, to.armour) for face in range(field.base.one_die))

    try:
        if field.style == "track":
            result = race(odds, theirs.points, ours.points, limit=PATIENCE)
        else:
            dealt, taken = partial(blow, ours, theirs), partial(blow, theirs, ours)
            result = duel(odds, ours.points, theirs.points, dealt, taken, limit=PATIENCE)
    except Refusal:
        return None
    return Prospect(float(result.win), float(result.tie), float(result.length))


def _in_turn(field: _Field) -> Prospect | None:
    if len(field.foes) > 1:
        return None
    points, theirs = [each.points for each in field.party], field.foes[0].points
    party = [
        _exchanges(field, field.party[turn % len(points)], field.foes[0], mods)
        for turn, (mods,) in enumerate(field.mods)
    ]
    if field.rivals:
        answers = (_exchanges(field, field.foes[0], field.party[0], mods) for _at, mods in field.rivals)
        party += [{(taken, dealt): chance for (dealt, taken), chance in each.items()} for each in answers]
    party = [party[at] for at in field.order]
    if field.rivals:
        return shared(party, points[0], theirs) if len(points) == 1 else None
    if field.style in ("track", "skirmish"):
        return shared(party, points[0] if field.style == "track" else None, theirs)
    return against_one(list(zip(party, (points[at] for at in field.order), strict=True)), theirs)


def _exchanges(field: _Field, me: _Fighter, foe: _Fighter, mods: Mods) -> Exchanges:
    spread = field.base.odds(mods).degrees
    whole, chances = sum(spread.values()), defaultdict[tuple[int, int], float](float)
    for verdict, weight in spread.items():
        # No 1D follows a plain success or failure.
        faces = 1 if verdict[0] in ("success", "failure") else field.base.one_die
        for face in range(1, faces + 1):
            exchange = _exchange(field, me, foe, verdict, repeat(face).__next__)
            chances[exchange] += weight / (whole * faces)
    return chances


def _uniform() -> Iterator[float]:
    """Knuth's 64-bit congruential generator, from a fixed start: the same table gets the same forecast."""
    state = 1
    while True:
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        yield (state >> 11) / 2**53


def _thrower(base: Base, mods: Mods, chance: Iterator[float]) -> Callable[[], tuple[str, int]]:
    spread = base.odds(mods).degrees
    verdicts, whole = list(spread), sum(spread.values())
    edges = [weight / whole for weight in accumulate(spread.values())]
    return lambda: verdicts[bisect(edges, next(chance))]


def _runs(field: _Field) -> Iterator[Prospect]:
    """The PCs roll in turn, each against the first opponent still standing, until the rolls are used up."""
    chance, budget, mortal = _uniform(), _MOST_ROLLS, field.style != "skirmish"
    throwers = [[_thrower(field.base, mods, chance) for mods in against] for against in field.mods]
    answers = [(at, _thrower(field.base, mods, chance)) for at, mods in field.rivals]

    def one_die() -> int:
        return int(next(chance) * field.base.one_die) + 1

    while budget > 0:
        ours, theirs = [each.points for each in field.party], [each.points for each in field.foes]
        foe = next((at for at, points in enumerate(theirs) if points > 0), len(theirs))
        turns, rolls, suffered = cycle(field.order), 0, 0
        while foe < len(theirs) and (not mortal or max(ours) > 0):
            turn = next(turns)
            rival, answer = answers[turn - len(throwers)] if turn >= len(throwers) else (foe, None)
            me = next(at for at, points in enumerate(ours) if points > 0) if answer else turn % len(ours)
            if theirs[rival] <= 0 or (mortal and ours[me] <= 0):
                continue
            if (rolls := rolls + 1) > _MOST_ROLLS:
                return
            if answer:
                taken, dealt = _exchange(field, field.foes[rival], field.party[me], answer(), one_die)
            else:
                dealt, taken = _exchange(
                    field, field.party[me], field.foes[foe], throwers[turn][foe](), one_die
                )
            theirs[rival], ours[me], suffered = theirs[rival] - dealt, ours[me] - taken, suffered + taken
            while foe < len(theirs) and theirs[foe] <= 0:
                foe += 1
        budget -= rolls
        won, lost = foe == len(theirs), mortal and max(ours) <= 0
        yield Prospect(won and not lost, won and lost, rolls, suffered)


def _simulated(field: _Field) -> Outlook | None:
    runs = list(islice(_runs(field), RUNS))
    if (count := len(runs)) < _FEWEST_RUNS:
        return None
    wins, ties, lengths, costs = zip(*runs, strict=True)
    # Agresti and Coull's interval, which does not shrink to nothing when every run ends alike.
    centre = (sum(wins) + 2) / (count + 4)
    margin = Prospect(
        win=_Z * sqrt(centre * (1 - centre) / (count + 4)),
        rolls=_Z * stdev(lengths) / sqrt(count),
        taken=_Z * stdev(costs) / sqrt(count),
    )
    return Outlook(Prospect(*map(fmean, (wins, ties, lengths, costs))), margin, field.style == "skirmish")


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
