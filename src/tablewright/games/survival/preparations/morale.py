"""Raising the party's morale, and its lapse."""

from collections.abc import Iterator
from typing import Annotated

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.state.morale import MOST_MORALE, Morale, MoraleTold, morale_of
from tablewright.games.survival.state.settings import number
from tablewright.games.survival.state.world import Clock
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible


def points_of(state: State) -> int:
    return morale.points if (morale := morale_of(state)) else 0


def _lose_all(play: Play) -> None:
    if morale := morale_of(play.state):
        play.remove(morale)
        MoraleTold.tell(play, "gone")


def raise_morale(play: Play, by: int = 1) -> None:
    """A rise starts its days afresh."""
    state = play.state
    old, points = morale_of(state), min(MOST_MORALE, points_of(state) + by)
    if points < 1:
        _lose_all(play)
        return
    until = old.until if old and by < 0 else state.one(Clock).day + number(state, "morale-days") - 1
    play.put(Morale(id="morale", points=points, until=until))
    MoraleTold.tell(play, "now", n=points, of=until)


def lapse_morale(play: Play) -> None:
    if (morale := morale_of(play.state)) and morale.until < play.state.one(Clock).day:
        _lose_all(play)


class ChangeMorale(Command):
    word = "morale"
    title = _("Change morale")
    summary = _("Add to the party's morale, or take from it.")
    gm_only = True

    add: Annotated[int, Ask(_("Points to add"), _("A negative number takes them away."))] = 1

    def decide(self, play: Play) -> None:
        points = points_of(play.state)
        if not self.add or not 0 <= points + self.add <= MOST_MORALE:
            why = _(
                "Morale is {n}. Change it to another number from 0 to {most}.", n=points, most=MOST_MORALE
            )
            raise Impossible(why)
        raise_morale(play, self.add)

    @offered(Morale, 10)
    def beside_morale(cls, morale: Morale, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(_("One less"), {"add": -1})
        yield cls.offer(_("One more"), {"add": 1})

    @offered(None, 49)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        if not morale_of(state):
            yield cls.offer(asks=("add",))


TERMS = terms_under(
    _("Tasks"),
    24,
    Term(
        _("Morale"),
        _(
            "Morale belongs to the whole party. Each success at raising it adds a point, and any member "
            "can spend a point for an advantage on a test or a defence."
        ),
        play="task Ruth raise-morale --kept 15; morale --add 1; test Ivo Stealth --with morale",
        rulings=ruled("morale morale-days"),
    ),
)
