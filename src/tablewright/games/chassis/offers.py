"""What is worth doing now. Only cheap looks are taken here; the kernel then tries each one-tap offer."""

from collections.abc import Iterator
from functools import partial

from tablewright.games.chassis.book.base import base_of
from tablewright.games.chassis.book.settings import in_use, step_of, stride_of
from tablewright.games.chassis.checks.asking import AskForRoll
from tablewright.games.chassis.checks.bargains import Accept, Bargain, Decline
from tablewright.games.chassis.checks.check import Check
from tablewright.games.chassis.checks.terms import Request, request_to
from tablewright.games.chassis.competitions.grouping import Group, groupable
from tablewright.games.chassis.competitions.scoring import Finish, Score
from tablewright.games.chassis.competitions.sharing import Portion, Share
from tablewright.games.chassis.competitions.starting import Compete, Fight, Skirmish
from tablewright.games.chassis.faculties.exchanges import (
    Afflict,
    Agonize,
    Assist,
    Sacrifice,
    Support,
    Transfer,
    Wait,
)
from tablewright.games.chassis.faculties.prerogatives import StoryEvent, Valorize
from tablewright.games.chassis.roll_offers import roll_offers
from tablewright.games.chassis.sheets.characters import AddCharacter
from tablewright.games.chassis.sheets.grants import Adjust, Grant, Revoke
from tablewright.games.chassis.sheets.labeling import DecideFate, Inaction, PutLabel, Unlabel
from tablewright.games.chassis.sheets.qualifying import RevealAnswer
from tablewright.games.chassis.state.clock import Clock, End
from tablewright.games.chassis.state.contest import Contest, contest_of
from tablewright.games.chassis.state.labels import Label
from tablewright.games.chassis.state.pools import price
from tablewright.games.chassis.state.reserves import Reserve
from tablewright.games.chassis.state.sheet import EVERYBODY, Sheet, party_of
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Command, Offer
from tablewright.kernel.state import State
from tablewright.phrase import Words, _


def suggest(state: State, viewer: Viewer) -> Iterator[Offer]:
    yield from _answers(state, viewer)
    for sheet in state.all(Sheet):
        if viewer.controls(sheet.id) and not sheet.npc and sheet.fate != "dead":
            yield from _actions(state, viewer, sheet)
        if viewer.gm:
            yield from _rulings(state, sheet)
    yield from roll_offers(state, viewer)
    yield from _reserves(state, viewer)
    if viewer.gm:
        yield from _contests(state)
        yield from _table(state)
    elif not viewer.characters:
        yield Offer(AddCharacter, _("Make a character"), asks=("name", "ready_made", "archetype", "ability"))


def _answers(state: State, viewer: Viewer) -> Iterator[Offer]:
    for request in state.all(Request):
        if not request.waits_for(viewer):
            continue
        who = {"character": request.character, "answering": request.id}
        mine, trade = not viewer.gm, request.terms.neutraling
        next_up = request is request_to(state, request.character or "")
        if next_up:
            yield Offer(Check, _("Roll"), who, about=request.id, urgent=mine)
        if next_up and trade:
            gain = _("gain {n} emphasis", n=trade)
            for label, semi, cost in (
                (_("Semi-success"), "success", _("take {n} stress", n=trade)),
                (_("Semi-failure"), "failure", gain),
            ):
                yield Offer(Check, label, {**who, "semi": semi}, about=request.id, cost=cost, urgent=mine)
        if viewer.gm:
            yield Offer(Decline, _("Withdraw"), {"pending": request.id}, about=request.id)
    for bargain in state.all(Bargain):
        which, mine = {"pending": bargain.id}, bargain.by_gm != viewer.gm
        if bargain.waits_for(viewer):
            yield Offer(Accept, _("Accept"), which, about=bargain.id, urgent=mine)
        if viewer.controls(bargain.character or ""):
            yield Offer(
                Decline, _("Decline") if mine else _("Withdraw"), which, about=bargain.id, urgent=mine
            )
    for portion in [each for each in state.all(Portion) if each.waits_for(viewer)][:1]:
        yield Offer(Share, _("Share evenly"), about=portion.id, urgent=True)
        yield Offer(Share, _("Share out"), asks=("to",), about=portion.id, urgent=True)


def _about(
    sheet: Sheet, command: type[Command], label: Words, *asks: str, cost: Words | None = None, **args: object
) -> Offer:
    return Offer(command, label, {"character": sheet.id, **args}, asks, sheet.id, cost)


def _actions(state: State, viewer: Viewer, sheet: Sheet) -> Iterator[Offer]:
    offer = partial(_about, sheet)
    base, contest = base_of(state), contest_of(state, sheet.id)
    allies = [other for other in party_of(state) if other.id != sheet.id]
    if not request_to(state, sheet.id):
        yield offer(Check, _("Roll"))
    if not viewer.gm or sheet.seat is None:
        for label, auto, share in ((_("Buy a success"), "success", 2), (_("Buy a critical"), "critical", 1)):
            if sheet.emphasis >= base.cost(share):
                yield offer(Check, label, cost=price("emphasis", base.cost(share)), auto=auto)
        if contest and in_use(state, "graduating") and contest.style != "track":
            gain = stride_of(state)
            cost = _("-{penalty} to the roll, for +{n} degree", penalty=2 * gain, n=gain)
            yield offer(Check, _("Power blow"), cost=cost, graduate=gain)
        if contest and in_use(state, "waiting"):
            yield offer(Wait, _("Wait"), cost=_("this round, for +{n} in the next", n=2 * step_of(state)))
        if contest and allies and in_use(state, "supporting"):
            yield offer(Support, _("Support an ally"), "ally", cost=_("this round"))
        if sheet.emphasis >= 2 and sheet.stress and in_use(state, "valorizing"):
            yield offer(Valorize, _("Cancel 1 stress"), cost=price("emphasis", 2))
    if viewer.gm:
        return
    if sheet.emphasis:
        yield offer(StoryEvent, _("Story event"), "text", "emphasis")
    if (
        allies
        and in_use(state, "transferring")
        and (sheet.emphasis >= 2 or any(a.stress or a.damage for a in allies))
    ):
        yield offer(Transfer, _("Transfer"), "ally", "what", "points", cost=_("2 for 1"))
    if in_use(state, "assisting"):
        yield offer(Assist, _("Ask for assistance"), "benefit", cost=_("two handicaps later"))
    if sheet.answers("ability") and in_use(state, "sacrificing"):
        yield offer(Sacrifice, _("Sacrifice an ability"), "ability", "benefit")


def _rulings(state: State, sheet: Sheet) -> Iterator[Offer]:
    offer = partial(_about, sheet)
    full = sheet.hit_points(state)
    if not sheet.fate and full and sheet.damage >= full:
        for label, fate in ((_("Defeated"), "defeated"), (_("Dead"), "dead")):
            yield Offer(DecideFate, label, {"character": sheet.id, "fate": fate}, about=sheet.id, urgent=True)
    if sheet.fate:
        yield offer(DecideFate, _("Back on their feet"), fate="standing")
    yield offer(Adjust, _("Adjust"), *(("damage", "hp") if sheet.npc else ("emphasis", "stress", "damage")))
    if in_use(state, "labeling"):
        yield offer(PutLabel, _("Label"), "text", "mod")
    if not all(map(sheet.shows, sheet.qualities)):
        yield offer(RevealAnswer, _("Reveal the whole sheet"), all=True)
    if sheet.npc or sheet.fate == "dead":
        return
    whom, base = {"characters": [sheet.id]}, base_of(state)
    yield Offer(AskForRoll, _("Ask to roll"), whom, about=sheet.id)
    if in_use(state, "covering"):
        yield Offer(AskForRoll, _("Ask for a covered roll"), {**whom, "covered": True}, about=sheet.id)
    for label, auto, share in ((_("Force a failure"), "failure", 2), (_("Force a fumble"), "fumble", 1)):
        if sheet.stress >= base.cost(share):
            yield offer(Check, label, cost=price("stress", base.cost(share)), auto=auto)
    yield offer(Grant, _("Grant"), "what", "amount")
    if sheet.stress:
        yield offer(StoryEvent, _("Story event"), "text", "stress")
    if sheet.stress and in_use(state, "afflicting"):
        yield offer(Afflict, _("Offer a disability for stress"), "disability", "stress", stress=sheet.stress)
    if sheet.damage and in_use(state, "agonizing"):
        yield offer(Agonize, _("Offer a disability for damage"), "disability", "damage", damage=sheet.damage)


def _reserves(state: State, viewer: Viewer) -> Iterator[Offer]:
    for reserve in state.all(Reserve):
        sheet = state.get(Sheet, reserve.character)
        if sheet is None or not (viewer.gm or (viewer.controls(sheet.id) and not reserve.gm_holds)):
            continue
        who = {"character": sheet.id}
        if reserve.what == "inaction":
            yield Offer(Inaction, _("Use it"), who, about=reserve.id)
        elif reserve.gm_holds and reserve.what != "reroll" and not reserve.waits and not sheet.npc:
            asked = {"characters": [sheet.id], "use": [reserve.id]}
            yield Offer(AskForRoll, _("Use it on the next roll"), asked, about=reserve.id)
        elif reserve.what != "reroll" and not reserve.waits and not sheet.npc:
            yield Offer(Check, _("Roll with it"), {**who, "use": [reserve.id]}, about=reserve.id)
        if viewer.gm:
            yield Offer(Revoke, _("Take away"), {**who, "reserve": reserve.id}, about=reserve.id)
    for label in state.all(Label) if viewer.gm else ():
        yield Offer(
            Unlabel,
            _("Remove"),
            {"character": label.character or EVERYBODY, "text": label.text},
            about=label.id,
        )


def _contests(state: State) -> Iterator[Offer]:
    for contest in state.all(Contest):
        which, result = {"contest": contest.id}, contest.result(state)
        if result == "tied":
            for label, verdict in ((_("Call it won"), "won"), (_("Call it lost"), "lost")):
                yield Offer(Finish, label, {**which, "result": verdict}, about=contest.id, urgent=True)
            continue
        if not result:
            waiting = [sheet.id for sheet in contest.standing(state, contest.party)]
            yield Offer(AskForRoll, _("Ask all to roll"), {"characters": waiting}, about=contest.id)
            scores = {"track": ("ok", "ko"), "skirmish": ("minions", "damage")}.get(
                contest.style, ("points", "foe")
            )
            yield Offer(Score, _("Adjust"), which, scores, about=contest.id)
            for sheet in party_of(state):
                if sheet.id not in (*contest.party, *contest.foes) and not contest_of(state, sheet.id):
                    joins = {**which, "join": [sheet.id]}
                    yield Offer(Score, _("Bring in {name}", name=sheet.name), joins, about=contest.id)
        if in_use(state, "grouping") and sum(roll.contest == contest.id for roll in groupable(state)) > 1:
            yield Offer(Group, _("Group this round's rolls"), about=contest.id)
        yield Offer(Finish, _("Finish"), which, about=contest.id)


def _table(state: State) -> Iterator[Offer]:
    yield Offer(AddCharacter, _("Add a character"), asks=("name", "ready_made", "archetype", "npc"))
    if not party_of(state):
        return
    yield Offer(AskForRoll, _("Ask all to roll"), {"characters": [EVERYBODY]})
    yield Offer(PutLabel, _("Standing modifier"), {"character": EVERYBODY}, ("text", "mod"))
    if all(contest.result(state) for contest in state.all(Contest)):
        yield Offer(Compete, _("Competition"), {"ok": 3, "ko": 3}, ("label", "ok", "ko"))
        yield Offer(Fight, _("Combat"), asks=("foe", "size", "armour", "hide_hp"))
        if in_use(state, "skirmish"):
            yield Offer(Skirmish, _("Skirmish"), {"minions": 8, "hp": 2}, ("minions", "hp"))
    clock = state.one(Clock).id
    yield Offer(End, _("Next round"), {"period": "round"}, about=clock)
    # Asking one thing first brings up the preview of what will run out.
    yield Offer(End, _("End the scene"), {"period": "scene"}, ("heal",), about=clock)
    yield Offer(End, _("End the game session"), {"period": "session"}, ("heal",), about=clock)
