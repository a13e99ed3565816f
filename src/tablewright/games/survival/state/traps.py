"""A trap that waits, and the GM's question when somebody walks into it."""

from collections.abc import Iterator
from typing import ClassVar, Literal, Self

from tablewright.games.survival.book.leavings import TRAP_HARMS
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.prepared import Prepared, name_of
from tablewright.games.survival.state.survivor import Allegiance, Survivor, in_sight
from tablewright.kernel.audience import Viewer
from tablewright.kernel.state import Pending, State
from tablewright.phrase import Phrase, Words, _, joined

TrapHarm = Literal["wound", "snare", "alarm", "critical"]


def trap_title(name: Words, zone: str | None) -> Words:
    return _("{what} ({scope})", what=name, scope=zone) if zone else name


class Trap(Prepared):
    kind = "trap"

    name: str = ""
    # With none, it is wherever the party is. It outlasts its zone, which the GM may lay out again.
    zone: str | None = None
    # The Survival with which it was set.
    rating: int
    harm: TrapHarm = "wound"
    setter: str | None = None
    # Those on this side know where it is, and step round it.
    side: Allegiance = "foes"
    hidden: bool = False

    def seen_by(self, viewer: Viewer, state: State) -> Self | None:
        if self.hidden:
            return None
        unseen = self.setter and not in_sight(state, self.setter)
        return self.model_copy(update={"setter": None}) if unseen else self

    def title(self, state: State) -> Words:
        return trap_title(self.name or _("Trap"), self.zone)

    def details(self, state: State) -> Iterator[Words]:
        yield _("Hidden") if self.hidden else ""
        yield TRAP_HARMS[self.harm]
        yield _("Survival {n}", n=self.rating)
        if setter := name_of(state, self.setter):
            yield _("set by {name}", name=setter)

    def is_near(self, who: Survivor) -> bool:
        return self.zone in (None, who.zone)

    def threatens(self, who: Survivor) -> bool:
        return who.side != self.side and who.id != self.setter and not who.down

    def likely_victims(self, state: State) -> list[Survivor]:
        """Those who have just walked into it, or else all whom it threatens where they stand."""
        walked = {id for step in state.all(Misstep) if step.trap == self.id for id in step.victims}
        everyone = state.all(Survivor)
        there = [who for who in everyone if self.threatens(who) and self.is_near(who)]
        return [who for who in everyone if who.id in walked] or there


class Misstep(Pending):
    kind = "misstep"

    trap: str
    victims: tuple[str, ...]

    def seen_by(self, viewer: Viewer, state: State) -> None:
        return None

    def question(self, state: State) -> Words:
        trap = state.get(Trap, self.trap)
        names = joined(who.name for id in self.victims if (who := state.get(Survivor, id)))
        return _("{trap} lies in the way of {names}.", trap=trap.title(state) if trap else "", names=names)


class TrapTold(Fact):
    key = "survival.trap.1"
    lines: ClassVar = {
        "set": _("{trap} is set, with Survival {n}. {harm}."),
        "hidden": _("{trap} is set out of sight, with Survival {n}. {harm}."),
        "changed": _("{trap} now has Survival {n}. {harm}."),
        "shown": _("{trap} comes to light, with Survival {n}. {harm}."),
        "spotted": _("{name} spots the danger in time. {trap} still waits."),
        "dodged": _("{trap} goes off, and {name} leaps clear."),
        "caught": _("{trap} catches {name}."),
        "alarm": _("The alarm is raised."),
        "disarmed": _("{trap} is disarmed by {name}."),
        "armed": _("{trap} is still armed."),
        "taken-down": _("{trap} is taken down."),
        "left": _("{trap} is left behind."),
        "none": _("{name} finds no hidden trap."),
    }

    zone: str = ""

    def words(self) -> Words:
        values = {
            "trap": trap_title(self.thing or _("The trap"), self.zone),
            "harm": TRAP_HARMS.get(self.term, ""),
        }
        return Phrase(self.lines[self.what].template, self.__dict__ | values)


def facts_of(trap: Trap) -> dict[str, str | int]:
    return {"thing": trap.name, "zone": trap.zone or "", "n": trap.rating, "term": trap.harm}
