"""Healing, which passes over those whom it cannot help."""

from tablewright.games.chassis.state.labels import is_wounded
from tablewright.games.chassis.state.pools import capped, get_up, shift
from tablewright.games.chassis.state.sheet import Sheet, current
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _


class Unhealed(Event):
    key = "chassis.unhealed.1"

    name: str
    dead: bool = False

    def words(self) -> Words:
        if self.dead:
            return _("{name} is dead, and recovers nothing.", name=self.name)
        return _("{name} is wounded, and recovers nothing.", name=self.name)


def is_hurt(sheet: Sheet) -> bool:
    return bool(sheet.apparent_damage) or sheet.fate == "defeated"


def past_healing(state: State, sheet: Sheet) -> Unhealed | None:
    dead = sheet.fate == "dead"
    return Unhealed(name=sheet.name, dead=dead) if dead or is_wounded(state, sheet) else None


def heal(play: Play, sheet: Sheet, points: int | None = None) -> None:
    """With no number, in full."""
    if points == 0:
        return
    sheet = capped(play, current(play, sheet))
    if unhealed := past_healing(play.state, sheet):
        play.tell(unhealed, sheet.audience)
    else:
        shift(play, sheet, "damage", -min(points or sheet.apparent_damage, sheet.apparent_damage))
        get_up(play, sheet)
