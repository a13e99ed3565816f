"""What revoking a seat ends: every way in that its holder could have kept."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from tablewright.table.credentials import UNRECORDED, Credential
from tablewright.table.seat import GM_SEAT, Seat, digest
from tablewright.table.stores.seat_rows import SeatRows


@dataclass(frozen=True, slots=True)
class Loss:
    seat: Seat
    ended: int
    left: int

    @property
    def shut_out(self) -> bool:
        """The host's link always opens the first GM's seat."""
        return not self.left and self.seat.id != GM_SEAT


@dataclass(frozen=True, slots=True)
class Revocation:
    seat: Seat
    ended: list[Credential]
    # The other seats that lose links.
    losses: list[Loss]
    # Those that joined by this seat's invitations, and keep their places.
    guests: list[Seat]
    # The credential that asks is among those that end.
    ends_own: bool

    @property
    def links(self) -> int:
        return _links_by_seat(self.ended)[self.seat.id]

    @property
    def invitations(self) -> dict[str, int]:
        """How many end, by role."""
        roles = (each.grant.subject for each in self.ended if each.grant.kind == "invitation")
        return dict(Counter(sorted(roles)))


def plan_revocation(rows: SeatRows, seat: Seat, by: Seat, token: str) -> Revocation:
    """`token` is the credential that `by` came with."""
    seats, inviters, credentials = rows.seats(), rows.inviters(), rows.credentials()
    asking_with = digest(token)
    # A GM whom the seat invited may be the same person under another name. Inviters sit before their guests.
    out = {seat.id}
    for other in seats:
        if other.role == "gm" and other.id != by.id and inviters[other.id] & out:
            out.add(other.id)
    unrecorded_roles = {each.role for each in seats if each.id in out and UNRECORDED in inviters[each.id]}

    def ends(credential: Credential) -> bool:
        grant = credential.grant
        if credential.known_to & out or (grant.kind == "seat" and grant.subject in out):
            return True
        # A guess is not held against the link in the revoking GM's own hand.
        if UNRECORDED not in credential.known_to or credential.digest == asking_with:
            return False
        return "gm" in unrecorded_roles or (grant.kind == "invitation" and grant.subject in unrecorded_roles)

    ended = list(filter(ends, credentials))
    lost, held = _links_by_seat(ended), _links_by_seat(credentials)
    others = [each for each in seats if each.id != seat.id]
    losses = [Loss(each, lost[each.id], held[each.id] - lost[each.id]) for each in others if lost[each.id]]
    guests = [
        each
        for each in others
        if inviters[each.id] & out and each.id != by.id and held[each.id] > lost[each.id]
    ]
    return Revocation(seat, ended, losses, guests, any(each.digest == asking_with for each in ended))


def _links_by_seat(credentials: Iterable[Credential]) -> Counter[str]:
    return Counter(each.grant.subject for each in credentials if each.grant.kind == "seat")
