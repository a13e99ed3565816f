"""A Chassis table in the middle of a fight: five characters, two foes and a covered roll."""

from tests.support.sitting import Sitting

_PLAY = """
add-character Cole --archetype Marshal --ability "Quick draw" --disability "Wooden leg"
add-character Wren --archetype Dynamiter --ability Dynamite
add-character Odessa --ready-made Odessa
add-character Amos --ready-made Amos
check Ruth --covered --label "Forged pass" --faces 3
grant all emphasis --amount 2
grant Ruth emphasis
adjust Cole --stress 2
adjust Ruth --damage 3
grant Wren die
label Amos Stunned
fight --label "The Baron's car" --foe Baron=36 --foe Bodyguard=minion
"""
_ROLLS = (
    ("check Odessa", "d12=4"),
    ('check Cole --quality "quick draw"', "d12=9"),
    ("check Wren --quality dynamite=+2", "d12=12"),
)
_RUTH = {
    "name": "Ruth",
    "archetype": "Gambler",
    "attitude": "Unhurried",
    "ability": ["Silver tongue", "Derringer"],
    "disability": ["Blushes when she lies"],
}


class FightOnTheTrain(Sitting):
    """With three seats: `gm`, `ana` (who plays Ruth) and `screen`."""

    def __init__(self, club):
        self.club = club
        self.table = table = club.create("Night Train", "chassis", {"base": "1D12"})
        self.gm = table.seat_as()
        self.ana, _link = table.seating.admit("Ana", "player")
        self.screen, _link = table.seating.admit("Wall", "screen")
        table.do(self.ana, "add-character", _RUTH)
        for line in _PLAY.strip().splitlines():
            self.do(line)
        for line, dice in _ROLLS:
            self.do(line, dice)
