"""The GM's cards and pictures as a zip, with nothing that came of play."""

import zipfile
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile

from tablewright.phrase import _
from tablewright.refusal import NotAllowed
from tablewright.table.adventures.file_names import SafeNames, relinked
from tablewright.table.adventures.unzipping import SIGNATURE
from tablewright.table.binder import keys
from tablewright.table.binder.finding import path_of
from tablewright.table.card import GMS
from tablewright.table.decoding import MEGABYTE
from tablewright.table.pictures.files import ENDINGS, media_type
from tablewright.table.seat import Seat
from tablewright.table.table import Table

# The ids of the GM's edits of a recap start so.
_RECAP = "previously-"


def export_adventure(table: Table, seat: Seat) -> Iterator[bytes]:
    """The zip, in pieces. Any refusal comes before the first is asked for."""
    if seat.role != "gm":
        raise NotAllowed(_("Only the GM can export an adventure."))
    finder = table.binder.finder(seat)
    cards = [card for card in finder.keyed(keys.owned_by(GMS)) if not card.id.startswith(_RECAP)]
    texts = {f"{path_of(card)}.md": finder.text_of(card) for card in cards}
    pictures = {name: picture.id for picture in table.pictures.all(seat) for name in picture.names}
    safe = SafeNames({name for path in (*texts, *pictures) for name in path.split("/")})

    def pieces() -> Iterator[bytes]:
        with SpooledTemporaryFile(20 * MEGABYTE) as spool:
            with zipfile.ZipFile(spool, "w") as archive:
                archive.comment = SIGNATURE
                for path, text in sorted(texts.items()):
                    data = relinked(text, safe.changed).encode()
                    archive.writestr(_entry(path, safe), data, zipfile.ZIP_DEFLATED)
                for path, id in sorted(pictures.items()):
                    data = table.pictures.file(seat, id, "full")
                    ending = "" if path.lower().endswith(ENDINGS) else "." + media_type(data).split("/")[1]
                    archive.writestr(_entry(path, safe, ending), data)
            spool.seek(0)
            while piece := spool.read(MEGABYTE):
                yield piece

    return pieces()


def _entry(path: str, safe: SafeNames, ending: str = "") -> zipfile.ZipInfo:
    """It has no date, so the same binder always gives the same zip."""
    entry = zipfile.ZipInfo(safe.of(path) + ending)
    entry.external_attr = 0o100644 << 16
    if safe.of(path) != path:
        entry.comment = (path + ending).encode()
    return entry
