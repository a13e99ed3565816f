"""The lines of an archive that follow the log: each card with its versions, and each picture in parts."""

import base64
import hashlib
import re
from collections.abc import Iterator, Sequence
from typing import Annotated, TypeVar

from pydantic import Field

from tablewright.kernel.model import Model
from tablewright.phrase import _
from tablewright.refusal import Impossible, Unreadable
from tablewright.table.archive.objects import Item, misshapen, require_storable
from tablewright.table.binder.writing import put, tidy_folder, tidy_title
from tablewright.table.card import Card, Version
from tablewright.table.decoding import MEGABYTE, on_line
from tablewright.table.pictures import put_back
from tablewright.table.pictures.files import MOST_BYTES
from tablewright.table.stores.card_rows import VERSIONS_KEPT, CardRows
from tablewright.table.stores.picture_rows import Picture, PictureRows

M = TypeVar("M", bound=Model)

_PART = MEGABYTE
# Ids go into addresses.
_ID = r"^[A-Za-z0-9-]{1,80}$"
# What is worked out again from the text.
_DERIVED = {"serial", "kind", "open_digest", "open_links"}


class _CardLine(Model):
    card: Card
    versions: Annotated[int, Field(ge=1, le=VERSIONS_KEPT)]


class _PictureLine(Model):
    picture: Annotated[str, Field(pattern=_ID)]
    owner: str
    names: Annotated[tuple[str, ...], Field(min_length=1, max_length=5_000)]
    parts: Annotated[int, Field(ge=1, le=MOST_BYTES // _PART + 1)]


class _Part(Model):
    base64: str


def card_items(rows: CardRows, cards: Sequence[Card]) -> Iterator[Item]:
    for card in cards:
        versions = [each for each in rows.versions(card.id) if each.number <= card.version]
        if not versions:
            raise _changed()
        yield {"card": card.model_dump(mode="json", exclude=_DERIVED), "versions": len(versions)}
        yield from (version.model_dump(mode="json") for version in versions)


def picture_items(rows: PictureRows, pictures: Sequence[Picture]) -> Iterator[Item]:
    for picture in pictures:
        if hashlib.sha256(data := rows.file(picture.id, "full")).hexdigest() != picture.digest:
            raise _changed()
        starts = range(0, len(data), _PART)
        yield {"picture": picture.id, "owner": picture.owner, "names": [*picture.names], "parts": len(starts)}
        yield from ({"base64": base64.b64encode(data[start : start + _PART]).decode()} for start in starts)


def _changed() -> Impossible:
    return Impossible(_("A card or a picture has just been deleted, or is damaged. Export the table again."))


def _next(items: Iterator[tuple[int, Item]], kind: type[M]) -> tuple[int, M]:
    for number, item in items:
        with on_line(number):
            try:
                return number, require_storable(kind.model_validate(item))
            except ValueError as error:
                raise misshapen(error) from None
    raise Unreadable(_("The archive is cut short among its cards and pictures. Copy or export it again."))


def read_card(items: Iterator[tuple[int, Item]], rows: CardRows) -> None:
    number, line = _next(items, _CardLine)
    card, versions = line.card, [_next(items, Version)[1] for _each in range(line.versions)]
    numbers = range(card.version - len(versions) + 1, card.version + 1)
    with on_line(number):
        tidy = (tidy_title(card.title), tidy_folder(card.folder)) == (card.title, card.folder)
        in_order = [each.number for each in versions] == [*numbers] and numbers[0] > 0
        if not (tidy and in_order and re.fullmatch(_ID, card.id)) or rows.card(card.id):
            raise Unreadable(_("The card “{title}” is repeated or damaged.", title=card.title[:60]))
        put(rows, card, versions[-1].text, versions)


def read_picture(items: Iterator[tuple[int, Item]], rows: PictureRows) -> None:
    number, line = _next(items, _PictureLine)
    parts = [_next(items, _Part)[1].base64 for _each in range(line.parts)]
    with on_line(number):
        try:
            data = b"".join(base64.b64decode(part, validate=True) for part in parts)
        except ValueError as error:
            raise misshapen(error) from None
        put_back(rows, line.picture, line.owner, line.names, data)
