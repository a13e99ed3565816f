import random

from tablewright.web.binder.merging import merged

BASE = [f"line {n}" for n in range(12)]


def edited(chance, lines, who):
    """Each line is kept, dropped, reworded or followed by a new one."""
    fates = ([[line], [], [f"{who} {line}"], [line, f"{who} after {line}"]] for line in lines)
    return [line for fate in fates for line in chance.choices(fate, (5, 1, 1, 1))[0]]


def merge(theirs, mine):
    return merged(*("\n".join(lines) for lines in (BASE, theirs, mine)))


def test_edits_of_different_parts_are_both_made():
    chance = random.Random(0)
    for _try in range(200):
        top, bottom = edited(chance, BASE[:5], "their"), edited(chance, BASE[6:], "my")
        both = merge([*top, *BASE[5:]], [*BASE[:6], *bottom])
        assert (both.text.splitlines(), both.overlaps) == ([*top, BASE[5], *bottom], False)


def test_no_line_that_either_wrote_or_both_kept_is_lost():
    chance = random.Random(0)
    for _try in range(200):
        theirs, mine = edited(chance, BASE, "their"), edited(chance, BASE, "my")
        wanted = {*theirs, *mine} - set(BASE) | set(theirs) & set(mine)
        assert wanted <= set(merge(theirs, mine).text.splitlines())
