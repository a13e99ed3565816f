"""A table of either game with its cast seated and a fight under way, for tests that walk the whole server."""

from tests.support.images import stock_pictures

CASTS = {
    "chassis": (
        "add-character Ruth --ready-made odessa --emphasis 20 --stress 9 --caster",
        "add-character Cole --ability Aim --disability Limp --emphasis 8 --stress 20",
        "add-character Baron --npc --hp 200 --emphasis 6",
        "fight --foe Baron",
    ),
    "survival": (
        "add-character Ruth --ready-made fixer --scraps 500",
        "add-character Cole --ready-made medic --wound 'left leg=normal' --power 'Wither=3, staining'",
        "add-foe Baron --tier boss",
        "zones Street Shop Cellar",
        "extended Chase --successes 30 --intervals 20",
    ),
}

# Plausible values for `invent_args`, by field name.
SAMPLES = {
    "chassis": {
        "base": ["1D10", "3D6<>"],
        "expression": ["2d6+1"],
        "weapon": ["x2", "+1"],
        "armour": ["2", "/2"],
    },
    "survival": {"expression": ["2d6+1"], "value": ["1", "2", "off"], "time": ["21:30"]},
}


def seat_the_cast(sitting):
    """Ana plays Ruth and Ben plays Cole. Returns the seats by name."""
    table = sitting.table
    stock_pictures(table)
    for line in CASTS[table.game.key]:
        sitting.do(line)
    seats = {"GM": table.seat_as(), "Screen": table.seating.admit("Screen", "screen")[0]}
    for player, character in (("Ana", "Ruth"), ("Ben", "Cole")):
        seats[player], _token = table.seating.admit(player, "player")
        table.do(seats[player], "claim", {"character": character})
    return seats
