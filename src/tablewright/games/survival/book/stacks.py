"""Moving things into and out of a mapping of stacks. No round is lost or copied on the way."""

from collections.abc import Callable, Mapping
from itertools import count

from tablewright.games.survival.book.gear import Item
from tablewright.games.survival.book.kinds import RANGED, plain, unnumbered
from tablewright.kernel.names import folded

Stacks = Mapping[str, Item]


def stacks_of(items: Stacks, name: str) -> list[str]:
    """Every stack of one thing, such as Knife and Knife (2)."""
    wanted = plain(name)
    return [each for each in items if plain(each) == wanted]


def _alike(one: Item, other: Item) -> bool:
    """A stack has one loaded gun, and what is worn is worn alone."""
    return one.make == other.make and not (one.loaded and other.loaded) and not one.wearing


def _joined(stack: Item, more: Item) -> Item:
    sums = ("count", "loaded", "spare", "loosed")
    return stack.edit(**{field: getattr(stack, field) + getattr(more, field) for field in sums})


def take_out(items: Stacks, name: str, amount: int) -> tuple[dict[str, Item], Item]:
    """What is left, and what is taken. A gun's rounds go with the last of its stack. Armor comes off."""
    stack, left = items[name], dict(items)
    assert 0 <= amount <= stack.count
    if amount == stack.count:
        return left, left.pop(name).edit(wearing=False)
    left[name] = stack.edit(count=stack.count - amount)
    return left, stack.emptied(amount).edit(wearing=False)


def put_in(items: Stacks, name: str, item: Item) -> tuple[dict[str, Item], str]:
    """The mapping with the item in it, and the name of its stack. It joins only a stack that is like it."""
    namesakes = stacks_of(items, name)
    for each in namesakes:
        if items[each].count and _alike(items[each], item):
            return {**items, each: _joined(items[each], item)}, each
    for each in namesakes:
        if not (old := items[each]).count:
            kept = item.edit(spare=item.spare + old.spare + old.loaded, loosed=item.loosed + old.loosed)
            return {**items, each: kept}, each
    base, taken = unnumbered(next(iter(namesakes), name)), set(map(folded, namesakes))
    names = (f"{base} ({n})" if n > 1 else base for n in count(1))
    free = next(each for each in names if folded(each) not in taken)
    return {**items, free: item}, free


def restacked(items: Stacks, name: str) -> tuple[dict[str, Item], str]:
    """Join a stack to one that it has become like. The earlier of the two keeps its name and place."""
    namesakes, left = stacks_of(items, name), dict(items)
    for other in namesakes:
        if other != name and items[other].count and _alike(items[other], items[name]):
            kept, gone = sorted(
                (name, other), key=lambda each: (each != unnumbered(each), namesakes.index(each))
            )
            left[kept] = _joined(left[kept], left.pop(gone))
            return left, kept
    return left, name


def one_changed(items: Stacks, name: str, change: Callable[[Item], Item]) -> tuple[dict[str, Item], str]:
    """The one in hand changes, with the rounds that are in it. The rest of its stack stay as they are."""
    stack = items[name]
    if stack.count <= 1:
        return restacked({**items, name: change(stack)}, name)
    one = change(stack.edit(count=1, spare=0, loosed=0))
    return put_in({**items, name: stack.edit(count=stack.count - 1, loaded=0)}, name, one)


def guns_in(items: Stacks) -> list[str]:
    return list(dict.fromkeys(unnumbered(name) for name, item in items.items() if item.kind in RANGED))


def likely_gun(items: Stacks, ammunition: str) -> str | None:
    """The gun that the ammunition is named after, or for such as "Bullets", the only one that can fit."""
    called = plain(ammunition)
    fitting = [gun for gun in guns_in(items) if f" {plain(gun)} " in f" {called} "]
    if called in ("ammo", "ammunition"):
        fitting = guns_in(items)
    elif called.removesuffix("s") in ("bullet", "round", "cartridge", "arrow"):
        arrows = called.startswith("arrow")
        fitting = guns_in({name: it for name, it in items.items() if it.magazine and it.arrows == arrows})
    return fitting[0] if len(fitting) == 1 else None


def lacks_a_magazine(items: Stacks, name: str) -> bool:
    """There is ammunition for a gun whose rounds are not counted, so that it could never be loaded."""
    if items[name].kind not in RANGED or items[name].magazine:
        return False
    return any(item.feeds and plain(item.feeds) == plain(name) for item in items.values())


def as_ammunition(items: Stacks, name: str, rounds: int) -> tuple[dict[str, Item], str]:
    """Add loose rounds for a gun, to a stack of its ammunition if there is one."""
    gun = unnumbered(name)
    for each, item in items.items():
        if item.feeds and plain(item.feeds) == plain(gun) and item == item.another(item.count):
            return {**items, each: item.edit(count=item.count + rounds)}, each
    # The name is stored, and so is in no reader's language.
    return put_in(items, f"{gun} ammunition", Item(kind="ammunition", count=rounds, feeds=gun))


def with_rounds(items: Stacks, name: str, rounds: int) -> tuple[dict[str, Item], str]:
    """Keep the rounds of a gun that is gone: beside another such gun, or else as ammunition."""
    for each in stacks_of(items, name):
        if (gun := items[each]).count and gun.magazine:
            return {**items, each: gun.edit(spare=gun.spare + rounds)}, each
    return as_ammunition(items, name, rounds)


def _supplies(items: Stacks, name: str) -> dict[str, int]:
    """The rounds that a gun can be loaded with, by stack: its own spare ones first."""
    gun, found = plain(name), {name: items[name].spare}
    for each, item in items.items():
        if item.feeds and item.quality != "broken" and not item.dropped and plain(item.feeds) == gun:
            found[each] = item.count
        elif item.spare and plain(each) == gun:
            found[each] = item.spare
    return found


def rounds_to_hand(items: Stacks, name: str) -> int:
    return sum(_supplies(items, name).values())


def can_reload(items: Stacks, name: str) -> bool:
    gun = items[name]
    room = gun.loaded < gun.magazine or (gun.magazine and gun.count > 1)
    return bool(room and gun.count and gun.quality != "broken" and rounds_to_hand(items, name))


def reloaded(items: Stacks, name: str) -> tuple[dict[str, Item], str, int]:
    """The mapping, the stack of the gun that is loaded, and the rounds put in. A full gun's twin is next."""
    left, gun = dict(items), items[name]
    twin = gun.loaded == gun.magazine
    wanted, rounds = gun.magazine - (0 if twin else gun.loaded), 0
    for each, has in _supplies(items, name).items():
        rounds += (used := min(has, wanted - rounds))
        if not items[each].feeds:
            left[each] = left[each].edit(spare=has - used)
        elif used:
            left = take_out(left, each, used)[0]
    if twin:
        left, other = take_out(left, name, 1)
        return *put_in(left, name, other.edit(loaded=rounds)), rounds
    return left | {name: left[name].edit(loaded=gun.loaded + rounds)}, name, rounds
