"""Commands that draw on the binder, which the rules cannot read."""

from typing import Any

from tablewright.kernel.command import Command


class FromCard(Command):
    """The table reads the binder as the sender, and fills in `contents` before the rules see the command.

    It has no `Ask`, so nobody can send it. It is recorded with the arguments, so a replay needs no card.
    A subclass gives it a type of its own, and has its reader in `table/binder/contents.py`.
    """

    contents: Any = None
