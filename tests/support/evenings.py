"""An evening of each game in three prepared scenes. A line that starts with "!" reveals that card."""

from tests.support.sitting import MiddlingDice

_CARDS = {
    "Marta": "The ferrywoman, who misses nothing.\n\n> [!secret]\n> She is in Roe's pay.",
    "The torn ledger": "# The torn ledger\nEvery third barrel is marked. A page is missing. %%Roe has it.%%",
    "A brass key": "",
    "Finds": "| d6 | Find |\n|-|-|\n| 1-3 | 2 Scraps |\n| 4-6 | Rope |",
    "Bandit": "---\nkind: person\nsheet: minion\n---",
    "The ferry": "---\nkind: scene\ncast: Marta\n---\n> [!read-aloud]\n> Rain hammers the landing.\n\nAside.",
}
_MILL = "---\nkind: scene\nfoes: [3 Bandits, Captain Roe]\n{}\n---\nAbove you, a board creaks."
CARDS = {
    "chassis": _CARDS
    | {
        "Captain Roe": "---\nkind: person\nsheet: {hp: 8}\n---",
        "The mill": _MILL.format("circumstances: Darkness -1\ncompetition: combat"),
        "The flood": "---\nkind: scene\ncast: Marta\ncompetition: Outrun the water 1OK/3KO\n---",
    },
    "survival": _CARDS
    | {
        "Captain Roe": "---\nkind: person\nsheet: {rating: 3}\n---",
        "The mill": _MILL.format("circumstances: darkness"),
        "The flood": "---\nkind: scene\ncast: Marta\n---",
    },
}
OPTIONS = {"chassis": "--base 2D6+", "survival": ""}
LINES = {
    "chassis": """add-character Ruth
        add-character Cole
        start-scene "The ferry"
        check Ruth --label Haggle --faces 6,6
        check Cole --label Routine --faces 4,4
        !The torn ledger
        !Marta
        note "Marta is lying" --as Ruth
        note "Roe waits at the mill" --secret
        countdown "The sluice" --segments 2
        narrate "The ferry pushes off"
        start-scene "The mill"
        check Ruth --target "Bandit 1" --faces 6,6
        check Cole --target "Bandit 3" --faces 1,1
        undo
        check Cole --target "Bandit 2" --faces 2,2
        check Ruth --target "Bandit 2" --faces 6,6
        check Ruth --target "Bandit 3" --faces 6,6
        check Ruth --target Roe --faces 6,6
        check Ruth --target Roe --faces 6,5
        fate Roe dead
        !A brass key
        tick sluice --by 2
        start-scene "The flood"
        check Ruth --faces 5,5
        end session""",
    "survival": """add-character Ruth --ready-made fixer
        add-character Cole --ready-made medic
        start-scene "The ferry"
        test Ruth Persuade --label Haggle --kept 20
        test Cole Investigation --label Routine --kept 9
        !The torn ledger
        !Marta
        note "Roe waits at the mill" --secret
        start-scene "The mill"
        initiative Ruth Cole --kept 15,15
        attack Ruth "Bandit 1" --kept 1
        undo
        attack Ruth "Bandit 1" --kept 20
        attack Ruth "Bandit 2" --kept 17
        attack "Captain Roe" Cole --kept 3
        place-wound Cole "left arm"
        bring-on Bandit --count 2
        confirm-death "Bandit 1"
        confirm-death "Bandit 2"
        end-session""",
}


def play_evening(sitting, until=None):
    """The whole of it, or its first lines."""
    game = sitting.table.game.key
    sitting.add_cards(CARDS[game])
    for line in map(str.strip, LINES[game].splitlines()[:until]):
        if line.startswith("!"):
            sitting.table.binder.reveal(sitting.table.seat_as(), line[1:])
        else:
            sitting.table.do(*sitting.read(line), dice=MiddlingDice())
    return sitting


# For random play, by command and then by field.
SAMPLES = {
    "start-scene": {"card": ["The ferry", "The mill", "The flood"]},
    "bring-on": {"card": ["Marta", "Bandit", "Captain Roe"]},
    **{word: {"card": ["Finds"]} for word in ("roll-table", "draw-rumor", "draw-find")},
}
