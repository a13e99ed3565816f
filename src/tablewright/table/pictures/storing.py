"""Putting a new picture among an owner's others."""

import secrets
from dataclasses import replace

from tablewright.phrase import _
from tablewright.refusal import Impossible
from tablewright.table.card import GMS
from tablewright.table.pictures import names
from tablewright.table.pictures.files import GM_ALLOWANCE, MEGABYTE, PLAYER_ALLOWANCE, Allowance, NewPicture
from tablewright.table.seat import Seat
from tablewright.table.stores.picture_rows import Picture, PictureRows


def owner_of(seat: Seat) -> str:
    return GMS if seat.role == "gm" else seat.id


def allowance_of(owner: str) -> Allowance:
    return GM_ALLOWANCE if owner == GMS else PLAYER_ALLOWANCE


def prepare(name: str, data: bytes) -> NewPicture:
    """Slow, so it belongs outside any transaction."""
    from tablewright.table.pictures.encoding import prepared  # noqa: PLC0415 - Pillow is slow to import

    return prepared(names.tidy(name), data)


def holder(rows: PictureRows, owner: str, name: str) -> Picture | None:
    """The picture with that very path, in any case, since some disks tell no case apart."""
    alike = rows.with_stem(owner, names.stem(name))
    return next((each for each in alike if name.casefold() in map(str.casefold, each.names)), None)


def put(rows: PictureRows, new: NewPicture, owner: str, *, take_name: bool = False, id: str = "") -> Picture:
    """The result's `name` is the one that it has got, which is numbered if another picture has its own.

    With `take_name`, that other picture is given the numbered name instead.
    """
    picture = rows.with_digest(owner, new.digest) or _insert(rows, new, owner, id or secrets.token_hex(12))
    if take_name and (other := holder(rows, owner, new.name)) and other.id != picture.id:
        [taken] = (name for name in other.names if name.casefold() == new.name.casefold())
        if len(other.names) == 1:
            _name(rows, other, taken, avoid=taken)
        rows.drop_name(other.id, taken)
    name = _name(rows, picture, new.name)
    return replace(picture, names=(name, *(each for each in picture.names if each != name)))


def _name(rows: PictureRows, picture: Picture, wanted: str, avoid: str = "") -> str:
    for name in names.numbered(wanted):
        if (other := holder(rows, picture.owner, name)) is None:
            rows.add_name(picture.id, name, names.stem(name))
            break
        if other.id == picture.id and name != avoid:
            break
    return name


def _insert(rows: PictureRows, new: NewPicture, owner: str, id: str) -> Picture:
    size = sum(map(len, new.files.values()))
    count, total = rows.totals(owner)
    most = allowance_of(owner)
    if count >= most.pictures or total + size > most.bytes:
        raise Impossible(
            _(
                "There is no room for “{name}”: you can keep up to {count} pictures and {most} MB"
                " at this table. Delete some of your pictures first.",
                name=new.name,
                count=most.pictures,
                most=most.bytes // MEGABYTE,
            )
        )
    picture = Picture(id, owner, new.width, new.height, size, new.digest, ())
    rows.insert(picture, new.files)
    return picture
