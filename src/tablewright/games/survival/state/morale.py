"""The party's morale."""

from collections.abc import Iterator
from typing import ClassVar, Self

from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.prepared import Prepared
from tablewright.kernel.audience import Viewer
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _

MOST_MORALE = 99


class Morale(Prepared):
    """There is one while the party has any."""

    kind = "morale"

    points: int
    # The last day on which it counts.
    until: int

    def seen_by(self, viewer: Viewer, state: State) -> Self:
        return self

    def title(self, state: State) -> Words:
        return _("Morale {n}", n=self.points)

    def details(self, state: State) -> Iterator[Words]:
        yield _("A point buys an advantage")
        yield _("lasts through day {n}", n=self.until)


class MoraleTold(Fact):
    key = "survival.morale.1"
    lines: ClassVar = {
        "now": _("The party's morale is {n}, and lasts through day {of}."),
        "spent": _("A point of morale is spent, which leaves {n}."),
        "gone": _("The party's morale is back to 0."),
    }


def morale_of(state: State) -> Morale | None:
    return state.get(Morale, "morale")


def spend_morale(play: Play) -> None:
    """A roll that waited pays what it still can."""
    if morale := morale_of(play.state):
        if play.edit(morale, points=morale.points - 1).points < 1:
            play.remove(morale)
        MoraleTold.tell(play, "spent", n=morale.points - 1)
