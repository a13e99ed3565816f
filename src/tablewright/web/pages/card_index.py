"""The cards that one seat may read, sorted for its lists. It is kept until a card is written."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from tablewright.kernel.names import folded, in_order
from tablewright.table.binder.binder import Binder
from tablewright.table.binder.seen import Heading
from tablewright.table.card import path_in
from tablewright.table.seat import Seat


@dataclass
class Folder:
    path: str
    cards: list[Heading] = field(default_factory=list)
    folders: dict[str, "Folder"] = field(default_factory=dict)
    # With the cards of the folders inside it.
    count: int = 0

    def put(self, card: Heading) -> None:
        folder = self
        folder.count += 1
        for name in filter(None, card.folder.split("/")):
            if (key := name.casefold()) not in folder.folders:
                folder.folders[key] = Folder(path_in(folder.path, name))
            folder = folder.folders[key]
            folder.count += 1
        folder.cards.append(card)

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @cached_property
    def inside(self) -> list["Folder"]:
        return sorted(self.folders.values(), key=lambda folder: in_order(folder.name))


class CardIndex:
    def __init__(self, binder: Binder, seat: Seat) -> None:
        self.all = [card for card in binder.headings(seat) if card.whose != "party"]
        self._holding = {kind: {card.id for card in binder.headings(seat, kind)} for kind in ("map", "table")}
        # The GMs' cards, or a player's journal.
        self.own = Folder("")
        self.of_kind = defaultdict[str, list[Heading]](list)
        for card in self.all:
            if card.editable:
                self.own.put(card)
                self.of_kind[card.kind].append(card)
        # What others have given the seat, newest first.
        given = [each.card for each in binder.reveals(seat) if not each.card.editable]
        self.revealed = [card for card in given if card.whose == "gm"]
        self.shared = [card for card in given if card.whose == "journal"]
        self.folders = sorted({card.folder for card in self.all} - {""}, key=in_order)
        # Their pictures' ids, added as cards are listed.
        self.portraits: dict[str, str | None] = {}

    @cached_property
    def _names(self) -> dict[str, tuple[str, str]]:
        return {card.id: (folded(card.title), folded(card.folder)) for card in self.all}

    def held_by(self, card: Heading) -> list[str]:
        """A card of any kind can hold a map or a random table."""
        return [kind for kind, ids in self._holding.items() if card.id in ids]

    def matching(self, typed: str, among: Iterable[Heading] | None = None) -> list[Heading]:
        """Those whose title and folder hold every word. Titles that start so come first."""
        wanted, found = folded(typed), []
        for card in self.all if among is None else among:
            title, folder = self._names.get(card.id) or (folded(card.title), folded(card.folder))
            if all(word in title or word in folder for word in wanted.split()):
                found.append((not title.startswith(wanted), wanted not in title, card))
        return [card for *_rank, card in sorted(found, key=lambda each: each[:2])]
