"""Notes into the binder, and adventures out of it."""

from importlib.resources.abc import Traversable

from tablewright.table.adventures.files import files_at
from tablewright.table.adventures.merging import Report, merge
from tablewright.table.adventures.reading import read
from tablewright.table.seat import Seat
from tablewright.table.table import Table


def add_packaged(table: Table, seat: Seat, folder: Traversable, into: str = "") -> Report:
    """Adds a folder that ships with the program. Whatever the GM has changed since stays as it is."""
    with read(files_at([folder]), into) as adventure:
        return merge(table, seat, adventure, on_clash="mine")
