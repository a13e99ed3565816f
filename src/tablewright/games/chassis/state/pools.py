"""The counts on a sheet: emphasis, stress, damage and range. Every rule moves them through here."""

from collections.abc import Sequence
from typing import Literal

from tablewright.games.chassis.state.labels import not_wounded
from tablewright.games.chassis.state.sheet import Sheet, current
from tablewright.kernel.audience import Audience
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible

MOST_POINTS = 10**9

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
    # The hit points that damage has left, where they are no secret.
    left: int | None = None
    # It was more damage than there were hit points.
    stopped: bool = False

    def speaks_for(self, other: Event) -> bool:
        if not isinstance(other, Counted) or self.by < 0 or self.count == "range":
            return False
        return (other.count, other.by) == (self.count, self.by) and other.name != self.name

    def words_with(self, others: Sequence[Event]) -> Words:
        names = joined(each.name for each in (self, *others) if isinstance(each, Counted))
        if self.count == "emphasis":
            return _("{names}: {n} emphasis each.", names=names, n=self.by)
        if self.count == "stress":
            return _("{names}: {n} stress each.", names=names, n=self.by)
        return _("{names}: {n} damage each.", names=names, n=self.by)

    def words(self) -> Words:
        if self.count == "range" or self.now >= self.by or self.stopped:
            return self._step()
        # Only format 1 wrote such a step.
        gone = _("Later play had already taken {n} off.", n=self.by - self.now)
        return joined((self._step(), gone), " ")

    def _step(self) -> Words:
        values = {"name": self.name, "n": abs(self.by), "now": self.now}
        match self.count, self.by > 0:
            case "damage", True if self.left is not None:
                return _(
                    "{name} takes {n} damage ({left} HP left).", name=self.name, n=self.by, left=self.left
                )
            case "damage", False if self.left:
                # In format 1, damage past the last hit point healed first.
                regained = min(-self.by, self.left)
                return _("{name} recovers {n} HP (now {now}).", name=self.name, n=regained, now=self.left)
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
                return _("{name} advances {n} (now at {now}).", **values)
        return _("{name} falls back {n} (now at {now}).", **values)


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


class Risen(Event):
    key = "chassis.risen.1"

    name: str

    def words(self) -> Words:
        return _("{name} is back on their feet.", name=self.name)


class Capped(Event):
    key = "chassis.capped.1"

    name: str
    damage: int

    def words(self) -> Words:
        return _("{name}'s damage stops at their {n} hit points.", name=self.name, n=self.damage)


def price(pool: Pool, points: int) -> Words:
    return _("{n} emphasis", n=points) if pool == "emphasis" else _("{n} stress", n=points)


def amount(count: Count, points: int) -> Words:
    return price(count, points) if count in ("emphasis", "stress") else _("{n} damage", n=points)


def _audience(sheet: Sheet, count: Count) -> Audience:
    """Wounds and ground show, and an NPC's pools do not."""
    return sheet.readers if count in POOLS else sheet.audience


def within_limit(points: int) -> int:
    if abs(points) > MOST_POINTS:
        raise Impossible(_("No count goes past {most}. Use a smaller amount.", most=f"{MOST_POINTS:,}"))
    return points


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


def _refuse_shift(sheet: Sheet, count: Count, held: int, by: int) -> None:
    if by < 0 and held + by < 0 and count != "range":
        has = amount(count, held)
        raise Impossible(
            _("{name} has {has}, so {n} cannot come off. Take off less.", name=sheet.name, has=has, n=-by)
        )
    if abs(held + by) > abs(held):
        within_limit(held + by)


def shift(play: Play, sheet: Sheet, count: Count, by: int) -> None:
    """Add points, or take them off without spending them. Only a range can go below zero."""
    if by and count == "damage":
        _shift_damage(play, capped(play, current(play, sheet)), by)
    elif by:
        _refuse_shift(sheet, count, getattr(current(play, sheet), count), by)
        sheet = _moved(play, sheet, count, by)
        told = Counted(name=sheet.name, count=count, by=by, now=getattr(sheet, count))
        play.tell(told, _audience(sheet, count))


def capped(play: Play, sheet: Sheet) -> Sheet:
    """With no more damage than hit points, which a lower maximum or a sheet of format 1 may have."""
    full = sheet.hit_points(play.state) or sheet.damage
    if sheet.damage > full:
        play.tell(Capped(name=sheet.name, damage=full), sheet.hp_audience)
    elif sheet.hp_hidden or not sheet.overkill:
        return sheet
    damage = min(sheet.damage, full)
    return play.edit(sheet, damage=damage, overkill=sheet.apparent_damage - damage if sheet.hp_hidden else 0)


def _shift_damage(play: Play, before: Sheet, by: int) -> None:
    if by < 0:
        not_wounded(play, before)
    _refuse_shift(before, "damage", before.apparent_damage, by)
    full, total = before.hit_points(play.state), before.apparent_damage + by
    damage = max(0, min(before.damage + by, full or total))
    sheet = play.edit(before, damage=damage, overkill=total - damage if before.hp_hidden else 0)
    now, left = sheet.apparent_damage, None if sheet.hp_hidden or not full else full - damage
    told = Counted(name=sheet.name, count="damage", by=by, now=now, left=left, stopped=now < total)
    play.tell(told, sheet.audience)
    if by < 0:
        get_up(play, sheet)
    elif before.damage < damage == full and not sheet.fate:
        play.tell(Felled(name=sheet.name), sheet.hp_audience)


def get_up(play: Play, sheet: Sheet) -> None:
    """Any healing ends a defeat. Only the GM brings back the dead."""
    if current(play, sheet).fate == "defeated":
        play.edit(sheet, fate=None)
        play.tell(Risen(name=sheet.name), sheet.audience)


def gain(play: Play, sheet: Sheet, pool: Pool, points: int, until: Until | None = None) -> None:
    shift(play, sheet, pool, points)
    if until:
        temporary, key = current(play, sheet).temporary, f"{pool} {until}"
        play.edit(sheet, temporary={**temporary, key: temporary.get(key, 0) + points})


def pass_on_temporary(play: Play, giver: Sheet, ally: Sheet) -> None:
    """What the ally got for the giver's temporary points is temporary too. `giver` is as before paying."""
    left, temporary = current(play, giver).temporary, dict(current(play, ally).temporary)
    for key, points in giver.temporary.items():
        if given := (points - left.get(key, 0)) // 2:
            temporary[key] = temporary.get(key, 0) + given
    play.edit(ally, temporary=temporary)


def afford(play: Play, sheet: Sheet, pool: Pool, points: int) -> None:
    held = getattr(current(play, sheet), pool)
    values = {"name": sheet.name, "n": points, "held": held}
    if held < points:
        raise Impossible(
            _("That takes {n} emphasis, and {name} has {held}. The GM can grant more.", **values)
            if pool == "emphasis"
            else _("That takes {n} stress, and {name} has {held}. The GM can add more.", **values)
        )


def spend(play: Play, sheet: Sheet, pool: Pool, points: int) -> None:
    if points:
        afford(play, sheet, pool, points)
        sheet = _moved(play, sheet, pool, -points)
        play.tell(Spent(name=sheet.name, pool=pool, points=points, now=getattr(sheet, pool)), sheet.readers)
