"""`seats` and `revoke`: who sits at a table, and shutting one of them out."""

import click

from tablewright.cli.console.layout import columns, echo
from tablewright.cli.console.output import language, note, print_json, print_outcome
from tablewright.cli.database import table_at, table_options, yes_option
from tablewright.cli.managing.campaigns import confirm
from tablewright.phrase import _, joined
from tablewright.present.narration import ROLES, seat_name
from tablewright.present.revocation import consequences, revocation_document


@click.command()
@click.argument("name")
@table_options
def seats(name: str, as_json: bool) -> None:
    """List who sits at a table."""
    with table_at(name) as table:
        seated, shut_out = table.seating.all(), table.seating.shut_out(table.seat_as())
    if as_json:
        print_json({"seats": [{**dict(seat), "shut_out": seat.id in shut_out} for seat in seated]})
        return
    lines = []
    for seat in seated:
        about = [ROLES[seat.role], *([_("needs a new link")] if seat.id in shut_out else [])]
        lines.append((seat_name(seat.name), joined(about)))
    echo(columns(lines))


@click.command()
@click.argument("name")
@click.argument("seat")
@yes_option
@table_options
def revoke(name: str, seat: str, yes: bool, as_json: bool) -> None:
    """Make a seat's links stop working.

    It first lists the links and invitations that will end, and asks you to confirm.
    """
    with table_at(name) as table:
        gm = table.seat_as()
        # The name comes first, or a player called s1 could have another seat revoked in their place.
        id = next((each.id for each in table.seating.all() if each.name == seat), seat)
        planned = table.seating.revocation(gm, id)
        holder = planned.seat.name
        for sentence in consequences(planned):
            note(sentence)
        if not yes:
            otherwise = _("Nothing was revoked. Type the seat's name when asked, or add --yes.")
            confirm(holder, _("To go on, type “{name}”:", name=holder), otherwise)
        done = table.seating.revoke(gm, planned.seat.id)
    revoked = _("{name}'s seat is revoked.", name=seat_name(holder))
    print_outcome(as_json, revocation_document(done, language()), revoked)
