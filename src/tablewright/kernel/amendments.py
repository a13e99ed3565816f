"""What the log says when an amendment reaches later play."""

from typing import Literal

from tablewright.kernel.event import Event, Proposed
from tablewright.kernel.quoted import Quoted
from tablewright.phrase import Words, _, joined

# An entry's result stands but has other effects, or it has another result, or the entry is taken back.
Fate = Literal["replayed", "amended", "retracted"]


class AtTheTime(Event):
    key = "at-the-time.1"

    def words(self) -> Words:
        return _("At the time:")


class Replayed(Event):
    """What became of a later entry. The events that follow this one tell what is new in it."""

    key = "replayed.1"
    apart = True

    entry: str
    what: Quoted
    how: Fate

    def words(self) -> Words:
        if self.how == "replayed":
            return _("“{what}” stands, with other effects.", what=self.what.words())
        if self.how == "retracted":
            return _("Taken back with it: “{what}”", what=self.what.words())
        return _("Judged again: “{what}” is now:", what=self.what.words())


class Differs(Event):
    """How an amendment leaves the table, where that is not as it was."""

    key = "differs.1"
    apart = True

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
        opening = _(
            "{title}: this would change later play, so it waits for the GM to grant it.",
            title=self.title.words(),
        )
        return joined((opening, *(line.words() for line in self.lines)), " ")
