"""What a face scores."""

from collections.abc import Sequence

from tablewright.dice.model.tree import Group, Modifier
from tablewright.dice.numbers import rounded

LOWEST_DIE = "D<"
HIGHEST_DIE = "D>"
ONE_DIE = (LOWEST_DIE, HIGHEST_DIE)


def face_value(group: Group, face: int) -> int:
    _number, sides, scale = group
    if not scale:
        return face
    if isinstance(scale, tuple):
        return scale[face - 1]
    if scale == "unitary":
        return face if face <= sides // 2 else 0
    if scale == "binary":
        return int(face > sides - rounded(sides, 3))
    if scale == "ternary":
        end = rounded(sides, 4)
        return (face > sides - end) - (face <= end)
    return -1 if face == 1 else 2 if face == sides else int(face > sides // 2)


def changed(value: int, face: int, changes: Sequence[Modifier], singled_out: Sequence[str] = ()) -> int:
    """A die's value after the per-die modifiers. `singled_out` says if it is the lowest or highest die."""
    parity = "ODD" if face % 2 else "EVEN"
    for change in changes:
        if change.target == parity or change.target in singled_out:
            value = change.amount if change.kind == "set" else value + change.amount
        elif change.kind == "swing":
            value -= change.amount
    return value


def telling_faces(group: Group) -> Sequence[int]:
    """A few faces, of both parities, among which are the die's lowest, highest and zero scores."""
    sides = group.sides
    if sides <= 16 or isinstance(group.scale, tuple):
        return range(1, sides + 1)
    half = sides // 2
    return (1, 2, 3, half - 1, half, half + 1, half + 2, sides - 2, sides - 1, sides)


def value_range(group: Group, changes: Sequence[Modifier] = ()) -> tuple[int, int]:
    """The lowest and highest that one die can score."""
    if not group.scale and not changes:
        return 1, group.sides
    places = [(), ONE_DIE[:1], ONE_DIE[1:], ONE_DIE] if changes else [()]
    values = [
        changed(face_value(group, face), face, changes, place)
        for face in telling_faces(group)
        for place in places
    ]
    return min(values), max(values)


def face_sum(group: Group) -> int:
    """The scores of all of one die's faces, added up."""
    _number, sides, scale = group
    if isinstance(scale, tuple):
        return sum(scale)
    if scale == "binary":
        return rounded(sides, 3)
    if scale == "ternary":
        return 0
    if scale == "quaternary":
        return sides - sides // 2 if sides > 1 else -1
    counted = sides // 2 if scale else sides
    return counted * (counted + 1) // 2
