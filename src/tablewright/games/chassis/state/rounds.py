"""Whose rounds each character goes by, and counting down what lasts for so many."""

from collections.abc import Collection, Iterable

from tablewright.games.chassis.state.contest import Contest, running
from tablewright.games.chassis.state.labels import Label, Span, Unlabeled
from tablewright.games.chassis.state.pools import Until
from tablewright.games.chassis.state.reserves import Reserve, end_label, give, lapse
from tablewright.games.chassis.state.rolls import Roll
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.play import Play
from tablewright.kernel.state import State

# Ids of characters. None among them stands for the labels that are everybody's.
Bearers = Collection[str | None]


def paces(state: State) -> dict[str, str | None]:
    """The competition whose rounds each character goes by. Those with None have rounds of their own.

    An NPC on no side has no turns. They go by their PC if they are a companion, or else by whoever last
    rolled against them, or else by the oldest competition.
    """
    contests, sheets = running(state), state.all(Sheet)
    inside = {id: contest.id for contest in contests for id in contest.members}
    facing = {
        roll.stake.target: inside.get(roll.character)
        for roll in state.all(Roll)
        if roll.sight == "open" and roll.character in inside
    }
    oldest = contests[0].id if contests else None

    def pace(sheet: Sheet) -> str | None:
        if sheet.id in inside or not sheet.npc:
            return inside.get(sheet.id)
        return inside.get(sheet.companion_of) if sheet.companion_of else facing.get(sheet.id, oldest)

    return {sheet.id: pace(sheet) for sheet in sheets}


def going_by(state: State, contest: Contest | None) -> set[str | None]:
    """Everybody's labels go by a round only if the table has no other competition."""
    wanted = contest.id if contest else None
    ids: set[str | None] = {id for id, pace in state.worked_out(paces).items() if pace == wanted}
    return ids | {None} if all(each.id == wanted for each in running(state)) else ids


def _theirs(labels: Iterable[Label], bearers: Bearers | None) -> list[Label]:
    return [label for label in labels if bearers is None or label.character in bearers]


def count_down(play: Play, span: Span, by: int | None, bearers: Bearers | None = None) -> None:
    """With no number, so much time passes that they all run out. With no bearers, it passes for all."""
    for label in _theirs(play.state.all(Label), bearers):
        if label.lasts is None or label.span != span:
            continue
        if by is not None and label.late:
            play.edit(label, late=False)
        elif by is not None and label.lasts > by:
            play.edit(label, lasts=label.lasts - by)
        else:
            end_label(play, label)


def count_rounds(play: Play, by: int | None, bearers: Bearers | None = None) -> None:
    count_down(play, "rounds", by, bearers)
    for reserve in play.state.all(Reserve):
        if not reserve.rounds or not (bearers is None or reserve.character in bearers):
            continue
        if by is not None and reserve.rounds > by:
            play.edit(reserve, rounds=reserve.rounds - by)
        else:
            lapse(play, reserve)


def _shared_labels(state: State) -> list[Label]:
    return [each for each in _theirs(state.all(Label), [None]) if each.lasts and each.span == "rounds"]


def pull_ahead(play: Play, contest: Contest) -> None:
    """One of several competitions has had a round of the labels that are everybody's."""
    for label in _shared_labels(play.state):
        rounds = label.ahead.get(contest.id, 0) + 1
        play.edit(label, ahead={**label.ahead, contest.id: rounds})
        behind = (each for each in running(play.state) if each.id != contest.id)
        if rounds == label.lasts and any(label.ahead.get(each.id, 0) < rounds for each in behind):
            names = ", ".join(sheet.name for sheet in contest.rollers(play.state))
            play.tell(Unlabeled(name=names, text=label.text), EVERYONE)
    catch_up(play)


def catch_up(play: Play) -> None:
    """A label of everybody's lasts for as long as the slowest competition has it."""
    for label in (each for each in _shared_labels(play.state) if each.ahead):
        ahead = {each.id: label.ahead.get(each.id, 0) for each in running(play.state)}
        passed = min(ahead.values() or label.ahead.values())
        if (left := (label.lasts or 0) - max(0, passed)) <= 0:
            end_label(play, label)
        else:
            leads = {id: rounds - max(0, passed) for id, rounds in ahead.items() if rounds != max(0, passed)}
            alone = len(ahead) < 2
            play.edit(label, lasts=left, ahead={} if alone else leads, late=alone and passed < 0)


def grant_recurring(play: Play, label: Label) -> None:
    if label.each_round and (sheet := play.state.get(Sheet, label.character)) and sheet.fate != "dead":
        until: Until = "session" if label.span == "sessions" else "scene"
        give(play, sheet, label.each_round, until, source=label.id)


def grant_all_recurring(play: Play, bearers: Bearers | None = None) -> None:
    for label in _theirs(play.state.all(Label), bearers):
        grant_recurring(play, label)
