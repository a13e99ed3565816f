"""Rounds, scenes, seasons and game sessions, and what runs out with each."""

from typing import Literal, Self

from pydantic import Field

from tablewright.games.chassis.book.settings import Settings
from tablewright.games.chassis.state.contest import Contest, close, contest_of
from tablewright.games.chassis.state.labels import Label, Span, attach, is_wounded, labels_of
from tablewright.games.chassis.state.pools import OTHER_POOL, Until, shift
from tablewright.games.chassis.state.reserves import Reserve, end_label, give, lapse
from tablewright.games.chassis.state.sheet import Sheet, current
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.event import Event, SessionEnded
from tablewright.kernel.play import Play
from tablewright.kernel.state import Panel, Record, State
from tablewright.phrase import Words, _

Period = Literal["round", "scene", "season", "session"]

PERIODS = {"round": _("Round"), "scene": _("Scene"), "season": _("Season"), "session": _("Game session")}


class Clock(Record):
    kind = "clock"

    round: int = 1
    scene: int = 1
    season: int = 1
    session: int = 1
    # The scene's difficulty, under leveling.
    level: int = 0
    # The highest level of this scene that each character has taken stress for.
    charged: dict[str, int] = Field(default_factory=dict)
    # Who has had their action this round.
    acted: tuple[str, ...] = ()

    def seen_by(self, viewer: Viewer, state: State) -> Self:
        # A hidden NPC may be among them.
        return self.model_copy(update={"charged": {}}) if self.charged else self

    def panel(self, state: State) -> Panel:
        rows = [(name, str(getattr(self, period))) for period, name in PERIODS.items()]
        return Panel(_("Time"), (*rows, *([(_("Level"), str(self.level))] if self.level else [])))


class Began(Event):
    key = "chassis.began.1"

    period: Period
    number: int

    def words(self) -> Words:
        if self.period == "round":
            return _("Round {n} begins.", n=self.number)
        if self.period == "scene":
            return _("Scene {n} begins.", n=self.number)
        return _("Season {n} begins.", n=self.number)


def timed(state: State, label: Label) -> Label:
    """A label is spared its first round if it comes too late to bear on it."""
    sheet, acted = state.get(Sheet, label.character), state.one(Clock).acted
    late = sheet.id in acted if sheet and not sheet.npc else bool(acted)
    return label.edit(late=late and label.span == "rounds")


def put_on(play: Play, label: Label) -> Label:
    return attach(play, timed(play.state, label))


def take_turn(play: Play, sheet: Sheet, *, counts: bool, extra: bool = False) -> None:
    """Nobody waits for a round to be called: whoever acts a second time begins the next one."""
    running = any(sheet.id in each.party and not each.result(play.state) for each in play.state.all(Contest))
    # A roll on the side of a competition is no turn in it.
    if sheet.id in play.state.one(Clock).acted and not extra and (counts or not running):
        contest = contest_of(play.state, sheet.id)
        if contest and contest.seasons:
            pass_seasons(play, 1)
            _grant_all_recurring(play)
        else:
            next_round(play)
    for label in labels_of(play.state, sheet.id):
        play.rule(
            not label.idle or label.late,
            _(
                "{name} cannot act yet: {label}. The GM can end the round.",
                name=sheet.name,
                label=label.words(),
            ),
        )
    clock = play.state.one(Clock)
    if counts and not sheet.npc and sheet.id not in clock.acted:
        play.edit(clock, acted=(*clock.acted, sheet.id))


def _begin(play: Play, period: Period, by: int = 1, **values: object) -> None:
    clock = play.state.one(Clock)
    number = getattr(clock, period) + by
    play.edit(clock, acted=(), **{period: number}, **values)
    play.tell(Began(period=period, number=number), EVERYONE)


def _count_down(play: Play, span: Span, by: int | None) -> None:
    """With no number, so much time passes that they all run out."""
    for label in play.state.all(Label):
        if label.lasts is None or label.span != span:
            continue
        if by is not None and label.late:
            play.edit(label, late=False)
        elif by is not None and label.lasts > by:
            play.edit(label, lasts=label.lasts - by)
        else:
            end_label(play, label)


def _count_rounds(play: Play, by: int | None) -> None:
    _count_down(play, "rounds", by)
    for reserve in play.state.all(Reserve):
        if reserve.rounds and by is not None and reserve.rounds > by:
            play.edit(reserve, rounds=reserve.rounds - by)
        elif reserve.rounds:
            lapse(play, reserve)


def grant_recurring(play: Play, label: Label) -> None:
    if label.each_round and (sheet := play.state.get(Sheet, label.character)):
        until: Until = "session" if label.span == "sessions" else "scene"
        give(play, sheet, label.each_round, until, source=label.id)


def _grant_all_recurring(play: Play) -> None:
    for label in play.state.all(Label):
        grant_recurring(play, label)


def next_round(play: Play) -> None:
    _begin(play, "round")
    _count_rounds(play, 1)
    _grant_all_recurring(play)


def recover(play: Play, period: Period, anyway: bool) -> None:
    if anyway or play.state.one(Settings).recovery == period:
        for sheet in play.state.all(Sheet):
            if not sheet.npc and sheet.fate != "dead" and not is_wounded(play.state, sheet):
                shift(play, sheet, "damage", -sheet.damage)


def pass_seasons(play: Play, count: int, heal: bool = False) -> None:
    _begin(play, "season", count)
    # What was earned by waiting is for the next turn, however long a turn is.
    _count_down(play, "rounds", None)
    _count_rounds(play, count)
    _count_down(play, "seasons", count)
    recover(play, "season", heal)


def _lapse_temporary(play: Play, until: Until) -> None:
    for reserve in play.state.all(Reserve):
        if reserve.until == until:
            lapse(play, reserve)
    for sheet in play.state.all(Sheet):
        for pool in OTHER_POOL:
            temporary = dict(current(play, sheet).temporary)
            if points := temporary.pop(f"{pool} {until}", 0):
                shift(play, sheet, pool, -max(0, min(points, getattr(sheet, pool))))
                play.edit(sheet, temporary=temporary)


def _end_scene(play: Play, heal: bool, *, interrupted: bool = False) -> None:
    for contest in play.state.all(Contest):
        # An evening may end in the middle of a fight.
        if not interrupted or contest.result(play.state):
            close(play, contest)
    _count_rounds(play, None)
    _count_down(play, "scenes", 1)
    _lapse_temporary(play, "scene")
    for sheet in play.state.all(Sheet):
        if sheet.range:
            play.edit(sheet, range=0)
    recover(play, "scene", heal)


def next_scene(play: Play, heal: bool) -> None:
    _end_scene(play, heal)
    _begin(play, "scene", round=1, level=0, charged={})
    _grant_all_recurring(play)


def next_session(play: Play, heal: bool) -> None:
    _end_scene(play, heal, interrupted=True)
    _count_down(play, "sessions", 1)
    _lapse_temporary(play, "session")
    recover(play, "session", heal)
    clock = play.state.one(Clock)
    play.edit(clock, session=clock.session + 1, scene=clock.scene + 1, round=1, level=0, charged={}, acted=())
    play.tell(SessionEnded(number=clock.session), EVERYONE)
