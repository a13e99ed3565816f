"""The keys under which a card is indexed, so that no question has to read the whole binder."""

from collections.abc import Iterator, Mapping

from tablewright.cards.links import wikilink
from tablewright.cards.parsing import Mention, Parsed
from tablewright.cards.random_tables.reading import tables_in
from tablewright.kernel.audience import Viewer
from tablewright.kernel.names import folded
from tablewright.table.binder.notes import is_note
from tablewright.table.card import GMS, Card
from tablewright.table.pictures.names import stem
from tablewright.table.seat import STAND_IN
from tablewright.table.stores.rows import hearers_in, hearers_of

MAX_TITLE = 200
DELETED = "deleted"
# It began as a pinned note.
NOTE = "note"
# Its front matter cannot be read, and may be meant to hide a zone.
BROKEN_MAP = "broken map"
_GM = "reader gm"


def _key(sort: str, path: str) -> str:
    """By the last part of a path, since a link may leave out the folders."""
    return f"{sort} {folded(path.rpartition('/')[2][:MAX_TITLE])[:MAX_TITLE]}"


def named(title: str) -> str:
    return _key("name", title.removesuffix(".md"))


def linking_to(title: str) -> str:
    return _key("link", title.removesuffix(".md"))


def showing(picture: str) -> str:
    return f"picture {stem(picture)[:MAX_TITLE]}"


def of_kind(kind: str) -> str:
    return f"kind {kind}"


def owned_by(owner: str) -> str:
    return f"owner {owner}"


def heard_by(hearer: str) -> str:
    return f"reader {hearer}"


def read_by(viewer: Viewer) -> list[str]:
    """Every card that the viewer may read, but for the deleted, has one of these."""
    owners = [GMS] if viewer.gm else [viewer.seat, *(STAND_IN + id for id in viewer.characters)]
    # The onlooker has no seat.
    return [*(owned_by(owner) for owner in owners if owner or viewer.gm), *revealed_to(viewer)]


def revealed_to(viewer: Viewer) -> list[str]:
    return [_GM] if viewer.gm else [*map(heard_by, hearers_of(viewer))]


def aliases(parsed: Parsed) -> list[str]:
    """Other titles, as Obsidian lists them. Links that use one still lead to the card."""
    listed = parsed.properties.get("aliases")
    return [each for each in (listed if isinstance(listed, list) else [listed]) if isinstance(each, str)]


def spelt(properties: Mapping[str, object], key: str) -> str:
    """A key of the front matter may be in any case."""
    return next((each for each in properties if each.lower() == key), key)


def under(properties: Mapping[str, object], key: str) -> object:
    return properties.get(spelt(properties, key))


def map_picture(typed_map: object) -> object:
    return under(typed_map, "picture") if isinstance(typed_map, dict) else typed_map


def pictures_of(parsed: Parsed) -> list[Mention]:
    """With those that its front matter names for a scene or a map, which are secret."""
    named = (under(parsed.properties, "picture"), map_picture(under(parsed.properties, "map")))
    plain = (wikilink(name.strip("![] "), True).target for name in named if isinstance(name, str))
    return [*parsed.pictures, *(Mention(target, secret=True) for target in plain)]


def keys_of(card: Card, parsed: Parsed) -> set[str]:
    keys = {DELETED} if card.deleted else set(_keys(card, parsed))
    return keys | {NOTE} if is_note(card) else keys


def _keys(card: Card, parsed: Parsed) -> Iterator[str]:
    yield from map(named, (card.title, *aliases(parsed)))
    yield owned_by(card.owner)
    if audience := card.audience:
        yield from map(heard_by, hearers_in([audience]))
        yield _GM
    if card.kind:
        yield of_kind(card.kind)
    if tables_in(parsed.body, parsed.kind == "table"):
        yield of_kind("table")
    if under(parsed.properties, "map"):
        yield of_kind("map")
    if card.owner == GMS and "hidden" in parsed.unread.lower():
        yield BROKEN_MAP
    yield from (linking_to(link.target) for link in parsed.links)
    yield from (showing(picture.target) for picture in pictures_of(parsed))
