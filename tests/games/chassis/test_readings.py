"""Text with two likely readings is refused, and each spelling that the refusal offers is taken."""

import shlex

import pytest

from tablewright.refusal import Refusal
from tests.support.sitting import Sitting

TWO_READINGS = [
    ("check Ruth --weapon {}", "x1,500", "x1500", "x1.5"),
    ("adjust Ruth --weapon {}", "×1.000", "×1000", "×1"),
    ("adjust Ruth --armour {}", "/1,250", "/1250", "/1.25"),
    ("fight --foe Wolf --weapon {}", "x2 3", "x23", "x2+3"),
    ("adjust Ruth --armour {}", "1/2", "/2", "-1/2"),
    ("check Ruth --weapon {}", "3/2", "x3/2", "+3/2"),
    ("fight --foe Ogre={}", "1,200", "1200", "1"),
    ("grant Ruth {}", "1,000 emphasis", "1000 emphasis", "1 emphasis"),
    ("grant Ruth {}", "2 emphasis 3", "2 emphasis", "3 emphasis"),
    ("check Ruth --mod {}", "d6", "+1D6", "+D6"),
    ("check Ruth --mod {}", "1/2", "÷2", "+1 MOD÷2"),
    ("check Ruth --mod {}", "*1,500", "1500", "1.5"),
    ("label Ruth Slow --mod {}", "2/3", "*2 MOD÷3", "+2 MOD÷3"),
    ("check Ruth --quality {}", "future", "Revenge", "Sees the future"),
    ("check Ruth --quality {}", "Tall", "ability: Tall", "disability: Tall"),
]


@pytest.mark.parametrize(("line", "typed", "one", "other"), TWO_READINGS)
def test_both_spellings_are_offered_and_differ(line, typed, one, other):
    sitting = Sitting("chassis")
    sitting.do(
        "add-character Ruth --future Revenge --ability 'Sees the future' --ability Tall --disability Tall"
    )

    def told(text):
        sitting.table.do(*sitting.read(line.format(shlex.quote(text))), dice=Fours())
        words = sitting.log()[-1]["text"]
        sitting.do("undo")
        return words

    with pytest.raises(Refusal) as refused:
        told(typed)
    assert one in str(refused.value)
    assert other in str(refused.value)
    sign = "*" * typed.startswith("*")
    assert told(sign + one) != told(sign + other)


class Fours:
    def faces(self, count, sides):
        return [4] * count


def test_a_quality_given_two_values_is_refused_and_one_given_twice_keeps_its_value():
    sitting = Sitting("chassis")
    sitting.do("add-character Ruth --ability Aim")
    with pytest.raises(Refusal, match=r"both \+1 and \+3"):
        sitting.do("check Ruth --quality Aim=+1 --quality aim=+3 --faces 4")
    assert sitting.do("check Ruth --quality Aim=+3 --quality Aim --faces 4")["total"] == 7


@pytest.mark.parametrize("typed", ["Rat, Wolf", "Rat=6,Wolf=8", "Rat=6 Wolf=8"])
def test_a_new_foe_that_could_be_several_is_refused(typed):
    sitting = Sitting("chassis")
    sitting.do("add-character Ruth")
    with pytest.raises(Refusal, match="one foe or several"):
        sitting.do(f"fight --foe '{typed}'")
    sitting.do("add-character 'Vlad, Count of Ash' --npc")
    assert "against Vlad, Count of Ash (9)" in sitting.do("fight --foe 'Vlad, Count of Ash=9'")["text"]
