"""The counts on a sheet: emphasis, stress, damage and range. Every rule moves them through here."""

from typing import Literal

from tablewright.games.chassis.sheet import Sheet, current
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

Pool = Literal["emphasis", "stress"]
Count = Literal["emphasis", "stress", "damage", "range"]
Until = Literal["scene", "session"]

POOLS: dict[str, Words] = {"emphasis": _("Emphasis"), "stress": _("Stress")}
OTHER_POOL: dict[Pool, Pool] = {"emphasis": "stress", "stress": "emphasis"}
UNTIL: dict[str, Words] = {"scene": _("The end of the scene"), "session": _("The end of the game session")}


class Counted(Event):
    key = "chassis.counted.1"

    name: str
    count: Count
    by: int
    now: int

    def words(self) -> Words:
        values = {"name": self.name, "n": abs(self.by), "now": self.now}
        match self.count, self.by > 0:
            case "emphasis", True:
                return _("{name} gains {n} emphasis (now {now}).", **values)
            case "emphasis", False:
                return _("{name} loses {n} emphasis (now {now}).", **values)
            case "stress", True:
                return _("{name} takes {n} stress (now {now}).", **values)
            case "stress", False:
                return _("{name} sheds {n} stress (now {now}).", **values)
            case "damage", True:
                return _("{name} takes {n} damage (now {now}).", **values)
            case "damage", False:
                return _("{name} recovers {n} damage (now {now}).", **values)
            case "range", True:
                return _("{name} gains a range of {n} (now {now}).", **values)
        return _("{name} falls back a range of {n} (now {now}).", **values)


class Spent(Event):
    key = "chassis.spent.1"

    name: str
    pool: Pool
    points: int
    now: int

    def words(self) -> Words:
        values = {"name": self.name, "n": self.points, "now": self.now}
        if self.pool == "emphasis":
            return _("{name} spends {n} emphasis ({now} left).", **values)
        return _("The GM spends {n} of {name}'s stress ({now} left).", **values)


class Felled(Event):
    key = "chassis.felled.1"

    name: str

    def words(self) -> Words:
        return _("{name} is out of hit points: the GM says dead or defeated.", name=self.name)


def price(pool: Pool, points: int) -> Words:
    return _("{n} emphasis", n=points) if pool == "emphasis" else _("{n} stress", n=points)


def _moved(play: Play, sheet: Sheet, count: Count, by: int) -> Sheet:
    sheet = current(play, sheet)
    temporary, owed = dict(sheet.temporary), max(0, -by)
    # Points that would lapse soonest go first.
    for key in (f"{count} {until}" for until in UNTIL):
        if (taken := min(owed, temporary.get(key, 0))) > 0:
            temporary[key] -= taken
            owed -= taken
    temporary = {key: points for key, points in temporary.items() if points > 0}
    return play.edit(sheet, temporary=temporary, **{count: getattr(sheet, count) + by})


def shift(play: Play, sheet: Sheet, count: Count, by: int) -> None:
    if not by:
        return
    sheet = _moved(play, sheet, count, by)
    play.tell(Counted(name=sheet.name, count=count, by=by, now=getattr(sheet, count)), sheet.audience)
    if count == "damage" and sheet.damage - by < (sheet.hit_points(play.state) or 0) <= sheet.damage:
        play.tell(Felled(name=sheet.name), sheet.hp_audience)


def gain(play: Play, sheet: Sheet, pool: Pool, points: int, until: Until | None = None) -> None:
    shift(play, sheet, pool, points)
    if until:
        temporary, key = current(play, sheet).temporary, f"{pool} {until}"
        play.edit(sheet, temporary={**temporary, key: temporary.get(key, 0) + points})


def afford(play: Play, sheet: Sheet, count: Count, points: int) -> None:
    held = getattr(current(play, sheet), count)
    if held >= points:
        return
    values = {"name": sheet.name, "n": points, "held": held}
    if count == "emphasis":
        raise Impossible(
            _("That takes {n} emphasis, and {name} has {held}. The GM can grant more.", **values)
        )
    if count == "stress":
        raise Impossible(_("That takes {n} stress, and {name} has {held}. The GM can add more.", **values))
    raise Impossible(_("{name} has {held} damage, so cannot be rid of {n}. Give less.", **values))


def spend(play: Play, sheet: Sheet, pool: Pool, points: int) -> None:
    if points:
        afford(play, sheet, pool, points)
        sheet = _moved(play, sheet, pool, -points)
        play.tell(Spent(name=sheet.name, pool=pool, points=points, now=getattr(sheet, pool)), sheet.audience)


def relieve(play: Play, sheet: Sheet, count: Count, points: int) -> None:
    afford(play, sheet, count, points)
    shift(play, sheet, count, -points)
