"""`show`, `log` and `offers`: a table as one seat sees it."""

import json
import shlex
from collections.abc import Iterable, Iterator

import click

from tablewright.cli.console.layout import echo, log_line, view_lines
from tablewright.cli.console.output import language, note, print_json, printable
from tablewright.cli.database import as_option, table_at, table_options, view_at
from tablewright.cli.syntax.arguments import name_for_id, placeholder, words_for
from tablewright.kernel.command import Offer
from tablewright.kernel.fields import fields_of
from tablewright.phrase import Words, _, joined
from tablewright.present.narration import entry_document, offer_document, state_document
from tablewright.table.view import SeenEntry, View


@click.command()
@click.argument("name")
@as_option
@table_options
def show(name: str, character: str | None, as_json: bool, db: str | None) -> None:
    """Show a table's characters, and what is going on."""
    view = view_at(db, name, character)
    if as_json:
        print_json(state_document(view))
    else:
        echo(view_lines(view))


@click.command()
@click.argument("name")
@click.option("--last", "-n", type=click.IntRange(1, 10**9), metavar="N", help="Only the last N entries.")
@as_option
@table_options
def log(name: str, last: int | None, character: str | None, as_json: bool, db: str | None) -> None:
    """Tell what has happened at a table, oldest first."""
    with table_at(db, name) as table:
        seat = table.seat_as(character)
        entries = reversed(table.feed(seat, last)) if last else table.log(seat)
        echo(_log_document(entries) if as_json else map(log_line, entries))


def _log_document(entries: Iterable[SeenEntry]) -> Iterator[str]:
    """One document, an entry to a line, so that a long log is never held in memory."""
    line, comma = '{"entries": [', ""
    for entry in entries:
        yield line + comma
        line, comma = "  " + json.dumps(entry_document(entry, language())), ","
    yield from (line, "]}")


@click.command()
@click.argument("name")
@as_option
@table_options
def offers(name: str, character: str | None, as_json: bool, db: str | None) -> None:
    """List what can be done now, as lines to type."""
    view = view_at(db, name, character)
    opening = ["tablewright", "do", view.campaign.name, *(["--as", character] if character else [])]
    if as_json:
        listed = [
            offer_document(offer, language()) | {"line": _line(view, offer, opening)}
            for offer in _by_urgency(view)
        ]
        print_json({"offers": listed})
    else:
        list_offers(view, opening)


def list_offers(view: View, opening: list[str]) -> None:
    offered = _by_urgency(view)
    for offer in offered:
        click.echo(click.style(f"# {' '.join(printable(_caption(offer)).split())}", dim=True))
        click.echo(printable(_line(view, offer, opening)))
    if not offered:
        note(_("Nothing is on offer now."))


def _by_urgency(view: View) -> list[Offer]:
    return sorted(view.offers(), key=lambda offer: not offer.urgent)


def _caption(offer: Offer) -> Words:
    caption = _("{offer} ({cost})", offer=offer.label, cost=offer.cost) if offer.cost else offer.label
    fields = (field for field in fields_of(offer.command) if field.name in offer.asks and not field.required)
    if open_ones := [placeholder(field) if field.ask.positional else field.flag for field in fields]:
        caption = _("{offer}; it also takes {options}", offer=caption, options=joined(open_ones))
    return _("Waiting: {offer}", offer=caption) if offer.urgent else caption


def _line(view: View, offer: Offer, opening: list[str]) -> str:
    args = dict(offer.args)
    for field in fields_of(offer.command):
        if isinstance(value := args.get(field.name), str):
            args[field.name] = name_for_id(view.state, field, value)
        elif isinstance(value, list | tuple):
            args[field.name] = [name_for_id(view.state, field, str(item)) for item in value]
    return shlex.join([*opening, *words_for(offer.command, args)])
