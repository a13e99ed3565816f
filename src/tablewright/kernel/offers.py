"""When a command is offered, and which menus it stands in. Each command says so on its own class."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Command, Guard, Menu, Offer, Offering, OptionalRule
from tablewright.kernel.record import Character, Pending, Record
from tablewright.kernel.state import State


def offered(
    beside: type[Record] | None, order: int = 1000, when: Guard | None = None
) -> Callable[[Callable[..., Iterable[Offer]]], Offering]:
    """Marks a class method `(cls, record, state, viewer)` that yields a command's offers beside one record.

    Beside None, it is `(cls, state, viewer)` and its offers are the table's. Lower orders come first.
    `when` is asked once for each record, however many commands share it.
    """
    return lambda method: Offering(method, beside, order, when)


def _offerings(command: type[Command]) -> list[Offering]:
    inherited = {name: value for base in reversed(command.__mro__) for name, value in vars(base).items()}
    return [value for value in inherited.values() if type(value) is Offering]


class Offerings:
    """The offers of a game's commands, sorted by the kind of record that they stand beside."""

    def __init__(self, commands: Iterable[type[Command]], kinds: Collection[type[Record]]) -> None:
        marked = sorted(
            ((command, offering) for command in commands for offering in _offerings(command)),
            key=lambda pair: pair[1].order,
        )
        self._commands = {command for command, _offering in marked}
        self._of_table = [pair for pair in marked if pair[1].beside is None]
        self._by_kind = {kind: [pair for pair in marked if pair[1].beside in kind.__mro__] for kind in kinds}
        self._turn = {
            kind: (not issubclass(kind, Pending), not issubclass(kind, Character)) for kind in kinds
        }

    def suggest(self, state: State, viewer: Viewer) -> Iterator[Offer]:
        """Pending choices come first, then characters, then other records, and last the table."""
        opened = {command: command.open_to(state, viewer) for command in self._commands}
        for record in sorted(state.records.values(), key=lambda record: self._turn[type(record)]):
            guards: dict[Guard | None, object] = {None: True}
            for command, each in self._by_kind[type(record)]:
                if each.when and each.when not in guards:
                    guards[each.when] = each.when(record, state, viewer)
                if guards[each.when] and opened[command]:
                    for offer in each.method(command, record, state, viewer):
                        if _in_use(offer, state):
                            yield offer if offer.about else offer._replace(about=record.id)
        for command, each in self._of_table:
            if opened[command]:
                yield from (offer for offer in each.method(command, state, viewer) if _in_use(offer, state))


def _in_use(offer: Offer, state: State) -> bool:
    return all(rule.in_use(state) for rule in offer.rules())


class Listed(NamedTuple):
    """A tile as a seat finds it: the form that it opens, and the optional rule that it plays."""

    offer: Offer
    rule: OptionalRule | None


def menus(
    commands: Iterable[type[Command]], state: State, viewer: Viewer, character: Character | None = None
) -> dict[Menu, list[Listed]]:
    """The menus of a character, or with none, of the table."""
    found: dict[Menu, list[Listed]] = {}
    tiles = (
        (tile, command) for command in commands if command.open_to(state, viewer) for tile in command.tiles
    )
    for tile, command in sorted(tiles, key=lambda pair: (pair[0].menu.order, pair[0].order)):
        offer = command.offer(tile.title, {**tile.args, **_naming(command, character)}, tile.asks)
        rule = tile.part_of or command.part_of or next(offer.rules(), None)
        if (
            tile.menu.of_character == bool(character)
            and tile.needs(character)
            and (not rule or rule.in_use(state))
        ):
            found.setdefault(tile.menu, []).append(Listed(offer, rule))
    return found


def _naming(command: type[Command], character: Character | None) -> dict[str, object]:
    if character is None:
        return {}
    return (
        {"character": character.id} if "character" in command.model_fields else {"characters": [character.id]}
    )
