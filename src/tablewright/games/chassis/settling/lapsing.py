"""What waits for an answer lapses with its cause: its scene, its competition, or its character's strength."""

from typing import Literal

from tablewright.games.chassis.book.settings import Settings
from tablewright.games.chassis.checks.aiming import counts_in, has_fallen
from tablewright.games.chassis.checks.bargains import Bargain
from tablewright.games.chassis.checks.terms import Request
from tablewright.games.chassis.competitions.sharing import Portion
from tablewright.games.chassis.state.clock import Clock
from tablewright.games.chassis.state.contest import Contest, contest_of, contest_with, running
from tablewright.games.chassis.state.degree import HELPFUL
from tablewright.games.chassis.state.reserves import Reserve, lapse
from tablewright.games.chassis.state.sheet import Sheet, name_of
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined

Cause = Literal["scene", "competition", "fallen", "target"]


class RequestLapsed(Event):
    key = "chassis.request-lapsed.1"

    name: str
    cause: Cause

    def words(self) -> Words:
        return {
            "scene": _("The request for {name} to roll lapses with the scene.", name=self.name),
            "competition": _("The request for {name} to roll lapses with the competition.", name=self.name),
            "fallen": _("The request for {name} to roll lapses, since they have fallen.", name=self.name),
            "target": _("The request for {name} to roll lapses, since its target is gone.", name=self.name),
        }[self.cause]

    def speaks_for(self, other: Event) -> bool:
        return other == self


class RequestSetApart(Event):
    key = "chassis.request-set-apart.1"

    name: str

    def words(self) -> Words:
        return _("The roll that {name} was asked for earlier stays outside the competition.", name=self.name)


class BargainLapsed(Event):
    key = "chassis.bargain-lapsed.1"

    name: str
    bargain: Bargain

    def words(self) -> Words:
        return _("A bargain for {name} lapses: {deal}.", name=self.name, deal=self.bargain.order().deal())


def scene_has_ended(before: State, now: State) -> bool:
    return before.one(Clock).scene != now.one(Clock).scene


def _affected_requests(before: State, now: State) -> list[Request]:
    """Those that were waiting, and whose scene, competition, character or target has changed."""

    def sides(state: State) -> list[object]:
        return [(each.id, each.party, each.foes, each.companions, each.lost) for each in running(state)]

    def changed(id: str | None) -> bool:
        return before.records.get(id or "") is not now.records.get(id or "")

    if not (requests := [each for each in now.all(Request) if each.id in before.records]):
        return []
    new_rules = before.one(Settings) is not now.one(Settings)
    if new_rules or scene_has_ended(before, now) or sides(before) != sides(now):
        return requests
    return [each for each in requests if changed(each.character) or changed(each.terms.stake.target)]


def _cause_gone(before: State, now: State, character: str) -> Cause | None:
    """Only what changed counts, since the GM may ask something of one who is already down."""
    was, sheet = before.get(Sheet, character), now.get(Sheet, character)
    if scene_has_ended(before, now):
        return "scene"
    if was is None or sheet is None or (sheet.fate == "dead" and was.fate != "dead"):
        return "fallen"
    if sheet.is_down(now) and not was.is_down(before):
        return "fallen"
    old, new = contest_of(before, character), contest_of(now, character)
    return "competition" if old and old.id != (new and new.id) else None


def _why_lapsed(before: State, now: State, request: Request) -> Cause | None:
    """Only its public terms decide, or the lapse would tell what a covered request was for."""
    who, terms = request.character or "", request.terms.public
    contest = contest_of(before, who)
    counts = counts_in(before, who, terms) is not None
    cause = _cause_gone(before, now, who)
    if cause and (counts or cause != "competition"):
        return cause
    was, target = before.get(Sheet, terms.stake.target), now.get(Sheet, terms.stake.target)
    if was is None or (contest and counts and was.id in contest.opponents(who)):
        # Such a blow goes to another foe.
        return None
    if target is None or target.hidden or (target.fate == "dead" and was.fate != "dead"):
        return "target"
    harmful = terms.stake.effect and terms.stake.effect not in HELPFUL
    falls = has_fallen(now, target, contest_of(now, who)) and not has_fallen(before, was, contest)
    return "target" if harmful and falls else None


def lapse_requests(play: Play, before: State) -> None:
    for request in _affected_requests(before, play.state):
        if cause := _why_lapsed(before, play.state, request):
            play.remove(request)
            play.tell(RequestLapsed(name=name_of(play.state, request.character), cause=cause), EVERYONE)


def set_requests_apart(play: Play, before: State) -> None:
    """A fall that was asked for before a fight began must not turn into a blow, and find a foe."""
    for request in _affected_requests(before, play.state):
        who, terms = request.character or "", request.terms.public
        aimless = terms.stake.effect and not (terms.stake.target or terms.aside)
        if aimless and contest_of(play.state, who) and not contest_with(before, who):
            play.edit(request, terms=terms.edit(aside=True))
            play.tell(RequestSetApart(name=name_of(play.state, who)), EVERYONE)


def lapse_bargains(play: Play, before: State) -> None:
    for bargain in play.state.all(Bargain):
        sheet = play.state.get(Sheet, bargain.character)
        if sheet is None or bargain.id not in before.records:
            continue
        cause, order = _cause_gone(before, play.state, sheet.id), bargain.order()
        if cause == "scene" or (cause and order.takes_a_turn) or not order.can_be_struck(play.state, sheet):
            play.remove(bargain)
            play.tell(BargainLapsed(name=sheet.name, bargain=bargain), EVERYONE)


class PortionLapsed(Event):
    key = "chassis.portion-lapsed.1"

    names: tuple[str, ...]
    points: int

    def words(self) -> Words:
        return _(
            "The group's result of {n} for {names} lapses without being shared out.",
            n=self.points,
            names=joined(self.names),
        )


def lapse_portions(play: Play, before: State) -> None:
    """What a group would deal to its foes goes with their competition. What it has coming does not."""
    for portion in play.state.all(Portion):
        closed = before.get(Contest, portion.contest) and not play.state.get(Contest, portion.contest)
        goes = closed and (portion.by_points or set(portion.among).isdisjoint(portion.group))
        if goes or scene_has_ended(before, play.state) or not portion.sharers(play.state):
            play.remove(portion)
            names = tuple(sheet.name for id in portion.group if (sheet := before.get(Sheet, id)))
            play.tell(PortionLapsed(names=names, points=portion.points), EVERYONE)


def lapse_reserves(play: Play, before: State) -> None:
    """Help or a handicap for a roll that its character will not make. What they had saved up stays."""
    for reserve in play.state.all(Reserve):
        if before.records.get(reserve.character or "") is play.state.records.get(reserve.character or ""):
            continue
        was, sheet = before.get(Sheet, reserve.character), play.state.get(Sheet, reserve.character)
        if was is None or sheet is None or reserve.id not in before.records:
            continue
        dies = sheet.fate == "dead" and was.fate != "dead"
        falls = sheet.is_down(play.state) and not was.is_down(before)
        if (dies and (reserve.waits or reserve.gm_holds)) or ((dies or falls) and reserve.rounds):
            lapse(play, reserve)
