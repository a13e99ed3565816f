"""The binder's cards. Those that the words name come first, and then the shortest titles.

Nothing that a reader cannot see, such as when a card was last edited, has any part in that order.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from heapq import merge
from itertools import chain, starmap

from tablewright.cards.parsing import parse
from tablewright.cards.rendering import to_plain
from tablewright.kernel.audience import Viewer
from tablewright.kernel.names import folded
from tablewright.present.cards import LEADS
from tablewright.present.search.index import Document, Index
from tablewright.present.search.results import Result, Search
from tablewright.present.search.words import forms_in
from tablewright.present.translation import LANGUAGES, say
from tablewright.table.binder import keys
from tablewright.table.binder.finding import Finder
from tablewright.table.binder.notes import pinned_notes
from tablewright.table.card import GMS, PARTY, Card
from tablewright.table.recap_cards import BUILT
from tablewright.table.stores.card_rows import CardRows
from tablewright.table.stores.rows import hearers_in
from tablewright.table.stores.search_rows import Item

_GM = Viewer("", gm=True)
# Keys of the front matter that the forms write. Only what is under them is the author's own wording.
_OURS = {"aliases", "picture", "map", "cast", "foes", "circumstances", "level", "competition", "sheet"}
# Under these, the keys are names too.
_OF_NAMES = {"zones", "skills", "items"}
# What is under these would tell no card apart.
_WORDLESS = {"kind", "shape", "side", "hidden", BUILT}


def find(search: Search) -> Iterator[Result]:
    finder, query = search.table.binder.finder(search.view.seat), search.query
    index = Index(search, "cards", finder.rows.serial(), partial(_written_after, finder.rows))
    lacking = [] if index.is_short else finder.rows.written_since(index.serial)
    if finder.viewer.gm:
        lacking += (card for card, text in finder.state.worked_out(pinned_notes).values())
    lacking = sorted((card for card in lacking if card.is_read_by(finder.viewer)), key=_item)
    readers, tried = keys.read_by(finder.viewer), set()
    named = (_item(card) for card in lacking if query.matches(_names(card)))
    for by_title, item in chain(
        ((True, item) for item in merge(named, index.proposals([*map(_titles, readers)]))),
        ((False, item) for item in merge(map(_item, lacking), index.proposals(readers))),
    ):
        card = None if item.key in tried else finder.by_id(item.key)
        # An item is out of date once its card has been renamed.
        if card and not card.deleted and _item(card) == item and by_title == query.matches(_names(card)):
            tried.add(card.id)
            if query.matches(f"{_names(card)} {(text := _read(finder, card))}"):
                title = search.say(LEADS) if card.owner == PARTY else card.title
                yield search.result(card.id, title, text, f"binder/card/{card.id}")


def _names(card: Card) -> str:
    """The party's page is found by its title in any language."""
    return " ".join(say(LEADS, language) for language in LANGUAGES) if card.owner == PARTY else card.title


def _item(card: Card) -> Item:
    return Item(f"{len(card.title):03} {folded(card.title)} {card.id}", card.id)


def _titles(readers: str) -> str:
    return f"titles {readers}"


def _read(finder: Finder, card: Card) -> str:
    text = finder.text_of(card)
    if card.is_written_by(finder.viewer):
        return _for_author(text)
    return _for_reader(text, whole=card.shows_all_to(finder.viewer))


# Each letter that is typed asks for much the same cards again.
@lru_cache(256)
def _for_reader(text: str, *, whole: bool) -> str:
    parsed = parse(text)
    return to_plain(parsed.body if whole else parsed.open)


def _for_author(text: str) -> str:
    """With the front matter, and the names of what it links to and shows."""
    parsed, body = parse(text), _for_reader(text, whole=True)
    front_matter = " · ".join(filter(None, starmap(_wording, _worded(parsed.properties))))
    targets = dict.fromkeys(each.target for each in (*parsed.links, *parsed.pictures))
    parts = body, front_matter, *(each for each in targets if each not in body and each not in front_matter)
    return " · ".join(filter(None, parts))


def _worded(properties: dict[str, object]) -> Iterator[tuple[str, object]]:
    return ((key, value) for key, value in properties.items() if key.lower() not in _WORDLESS)


def _wording(key: str, value: object) -> str:
    ours = key.lower() in _OURS
    words = ", ".join(_words_in(value, with_keys=not ours, named=False))
    return words if ours else f"{key}: {words}"


def _words_in(value: object, *, with_keys: bool, named: bool) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items() if with_keys else _worded(value):
            yield from [key] * (with_keys or named)
            yield from _words_in(inner, with_keys=with_keys, named=key.lower() in _OF_NAMES)
    elif isinstance(value, list):
        for inner in value:
            yield from _words_in(inner, with_keys=with_keys, named=False)
    elif isinstance(value, str) or (with_keys and value is not None):
        yield str(value).replace("[[", "").replace("]]", "")


def _written_after(rows: CardRows, serial: int, limit: int) -> Iterator[Document]:
    for card in rows.written_since(serial, limit):
        texts = {} if card.deleted else _texts_by_reader(card, rows.text_of(card))
        title = forms_in(_names(card))
        forms = {readers: title | forms_in(text) for readers, text in texts.items()}
        yield Document(card.serial, _item(card), forms | dict.fromkeys(map(_titles, texts), title))


def _texts_by_reader(card: Card, text: str) -> dict[str, str]:
    """Under the keys by which the binder lists a viewer's cards."""
    texts = {keys.owned_by(card.owner): _for_author(text)}
    if audience := card.audience:
        texts |= dict.fromkeys(map(keys.heard_by, hearers_in([audience])), _for_reader(text, whole=False))
        if card.owner != GMS:
            texts |= dict.fromkeys(keys.revealed_to(_GM), _for_reader(text, whole=True))
    return texts
