"""What the records that tasks leave on the table have in common."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import TypeVar

from tablewright.games.survival.state.survivor import Survivor, in_sight
from tablewright.kernel.command import Choices
from tablewright.kernel.names import folded, pick
from tablewright.kernel.play import MAX_NAME, Play
from tablewright.kernel.state import Panel, Record, State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible, Unreadable

_MOST_LISTED = 8


class Prepared(Record):
    most = 200

    @abstractmethod
    def title(self, state: State) -> Words: ...

    @abstractmethod
    def details(self, state: State) -> Iterable[Words]:
        """A few words each. Empty ones are left out."""

    def summary(self, state: State) -> Words:
        return joined((each for each in self.details(state) if str(each)), " · ")

    def panel(self, state: State) -> Panel:
        return Panel(self.title(state), (("", self.summary(state)),))

    @classmethod
    def too_many(cls) -> Words:
        return _(
            "The table holds at most {most} each of traps, camps, rumors, contacts and pieces of groundwork."
            " The GM can put some away.",
            most=cls.most,
        )


P = TypeVar("P", bound=Prepared)


def name_of(state: State, id: str | None) -> str:
    """Empty for somebody who has left, or is hidden."""
    return who.name if (who := in_sight(state, id)) else ""


def is_of_party(who: Survivor) -> bool:
    return who.side == "party" and not who.hidden


def tidy_name(typed: str | None) -> str:
    if len(name := " ".join((typed or "").split())) > MAX_NAME:
        raise Unreadable(_("A name has at most {most} characters.", most=MAX_NAME))
    return name


def every(kind: type[Prepared]) -> Choices:
    return lambda state, viewer: [(each.id, each.title(state)) for each in state.all(kind)]


def one_called(
    play: Play, kind: type[P], field: str, typed: str | None, none: Words, fits: Callable[[P], object] = bool
) -> P:
    """By its id or its title. With nothing typed, it is the only one that fits. A replay gets the same."""
    known, state = play.known(kind), play.state
    titled = [(str(each.title(state)), each) for each in known]
    if typed:
        found = [each for each in known if each.id == typed]
        found = found or [each for title, each in titled if folded(title) == folded(typed)]
        if not found:
            meant = pick(typed, ((title, title) for title in dict(titled)), none)
            found = [each for title, each in titled if title == meant]
    else:
        found = [each for each in known if fits(each)]
    if not found:
        raise Impossible(none)
    if len(found) > 1:
        ids = (_("{what} ({scope})", what=each.id, scope=each.title(state)) for each in found[:_MOST_LISTED])
        raise Impossible(_("Say which, by its id: {choices}.", choices=joined(ids)))
    play.pinned[field] = found[0].id
    return found[0]
