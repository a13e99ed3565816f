"""The pictures that cards name. A card can name only those of its own owner."""

from collections.abc import Iterator

from tablewright.cards.parsing import parse
from tablewright.table.binder import keys
from tablewright.table.binder.finding import Finder
from tablewright.table.card import Card
from tablewright.table.pictures import names
from tablewright.table.stores.picture_rows import Picture, PictureRows


def cards_naming(finder: Finder, picture: Picture) -> list[Card]:
    """Those that the viewer may read, and that name it or a namesake, in any part."""
    cards = finder.keyed(*{keys.showing(name) for name in (picture.id, *picture.names)})
    return [card for card in cards if card.owner == picture.owner]


def cards_showing(finder: Finder, rows: PictureRows, picture: Picture) -> Iterator[Card]:
    """Those that have it in a part which the viewer may read."""
    for card in cards_naming(finder, picture):
        whole = card.shows_all_to(finder.viewer)
        mentions = keys.pictures_of(parse(finder.text_of(card)))
        targets = {each.target for each in mentions if whole or not each.secret}
        if any(names.find(rows, card.owner, target, card.folder) == picture for target in targets):
            yield card
