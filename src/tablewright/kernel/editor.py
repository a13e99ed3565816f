"""What a command says about the values that it overwrites, so that its form writes only what was edited."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from tablewright.kernel.state import State

Values = Mapping[str, object]


@dataclass(frozen=True, slots=True)
class Editor:
    # What the command's fields would overwrite, from the state as the seat sees it and the arguments.
    # Empty if there is no such thing. A field that adds to a value, or removes one, is left out.
    # The command must leave alone any field, and any key of a mapping, that it is not given.
    present: Callable[[State, Values], Values]
    # The fields that say what is edited.
    subject: tuple[str, ...] = ()
    # The form shows these blank, so anything in one is an edit, even the value that it had.
    blank: Collection[str] = ()
    # Given the first field alone, the command would reset the second.
    resets: Mapping[str, str] = field(default_factory=dict)
