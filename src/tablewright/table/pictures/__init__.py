"""A table's pictures. Every look at one passes through here, with a seat."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol

from tablewright.phrase import _
from tablewright.refusal import Impossible, NotAllowed
from tablewright.table.pictures import names, storing
from tablewright.table.pictures.files import NewPicture as NewPicture
from tablewright.table.pictures.files import Size
from tablewright.table.pictures.storing import owner_of as owner_of
from tablewright.table.seat import Seat
from tablewright.table.stores.database import Connection
from tablewright.table.stores.picture_rows import Picture as Picture
from tablewright.table.stores.picture_rows import PictureRows
from tablewright.table.stores.sql import Campaign, Store


class _Table(Protocol):
    campaign: Campaign
    store: Store


def put_back(rows: PictureRows, id: str, owner: str, called: Sequence[str], full: bytes) -> None:
    """Stores again what `Pictures.stored` gave. The file is checked like any other."""
    new = storing.prepare(called[0], full)
    for name in called:
        storing.put(rows, replace(new, name=names.tidy(name)), owner, id=id)


class Pictures:
    prepare = staticmethod(storing.prepare)

    def __init__(self, table: _Table, changed: Callable[[], None]) -> None:
        self._table, self._changed = table, changed

    def _rows(self, writer: Connection | None = None) -> PictureRows:
        return self._table.store.picture_rows(self._table.campaign.id, writer)

    def put(self, connection: Connection, new: NewPicture, owner: str, *, take_name: bool = False) -> Picture:
        """Within the caller's transaction. See `storing.put`."""
        return storing.put(self._rows(connection), new, owner, take_name=take_name)

    def holder(self, owner: str, name: str, connection: Connection | None = None) -> Picture | None:
        """The picture that has that very name. A new one clashes with it if their digests differ."""
        return storing.holder(self._rows(connection), owner, name)

    def add(self, seat: Seat, name: str, data: bytes) -> Picture:
        if seat.role == "screen":
            raise NotAllowed(_("A shared screen only watches."))
        new, store, campaign = self.prepare(name, data), self._table.store, self._table.campaign.id
        with store.changing(campaign) as connection:
            picture = self.put(connection, new, owner_of(seat))
            store.seat_rows(campaign, connection).touch()
        self._changed()
        return picture

    def all(self, seat: Seat) -> list[Picture]:
        """The seat's own, oldest first. The GMs share theirs."""
        return self._rows().of(owner_of(seat))

    def named(self, seat: Seat, name: str, folder: str = "") -> Picture | None:
        return self.owned(owner_of(seat), name, folder)

    def owned(self, owner: str, name: str, folder: str = "") -> Picture | None:
        """Which of an owner's pictures a name or an id means, on a card in that folder."""
        rows = self._rows()
        if found := names.closest(name, folder, rows.with_stem(owner, names.stem(name))):
            return found
        found = rows.get(name)
        return found if found and found.owner == owner else None

    def file(self, seat: Seat, id: str, size: Size) -> bytes:
        picture = self._rows().get(id)
        if picture is None or picture.owner != owner_of(seat):
            raise Impossible(_("There is no such picture."))
        return self._rows().file(id, size)

    def stored(self) -> Iterator[tuple[Picture, bytes]]:
        """Everybody's pictures, each with its file at full size, for whoever may have the whole table."""
        rows = self._rows()
        return ((picture, rows.file(picture.id, "full")) for picture in rows.every())
