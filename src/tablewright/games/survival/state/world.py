"""What the whole table shares: the clock, the place, standing circumstances and the fight."""

from collections.abc import Mapping
from typing import Self

from pydantic import Field

from tablewright.games.survival.book.circumstances import circumstance_label
from tablewright.games.survival.book.odds import OUTCOMES, Outcome, succeeds
from tablewright.games.survival.book.vocabulary import HOUR, named
from tablewright.games.survival.state.settings import chosen
from tablewright.games.survival.state.survivor import Side, Survivor, in_sight, other_side, standing
from tablewright.kernel.audience import Viewer
from tablewright.kernel.state import Panel, Record, State
from tablewright.phrase import Phrase, Words, _, joined, sense

DAY = 24 * HOUR
MORNING = 8 * HOUR

SIDES: Mapping[str, Phrase] = {"party": _("The party"), "foes": _("The foes")}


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


class Fight(Public):
    kind = "fight"

    # Round 0 is the free round of an ambush.
    round: int = 1
    ambushers: Side | None = None
    # How many roll initiative, and their results so far.
    rolling: int = 0
    initiative: dict[str, Outcome] = Field(default_factory=dict)
    # Whose turn was the latest to start.
    active: str | None = None
    active_side: Side | None = None

    def first(self, state: State) -> Side:
        lead = sum(1 if succeeds(outcome) else -1 for outcome in self.initiative.values())
        return "party" if lead > 0 or (lead == 0 and chosen(state, "initiative-tie") == "party") else "foes"

    def sits_out(self, side: Side) -> bool:
        return self.round == 0 and side != self.ambushers

    def waiting(self, state: State, side: Side) -> list[Survivor]:
        if self.sits_out(side):
            return []
        return [each for each in standing(state, side) if not each.acted and not each.has("stunned")]

    def up(self, state: State) -> Side | None:
        """The side that takes the next turn; none when the round is spent."""
        due = other_side(self.active_side) if self.active_side else self.first(state)
        return next((side for side in (due, other_side(due)) if self.waiting(state, side)), None)

    def panel(self, state: State) -> Panel:
        up = self.up(state)
        rows: list[tuple[Words, Words]] = [(_("Next"), SIDES[up] if up else _("The round is over"))]
        sides: tuple[Side, ...] = ("party", "foes")
        for side in sides:
            if waiting := self.waiting(state, side):
                rows.append((SIDES[side], joined(each.name for each in waiting)))
        return Panel(_("Round {n}", n=self.round) if self.round else _("Free round"), tuple(rows))

    def outline(self, state: State) -> Panel:
        panel, rolled = self.panel(state), (who for who in state.all(Survivor) if who.id in self.initiative)
        rows = ((joined([who.name, _("Initiative")]), OUTCOMES[self.initiative[who.id]]) for who in rolled)
        return Panel(panel.title, (*panel.rows, *rows))


def fight_in(state: State) -> Fight | None:
    return state.get(Fight, "fight")
