"""What a roll does to the game once it is in the open."""

from typing import Literal

from tablewright.games.chassis.base import base_for
from tablewright.games.chassis.benefits import Benefit
from tablewright.games.chassis.clock import put_on
from tablewright.games.chassis.contest import MARKS, Contest, Finished
from tablewright.games.chassis.degree import effect_of
from tablewright.games.chassis.labels import Label, is_wounded
from tablewright.games.chassis.pools import Felled, shift
from tablewright.games.chassis.reserves import end_label, give
from tablewright.games.chassis.rolls import LOSSES, WINS, Roll
from tablewright.games.chassis.settings import Settings
from tablewright.games.chassis.sheet import Sheet, current
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _, counted


class Scored(Event):
    key = "chassis.scored.1"

    ok: int
    ok_needed: int
    ko: int
    ko_limit: int

    def words(self) -> Words:
        return _("OK {ok}/{ok_needed}, KO {ko}/{ko_limit}.", **self.model_dump())


class Mown(Event):
    key = "chassis.mown.1"

    damage: int
    down: int
    left: int

    def words(self) -> Words:
        if not self.down:
            return _("{damage} damage drops no foe ({left} left).", damage=self.damage, left=self.left)
        return counted(
            "{damage} damage drops {n} foe ({left} left).",
            "{damage} damage drops {n} foes ({left} left).",
            self.down,
            damage=self.damage,
            left=self.left,
        )


class Worn(Event):
    key = "chassis.worn.1"

    name: str
    points: int

    def words(self) -> Words:
        if self.points < 0:
            return counted(
                "{name} wins back {n} point.", "{name} wins back {n} points.", -self.points, name=self.name
            )
        return counted("{name} loses {n} point.", "{name} loses {n} points.", self.points, name=self.name)


class Effected(Event):
    key = "chassis.effected.1"

    effect: int
    measure: str = ""

    def words(self) -> Words:
        return _("Effect: {amount}.", amount=f"{self.effect} {self.measure}".strip())

    def report(self) -> dict[str, object]:
        return {"effect": self.effect}


class Unhealed(Event):
    key = "chassis.unhealed.1"

    name: str

    def words(self) -> Words:
        return _("{name} is wounded, and recovers nothing.", name=self.name)


class Cast(Event):
    key = "chassis.cast.1"

    works: bool

    def words(self) -> Words:
        return _("The power takes effect.") if self.works else _("The power does not take effect.")


class Unscored(Event):
    key = "chassis.unscored.1"

    reason: Literal["over", "other-side"]

    def words(self) -> Words:
        if self.reason == "over":
            return _("The competition is already over, so this roll does not change its score.")
        return _("This roll does not score: in a competition, only the party's side rolls.")


def mark(play: Play, contest: Contest, ok: int, ko: int) -> None:
    contest = play.edit(contest, ok=contest.ok + ok, ko=contest.ko + ko)
    play.tell(Scored(**contest.model_dump(include=set(Scored.model_fields))), EVERYONE)


def mow(play: Play, contest: Contest, damage: int) -> None:
    after = play.edit(contest, damage=contest.damage + damage)
    down = max(0, contest.minions_left - after.minions_left)
    play.tell(Mown(damage=damage, down=down, left=after.minions_left), EVERYONE)


def harm(play: Play, contest: Contest | None, sheet: Sheet, points: int) -> None:
    """Take competition points from somebody: in combat or outside any competition, as damage."""
    contest = play.state.get(Contest, contest.id if contest else None)
    if contest is None or contest.style != "points":
        shift(play, sheet, "damage", points)
    elif points:
        after = play.edit(contest, lost={**contest.lost, sheet.id: contest.lost.get(sheet.id, 0) + points})
        play.tell(Worn(name=sheet.name, points=points), sheet.audience)
        if sheet.hp_hidden and contest.left(play.state, sheet) and not after.left(play.state, sheet):
            play.tell(Felled(name=sheet.name), sheet.hp_audience)


def announce_result(play: Play, contest: Contest | None) -> None:
    contest = play.state.get(Contest, contest.id if contest else None)
    if contest and (result := contest.result(play.state)):
        play.tell(Finished(label=contest.label, style=contest.style, result=result), EVERYONE)


def _has_extreme_effect(play: Play, roll: Roll) -> bool:
    contest = play.state.get(Contest, roll.contest)
    measured = roll.stake.effect or (contest and contest.style != "track")
    return bool(measured) and roll.outcome in ("critical", "fumble")


def calls_for_one_die(play: Play, roll: Roll) -> bool:
    contest = play.state.get(Contest, roll.contest)
    if roll.outcome not in (*WINS, *LOSSES):
        return roll.spell or (contest is not None and contest.style == "skirmish")
    return play.state.one(Settings).extreme == "+1D" and _has_extreme_effect(play, roll) and not roll.secured


def _size(play: Play, roll: Roll, weapon: str | None = None, armour: str | None = None) -> int:
    extreme: bool | int = roll.outcome in ("critical", "fumble")
    if extreme and play.state.one(Settings).extreme == "+1D" and roll.base:
        extreme = roll.one_die or (base_for(roll.base).one_die + 1) // 2
    # A neutral still sets a power off, at the least degree.
    degree = 1 if roll.spell and roll.outcome not in (*WINS, *LOSSES) else roll.degree
    size = effect_of(degree, extreme, weapon, armour) * roll.stake.unit
    if size != abs(roll.degree) or roll.stake.measure:
        play.tell(Effected(effect=size, measure=roll.stake.measure), EVERYONE)
    return size


def _succeed(play: Play, roll: Roll, sheet: Sheet, target: Sheet | None) -> None:
    stake = roll.stake
    if stake.effect == "damage":
        if target:
            shift(play, target, "damage", _size(play, roll, stake.weapon, target.armour))
        return
    if stake.effect == "duration" and target is None:
        return
    size, other = _size(play, roll, stake.weapon), current(play, target or sheet)
    if stake.effect == "healing" and is_wounded(play.state, other):
        play.tell(Unhealed(name=other.name), other.audience)
    elif stake.effect == "healing":
        shift(play, other, "damage", -min(size, other.damage))
    elif stake.effect == "range":
        shift(play, sheet, "range", size)
    elif stake.effect == "reservation":
        shift(play, other, "emphasis", size)
    elif size:
        _leave(play, roll, other, size if other.id == sheet.id else -size)


def _fail(play: Play, roll: Roll, sheet: Sheet, target: Sheet | None) -> None:
    effect = roll.stake.effect
    if effect == "damage":
        shift(play, sheet, "damage", _size(play, roll, target.weapon if target else None, sheet.armour))
    elif effect == "range":
        shift(play, sheet, "range", -_size(play, roll))
    elif effect == "reservation":
        shift(play, sheet, "stress", _size(play, roll))
    elif effect == "modification" and target and target.id != sheet.id:
        _leave(play, roll, target, _size(play, roll))
    elif effect == "modification" or (effect == "duration" and target is None):
        _leave(play, roll, sheet, -_size(play, roll))


def _leave(play: Play, roll: Roll, sheet: Sheet, signed: int) -> None:
    """A duration or a modification, left on somebody."""
    stake = roll.stake
    if stake.effect == "duration":
        put_on(play, Label(id="", character=sheet.id, text=stake.state, lasts=abs(signed), span=stake.span))
    else:
        give(play, sheet, Benefit(what="modifier", mod=f"{signed:+}"), reason=roll.label)


def _compete(play: Play, roll: Roll, contest: Contest, sheet: Sheet, target: Sheet | None) -> None:
    won, lost = roll.outcome in WINS, roll.outcome in LOSSES
    if contest.style == "track":
        mark(play, contest, *MARKS[roll.outcome])
    elif contest.style == "points" and won and target:
        harm(play, contest, target, _size(play, roll, roll.stake.weapon))
    elif contest.style == "points" and lost and not roll.spell:
        harm(play, contest, sheet, _size(play, roll))
    elif contest.style == "skirmish":
        if not lost:
            mow(play, contest, _size(play, roll, roll.stake.weapon) if won else roll.one_die or 0)
        if not won and not roll.spell:
            shift(play, sheet, "stress", _size(play, roll) if lost else roll.one_die or 0)


def _match_totals(play: Play, roll: Roll) -> None:
    for id in () if roll.automatic else roll.watched_by:
        if (label := play.state.get(Label, id)) and roll.judged.total in label.totals:
            end_label(play, label)
        elif label:
            play.edit(label, totals=(*label.totals, roll.judged.total))


def _trades(play: Play, roll: Roll, sheet: Sheet, target: Sheet | None) -> None:
    if roll.stressed and roll.judged.degree < 0:
        shift(play, sheet, "stress", -roll.judged.degree)
    if roll.outcome in WINS and roll.banked:
        give(play, sheet, Benefit(what="modifier", mod=f"+{roll.banked}"))
    for event in roll.events if roll.outcome in WINS and target else ():
        put_on(play, Label(id="", character=roll.stake.target, text=event, lasts=1, span="rounds"))


def _is_opposing(play: Play, sheet: Sheet) -> bool:
    return any(sheet.id in each.foes and not each.result(play.state) for each in play.state.all(Contest))


def take_effect(play: Play, roll: Roll) -> None:
    sheet, target = play.state.get(Sheet, roll.character), play.state.get(Sheet, roll.stake.target)
    assert sheet is not None
    contest = play.state.get(Contest, roll.contest)
    won, lost = roll.outcome in WINS, roll.outcome in LOSSES
    _trades(play, roll, sheet, target)
    _match_totals(play, roll)
    if roll.spell:
        play.tell(Cast(works=not lost), EVERYONE)
        shift(play, sheet, "stress", 0 if won else -roll.degree if lost else roll.one_die or 0)
    if roll.grouped:
        return
    if roll.stake.effect and (won or (roll.spell and not lost)):
        _succeed(play, roll, sheet, target)
    elif roll.stake.effect and lost and not roll.spell:
        _fail(play, roll, sheet, target)
    if contest:
        _compete(play, roll, contest, sheet, target)
        announce_result(play, contest)
    elif not roll.stake.effect and _is_opposing(play, sheet):
        play.tell(Unscored(reason="other-side"), sheet.audience)
