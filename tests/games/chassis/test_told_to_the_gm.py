"""Whatever a player chose that changes odds or effects is on the GM's card.

Each argument that a player may give is varied, with the same dice. Two commands that the GM is told of
in the same words must have had the same odds, and must have left the same game behind.
"""

from itertools import combinations

import pytest

from tablewright.games.chassis.game import GAME
from tablewright.games.chassis.state.rolls import Chosen, Roll
from tablewright.kernel.fields import fields_of, read_command
from tablewright.kernel.proposals import Proposal
from tablewright.refusal import Refusal
from tests.secrecy.positions import Position
from tests.secrecy.twins import World
from tests.support.sampling import sample

# After the cast of `tests/support/stories.py`, in which Ana plays Ruth, and Ruth and Cole fight the Baron.
GIVEN = [
    "score --foe Ogre=90",
    "adjust Ogre --weapon x3 --armour 1",
    "adjust all --damage 4",
    *(f"grant Ruth {what}" for what in ("die", "reroll", "action", "success", "'+3' --keep")),
    "add-character Extra",
    "add-belonging Ruth Rope Lamp",
]
SCENES = {
    "a fight": [],
    "a skirmish": ["finish", "skirmish --minions 9", "settings --extreme +1D"],
    "a request": ["finish", "ask Ruth --neutraling 2 --effect damage"],
    "a hit": ["check Ruth --faces 11", "afflict Ruth Nerves --stress 1", "afflict Ruth Gout --stress 2"],
    "a miss": ["settings --base 2D6+", "check Ruth --mod ±1 --faces 2,3"],
    "points lost": ["finish", "compete --foe Baron", "check Ruth --faces 3"],
    "a deferred throw": ["check Ruth --faces 3", "defer Ruth --faces 9"],
    "a body": ["add-belonging Extra Rope Lamp", "fate Extra dead"],
    "a latecomer": ["finish", "fight Cole --foe Rat"],
    "a group": ["check Ruth --faces 3", "check Cole --faces 3", "group"],
}
VALUES = {
    "character": ["Ruth"],
    "mod": ["+2", "/2", "+1D6", "+D>"],
    "quality": ["past", "past=+3", "future=+3"],
    "target": ["Baron", "Ogre"],
    "ally": ["Cole", "Extra"],
    "heal": ["Ruth", "Cole"],
    "belongings": ["Rope", "Lamp"],
    "give.to": ["Cole", "Extra"],
    "take.source": ["Cole", "Extra"],
    "characters": ["Ruth"],
    "contest": ["k1", "k2"],
    "weapon": ["x40", "+1", "none"],
    "armour": ["2", "4"],
    "use": ["die", "action", "success", "+3", "deferred"],
    "benefit": ["+5", "reroll"],
    "ability": ["Aim", "Luck"],
    "erase": ["past", "future"],
    "pending": ["p1", "p2"],
    "answering": ["p1"],
    "roll": ["r1"],
    "total": [4, 9],
    "faces": [[4], [9], [2, 6]],
    "ready_made": ["odessa"],
    "answer": [{"vice": "Aim"}, {"debt": "Aim"}],
    "to": [{"Ruth": 4, "Cole": 2}, {"Ruth": 6}, {"Cole": 6}, {"Cole": 5, "Ruth": 1}],
    "add-character.value": [{"Aim": "+2"}, {"Aim": "+9"}],
    "add-character.label": [{"Blessed": "mod=+1"}, {"Blessed": "mod=+9"}, {"Blessed": "mod=+9 lasts=2"}],
    "reserve": [
        "success",
        "success waits",
        "success until=scene",
        "reroll",
        "reroll gm_holds",
        "reroll rounds=2",
    ],
    "temporary": [{"emphasis scene": 1}, {"emphasis scene": 2}],
    "fill.ability": ["Aim"],
    **{f"{word}.disability": ["Scar", "Stammer"] for word in ("afflict", "agonize")},
}
# Those with many arguments are played only where the scene bears on them.
PLAYED_IN = {
    "check": ["a fight", "a skirmish", "a request", "a deferred throw"],
    "add-character": ["a fight"],
    "fill": ["a fight"],
}
PLAIN = {bool: [True], int: [1, 2], str: ["Aim", "Luck"]}
# What a command is sent besides the argument that is varied. Each in turn.
BESIDES = {
    "check": [{"mod": "+1D4", "use": "die"}, {"covered": True}, {}],
    "add-character": [{"name": "Mule", "ability": "Aim"}],
    "fill": [{"erase": "Ride"}, {}],
    "event": [{"emphasis": 1}],
    "take": [{"belongings": "Rope"}, {}],
}
# The kernel's own commands change no odds in this game.
COMMANDS = [
    c for c in GAME.commands.values() if not c.gm_only and ".chassis." in c.__module__ and c.word != "roll"
]


class Loaded:
    """Every die shows the same share of its sides."""

    def __init__(self, share):
        self.share = share

    def faces(self, count, sides):
        return [max(1, round(sides * self.share))] * count


def values_of(command, field):
    return (
        VALUES.get(f"{command.word}.{field.name}")
        or VALUES.get(field.name)
        or field.options
        or PLAIN[field.type]
    )


def settable(command):
    return [each for each in fields_of(command) if not each.ask.gm or each.name in command.proposed]


@pytest.fixture(scope="module")
def scenes():
    world = World("chassis")
    abilities = world.character("Ruth").answers("ability")
    erased = [f'--erase "{each}"' for each in (*abilities, *world.character("Ruth").answers("disability"))]
    world.play(f"fill Ruth {' '.join(erased)} --ability Luck --ability Ride")
    for line in GIVEN:
        world.play(line)
    found = {}
    for name, lines in SCENES.items():
        position = Position(world, world.table.history.head())
        for line in lines:
            position = position.after_line(line, 0)
        found[name] = position
    return found


def _as_judged(roll):
    """Without how it was worded, whether a healer named themselves, or how its dice were typed."""
    own = roll.stake.effect == "healing" and roll.stake.target == roll.character
    stake = roll.stake.edit(target=None) if own else roll.stake
    return roll.edit(stake=stake, chosen=Chosen(), fall=None, verdict=roll.verdict.edit(dice=()))


def left_behind(position):
    """The game once the GM has granted any request."""
    if position.state.all(Proposal):
        position = position.after("GM", "approve", {}, Loaded(0.5))
    return [
        _as_judged(record) if isinstance(record, Roll) else record
        for record in position.state.records.values()
    ]


def outcome(position, command, args, share):
    view = position.view("Ana")
    try:
        preview = GAME.preview(view.state, read_command(command, args), view.viewer)
        after = position.after("Ana", command.word, args, Loaded(share))
    except Refusal:
        return None
    return after.told("GM")[0]["text"], preview and preview.chances, after


@pytest.mark.parametrize("command", sample(COMMANDS), ids=lambda command: command.word)
def test_two_choices_that_read_alike_have_the_same_odds_and_effects(command, scenes):
    fields, accepted, untold = settable(command), set(), []
    needed = {field.name: values_of(command, field)[-1] for field in fields if field.required}
    varied = [{}, *({field.name: value} for field in fields for value in values_of(command, field))]
    tries = [
        (each, needed | besides | each) for besides in BESIDES.get(command.word, [{}]) for each in varied
    ]
    for position in (scenes[name] for name in PLAYED_IN.get(command.word, SCENES)):
        for share in (0.2, 1) if "faces" in command.model_fields else (0.5,):
            by_words = {}
            for each, args in tries:
                if found := outcome(position, command, args, share):
                    accepted |= set(each)
                    by_words.setdefault(found[0], []).append((args, *found[1:]))
            for words, alike in by_words.items():
                for one, other in combinations(alike, 2):
                    odds_differ = one[1] and other[1] and one[1] != other[1]
                    if odds_differ or left_behind(one[2]) != left_behind(other[2]):
                        untold.append(f"{one[0]} and {other[0]}: {words}")
    assert not untold, "\n".join(untold[:20])
    # Flipping a sign throws no die here.
    assert {field.name for field in fields} - accepted <= {"faces"}
