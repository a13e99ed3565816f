from fractions import Fraction
from functools import cache

import pytest

import tablewright
from tablewright.dice.contests import duel, race
from tablewright.dice.notation import parse
from tablewright.dice.odds import odds
from tablewright.refusal import Impossible, Unreadable
from tests.dice.generated import every_throw, summed

ROLLS = [
    parse("1D6"),
    parse("2D4+ MOD+1"),
    parse("1D8&1D6 MOD-1"),
    parse("2D4+ MOD+D>", critical="has 4", fumble="doubles"),
    parse("3D4°"),
    parse("1D4 MOD-9"),
]


def played_out(moves, mine, theirs):
    """Win, tie and length, position by position. A move is (my loss, their loss, chance)."""
    idle = sum(chance for hurt, hit, chance in moves if not hurt and not hit)

    @cache
    def value(mine, theirs):
        if mine <= 0 or theirs <= 0:
            return int(mine > 0), int(mine <= 0 and theirs <= 0), 0
        onward = [(value(mine - hurt, theirs - hit), chance) for hurt, hit, chance in moves if hurt or hit]
        win, tie, length = (sum(values[n] * chance for values, chance in onward) for n in range(3))
        return win / (1 - idle), tie / (1 - idle), (1 + length) / (1 - idle)

    return value(mine, theirs)


def degrees(roll):
    return summed(every_throw(roll, 999), lambda _total, *judged: judged).items()


@pytest.mark.parametrize("roll", ROLLS, ids=repr)
@pytest.mark.parametrize(("successes", "failures"), [(1, 1), (1, 4), (2, 2), (3, 4), (6, 3)])
def test_a_race_is_forecast_as_it_plays_out(roll, successes, failures):
    counts = {"critical": (0, 2), "success": (0, 1), "failure": (1, 0), "fumble": (2, 0), "hyperbole": (2, 2)}
    moves = [(*counts.get(outcome, (0, 0)), chance) for (outcome, _degree), chance in degrees(roll)]
    forecast = race(odds(roll), successes, failures)
    assert (forecast.win, forecast.tie, forecast.length) == played_out(moves, failures, successes)


@pytest.mark.parametrize("roll", ROLLS, ids=repr)
@pytest.mark.parametrize(("mine", "theirs"), [(1, 1), (2, 9), (8, 8), (11, 3)])
def test_a_duel_is_forecast_as_it_plays_out(roll, mine, theirs):
    moves = []
    for (outcome, degree), chance in degrees(roll):
        points = abs(degree) * 3 // 2 if outcome in ("critical", "fumble") else abs(degree)
        moves.append((points * (degree < 0), points * (degree > 0), chance))
    forecast = duel(odds(roll), mine, theirs)
    assert (forecast.win, forecast.tie, forecast.length) == played_out(moves, mine, theirs)


def test_a_duel_takes_a_weapon_armour_and_an_extra_die():
    def greatsword(degree, extreme):
        return {2 * (degree + face): 1 for face in (1, 2, 3)} if extreme else 2 * degree

    def through_armour(degree, _extreme):
        return max(0, degree - 1)

    roll, moves = parse("1D8&1D6"), []
    for (outcome, degree), chance in degrees(roll):
        if outcome == "critical":
            moves += [(0, 2 * (degree + face), chance / 3) for face in (1, 2, 3)]
        else:
            moves.append((max(0, -degree - 1), max(0, 2 * degree), chance))
    forecast = duel(odds(roll), 5, 17, greatsword, through_armour)
    assert (forecast.win, forecast.tie, forecast.length) == played_out(moves, 5, 17)


def test_a_duel_with_exploding_dice_is_exact():
    totals = {6 * sixes + face: Fraction(1, 6 ** (sixes + 1)) for sixes in range(3) for face in range(1, 6)}
    moves = [(max(0, 4 - total), max(0, total - 4), chance) for total, chance in totals.items()]
    odds = tablewright.odds("1d6!", duel="5/12")
    assert (odds.win, odds.tie, odds.length) == played_out([*moves, (0, 12, Fraction(1, 216))], 5, 12)
    assert odds.as_json()["exact"]


@pytest.mark.parametrize(
    ("text", "options", "refusal"),
    [
        ("1d1", {"race": "3OK/4KO"}, Impossible),
        ("1d1", {"duel": "3/3"}, Impossible),
        ("1d6", {"race": "0OK/4KO"}, Impossible),
        ("1d6", {"race": "3KO/4OK"}, Unreadable),
        ("1d6", {"duel": "12"}, Unreadable),
        ("1d6", {"duel": "3/3", "race": "3OK/3KO"}, Impossible),
    ],
)
def test_a_competition_that_cannot_be_played_is_refused(text, options, refusal):
    with pytest.raises(refusal):
        tablewright.odds(text, **options)
