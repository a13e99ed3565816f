"""`backup` and `restore`: the whole database to one file, and back."""

import os
from contextlib import closing
from pathlib import Path

import click

from tablewright.cli.console.options import chosen_db
from tablewright.cli.console.output import note, print_outcome
from tablewright.cli.database import table_options
from tablewright.phrase import _, counted
from tablewright.table.stores import failures, locate
from tablewright.table.stores.backups import restore as restoring
from tablewright.table.stores.backups.backup import back_up

# The store does the checking, so that its refusals name the mend.
_PATH = click.Path(readable=False)


def _at_home(typed: str) -> str:
    """Windows' shells leave a ~ as it was typed."""
    return os.path.expanduser(typed)  # noqa: PTH111 (Path's raises on ~nobody)


@click.command()
@click.argument("file", type=_PATH, required=False)
@table_options
def backup(file: str | None, as_json: bool) -> None:
    """Copy every table to one file, even during play.

    FILE is a new file, or a folder in which to put a dated file. Without FILE, the backup goes beside
    the database.
    """
    file = file and _at_home(file)
    # A Path forgets the slash, and a stick that is not plugged in would become a file on this disk.
    if file and os.path.split(file)[1] in ("", ".") and not os.path.isdir(file):  # noqa: PTH112 (Path's raises)
        raise failures.no_folder(file)
    with closing(locate(chosen_db())) as database:
        made = back_up(database, None if file is None else Path(file))
    if not as_json:
        note(_("Backed up and checked. The file holds the GM's secrets, so keep it private."))
    print_outcome(as_json, {"backup": str(made)}, str(made))


@click.command()
@click.argument("file", type=_PATH)
@click.option("--table", metavar="NAME", help="Bring back only this table, and leave the others as they are.")
@table_options
def restore(file: str, table: str | None, as_json: bool) -> None:
    """Restore every table, or one table, from a backup.

    You can do this during play. The backup is checked first, and a copy of the current database is kept.
    """
    with closing(locate(chosen_db())) as database:
        done = restoring.restore(database, Path(_at_home(file)), table)
    restored = counted("Restored {n} table.", "Restored {n} tables.", done.tables)
    print_outcome(as_json, {"tables": done.tables, "kept": done.kept and str(done.kept)}, restored)
    if done.kept:
        note(_("What was there before is kept at {path}", path=str(done.kept)))
    if done.needs_links:
        advice = _(
            "Links never come back from a backup. The GM can give a seat a new one,"
            " and the server prints a new host link each time it starts."
        )
        note(advice)
