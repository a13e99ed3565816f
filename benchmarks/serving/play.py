"""What the seats at a table send. Every version of the server is sent the same commands.

A fight's dice are typed in, from a generator that is seeded with the table's number. Every version then plays
the same fight, and no two tables play the same one, which a cache could answer for free.
"""

from itertools import product
from random import Random
from typing import NamedTuple

GAMES = ("chassis", "survival")
GM = 0
READY_MADE = {
    "chassis": ("Odessa", "Amos", "Juniper", "Brannoch", "Isaude", "Fenn"),
    "survival": ("fixer", "medic", "bruiser"),
}


class Command(NamedTuple):
    # The sender's place at the table: the GM, then the players, then any shared screen.
    seat: int
    word: str
    args: dict


class Plan(NamedTuple):
    """A table to lay."""

    game: str
    number: int
    fighting: bool = False
    # How many commands of its script have been played already.
    played: int = 0
    players: int = 4
    characters: int = 4
    foes: int = 4
    screen: bool = False

    def hero(self, index):
        return f"Hero {self.number}.{index + 1:02}"

    def foe(self, index):
        return f"Brute {index + 1}"

    def by_player(self, index, word, **args):
        """A command for a character, from the seat that plays it."""
        return Command(1 + index % self.players, word, {"character": self.hero(index), **args})


def by_gm(word, **args):
    return Command(GM, word, args)


def roll(plan, index):
    if plan.game == "chassis":
        return plan.by_player(index, "check", label="Slip past the guard")
    return plan.by_player(index, "test", skill="Stealth", difficulty=2 + index % 4)


def note(number):
    return by_gm("note", text=f"The night wears on, and the bell strikes {number}.")


def ask_everyone(plan):
    if plan.game == "chassis":
        return by_gm("ask", characters=["all"])
    return by_gm("ask", characters=[*map(plan.hero, range(plan.characters))], skill="Athletics", difficulty=3)


def end_scene(plan):
    """In Survival, this ends the day."""
    return by_gm("end", period="scene") if plan.game == "chassis" else by_gm("advance", unit="scene")


def start_fight(plan):
    if plan.game == "chassis":
        return by_gm("fight", foe=[*map(plan.foe, range(plan.foes))])
    return by_gm("initiative")


def attack(plan, index, die):
    foe = plan.foe(index % plan.foes)
    if plan.game == "chassis":
        return plan.by_player(index, "check", target=foe, faces=[die])
    return plan.by_player(index, "attack", targets=[foe], kept=[die])


def foe_attack(plan, index):
    return by_gm("attack", character=plan.foe(index % plan.foes), targets=[plan.hero(index)])


def next_round(plan):
    return by_gm("end", period="round") if plan.game == "chassis" else by_gm("advance", unit="round")


def setting_up(plan, history):
    """The characters, the foes, and enough earlier play to fill the log."""
    chance, ready_made = Random(plan.number), READY_MADE[plan.game]
    for index in range(plan.characters):
        args = {"name": plan.hero(index), "ready_made": ready_made[(plan.number + index) % len(ready_made)]}
        yield Command(1 + index % plan.players, "add-character", args)
    if plan.game == "chassis":
        for index in range(plan.foes):
            yield by_gm("add-character", name=plan.foe(index), npc=True, hp=chance.randint(16, 30))
    else:
        for first in range(0, plan.foes, 30):
            count = min(30, plan.foes - first)
            yield by_gm("add-foe", name="Brute", count=count, tier="boss", rating=chance.randint(3, 6))
    for turn in range(history):
        yield roll(plan, turn % plan.characters) if turn % 5 else note(turn)
    if plan.fighting:
        yield start_fight(plan)


def _calm(plan, chance):
    heroes = range(plan.characters)
    for scene in range(2):
        yield note(scene)
        yield roll(plan, chance.choice(heroes))
        yield roll(plan, chance.choice(heroes))
        yield ask_everyone(plan)
        for index in heroes:
            yield plan.by_player(index, "check" if plan.game == "chassis" else "answer")
        lucky = plan.hero(chance.choice(heroes))
        if plan.game == "chassis":
            yield by_gm("grant", character=lucky, what="emphasis")
        else:
            yield by_gm("loot", character=lucky, gains=[f"scraps={chance.randint(2, 30)}"])
        yield Command(chance.randint(1, plan.players), "roll", {"expression": "2d6+1"})
        yield roll(plan, chance.choice(heroes))
        yield end_scene(plan)


def _chassis_fight(plan, chance):
    """Foes never roll: they strike when a player fails. A round begins when somebody rolls again."""
    for round in range(4):
        yield ask_everyone(plan)
        for index in range(plan.characters):
            yield attack(plan, index, chance.randint(4, 10))
        yield by_gm("adjust", character=plan.hero(round), stress=1) if round % 2 else next_round(plan)


def _survival_fight(plan, chance):
    for round in range(2):
        for index in range(plan.characters):
            yield attack(plan, index, chance.randint(2, 18))
        hurt, *spared = chance.sample(range(plan.characters), 3)
        for index in spared:
            yield foe_attack(plan, index)
            yield plan.by_player(index, "answer", kept=[chance.randint(17, 19)])
        yield foe_attack(plan, hurt)
        yield plan.by_player(hurt, "answer", kept=[6])
        yield plan.by_player(hurt, "place-wound", location=("left leg", "right leg")[round])
        yield next_round(plan)


def script(plan):
    """Twenty-four commands, in two halves that are alike."""
    fight = _chassis_fight if plan.game == "chassis" else _survival_fight
    return list((fight if plan.fighting else _calm)(plan, Random(plan.number)))


def in_turns(options):
    """A calm table and a fighting one of each game: once to warm a server up, and once for each turn."""
    cases = list(product((False, True), options.games))
    plans = [
        Plan(game, number, fighting) for number, (fighting, game) in enumerate(cases * (1 + options.turns))
    ]
    return plans[: len(cases)], plans[len(cases) :]
