"""How a game says which arguments and fields are secret. Names are parted by spaces.

The tables in `classes` are written from the rules and the docs, never from `seen_by`, which they check.
"""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Arguments:
    """One command's arguments, when it is used in the open.

    One needs no entry if play shows that the log tells it to everybody: see `told_to_everybody`.
    """

    public: str = ""
    secret: str = ""


@dataclass(frozen=True)
class Veil:
    """A way to act unseen, with every command that takes `given`. All other arguments are then secret."""

    name: str
    given: dict = field(default_factory=dict)
    # The arguments that show all the same. With None, nothing shows, not even that anything was done.
    shows: str | None = None
    # The commands that it holds for, if not all; and those with which the GM chooses to show something.
    only: str = ""
    but: str = ""
    by: str = "GM"
    # Later rolls in the open may come out differently because of it. What they ask for still may not differ.
    felt: bool = False
    # Its dice are thrown in the open.
    open_dice: bool = False
    # The values to try for some arguments, in place of their choices. A key is "to" or "give.to".
    samples: dict = field(default_factory=dict)


def always(record, state, viewer):
    return True


def never(record, state, viewer):
    return False


@dataclass(frozen=True)
class Secret:
    names: str
    # Asked of the record, even for the fields of a model inside it.
    when: Callable = always
    # As for a veil.
    felt: bool = False


class Fields:
    """One model's fields. `unknown` says when a seat may not even know that the record exists."""

    def __init__(self, public, *secrets, unknown=never):
        self.public, self.secrets, self.unknown = public, secrets, unknown
