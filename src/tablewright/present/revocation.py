"""What revoking a seat ends, in words and as JSON."""

from tablewright.phrase import Words, _, counted, joined
from tablewright.present.narration import seat_name
from tablewright.present.translation import say
from tablewright.table.revocation import Revocation
from tablewright.table.seat import GM_SEAT


def _invitations(role: str, n: int) -> Words:
    if role == "gm":
        return counted("{n} unused invitation for a GM ends.", "{n} unused invitations for a GM end.", n)
    if role == "screen":
        return counted(
            "{n} invitation for a shared screen ends.", "{n} invitations for a shared screen end.", n
        )
    return counted(
        "{n} invitation for players ends. Whoever has yet to join needs a new one.",
        "{n} invitations for players end. Whoever has yet to join needs a new one.",
        n,
    )


def consequences(revocation: Revocation) -> list[Words]:
    name = seat_name(revocation.seat.name)
    said: list[Words] = [
        _("{name} is shut out on every device. The seat and its characters wait for a new link.", name=name)
    ]
    if revocation.seat.id == GM_SEAT:
        said = [_("Every link to the first GM's seat ends. The host's link still opens it.")]
    said += [_invitations(*each) for each in revocation.invitations.items()]
    if shut_out := [seat_name(each.seat.name) for each in revocation.losses if each.shut_out]:
        said.append(
            _(
                "These are shut out too until they get a new link,"
                " since {name} may have let them in: {names}.",
                name=name,
                names=joined(shut_out),
            )
        )
    if partly := [seat_name(each.seat.name) for each in revocation.losses if not each.shut_out]:
        said.append(
            _(
                "Links that {name} may have made for these seats end: {names}.",
                name=name,
                names=joined(partly),
            )
        )
    if revocation.ends_own:
        said.append(_("The link that you are using ends too, so you will need a new one."))
    if guests := [seat_name(each.name) for each in revocation.guests]:
        said.append(
            _("These were invited by {name}, and keep their seats: {names}.", name=name, names=joined(guests))
        )
    return said


def revocation_document(revocation: Revocation, language: str) -> dict[str, object]:
    return {
        "seat": dict(revocation.seat),
        "links": revocation.links,
        "invitations": revocation.invitations,
        "other_seats": [
            {"seat": dict(each.seat), "links": each.ended, "shut_out": each.shut_out}
            for each in revocation.losses
        ],
        "ends_own_link": revocation.ends_own,
        "words": [say(each, language) for each in consequences(revocation)],
    }
