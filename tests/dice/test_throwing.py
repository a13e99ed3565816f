from collections import Counter
from itertools import count

import pytest

import tablewright
from tablewright import randomness
from tablewright.dice.notation import parse
from tablewright.dice.source import TypedDice
from tablewright.dice.throwing import throw
from tablewright.dice.typed_total import NeedsEachDie, throw_total
from tablewright.refusal import Impossible


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("3d6kh2dl1", [4, 2, 2], 4),
        ("3d6dl1dh1", [2, 2, 2], 2),
        ("1d20+-5", [20], 15),
        ("2d6!kh1", [6, 2, 4], 6),
        ("2d6!", [6, 6, 6, 1, 2], 21),
        ("1d6!+1d4", [6, 4, 5], 15),
        ("3d6kh9", [1, 2, 3], 6),
        ("3d6kh0", [1, 2, 3], 0),
        ("3d6dl9", [1, 2, 3], 0),
        ("(1d4-4)/2", [1], -2),
        ("4dF", [1, 2, 3, 3], 1),
        ("2D[-1,0,0,5]", [1, 4], 4),
        ("1D5", [5], 5),
        ("1D9", [9], 9),
        ("2D10%", [10, 10], 100),
        ("3D10%", [10, 4, 10], 40),
        ("2D12<>", [3, 8], 5),
        ("1d8,1d4 subtracted", [1, 4], 3),
        ("2D8÷÷", [3, 2], 1),
        ("1D10 MOD+1 MOD*1.5", [5], 8),
        ("1D10 MOD*1.5 MOD*2", [5], 15),
        ("1D12° MOD-D6", [5], 1),
        ("2D6+ MOD+D> MOD-D<", [1, 2], 3),
        ("2D6- MOD+D>", [1, 5, 6], 5),
        ("2D6± MOD-D<", [2, 1, 6], -5),
        ("2D6+ MOD+1D8>", [1, 2, 8], 10),
        ("20-1d6 MOD+D>", [2, 5], 18),
        ("1D6 MOD+1D8 MOD+D>", [1, 8, 4], 12),
        ("2D10+ MOD+1D10{doubles} MOD+1D4 MOD*2", [3, 3, 1, 10], 33),
        ("1D20&1D6 MOD again{special=6}", [10, 6, 3, 6, 2, 1], 15),
        ("1D10 MOD reroll{failure}", [4, 2], 2),
        ("1D10 MOD+1 MOD reroll{failure}", [4], 5),
        ("3D6+ MOD reroll{D<}", [4, 2, 5, 1], 10),
        ("2D6+ MOD±2{EVEN}", [4, 6], 14),
        ("3D6+ MOD1-{D<}", [2, 2, 5], 6),
    ],
)
def test_faces_give_the_total_that_the_rules_say(text, faces, total):
    thrown = tablewright.roll(text, faces=faces)
    assert (thrown.total, thrown.faces) == (total, faces)


@pytest.mark.parametrize(
    ("text", "options", "faces", "outcome", "degree"),
    [
        ("1D20 MOD-15", {"critical": "total=20"}, [20], "critical", 1),
        ("1D20+2", {"critical": "total=20"}, [18], "success", 10),
        ("2d20kh1+5", {"critical": "total=20"}, [3, 20], "critical", 7),
        ("1D20 MOD±2{EVEN}", {"critical": "total=20"}, [18], "success", 10),
        ("1D12&1D6", {}, [12, 1], "fumble", -1),
        ("1D12&1D6", {"critical": "total=12"}, [12, 1], "hyperbole", 0),
        ("1D6&1D10", {"critical": "special=10"}, [3, 1], "neutral", 0),
        ("3D20<>", {"critical": "has 20,20"}, [20, 1, 20], "critical", 10),
        ("2d20kh1", {"fumble": "has 1"}, [1, 14], "success", 1),
        ("1D20 MOD+D>", {"fumble": "total=1"}, [1, 9], "failure", -1),
        ("1D10 MOD reroll{failure}", {"fumble": "total=1"}, [1], "fumble", -4),
        ("2D6+ MOD reroll{D<}", {"fumble": "all=1"}, [1, 1], "fumble", -5),
        ("1D6", {"average": 5}, [4], "failure", -1),
    ],
)
def test_specials_are_read_from_the_natural_faces_of_the_kept_dice(text, options, faces, outcome, degree):
    thrown = tablewright.roll(text, faces=faces, **options)
    assert (thrown.outcome, thrown.degree) == (outcome, degree)


def test_each_die_says_what_it_scored_and_whether_it_counts():
    dice = tablewright.roll("2D6+&1D8 MOD0{ODD} MOD+D> MOD-1D4", faces=[5, 2, 3, 4, 1]).dice
    assert [die[:5] for die in dice] == [
        (6, 5, 0, False, "base"),
        (6, 2, 2, True, "base"),
        (8, 3, 3, True, "special"),
        (6, 4, 4, True, "extra"),
        (4, 1, -1, True, "bonus"),
    ]


def test_the_player_picks_the_sign_of_a_bare_ambimodifier():
    assert parse("1D6 MOD±1").asks_sign
    assert [tablewright.roll("1D6 MOD±1", faces=[3], sign=sign).total for sign in (1, -1)] == [4, 2]


def test_judging_again_keeps_the_faces_and_throws_only_the_new_dice():
    base = parse("2D6+&1D6")
    first = throw(base, TypedDice([2, 3, 6]))
    again = throw(base.with_modifiers(["+1D", "+1D4", "+1"]), TypedDice([5, 4]), keep=first.dice)
    assert (again.faces, again.total, again.outcome) == ([2, 3, 5, 6, 4], 15, "critical")
    assert throw(base, TypedDice([]), keep=again.dice).faces == first.faces


@pytest.mark.parametrize("faces", [[3], [3, 4, 5], [3, 7], [0, 1]])
def test_too_few_too_many_or_impossible_faces_are_refused(faces):
    with pytest.raises(Impossible):
        tablewright.roll("2D6+", faces=faces)


@pytest.mark.parametrize(
    ("text", "options", "natural", "total", "outcome"),
    [
        ("20d4", {}, 44, 44, "failure"),
        ("2D6+ MOD+D> MOD+2", {}, 5, 7, "neutral"),
        ("1D20 MOD0{ODD}", {}, 19, 0, "failure"),
        ("1d6!", {}, 601, 601, "success"),
        ("5000d100", {"critical": "total>9"}, 5000, 5000, "critical"),
        ("4D6+", {"hyperbole": "has 1,1,6,6"}, 20, 20, "success"),
        ("2D6+", {"critical": "has 6,6"}, 12, 12, "critical"),
        ("2D10+ MOD+1D10{doubles}", {}, 11, 11, "neutral"),
    ],
)
def test_a_typed_total_is_enough_where_no_rule_needs_the_faces(text, options, natural, total, outcome):
    thrown = tablewright.roll(text, total=natural, **options)
    assert (thrown.total, thrown.outcome) == (total, outcome)


@pytest.mark.parametrize("text", ["1D12&1D6", "2D6+ MOD0{ODD}", "2D10+ MOD+1{doubles}", "2D6+ MOD+1D4"])
def test_a_typed_total_asks_for_the_faces_where_a_rule_needs_them(text):
    with pytest.raises(NeedsEachDie):
        tablewright.roll(text, total=8)


def test_the_table_can_throw_the_bonus_dice_of_a_typed_total():
    assert throw_total(parse("2D6+ MOD+1D4"), 8, TypedDice([3])).total == 11


@pytest.mark.parametrize(
    ("text", "total"), [("2D6+", 13), ("2D6*", 7), ("2D6%", 17), ("1d6!", 6), ("2d6!", 1), ("9000d99", 1)]
)
def test_a_total_that_the_dice_cannot_show_is_refused(text, total):
    with pytest.raises(Impossible, match="cannot total"):
        tablewright.roll(text, total=total)


def test_a_seed_repeats_its_throws_and_times_counts_them():
    first, second = (tablewright.roll("2D6+", seed=7, times=3600) for _ in range(2))
    assert (first.faces, first.counts) == (second.faces, second.counts)
    assert sum(first.counts.values()) == 3600
    assert all(abs(first.counts[total] - 100 * (6 - abs(total - 7))) < 90 for total in range(2, 13))


def test_the_system_source_favours_no_throw(monkeypatch):
    """Every value of the random bits is fed in once; the few that would bias the dice are drawn again."""
    numbers = count()
    monkeypatch.setattr(randomness, "urandom", lambda size: (next(numbers) % 256**size).to_bytes(size))
    dice = randomness.RandomDice()
    throws = Counter(tuple(dice.faces(2, 13)) for _ in range(65536 // 169 * 169 + 169))
    assert len(throws) == 169
    assert len(set(throws.values())) == 1
    assert len(dice.faces(100, 6)) == 100


@pytest.mark.parametrize(
    ("text", "faces", "mend"), [("2D10%", [0, 7], "that face is 10"), ("2dF", [-1, 1], "minus is 1")]
)
def test_a_face_typed_as_it_is_printed_on_the_die_is_explained(text, faces, mend):
    with pytest.raises(tablewright.Refusal, match=mend):
        tablewright.roll(text, faces=faces)
