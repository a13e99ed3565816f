"""Reading, writing and revealing one card."""

import click

from tablewright.cards.parsing import MAX_CARD
from tablewright.cli.binder.chances import chance_lines
from tablewright.cli.console.files import opened
from tablewright.cli.console.layout import columns, echo
from tablewright.cli.console.options import combined
from tablewright.cli.console.output import language, note, print_json, print_outcome, printable
from tablewright.cli.database import as_option, table_at, table_options
from tablewright.kernel.names import folded, in_order
from tablewright.phrase import Words, _, counted, joined
from tablewright.present.cards import card_document, heading_document, readable, standing, version_document
from tablewright.present.random_tables import chances_document, chances_on
from tablewright.table.binder.seen import Heading
from tablewright.table.card import PARTY, path_in
from tablewright.table.decoding import read_pieces
from tablewright.table.seat import Seat
from tablewright.table.table import Table

# What every action of `binder` takes. It is called with the table's name first.
action_options = combined(as_option, table_options, click.pass_obj)
_title = click.argument("title")
_to = click.option(
    "--to", multiple=True, metavar="CHARACTER", help="Only this character's player. Repeatable."
)


def _path(card: Heading) -> str:
    return path_in(card.folder, card.title)


def _meant(table: Table, seat: Seat, title: str) -> str:
    """`party` is the id of the party's page, but also a common title. With a capital it is no id."""
    if title != PARTY:
        return title
    titles = {card.id: folded(card.title) for card in table.binder.headings(seat)}
    fitting = (each == PARTY or (PARTY in each.split() and PARTY not in titles) for each in titles.values())
    return title.capitalize() if any(fitting) else title


def _report(table: Table, seat: Seat, card: Heading, as_json: bool, words: Words | None = None) -> None:
    now = _("“{title}” is now {standing}.", title=card.title, standing=standing(table, seat, card))
    print_outcome(as_json, {"card": heading_document(table, seat, card)}, words or now)


@click.command("list")
@click.option("--deleted", is_flag=True, help="List the deleted cards, which can be brought back.")
@action_options
def list_(name: str, deleted: bool, character: str | None, as_json: bool) -> None:
    """List the cards that you may read."""
    with table_at(name) as table:
        seat = table.seat_as(character)
        table = table.paused()
        cards = sorted(table.binder.headings(seat, deleted=deleted), key=lambda card: in_order(card.folder))
        if as_json:
            print_json({"cards": [heading_document(table, seat, card) for card in cards]})
        elif not cards:
            note(_("There are no cards."))
        else:
            about = (filter(None, (c.kind, c.editable and standing(table, seat, c))) for c in cards)
            echo(columns([(_path(card), joined(words)) for card, words in zip(cards, about, strict=True)]))


@click.command()
@_title
@action_options
def show(name: str, title: str, character: str | None, as_json: bool) -> None:
    """Print a card, without any part that you may not read."""
    with table_at(name) as table:
        seat = table.seat_as(character)
        card = table.binder.open(seat, _meant(table, seat, title))
        tables = chances_on(table.binder, seat, card.id)
        if as_json:
            chances = {"tables": [chances_document(each, language()) for each in tables]}
            print_json({"card": card_document(table, seat, card) | chances})
            return
        click.echo(printable(f"{card.title}\n\n{readable(card).strip()}".replace("\r\n", "\n")))
        echo(chance_lines(tables))
        if linking := table.binder.backlinks(seat, card.id):
            click.echo("\n" + printable(_("Linked from: {titles}", titles=joined(c.title for c in linking))))


@click.command()
@_title
@click.argument("file")
@click.option("--folder", help="The folder to put it in.")
@click.option("--version", type=int, metavar="N", help="Replace the card, if it is still at this version.")
@click.option("--rename", metavar="TITLE", help="With --version, give it this title too.")
@action_options
def write(
    name: str,
    title: str,
    file: str,
    folder: str | None,
    version: int | None,
    rename: str | None,
    character: str | None,
    as_json: bool,
) -> None:
    """Write a card from a file, or with - from standard input. The party's page is called party."""
    if rename and version is None:
        raise click.UsageError("--rename needs --version.")
    with opened(file) as stream:
        text = "".join(read_pieces(stream, 4 * MAX_CARD))
    with table_at(name) as table:
        seat = table.seat_as(character)
        if version is None and title != PARTY:
            card = table.binder.add(seat, title, text, folder or "")
        else:
            card = table.binder.edit(
                seat, table.binder.open(seat, title).id, version or 0, rename, text, folder
            )
        saved = _("“{title}” is saved, as version {number}.", title=card.title, number=card.version)
        print_outcome(as_json, {"card": card_document(table, seat, card)}, saved)


@click.command()
@_title
@_to
@click.option("--preview", is_flag=True, help="Only print what the players would read.")
@action_options
def reveal(
    name: str, title: str, to: tuple[str, ...], preview: bool, character: str | None, as_json: bool
) -> None:
    """Let everyone, or chosen players, read a card's open side. It prints what they read."""
    with table_at(name) as table:
        seat = table.seat_as(character)
        audience = table.binder.audience(seat, to)
        theirs = table.binder.if_revealed(seat, _meant(table, seat, title), audience)
        card = (
            table.binder.open(seat, theirs.id) if preview else table.binder.reveal(seat, theirs.id, audience)
        )
        if as_json:
            print_json({"card": heading_document(table, seat, card), "text": readable(theirs)})
            return
        click.echo(printable(f"{theirs.title}\n\n{readable(theirs).strip()}"))
        if not preview:
            note(_("“{title}” is now {standing}.", title=card.title, standing=standing(table, seat, card)))


@click.command("take-back")
@_title
@click.option("--from", "whom", multiple=True, metavar="CHARACTER", help="Only from this one. Repeatable.")
@action_options
def take_back(name: str, title: str, whom: tuple[str, ...], character: str | None, as_json: bool) -> None:
    """Make a revealed card secret again."""
    with table_at(name) as table:
        seat = table.seat_as(character)
        card = table.binder.take_back(seat, _meant(table, seat, title), table.binder.audience(seat, whom))
        _report(table, seat, card, as_json)


@click.command()
@_title
@click.option("--folder", help="The folder to put it in. An empty name means no folder.")
@click.option("--rename", metavar="TITLE", help="Its new title.")
@action_options
def move(
    name: str, title: str, folder: str | None, rename: str | None, character: str | None, as_json: bool
) -> None:
    """Move or rename a card. Links to it keep working."""
    if folder is None and rename is None:
        raise click.UsageError("Give --folder, --rename or both.")
    with table_at(name) as table:
        seat = table.seat_as(character)
        card = table.binder.move(seat, _meant(table, seat, title), folder, rename)
        _report(table, seat, card, as_json, _("The card is now “{path}”.", path=_path(card)))


@click.command("move-folder")
@click.argument("folder")
@click.argument("to")
@action_options
def move_folder(name: str, folder: str, to: str, character: str | None, as_json: bool) -> None:
    """Move or rename a folder, with all that is in it."""
    with table_at(name) as table:
        seat = table.seat_as(character)
        cards = table.binder.move_folder(seat, folder, to)
        moved = counted("{n} card was moved.", "{n} cards were moved.", len(cards))
        print_outcome(as_json, {"cards": [heading_document(table, seat, card) for card in cards]}, moved)


@click.command()
@_title
@action_options
def delete(name: str, title: str, character: str | None, as_json: bool) -> None:
    """Delete a card. It can be brought back."""
    with table_at(name) as table:
        seat = table.seat_as(character)
        _report(table, seat, table.binder.delete(seat, _meant(table, seat, title)), as_json)


@click.command("bring-back")
@_title
@click.option("--version", type=int, metavar="N", help="Bring back this earlier version of its text.")
@action_options
def bring_back(name: str, title: str, version: int | None, character: str | None, as_json: bool) -> None:
    """Bring back a deleted card, or an earlier version of a card."""
    with table_at(name) as table:
        seat = table.seat_as(character)
        card = table.binder.bring_back(seat, title, version)
        back = _(
            "“{title}” is back, and is {standing}.", title=card.title, standing=standing(table, seat, card)
        )
        _report(table, seat, card, as_json, back)


@click.command()
@_title
@action_options
def versions(name: str, title: str, character: str | None, as_json: bool) -> None:
    """List a card's versions, newest first. With --json, each has its text."""
    with table_at(name) as table:
        seat = table.seat_as(character)
        found = table.binder.versions(seat, _meant(table, seat, title))
    if as_json:
        print_json({"versions": [version_document(each) for each in found]})
    else:
        echo(columns([(str(each.number), joined([each.at, each.by, each.title])) for each in found]))


COMMANDS = (list_, show, write, reveal, take_back, move, move_folder, delete, bring_back, versions)
