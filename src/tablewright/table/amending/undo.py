"""Taking an entry back: by its stored changes if it is the latest, and otherwise by a replay without it."""

from contextlib import suppress

from tablewright.dice.source import Dice
from tablewright.kernel.audience import GM_ONLY
from tablewright.kernel.change import Change, apply, changes_between, dump
from tablewright.kernel.common import Undone
from tablewright.kernel.decision import Decision
from tablewright.kernel.event import Told
from tablewright.kernel.game import Game
from tablewright.kernel.splice import fits
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible
from tablewright.table.amending.replay import Replay
from tablewright.table.amending.rewriting import Rewriting, baseline
from tablewright.table.amending.script import Unplayable, stretch
from tablewright.table.entry import Entry, Rewrite
from tablewright.table.history import Head, History


def undo(
    game: Game, history: History, head: Head, target: Entry, dice: Dice
) -> tuple[Decision, Rewrite | None]:
    audience = GM_ONLY
    for event in target.events:
        audience |= event.audience
    told = Told(Undone(entry=target.ref), audience)
    # A player's undo passes over secret entries, which are then played again without the one that goes.
    if not history.is_latest(head, target.number):
        with suppress(Unplayable):
            found = stretch(history, game, head, target.number)
            was = baseline(game, found, head.state)
            now = Replay(game, found.start, found.lines(without=target.number), dice)
            since = target.rewrite.since if target.rewrite else target.number
            rewriting = Rewriting(game, head.state, since, was, now, undone=target.number)
            return rewriting.decision([told, *rewriting.replayed()]), rewriting.rewrite()
    if not all(_stands(head.state, change, game) for change in target.changes):
        raise Impossible(
            _("Later play depends on that too much to take it back. The GM can adjust the result instead.")
        )
    state = apply(head.state, (change.reversed() for change in reversed(target.changes)), {}, game.kinds)
    return Decision((told,), changes_between(head.state, state), {}, state), None


def _stands(state: State, change: Change, game: Game) -> bool:
    """Whether a record is as the change left it."""
    record = state.records.get(change.id)
    if record is None or change.after is None:
        return record is None and change.after is None
    if change.before is None:
        return record == game.kinds[change.kind].model_validate(change.after)
    values, back = dump(record), change.reversed()
    whole = {name: value for name, value in change.after.items() if name not in back.at}
    spliced = all(
        fits(values[name], change.after[name], change.before[name], at) for name, at in back.at.items()
    )
    return spliced and record.edit(**whole) == record
