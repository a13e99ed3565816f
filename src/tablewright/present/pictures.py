"""Pictures in words and documents, for those who own them."""

from collections.abc import Iterable

from tablewright.phrase import Words, _, joined
from tablewright.table.card import PARTY
from tablewright.table.pictures import Picture, Uses, owner_of
from tablewright.table.pictures.files import MEGABYTE
from tablewright.table.pictures.storing import allowance_of
from tablewright.table.seat import Seat
from tablewright.table.table import Table


def weight(bytes: int) -> str:
    return f"{bytes / MEGABYTE:.0f} MB" if bytes >= 10 * MEGABYTE else f"{-(-bytes // 1000)} kB"


def facts(picture: Picture) -> str:
    return f"{picture.width}×{picture.height}, {weight(picture.bytes)}"


def in_use(uses: Uses) -> Words:
    cards = [_("on the card “{title}”", title=title) for title in uses.cards]
    return joined([*uses.in_play, *cards]) if uses.in_play or cards else _("not in use")


def _used(seat: Seat, pictures: Iterable[Picture]) -> int:
    return sum(picture.bytes for picture in pictures if picture.owner == owner_of(seat))


def total(seat: Seat, pictures: Iterable[Picture]) -> Words:
    most = allowance_of(owner_of(seat)).bytes
    return _("Your pictures take {used} of {most}.", used=weight(_used(seat, pictures)), most=weight(most))


def picture_document(table: Table, seat: Seat, picture: Picture) -> dict[str, object]:
    uses = table.pictures.uses(seat, picture)
    known = {field: getattr(picture, field) for field in ("id", "name", "names", "width", "height", "bytes")}
    return known | {"party": picture.owner == PARTY, "in_play": bool(uses.in_play), "cards": uses.cards}


def pictures_document(table: Table, seat: Seat) -> dict[str, object]:
    pictures = table.pictures.listed(seat)
    return {
        "pictures": [picture_document(table, seat, picture) for picture in pictures],
        "bytes": _used(seat, pictures),
        "most_bytes": allowance_of(owner_of(seat)).bytes,
    }
