"""Who sits at one table, and the links that let them in."""

from collections.abc import Callable

from tablewright.kernel.names import folded, pick
from tablewright.kernel.play import MAX_NAME
from tablewright.phrase import _
from tablewright.refusal import Impossible, NotAllowed, Unreadable
from tablewright.table.seat import GM_SEAT, Grant, Role, Seat, digest, new_token
from tablewright.table.stores.sql import Store

MAX_SEATS = 200


def tidy_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not folded(name) or len(name) > MAX_NAME:
        raise Unreadable(_("Give a name of 1 to {most} characters.", most=MAX_NAME))
    if any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in name):
        raise Unreadable(_("That name holds bytes that are not text. Type it again."))
    return name


def mint(store: Store, grant: Grant) -> str:
    """Only its digest is kept, so showing a link again means making another. Older ones still work."""
    token = new_token()
    store.put_grant(digest(token), grant)
    return token


def require_gm(seat: Seat) -> None:
    if seat.role != "gm":
        raise NotAllowed(_("Only the GM can do that."))


class Seating:
    def __init__(self, store: Store, campaign: str, changed: Callable[[], None]) -> None:
        self._store = store
        self._campaign = campaign
        self._changed = changed

    def all(self) -> list[Seat]:
        return self._store.seats(self._campaign)

    def get(self, id: str) -> Seat | None:
        return next((seat for seat in self.all() if seat.id == id), None)

    def find(self, typed: str) -> Seat:
        unknown = _("Nobody called “{name}” has joined.", name=typed[:MAX_NAME])
        return self.get(typed) or pick(typed, ((seat.name, seat) for seat in self.all()), unknown)

    def invite(self, by: Seat, role: Role = "player") -> str:
        require_gm(by)
        return mint(self._store, Grant("invitation", self._campaign, role))

    def close_invitations(self, by: Seat, role: Role = "player") -> None:
        require_gm(by)
        self._store.revoke(Grant("invitation", self._campaign, role))

    def admit(self, name: str, role: Role) -> tuple[Seat, str]:
        """A new seat and its credential, for somebody whose invitation has been checked."""
        name = tidy_name(name)

        def added(seats: list[Seat]) -> Seat:
            if len(seats) >= MAX_SEATS:
                raise Impossible(_("This table is full: it has {most} seats.", most=MAX_SEATS))
            if any(folded(seat.name) == folded(name) for seat in seats):
                raise Impossible(
                    _(
                        "{name} already has a seat. If that is you, ask the GM for your seat's link;"
                        " if not, choose another name.",
                        name=name,
                    )
                )
            return Seat(id=f"s{len(seats)}", name=name, role=role)

        seat = self._store.change_seat(self._campaign, added)
        self._changed()
        return seat, self.link(seat, seat.id)

    def link(self, by: Seat, seat: str) -> str:
        """Another credential for a seat: one's own, or as the GM, anyone's."""
        if by.id != seat:
            require_gm(by)
        return mint(self._store, Grant("seat", self._campaign, self.find(seat).id))

    def revoke(self, by: Seat, seat: str) -> None:
        """Shut out every device of a seat. The seat and its characters wait for a new link."""
        require_gm(by)
        self._store.revoke(Grant("seat", self._campaign, self.find(seat).id))
        self._changed()

    def shut_out(self, by: Seat) -> set[str]:
        """The seats that no link opens: revoked, or imported. The host's link always opens the first GM's."""
        require_gm(by)
        return {seat.id for seat in self.all()} - self._store.seats_with_links(self._campaign) - {GM_SEAT}

    def prefer(self, seat: Seat, *, language: str | None = None, real_dice: bool | None = None) -> Seat:
        wishes = {"language": language, "real_dice": real_dice}

        def edited(seats: list[Seat]) -> Seat:
            stored = next(other for other in seats if other.id == seat.id)
            return stored.edit(**{name: wish for name, wish in wishes.items() if wish is not None})

        seat = self._store.change_seat(self._campaign, edited)
        self._changed()
        return seat
