"""At a Survival table, money, Scraps, supplies, items and rounds change only by what the log states.

It reads the stored events as a bookkeeper would, and calls none of the code that moves things.
"""

import re
from collections import Counter

from tablewright.games.survival.state.holding import Holder
from tablewright.kernel.names import folded
from tablewright.kernel.stage.offstage import offstage_of

_COUNTERS = ("money", "scraps", "supplies")
_ROUNDS = "(rounds)"

# For each sentence that states a gain or a loss, by its topic and `what`: whose, of what, and how many.
_SENTENCES = {
    "carried gains": lambda e: [(e["name"], e["term"], e["n"])],
    "carried loses": lambda e: [(e["name"], e["term"], -e["n"])],
    "carried spends": lambda e: [(e["name"], e["term"], -e["n"])],
    "carried bought": lambda e: [(e["name"], e["term"], e["n"]), (e["name"], "money", -e["of"])],
    "carried sold": lambda e: [(e["name"], e["term"], -e["n"]), (e["name"], "money", e["of"])],
    "carried loaded": lambda e: [(e["name"], _ROUNDS, e["n"])],
    "armed fires": lambda e: [(e["name"], _ROUNDS, -e["n"])],
    "armed throws": lambda e: [(e["name"], e["thing"], -e["n"])],
    "attempt spent": lambda e: [(e["name"], e["term"], -e["n"])],
    "task recovered": lambda e: [(e["name"], _ROUNDS, e["n"])],
    "time eats": lambda e: [(e["name"], "supplies", -e["n"])],
    "time from-stash": lambda e: [("(stash)", "supplies", -e["n"]), (e["name"], "supplies", e["n"])],
    "time from-camp": lambda e: [("(camp)", "supplies", -e["n"]), (e["name"], "supplies", e["n"])],
    "passed": lambda e: [*_lots(e, "source", -1), *_lots(e, "target", 1)],
    "contained stocked": lambda e: _lots(e, "holder", 1),
    "contained unstocked": lambda e: _lots(e, "holder", -1),
}


def _account(name, sort="other"):
    """A container may be renumbered as it comes into sight, so namesakes share an account."""
    name = re.sub(r" \(\d+\)$", "", name)
    return {"other": name, "body": f"({name})"}.get(sort, f"({sort})")


def _lots(event, field, sign):
    whose = _account(**event[field])
    for lot in event["lots"]:
        yield from ((whose, lot["thing"], sign * lot["n"]), (whose, _ROUNDS, sign * lot["rounds"]))


def _plain(stack):
    return folded(re.sub(r"(?<=.) \(\d+\)$", "", stack))


def _stacks(holder):
    return {name: item.model_dump() for name, item in holder.items.items()}


def _in_stacks(stacks):
    for name, item in stacks.items():
        if item:
            yield name, item["count"]
            yield _ROUNDS, item["loaded"] + item["spare"]


def _held(holder):
    yield from ((name, getattr(holder, name, 0)) for name in _COUNTERS)
    yield from _in_stacks(_stacks(holder))


def _written(data, old):
    """A sheet that is written on is told as it now stands."""
    for name, (was, now) in data["numbers"].items():
        if name in _COUNTERS:
            yield name, now - was
    yield from _in_stacks(data["items"])
    yield from ((thing, -n) for thing, n in _in_stacks({name: old.get(name) for name in data["items"]}))


def _stated(events, before):
    told = [(f"{each.key.split('.')[1]} {each.data.get('what', '')}".strip(), each.data) for each in events]
    cards = [data for sentence, data in told if sentence == "rewritten"]
    rewritten = {(card["name"], name) for card in cards for name in card["items"]}
    characters = {each.name: each for each in before if each.kind == "character"}
    for card in cards:
        # A newcomer's card lists what they bring.
        if old := characters.get(card["name"]):
            yield from ((old.name, thing, n) for thing, n in _written(card, _stacks(old)))
    for sentence, data in told:
        on_a_card = (data.get("name"), data.get("term") or data.get("thing")) in rewritten
        if sentence == "carried keeps" and on_a_card:
            yield data["name"], _ROUNDS, data["n"]
        elif sentence in _SENTENCES and not on_a_card:
            yield from _SENTENCES[sentence](data)


def unstated_changes(before, after, events):
    """By holder and thing, how much more there is than the events account for. It should be empty."""
    old, new = ({each.id: each for each in state.all(Holder)} for state in (before, after))
    # Whoever goes offstage keeps their things there.
    old = {id: each for id, each in old.items() if id not in offstage_of(after).waiting}
    everyone = [*old.values(), *new.values()]
    # Rounds are rounds, in a gun or out of it.
    rounds = {_plain(n) for each in everyone for n, item in each.items.items() if item.kind == "ammunition"}
    # Whoever joins the game does so with what they have. Whoever leaves it takes nothing along.
    passing = {each.data["name"] for each in events if each.key.startswith("survival.cast.")}
    passing |= {each.name for each in everyone if each.id not in old and each.kind == "character"}
    changes = [(who, thing, -n) for who, thing, n in _stated(events, list(old.values()))]
    for id, holder in (new | old).items():
        if holder.kind != "character" or holder.name not in passing or id in old:
            whose = _account(holder.name, getattr(holder, "sort", "other"))
            for holders, sign in ((old, -1), (new, 1)):
                changes += [(whose, it, sign * n) for it, n in (_held(holders[id]) if id in holders else ())]
    balance = Counter()
    for who, thing, n in changes:
        balance[who, _ROUNDS if _plain(thing) in rounds or thing == _ROUNDS else _plain(thing)] += n
    return {account: n for account, n in balance.items() if n}


def assert_conserved(before, after, entry):
    """For a stored entry. An undo or an amendment tells what it takes back instead, so is passed over."""
    if entry.retracts is None and entry.rewrite is None:
        unstated = unstated_changes(before, after, entry.events)
        assert not unstated, f"{entry.command} changed these without saying so: {unstated}"
