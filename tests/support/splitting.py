"""The check that splitting a stretch of Survival's time in two changes nothing."""

from collections import Counter

from tablewright.games.survival.activities.own_tasks import OwnTask
from tablewright.games.survival.game import GAME
from tablewright.games.survival.state.journeys import Journey
from tablewright.games.survival.state.survivor import standing
from tablewright.kernel.audience import Viewer
from tablewright.kernel.fields import read_command
from tablewright.refusal import Refusal
from tests.support.sitting import MiddlingDice

_GM = Viewer("gm", gm=True)
KINDS = ("minutes", "hours", "rest", "downtime", "task", "travel")


def _stretch(kind, state, chance):
    """A function from a length to a command, and the longest that each half may be."""
    people = [who for who in standing(state) if who.played]
    if kind in ("minutes", "hours"):
        return lambda n: ("advance", {"unit": kind, "amount": n}), 200 if kind == "minutes" else 30
    if kind == "downtime":
        return lambda n: ("advance", {"unit": kind, "days": n}), 4
    if kind == "rest" and people:
        resting = [who.id for who in chance.sample(people, chance.randint(1, len(people)))]
        return lambda n: ("rest", {"characters": resting, "hours": n}), 12
    # A helper works alongside for one test, however long that is.
    people = [who for who in people if not any(edge.helper for edge in who.edges)]
    # A table's own rule for travel may cost or gain something for each test.
    if people and not any(own.name == "travel" for own in state.all(OwnTask)):
        test = {"character": chance.choice(people).id, "kept": [15]}
        if kind == "task":
            return lambda n: ("task", test | {"task": "travel", "amount": n}), 20
        return lambda n: ("travel", test | {"hours": n}), 20
    return None, 0


def _after(state, *commands):
    for word, args in commands:
        state = GAME.decide(state, read_command(GAME.command(word), args), _GM, MiddlingDice()).state
    return state


def _substance(state):
    """Every record but the rolls, without what depends only on how many commands there were."""
    found = Counter()
    for record in state.records.values():
        fields = record.model_dump(exclude=set() if record.kind == "character" else {"id"})
        # Each stretch has a test of its own for a patient who is carried.
        if record.kind != "roll" and fields.get("trial", {}).get("purpose") != "carry":
            found.update(
                _leaves(f"{record.kind} {fields.get('name') or fields.get('character', '')}", fields)
            )
    return found


def _leaves(path, value):
    if isinstance(value, dict):
        return [leaf for key, each in value.items() for leaf in _leaves(f"{path}.{key}", each)]
    return [f"{path} = {sorted(value) if path.endswith('.conditions') else value}"]


def _groups(state):
    return {
        frozenset(who.id for who in g.people) for each in state.all(Journey) for g in each.under_way(state)
    }


def check_splitting(state, chance, kind=None):
    """Returns whether there was anything to compare: the rules may refuse a stretch. It changes no table."""
    command, most = _stretch(kind or chance.choice(KINDS), state, chance)
    if command is None:
        return False
    first, second = chance.randint(1, most), chance.randint(1, most)
    try:
        whole = _substance(_after(state, command(first + second)))
        halfway = _after(state, command(first))
        halves = _substance(_after(halfway, command(second)))
    except Refusal:
        return False
    if _groups(halfway) != _groups(state):
        # Travellers who stop beside others go on with them, and those who arrive go no farther.
        return False
    differences = f"at once {list(whole - halves)}, in two {list(halves - whole)}"
    same = whole == halves
    assert same, f"{command(first)}, then {second} more: {differences}"
    return True
