"""Small rolls of every shape, made from a seed, and a twin of the odds that only uses the roller."""

import random
from collections import Counter
from fractions import Fraction

from tablewright.dice.model.tree import COMBINATIONS
from tablewright.dice.notation import parse
from tablewright.dice.source import NeedsFaces, TypedDice
from tablewright.dice.throwing import throw
from tablewright.refusal import Impossible

WORDS, SYMBOLS = list(COMBINATIONS), list(COMBINATIONS.values())
MODIFIERS = """+2 -1 *1.5 ÷2 *-1 *2 +1D3 -1D2 +2D2° +D1 -D1 +1D -1D =2D3+ =1D4-1D2 +D> -D< +2D> +1D2> ~+2
~-1D4 ±1 ±2{EVEN} ±1{ODD} 0{ODD} 5{EVEN} 1-{D<} 7{D>} -2{D>} +1{EVEN} reroll{failure} reroll{neutral}
reroll{success} reroll{D<} reroll{D>} +1D2{doubles} -3{total>3} -1D3{has2}"""
CHECKS = "total=3;total<=2;total>4;total!=2;all<=2;all>1;has 1;has 1,1;has 2,3;has 9;no 1;no 2,3;doubles"


def group(pick, size, number=None):
    scale = pick.choice(["", "", "", "", "", "", "∅", "°", "Δ", "□"])
    sides = pick.choice([f"{pick.randint(2, size + 1)}{scale}"] * 8 + ["F", "[-2,1,1,7]", "[3,5]"])
    return f"{number or pick.randint(1, size)}d{sides}"


def pool(pick, size, endless):
    shape = pick.randrange(8)
    if shape < 3:
        return group(pick, size, pick.randint(2, size)) + pick.choice(SYMBOLS)
    if shape < 5:
        return f"{group(pick, size, 1)},{group(pick, size, pick.randint(1, 2))} {pick.choice(WORDS)}"
    keeps = [
        pick.choice(["kh", "kl", "dh", "dl"]) + str(pick.randint(0, size)) for _ in range(pick.randrange(3))
    ]
    return group(pick, size) + "!" * endless + "".join(keeps)


def expression(pick, size, endless, depth=2):
    if not depth or pick.random() < 0.7:
        return pool(pick, size, endless)
    left = expression(pick, 2, endless, depth - 1)
    right = pick.choice([expression(pick, 2, False, depth - 1), str(pick.randint(-2, 3))])
    left, right = pick.sample([left, right], 2)
    return pick.choice(["({}){}({})", "{} {} {}"]).format(left, pick.choice("++--*/"), right)


def condition(pick, special):
    checks = CHECKS.split(";") + ["special=2", "special>1"] * 3 * special
    return pick.choice(["{}", "{}", "{} and {}", "{} or {}"]).format(*pick.sample(checks, 2))


def roll_text(pick, size=3, endless=False):
    """The arguments of `parse`. An endless roll may explode, or be thrown again."""
    special, again = pick.random() < 0.15, endless and pick.random() < 0.5
    text = expression(pick, size, endless and (not again or pick.random() < 0.2)) + "&1d3" * special
    text += "".join(
        f" MOD{modifier}" for modifier in pick.sample(MODIFIERS.split(), pick.choice([0, 1, 1, 2, 3]))
    )
    text += f" MOD again{{{condition(pick, special)}}}" * again
    names = [name for name in ("critical", "fumble", "hyperbole") if pick.random() < 0.2]
    return {"text": text, **{name: condition(pick, special) for name in names}}


def rolls(seed, count, size=3, endless=False):
    """Rolls with the arguments that made them. Those that cannot be thrown are passed over."""
    pick = random.Random(seed)
    while count:
        arguments = roll_text(pick, size, endless)
        try:
            roll = parse(**arguments)
        except Impossible:
            continue
        count -= 1
        yield roll, arguments


def every_throw(roll, most, rarest=0):
    """The chance of each (total, outcome, degree), or None if that takes more than `most` throws.

    Throws less likely than `rarest` are left out.
    """
    chances, waiting = Counter(), [([], 1)]
    while waiting:
        faces, ways = waiting.pop()
        try:
            result = throw(roll, TypedDice(faces))
        except NeedsFaces as needs:
            if rarest * ways * needs.sides < 1:
                waiting += [([*faces, face], ways * needs.sides) for face in range(1, needs.sides + 1)]
        else:
            chances[result.total, result.outcome, result.degree] += Fraction(1, ways)
        most -= 1
        if most < len(waiting):
            return None
    return chances


def summed(chances, key):
    totals = Counter()
    for result, chance in chances.items():
        totals[key(*result)] += chance
    return dict(totals)
