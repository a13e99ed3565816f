"""`tablewright serve`."""

import click

from tablewright.cli.console.output import note
from tablewright.cli.database import club_at, common_options
from tablewright.phrase import _, joined


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="Listen on this port. Default: 8000. With 0, pick any free port.",
)
@click.option("--lan", is_flag=True, help="Let in phones on the same network, not only this machine.")
@click.option("--url", metavar="URL", help="Make links with this public address of a proxy or a tunnel.")
@click.option("--revoke-host-links", is_flag=True, help="Make every earlier host link stop working.")
@click.option("--verbose", is_flag=True, help="Log every request, not only those that went wrong.")
@common_options
def serve(port: int, lan: bool, url: str | None, revoke_host_links: bool, verbose: bool) -> None:
    """Start the server, and print the host's private link."""
    from tablewright.web.server import run  # noqa: PLC0415 (starts faster)

    def ready(link: str, addresses: list[str]) -> None:
        note(_("Open this link to run your tables. Keep it to yourself: it makes its holder the GM."))
        # The blank lines go with the notes, so that a script reads only the link.
        note("")
        click.secho(link, bold=True)
        note("")
        if addresses:
            note(_("Phones on this network can reach {addresses}.", addresses=joined(addresses)))
        elif lan:
            note(_("This machine is on no network, so phones cannot reach it yet."))
        elif not url:
            note(_("Only this machine can connect. To let phones in, start again with --lan."))
        note(_("Press Ctrl+C to stop. Everything is saved as you play."))

    with club_at() as club:
        if revoke_host_links:
            club.revoke_host_links()
        run(club, port, lan, url, verbose, ready)
