"""What the log says when an amendment reaches later play."""

from tablewright.kernel.event import Event, Proposed
from tablewright.kernel.quoted import Quoted
from tablewright.phrase import Words, _, joined


class Replayed(Event):
    """A later entry is taken back, or is told again in the events that follow this one."""

    key = "replayed.1"

    entry: str
    what: Quoted
    retracted: bool

    def words(self) -> Words:
        if self.retracted:
            return _("Taken back with it: “{what}”", what=self.what.words())
        return _("Judged again: “{what}” is now:", what=self.what.words())


class Differs(Event):
    """How an amendment leaves the table, where that is not as it was."""

    key = "differs.1"

    lines: tuple[Quoted, ...]
    # It includes what only the GM can see.
    whole: bool = False

    def words(self) -> Words:
        return joined((_("As things now stand:"), *(line.words() for line in self.lines)), " ")

    def replaces(self, other: Event) -> bool:
        return self.whole and isinstance(other, Differs) and not other.whole


class Clashes(Proposed):
    key = "clashes.1"

    title: Quoted
    lines: tuple[Quoted, ...]

    def words(self) -> Words:
        opening = _("{title} would change later play, so it waits for the GM.", title=self.title.words())
        return joined((opening, *(line.words() for line in self.lines)), " ")
