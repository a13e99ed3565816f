"""Forecasts on 1D6, where a 1 is a fumble, a 3 a neutral and a 6 a critical, against plain recursion."""

from collections import Counter
from fractions import Fraction
from functools import cache

from pytest import approx, mark

from tablewright.games.chassis.competitions.forecast import forecast
from tablewright.games.chassis.state.contest import Contest
from tests.support.sitting import Sitting


def outlook_after(*lines):
    sitting = Sitting("chassis", "--base 1D6")
    for line in ["add-character Ruth", "add-character Cole", *lines]:
        sitting.do(line)
    return forecast(sitting.state, sitting.state.one(Contest))


def solved(blows, mine, theirs):
    """The chance to win and the mean length, where the five faces that are no neutral deal these blows."""

    @cache
    def solve(mine, theirs):
        if min(mine, theirs) <= 0:
            return Fraction(theirs <= 0), 0
        after = [solve(mine + min(blow, 0), theirs - max(blow, 0)) for blow in blows]
        return sum(win for win, _rolls in after) / 5, (6 + sum(rolls for _win, rolls in after)) / Fraction(5)

    return solve(mine, theirs)


def test_a_shared_track_is_forecast_exactly_as_it_goes():
    outlook = outlook_after("compete --ok 4 --ko 3", "check Ruth --faces 4")
    assert (outlook.mean.win, outlook.mean.rolls) == approx(solved((-2, -1, 1, 1, 2), 3, 3), rel=1e-12)
    assert outlook.margin is None


def test_a_duel_is_forecast_exactly_with_weapon_and_armour():
    outlook = outlook_after("adjust Ruth --weapon x2", "fight Ruth --foe Ogre=x2 --armour 1")
    assert (outlook.mean.win, outlook.mean.rolls) == approx(solved((-3, -1, 1, 3, 8), 6, 12), abs=1e-7)
    assert outlook.margin is None


def test_a_fight_against_foes_who_differ_is_simulated_and_says_so():
    # Any hit drops a foe of 1 HP, armour or not, so this is a duel with blows of 1 against three points.
    outlook = outlook_after("fight Ruth --foe Ann=1 --foe Bob=1 --foe Cy=1", "adjust Cy --armour 1")
    win, length = solved((-3, -1, 1, 1, 1), 6, 3)
    assert abs(outlook.mean.win - win) < outlook.margin.win < 0.03
    assert abs(outlook.mean.rolls - length) < 0.2
    assert "simulated" in str(outlook.words())


def played_out(blows, points, theirs, pooled=False, behind=0):
    """The chance to win and the mean length, by following every position as the characters take turns.

    Of `theirs`, so many points are those of a second foe, who stands `behind` the first.
    """
    positions, win, length, turn = {(points, theirs): 1.0}, 0, 0, 0
    while sum(positions.values()) > 1e-9:
        after, me = Counter(), 0 if pooled else turn
        for (ours, left), chance in positions.items():
            if ours[me] <= 0:
                after[ours, left] += chance
                continue
            length += chance
            for blow in blows[turn]:
                hurt = (*ours[:me], max(0, ours[me] + min(blow, 0)), *ours[me + 1 :])
                if blow >= left and (not behind or left <= behind):
                    win += chance / 6
                elif max(hurt) > 0:
                    after[hurt, max(left - max(blow, 0), behind if left > behind else 0)] += chance / 6
        positions, turn = after, (turn + 1) % len(blows)
    return win, length


def assert_agrees(outlook, win, length):
    assert outlook.mean.win == approx(win, abs=1e-7)
    assert outlook.mean.rolls == approx(length, abs=1e-4)
    assert "(exact)" in str(outlook.words())


def test_a_party_against_one_foe_is_forecast_exactly():
    outlook = outlook_after("adjust Ruth --weapon x2 --hp 3", "fight --foe Ogre=x2 --armour 1")
    blows = (-3, -1, 0, 1, 3, 8), (-3, -1, 0, 1, 1, 3)
    assert_agrees(outlook, *played_out(blows, (3, 6), 12))


@mark.parametrize("theirs", [1, 16, 17])
@mark.parametrize("weapon", ["none", "x2"])
def test_three_against_one_foe_of_any_size_are_forecast_exactly_in_mid_round(weapon, theirs):
    outlook = outlook_after(
        "add-character Wren --hp 2 --armour 2",
        f"adjust Cole --weapon {weapon} --hp 3",
        f"fight --foe Ogre={theirs}",
        "check Ruth --faces 2",
    )
    cole = (-3, -1, 0, *((2, 4, 9) if weapon == "x2" else (1, 2, 4)))
    assert_agrees(outlook, *played_out((cole, (-1, -1, 0, 1, 2, 4), PLAIN), (3, 2, 5), theirs))


@mark.parametrize(("first", "second"), [(1, 1), (5, 3), (9, 10)])
def test_a_party_against_foes_of_one_kind_is_forecast_exactly(first, second):
    outlook = outlook_after("adjust Cole --hp 4 --armour 2", f"fight --foe Ann={first} --foe Bob={second}")
    assert_agrees(outlook, *played_out((PLAIN, (-1, -1, 0, 1, 2, 4)), (6, 4), first + second, behind=second))


def test_a_foes_label_bears_on_the_forecast_of_whoever_faces_it():
    outlook = outlook_after("fight --foe Ogre=9", "label Ogre Slow --mod -1")
    # With +1, the fumble's degree is -1, and the critical's is 4.
    assert_agrees(outlook, *played_out([(-1, 0, 1, 2, 3, 6)] * 2, (6, 6), 9))


def test_a_fight_that_is_too_long_to_forecast_says_so():
    outlook = outlook_after("adjust all --hp 900000", "fight --foe Titan=900000")
    assert str(outlook.words()).startswith("No forecast")


def test_a_track_is_forecast_exactly_when_only_one_character_has_a_modifier():
    outlook = outlook_after("compete --ok 4 --ko 3", "label Cole Lucky --mod +1")
    blows = (-2, -1, 0, 1, 1, 2), (-2, 0, 1, 1, 1, 2)
    assert (outlook.mean.win, outlook.mean.rolls) == approx(played_out(blows, (3,), 4, pooled=True))


def test_a_skirmish_is_forecast_exactly():
    # Four faces drop the minion, one of them a neutral that costs 1D6. The other two cost 3 and 1.
    outlook = outlook_after("skirmish --minions 1 --hp 1")
    expected = Fraction(3, 2), Fraction(1, 2) * 2 + Fraction(7, 2) / 4
    assert (outlook.mean.rolls, outlook.mean.taken) == approx(expected)
    assert "(exact)" in str(outlook.words())


def test_a_vast_skirmish_gives_the_margins_of_its_length_and_its_stress():
    outlook = outlook_after("adjust Ruth --weapon x2", "skirmish --minions 100 --hp 40")
    # The six faces deal 0, 0, 1D6, 1, 2 and 4, or for Ruth 0, 0, 1D6, 2, 4 and 9.
    assert abs(outlook.mean.rolls - 4000 * 12 / (10.5 + 18.5)) < 2 * outlook.margin.rolls
    assert str(outlook.words()).count("±") == 2


def test_a_fight_of_a_thousand_rolls_still_gets_a_forecast():
    outlook = outlook_after("adjust all --hp 5000", "fight --foe Titan=1200")
    # The six faces deal 0, 0, 0, 1, 2 and 4.
    assert outlook.mean.win == 1
    assert abs(outlook.mean.rolls - 1200 * 6 / 7) < 30


def test_a_standing_modifier_moves_the_forecast():
    assert outlook_after("compete", "label all Mud --mod -1").mean.win < outlook_after("compete").mean.win


def test_the_gm_sees_the_forecast_while_sizing_a_competition():
    sitting = Sitting("chassis", "--base 1D6")
    sitting.do("add-character Ruth")
    win, _length = solved((-2, -1, 1, 1, 2), 4, 3)
    assert f"{float(win):.1%} to win" in str(sitting.preview("compete --ok 3 --ko 4").summary)
    assert not sitting.state.all(Contest)


def test_a_player_gets_no_forecast_against_hidden_hit_points():
    sitting = Sitting("chassis")
    for line in ["add-character Ruth", "fight --foe Baron=36 --hide-hp"]:
        sitting.do(line)
    gm, ruth = sitting.view().state, sitting.view("Ruth").state
    assert forecast(gm, gm.one(Contest))
    assert forecast(ruth, ruth.one(Contest)) is None


def test_a_foe_whose_hidden_points_have_run_out_counts_as_down():
    def outlook(*foes):
        sitting = Sitting("chassis")
        for line in [
            "add-character Ruth",
            "add-character Cole",
            "add-character Baron --npc --hide-hp --damage 12",
        ]:
            sitting.do(line)
        sitting.do("fight " + " ".join(f"--foe {foe}" for foe in foes) + " --hide-hp")
        return forecast(sitting.state, sitting.state.one(Contest))

    assert outlook("Baron") is None
    assert outlook("Baron", "Wolf") == outlook("Wolf")


def between_players(blows, points):
    """The first side's chance, where each roller is (side, blows) and strikes the first opponent standing."""
    positions, win, turn = {points: 1.0}, 0, 0
    while sum(positions.values()) > 1e-10:
        after, (side, faces) = Counter(), blows[turn]
        for left, chance in positions.items():
            foe = next(at for at, (other, _faces) in enumerate(blows) if other != side and left[at] > 0)
            for blow in faces if left[turn] > 0 else [0] * 6:
                now = list(left)
                now[foe if blow > 0 else turn] -= abs(blow)
                standing = {each for (each, _faces), hp in zip(blows, now, strict=True) if hp > 0}
                if len(standing) == 2:
                    after[tuple(max(0, hp) for hp in now)] += chance / 6
                else:
                    win += chance / 6 * (0 in standing)
        positions, turn = after, (turn + 1) % len(blows)
    return win


PLAIN, DOUBLED = (-3, -1, 0, 1, 2, 4), (-3, -1, 0, 2, 4, 9)


def test_a_duel_between_players_counts_the_rolls_of_both():
    outlook = outlook_after("adjust Cole --weapon x2", "oppose Ruth --against Cole --kind fight")
    ruth = (-6, -2, *PLAIN[2:])
    assert outlook.mean.win == approx(between_players([(0, ruth), (1, DOUBLED)], (6, 6)), abs=1e-7)
    assert str(outlook.words()).startswith("Ruth: ")


def test_a_race_between_players_counts_the_rolls_of_both():
    marks = (-2, -1, 0, 1, 1, 2)
    outlook = outlook_after("oppose Ruth --against Cole --kind race")
    assert outlook.mean.win == approx(between_players([(0, marks), (1, marks)], (3, 3)), abs=1e-7)


def test_one_player_against_two_is_simulated():
    outlook = outlook_after("add-character Wren", "oppose Ruth --against Cole --against Wren")
    win = between_players([(0, PLAIN), (1, PLAIN), (1, PLAIN)], (6, 6, 6))
    assert abs(outlook.mean.win - win) < outlook.margin.win


def test_in_mid_round_whoever_has_yet_to_roll_is_next():
    marks = (-2, -1, 0, 1, 1, 2)
    outlook = outlook_after("oppose Ruth --against Cole --kind race", "check Ruth --faces 3")
    assert outlook.mean.win == approx(between_players([(1, marks), (0, marks)], (3, 3)), abs=1e-7)


def test_a_margin_never_reaches_past_no_chance_or_certainty():
    hopeless = outlook_after("fight Ruth --foe Ann=300 --foe Bob=300", "adjust Bob --armour 1")
    assert str(hopeless.words()).startswith("Under 1% to win")
    sure = outlook_after(
        "adjust Ruth --hp 300", "fight Ruth --foe Ann=1 --foe Bob=1", "adjust Bob --armour 1"
    )
    assert str(sure.words()).startswith("Over 99% to win")
