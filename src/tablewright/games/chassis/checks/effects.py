"""What a roll does to the game once it is in the open."""

from typing import Literal

from tablewright.games.chassis.book.base import base_for
from tablewright.games.chassis.book.benefits import Benefit
from tablewright.games.chassis.book.settings import Settings
from tablewright.games.chassis.checks.aiming import is_sidelined
from tablewright.games.chassis.state.clock import Clock, timed
from tablewright.games.chassis.state.contest import MARKS, Contest, announcing
from tablewright.games.chassis.state.degree import effect_of
from tablewright.games.chassis.state.healing import heal
from tablewright.games.chassis.state.labels import Label, Span, as_usual, attach, label_like
from tablewright.games.chassis.state.pools import Felled, get_up, shift, within_limit
from tablewright.games.chassis.state.reserves import end_label, give
from tablewright.games.chassis.state.rolls import EXTREMES, LOSSES, WINS, Roll, roller_of
from tablewright.games.chassis.state.sheet import Sheet, current
from tablewright.kernel.audience import EVERYONE, Audience
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _, counted, joined


class Scored(Event):
    key = "chassis.scored.1"

    ok: int
    ok_needed: int
    ko: int
    ko_limit: int
    # Where PCs are on both sides.
    party: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()

    def words(self) -> Words:
        score = self.model_dump(exclude={"party", "foes"})
        if not self.foes:
            return _("OK {ok}/{ok_needed}, KO {ko}/{ko_limit}.", **score)
        sides = {"party": joined(self.party), "foes": joined(self.foes)}
        return _("{party}: {ok}/{ok_needed}. {foes}: {ko}/{ko_limit}.", **sides, **score)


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
        n = abs(self.points)
        if self.points < 0:
            return counted("{name} wins back {n} point.", "{name} wins back {n} points.", n, name=self.name)
        return counted("{name} loses {n} point.", "{name} loses {n} points.", n, name=self.name)


class Effected(Event):
    key = "chassis.effected.1"

    effect: int
    measure: str = ""

    def words(self) -> Words:
        return _("Effect: {amount}.", amount=f"{self.effect} {self.measure}".strip())

    def report(self) -> dict[str, object]:
        return {"effect": self.effect}


class Cast(Event):
    key = "chassis.cast.1"

    works: bool

    def words(self) -> Words:
        return _("The power takes effect.") if self.works else _("The power does not take effect.")


class Unscored(Event):
    key = "chassis.unscored.1"

    # Only logs of format 1 hold "other-side".
    reason: Literal["over", "other-side", "out", "no-foe"]

    def words(self) -> Words:
        if self.reason == "over":
            return _("The competition is already over, so this roll does not change its score.")
        if self.reason == "no-foe":
            return _("No foe is in sight, so it hits nobody.")
        if self.reason == "out":
            return _("This roll does not score: whoever made it is out of the competition.")
        return _("This roll does not score: in a competition, only the party's side rolls.")


def mark(play: Play, contest: Contest, ok: int, ko: int, by: str = "") -> None:
    """The marks of somebody on the other side count against the party."""
    ok, ko = (ko, ok) if by in contest.foes else (ok, ko)
    before = (play.state.get(Contest, contest.id) or contest).without_overkill()
    contest = play.put(before.edit(ok=before.ok + ok, ko=before.ko + ko).without_overkill())
    scored = Scored(**contest.model_dump(include={"ok", "ok_needed", "ko", "ko_limit"}))
    if contest.between_players(play.state):
        party, foes = (contest.names(play.state, side) for side in (contest.party, contest.foes))
        scored = scored.edit(party=party, foes=foes)
    play.tell(scored, EVERYONE)


def damage_minions(play: Play, contest: Contest, damage: int) -> None:
    before = (play.state.get(Contest, contest.id) or contest).without_overkill()
    after = play.put(before.edit(damage=within_limit(before.damage + damage)))
    down = max(0, before.minions_left - after.minions_left)
    play.tell(Mown(damage=damage, down=down, left=after.minions_left), EVERYONE)


def harm(play: Play, contest: Contest | None, sheet: Sheet, points: int) -> None:
    """Take competition points from somebody: in combat or outside any competition, as damage."""
    contest = play.state.get(Contest, contest.id if contest else None)
    if contest is None or contest.style != "points":
        shift(play, sheet, "damage", points)
    elif points:
        had, full = contest.lost.get(sheet.id, 0), contest.full(play.state, sheet)
        # Under a hidden maximum, a total that stopped would tell the players what it is.
        stops = full and not (sheet.hp_hidden and points > 0)
        lost = within_limit(min(min(had, full) + points, full) if full and stops else had + points)
        after = play.edit(contest, lost={**contest.lost, sheet.id: lost})
        play.tell(Worn(name=sheet.name, points=points), sheet.audience)
        if points < 0:
            get_up(play, sheet)
        if sheet.hp_hidden and contest.left(play.state, sheet) and not after.left(play.state, sheet):
            play.tell(Felled(name=sheet.name), sheet.hp_audience)


def _in_skirmish(play: Play, roll: Roll) -> bool:
    contest = play.state.get(Contest, roll.contest)
    return contest.style == "skirmish" if contest else roll.skirmish


def calls_for_one_die(play: Play, roll: Roll) -> bool:
    if roll.outcome not in (*WINS, *LOSSES):
        return roll.spell or _in_skirmish(play, roll)
    if roll.outcome not in EXTREMES or play.state.one(Settings).extreme != "+1D" or roll.secured:
        return False
    # The extra die is thrown only where the size of the degree counts for anything.
    contest = play.state.get(Contest, roll.contest)
    stresses = roll.outcome in LOSSES and (roll.spell or roll.skirmish)
    return bool(roll.stake.effect or stresses or (contest and contest.style != "track"))


def _effect(play: Play, roll: Roll, weapon: str | None = None, armour: str | None = None) -> int:
    extreme: bool | int = roll.outcome in EXTREMES
    if extreme and play.state.one(Settings).extreme == "+1D" and roll.base:
        extreme = roll.one_die or (base_for(roll.base).one_die + 1) // 2
    # A neutral still sets a power off, at the least degree.
    degree = 1 if roll.spell and roll.outcome not in (*WINS, *LOSSES) else roll.degree
    return effect_of(degree, extreme, weapon, armour)


def _size(
    play: Play, roll: Roll, weapon: str | None = None, armour: str | None = None, told: Audience = EVERYONE
) -> int:
    """The effect in the stake's unit, which is told wherever it is not just the degree."""
    size = _effect(play, roll, weapon, armour) * roll.stake.unit
    if size != abs(roll.degree) or roll.stake.measure:
        play.tell(Effected(effect=size, measure=roll.stake.measure), told)
    return size


def _advance(play: Play, roll: Roll, sheet: Sheet, by: int) -> None:
    """Ground gained in one scene is worth nothing in the next."""
    if roll.scene == play.state.one(Clock).scene:
        shift(play, sheet, "range", by)


def _inflict(play: Play, sheet: Sheet, text: str, lasts: int, span: Span) -> None:
    """A state that somebody is in already keeps its terms, and is never cut short."""
    label = as_usual(Label(id="", character=sheet.id, text=text, lasts=lasts, span=span))
    old, new = label_like(play.state, label), timed(play.state, label)
    if not (old and old.outlasts(new)):
        attach(play, (old or new).edit(lasts=lasts, span=span, late=new.late))


def _succeed(play: Play, roll: Roll, sheet: Sheet, target: Sheet | None) -> None:
    stake = roll.stake
    armour = target.armour if target and stake.effect == "damage" else None
    other = current(play, target or sheet)
    # The size would give away the armour of a target who has been hidden since the roll was asked for.
    size = _size(play, roll, stake.weapon, armour, other.audience)
    if target is None and stake.effect in ("damage", "duration"):
        # It falls on nobody at the table, so telling its size is all there is to do.
        return
    if stake.effect == "damage":
        shift(play, other, "damage", size)
    elif stake.effect == "healing":
        heal(play, other, size)
    elif stake.effect == "range":
        _advance(play, roll, sheet, size)
    elif stake.effect == "reservation":
        shift(play, other, "emphasis", size)
    elif size:
        _leave(play, roll, other, size if other.id == sheet.id else -size)


def _fail(play: Play, roll: Roll, sheet: Sheet, target: Sheet | None) -> None:
    effect = roll.stake.effect
    if effect == "damage":
        armour = None if roll.stake.bare else sheet.armour
        shift(play, sheet, "damage", _size(play, roll, target.weapon if target else None, armour))
    elif effect == "range":
        _advance(play, roll, sheet, -_size(play, roll))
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
        _inflict(play, sheet, stake.state, abs(signed), stake.span)
    else:
        give(play, sheet, Benefit(what="modifier", mod=f"{signed:+}"), reason=roll.label)


def _compete(play: Play, roll: Roll, contest: Contest, sheet: Sheet, target: Sheet | None) -> None:
    won, lost = roll.outcome in WINS, roll.outcome in LOSSES
    if contest.style == "track":
        mark(play, contest, *MARKS[roll.outcome], by=sheet.id)
    elif contest.style == "points" and won and target:
        harm(play, contest, target, _size(play, roll, roll.stake.weapon))
    elif contest.style == "points" and lost and not roll.spell:
        harm(play, contest, sheet, _size(play, roll))
    elif contest.style == "skirmish" and not lost:
        damage_minions(play, contest, _size(play, roll, roll.stake.weapon) if won else roll.one_die or 0)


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
        give(play, sheet, Benefit(what="modifier", mod=f"+{roll.banked}"), source="banking")
    if roll.outcome in WINS and target:
        for event in roll.events:
            _inflict(play, target, event, 1, "rounds")


def _works(roll: Roll) -> bool:
    """A power works on a neutral too."""
    return roll.outcome in WINS or (roll.spell and roll.outcome not in LOSSES)


def pay_stake(play: Play, roll: Roll) -> None:
    """Turn the degree into what was at stake. A power's failure is only stress."""
    sheet, target = roller_of(play.state, roll), play.state.get(Sheet, roll.stake.target)
    if _works(roll):
        _succeed(play, roll, sheet, target)
    elif roll.outcome in LOSSES and not roll.spell:
        _fail(play, roll, sheet, target)


def emphasis_won(play: Play, roll: Roll) -> int:
    """By its own roller."""
    own = roll.stake.effect == "reservation" and roll.stake.target in (None, roll.character)
    return _effect(play, roll, roll.stake.weapon) * roll.stake.unit if own and _works(roll) else 0


def take_effect(play: Play, roll: Roll) -> None:
    sheet, target = roller_of(play.state, roll), play.state.get(Sheet, roll.stake.target)
    contest = play.state.get(Contest, roll.contest)
    won, lost = roll.outcome in WINS, roll.outcome in LOSSES
    _trades(play, roll, sheet, target)
    _match_totals(play, roll)
    if roll.pooled:
        return
    if roll.spell:
        play.tell(Cast(works=not lost), EVERYONE)
        shift(play, sheet, "stress", 0 if won else _effect(play, roll) if lost else roll.one_die or 0)
    with announcing(play):
        if roll.stake.effect:
            pay_stake(play, roll)
        if contest:
            _compete(play, roll, contest, sheet, target)
        if not (won or roll.spell) and _in_skirmish(play, roll):
            shift(play, sheet, "stress", _size(play, roll) if lost else roll.one_die or 0)
    if roll.contest and contest is None:
        play.tell(Unscored(reason="over"), EVERYONE)
    elif not (contest or roll.stake.effect) and is_sidelined(play.state, sheet):
        play.tell(Unscored(reason="out"), sheet.audience)
    elif contest and contest.by_points and won and target is None:
        play.tell(Unscored(reason="no-foe"), EVERYONE)
