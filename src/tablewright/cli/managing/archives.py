"""`export` and `import`: a whole campaign as one file."""

import click

from tablewright.cli.console.files import opened, output_option, write_out
from tablewright.cli.console.options import language_option
from tablewright.cli.console.output import print_outcome
from tablewright.cli.console.progress import progress_shown
from tablewright.cli.database import club_at, db_option, table_at, table_options
from tablewright.phrase import counted
from tablewright.table.archive import export_archive, import_archive


@click.command()
@click.argument("name")
@output_option
# Accepted so that it can be refused with the reason, by the table.
@click.option("--as", "character", hidden=True)
@language_option
@db_option
def export(name: str, output: str | None, character: str | None, db: str | None) -> None:
    """Write a table to an archive.

    The archive holds the GM's secrets, but no links.
    """
    with table_at(db, name) as table, progress_shown() as progress:
        write_out(export_archive(table, table.seat_as(character), progress), output)


@click.command("import")
@click.argument("file")
@click.option("--name", metavar="NAME", help="The new table's name. Default: the one in the archive.")
@table_options
def import_(file: str, name: str | None, as_json: bool, db: str | None) -> None:
    """Make a new table from an archive. FILE can be - for standard input."""
    with opened(file) as stream, club_at(db) as club, progress_shown() as progress:
        table = import_archive(club, stream, name, progress)
        name, count = table.campaign.name, table.history.head().number
    done = counted("Imported “{name}”: {n} entry.", "Imported “{name}”: {n} entries.", count, name=name)
    print_outcome(as_json, {"name": name, "game": table.game.key, "entries": count}, done)
