"""A journey: where it leads, how far that is, and how far each traveller has come."""

from collections.abc import Iterator
from math import ceil
from typing import ClassVar, NamedTuple, Self

from pydantic import Field

from tablewright.games.survival.book.vocabulary import HOUR
from tablewright.games.survival.state.containers import larders
from tablewright.games.survival.state.settings import number
from tablewright.games.survival.state.survivor import Survivor, in_sight
from tablewright.games.survival.state.world import working_time
from tablewright.kernel.audience import Viewer
from tablewright.kernel.state import Panel, Record, State
from tablewright.phrase import Words, _, counted, joined

MOST_KILOMETERS = 100_000

# A journey's id, and the kilometers along it.
Spot = tuple[str, int]


class Group(NamedTuple):
    """Travellers who have come equally far."""

    covered: int
    people: list[Survivor]


class Journey(Record):
    kind = "journey"
    most = 20
    limits: ClassVar = {"covered": Survivor.most, "origins": Survivor.most}

    destination: str
    # In kilometers, as is what each traveller has covered.
    distance: int
    covered: dict[str, int] = Field(default_factory=dict)
    # Where each set out from, if that was on another journey.
    origins: dict[str, Spot] = Field(default_factory=dict)
    # On a way back, the character at its end. It is empty for those who cannot see them.
    rejoins: str | None = None

    @classmethod
    def too_many(cls) -> Words:
        return _("At most {most} journeys are kept. The GM can end some.", most=cls.most)

    def seen_by(self, viewer: Viewer, state: State) -> Self:
        seen = {id: n for id, n in self.covered.items() if in_sight(state, id)}
        rejoins = self.rejoins if not self.rejoins or in_sight(state, self.rejoins) else ""
        if (len(seen), rejoins) == (len(self.covered), self.rejoins):
            return self
        origins = {id: spot for id, spot in self.origins.items() if id in seen}
        return self.model_copy(update={"covered": seen, "origins": origins, "rejoins": rejoins})

    def groups(self, state: State) -> list[Group]:
        """The foremost first. The hidden and the dead are in none."""
        return [*state.asked_again(_groups, self)]

    def under_way(self, state: State) -> list[Group]:
        return [group for group in self.groups(state) if group.covered < self.distance]

    def hours_to_go(self, state: State, covered: int) -> int:
        """If every test succeeds."""
        return ceil((self.distance - covered) / number(state, "travel-pace"))

    def standing(self, state: State, group: Group) -> Words:
        return joined(self._standing(state, group), " · ")

    def _standing(self, state: State, group: Group) -> Iterator[Words]:
        if group.covered == self.distance:
            yield _("Arrived, after {n} km", n=self.distance)
            return
        yield _("{n} of {most} km", n=group.covered, most=self.distance)
        yield _("{time} to go", time=working_time(state, self.hours_to_go(state, group.covered) * HOUR))
        ration, eaters = number(state, "daily-supplies"), [who for who in group.people if not who.npc]
        if ration and eaters:
            yield counted("supplies for {n} day", "supplies for {n} days", _days_fed(state, eaters, ration))

    @property
    def title(self) -> Words:
        if self.rejoins is not None:
            return _("The way back to {name}", name=self.destination)
        return _("Journey to {destination}", destination=self.destination)

    def panel(self, state: State) -> Panel:
        groups = self.groups(state)
        rows = ((joined(who.name for who in each.people), self.standing(state, each)) for each in groups)
        return Panel(self.title, tuple(rows))


def _days_fed(state: State, eaters: list[Survivor], ration: int) -> int:
    """Until the first of them goes hungry. They share the stash, but not what each of them carries."""
    stash = sum(each.supplies for each in larders(state, eaters[0]) if each.carried)
    own = sorted(who.supplies for who in eaters)
    return min((stash + sum(own[:n])) // (n * ration) for n in range(1, len(own) + 1))


def _groups(state: State, journey: Journey) -> list[Group]:
    found: dict[int, list[Survivor]] = {}
    for who in state.all(Survivor):
        if who.id in journey.covered and not (who.hidden or who.dead):
            found.setdefault(min(journey.covered[who.id], journey.distance), []).append(who)
    return [Group(n, found[n]) for n in sorted(found, reverse=True)]


def road_of(state: State, who: Survivor) -> tuple[Journey, Group] | None:
    """The journey that a character has yet to finish, and those who are with them on it."""
    for journey in state.all(Journey):
        for group in journey.under_way(state):
            if who.id in journey.covered and any(each.id == who.id for each in group.people):
                return journey, group
    return None
