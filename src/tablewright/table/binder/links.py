"""What one card's links and pictures lead to, for one reader."""

from collections.abc import Callable

from tablewright.cards.rendering import Linked, Pictured
from tablewright.table.binder.finding import Finder
from tablewright.table.card import Card

# Given the card that names it, and the name.
FindPicture = Callable[[Card, str], Pictured | None]


class Links:
    def __init__(self, finder: Finder, source: Card, find_picture: FindPicture) -> None:
        self._finder, self._source, self._find_picture = finder, source, find_picture
        self._found: dict[str, Card | None] = {}

    def card(self, target: str) -> Linked | None:
        if target not in self._found:
            self._found[target] = self._finder.linked(self._source, target)
        return Linked(card.id, card.title) if (card := self._found[target]) else None

    def picture(self, target: str) -> Pictured | None:
        return self._find_picture(self._source, target)
