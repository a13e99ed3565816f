"""What the whole table shares: the clock, the place and standing circumstances."""

from typing import Self

from pydantic import Field

from tablewright.games.survival.book.circumstances import circumstance_label
from tablewright.games.survival.book.vocabulary import HOUR, named
from tablewright.games.survival.state.fights import Fight
from tablewright.games.survival.state.survivor import Survivor, in_sight
from tablewright.kernel.audience import Viewer
from tablewright.kernel.state import Panel, Record, State
from tablewright.phrase import Words, _, joined, sense

DAY = 24 * HOUR
MORNING = 8 * HOUR


class Public(Record):
    def seen_by(self, viewer: Viewer, state: State) -> Self | None:
        return self


class Clock(Public):
    kind = "clock"

    day: int = 1
    # Since this morning. Only the GM ends a day, however long it runs.
    minutes: int = 0
    session: int = 1
    downtime: bool = False

    @property
    def time(self) -> str:
        hours, minutes = divmod((MORNING + self.minutes) % DAY, HOUR)
        return f"{hours:02}:{minutes:02}"

    def panel(self, state: State) -> Panel:
        rows: list[tuple[Words, Words]] = [(_("Day"), str(self.day)), (sense("of day", "Time"), self.time)]
        if self.minutes >= DAY:
            rows.append((_("Reminder"), _("A whole day has gone by. End the scene.")))
        return Panel(_("Downtime") if self.downtime else _("Clock"), tuple(rows))


class Place(Public):
    kind = "place"

    # In a line, each with its hindrances to movement.
    zones: dict[str, int] = Field(default_factory=dict)
    # By zone; "" is wherever the party is when there are no zones.
    stain: dict[str, int] = Field(default_factory=dict)

    def zone_called(self, typed: str) -> str:
        unknown = _("There is no zone called “{name}”; the GM lays the zones out.", name=typed[:60])
        return named(typed, {zone: zone for zone in self.zones}, unknown)

    def apart(self, one: str | None, other: str | None) -> int | None:
        order = list(self.zones)
        return abs(order.index(one) - order.index(other)) if one in order and other in order else None

    def panel(self, state: State) -> Panel | None:
        seen = state.all(Survivor)
        rows: list[tuple[Words, Words]] = []
        for zone, hindrances in self.zones.items():
            there: list[Words] = [each.name for each in seen if each.zone == zone]
            rows.append((zone, joined(there + [_("hindrances: {n}", n=hindrances)] * bool(hindrances))))
        rows += [(_("Stain"), f"{zone} {n}".strip()) for zone, n in self.stain.items() if n]
        return Panel(_("Zones"), tuple(rows)) if rows else None


class Standing(Record):
    """A circumstance that applies by itself until the GM lifts it."""

    kind = "circumstance"

    circumstance: str
    # Given for one of the GM's own; a listed one weighs what the screen says for each test.
    weight: int | None = None
    character: str | None = None
    zone: str | None = None

    def seen_by(self, viewer: Viewer, state: State) -> Self | None:
        return self if self.character is None or in_sight(state, self.character) else None

    def covers(self, who: Survivor) -> bool:
        return self.character in (None, who.id) and self.zone in (None, who.zone)

    def panel(self, state: State) -> Panel:
        who = state.get(Survivor, self.character)
        scope = joined(filter(None, [who and who.name, self.zone])) if who or self.zone else _("Everyone")
        weight = "" if self.weight is None else f" {self.weight:+}"
        return Panel(
            _("Circumstance"), ((joined([circumstance_label(self.circumstance), weight], ""), scope),)
        )


def fight_in(state: State) -> Fight | None:
    return next(iter(state.all(Fight)), None)
