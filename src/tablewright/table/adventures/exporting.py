"""What a seat may read of the binder as a zip, with nothing that came of play."""

import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from tempfile import SpooledTemporaryFile

from tablewright.cards.rendering import Linked, Pictured, Resolver, to_markdown
from tablewright.table.adventures.file_names import SafeNames, relinked
from tablewright.table.adventures.reading import numbered_titles
from tablewright.table.adventures.unzipping import SIGNATURE
from tablewright.table.binder import keys
from tablewright.table.binder.finding import path_of
from tablewright.table.card import GMS, PARTY
from tablewright.table.decoding import MEGABYTE
from tablewright.table.pictures import Pictures
from tablewright.table.pictures.files import ENDINGS, media_type
from tablewright.table.recap_cards import is_recap
from tablewright.table.seat import Seat
from tablewright.table.table import Table


class _Album:
    """The pictures to export. Those of others get numbers, since a file's name is its owner's secret."""

    def __init__(self, pictures: Pictures, seat: Seat) -> None:
        self._pictures, self._seat = pictures, seat
        self.ids = {name: picture.id for picture in pictures.all(seat) for name in picture.names}
        taken = {name.casefold().rpartition(".")[0] for name in self.ids}
        self._numbers = (number for number in count(1) if f"pictures/{number}" not in taken)
        self._given: dict[str, str] = {}

    def file(self, id: str) -> bytes:
        return self._pictures.file(self._seat, id, "full")

    def name_for(self, id: str) -> str:
        if id not in self._given:
            self._given[id] = f"{next(self._numbers)}{_ending(self.file(id))}"
            self.ids[f"pictures/{self._given[id]}"] = id
        return self._given[id]


class _Renamed:
    """Leads `to_markdown` to the album's files."""

    def __init__(self, resolver: Resolver, album: _Album) -> None:
        self._resolver, self._album = resolver, album

    def card(self, target: str) -> Linked | None:
        return self._resolver.card(target)

    def picture(self, target: str) -> Pictured | None:
        found = self._resolver.picture(target)
        return found and replace(found, id=self._album.name_for(found.id))


def _texts(table: Table, seat: Seat, album: _Album) -> dict[str, str]:
    """By path. The seat's own cards are as they were written, and the others as it reads them."""
    finder = table.binder.finder(seat)
    cards = finder.keyed(keys.owned_by(GMS)) if seat.role == "gm" else finder.all()
    cards = [card for card in cards if not is_recap(card.id)]
    own = {card.id: card for card in cards if card.owner != PARTY and card.is_written_by(finder.viewer)}
    texts, taken = {}, set[str]()
    for card in sorted(cards, key=lambda card: card.id not in own):
        if card.id in own:
            wanted, text = path_of(card), finder.text_of(card)
        else:
            seen = table.binder.open(seat, card.id)
            wanted, text = seen.title, to_markdown(seen.markdown, _Renamed(seen.resolver, album)) + "\n"
        path = next(each for each in numbered_titles(wanted) if each.casefold() not in taken)
        taken.add(path.casefold())
        texts[f"{path}.md"] = text
    return texts


def export_adventure(table: Table, seat: Seat) -> Iterator[bytes]:
    """The zip, in pieces. Any refusal comes before the first is asked for."""
    album = _Album(table.pictures, seat)
    texts = _texts(table, seat, album)
    safe = SafeNames({name for path in (*texts, *album.ids) for name in path.split("/")})

    def pieces() -> Iterator[bytes]:
        with SpooledTemporaryFile(20 * MEGABYTE) as spool:
            with zipfile.ZipFile(spool, "w") as archive:
                archive.comment = SIGNATURE
                for path, text in sorted(texts.items()):
                    data = relinked(text, safe.changed).encode()
                    archive.writestr(_entry(path, safe), data, zipfile.ZIP_DEFLATED)
                for path, id in sorted(album.ids.items()):
                    data = album.file(id)
                    ending = "" if path.lower().endswith(ENDINGS) else _ending(data)
                    archive.writestr(_entry(path, safe, ending), data)
            spool.seek(0)
            while piece := spool.read(MEGABYTE):
                yield piece

    return pieces()


def _ending(picture: bytes) -> str:
    return "." + media_type(picture).split("/")[1]


def _entry(path: str, safe: SafeNames, ending: str = "") -> zipfile.ZipInfo:
    """It has no date, so the same binder always gives the same zip."""
    entry = zipfile.ZipInfo(safe.of(path) + ending)
    entry.external_attr = 0o100644 << 16
    if safe.of(path) != path:
        entry.comment = (path + ending).encode()
    return entry
