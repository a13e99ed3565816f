"""The later entries that an amendment would not leave as they were."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tablewright.kernel.audience import Audience, Viewer
from tablewright.kernel.event import Told, heard_by, sentences
from tablewright.kernel.game import Game
from tablewright.kernel.proposals import Proposal
from tablewright.kernel.record import Pending
from tablewright.kernel.revising import Lapsed
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import AgainstTheRules
from tablewright.table.amending.replay import Played, Replay
from tablewright.table.entry import Entry


class ChangesLaterPlay(AgainstTheRules):
    """The GM may go ahead, once shown these lines."""

    opening = _("That changes later play.")

    def __init__(self, lines: tuple[Words, ...]) -> None:
        super().__init__(joined((self.opening, *lines), " "))
        self.lines = lines


@dataclass(frozen=True, slots=True)
class Clash:
    entry: Entry
    # One that has lapsed answers a choice that no longer arises, and is dropped with no question.
    kind: Literal["lapsed", "refused", "dice", "verdict"]
    was: Played
    now: Played
    # The results that it told or would tell, where those differ.
    results: tuple[Told, ...] = ()

    @property
    def audience(self) -> Audience:
        """Who can see that it changes."""
        return heard_by(self.results if self.kind in ("dice", "verdict") else self.was.told)

    def what(self, viewer: Viewer) -> Words:
        """The entry by the result that changes, or by its roll, or else by its opening sentence."""
        told = [each for each in self.results if each in self.was.told] or self.was.told
        heard = [each.event for each in told if each.audience.includes(viewer)]
        heard.sort(key=lambda event: (not event.shown(), not event.about()))
        whole = (event for event in heard if not any(other.replaces(event) for other in heard))
        return next(iter(sentences(whole)), self.entry.command)

    def words(self, viewer: Viewer) -> Words:
        values = {"entry": self.entry.ref, "what": self.what(viewer)}
        if self.kind == "lapsed":
            return _("Entry {entry} (“{what}”) no longer arises, and is taken back.", **values)
        if self.kind == "dice":
            return _("Entry {entry} (“{what}”) would need other dice.", **values)
        if self.kind == "verdict":
            return _("Entry {entry} (“{what}”) would get another result.", **values)
        # A refusal may give away what only that entry's actor, or the GM, knew.
        why = self.now.refusal.words if self.now.refusal and viewer.gm else None
        if why is None:
            return _("Entry {entry} (“{what}”) would be refused.", **values)
        return _("Entry {entry} (“{what}”) would be refused: {why}", why=why, **values)


def clashes(game: Game, baseline: Replay, amended: Replay, roll: str | None) -> Iterator[Clash]:
    """`roll` is the one that is amended, whose own result is meant to change."""
    own = {roll, *(run.rolls[roll].id for run in (baseline, amended) if roll in run.rolls)} - {None}
    for line in amended.lines:
        if line.entry is None or line.number not in baseline.played:
            continue
        was, now = baseline.played[line.number], amended.played[line.number]
        if now.refusal:
            yield Clash(
                line.entry, "lapsed" if _lapsed(game, was, now, baseline.state) else "refused", was, now
            )
            continue
        old, new = (
            [t for t in each.told if t.event.shown() and t.event.about() not in own] for each in (was, now)
        )
        differing = [
            *(each for each in old if _verdict(each) not in map(_verdict, new)),
            *(each for each in new if _verdict(each) not in map(_verdict, old)),
        ]
        if now.decision is None or (was.dice != now.dice and roll not in was.judged):
            yield Clash(line.entry, "dice", was, now, tuple(differing or [*old, *new]))
        elif differing:
            yield Clash(line.entry, "verdict", was, now, tuple(differing))


def _verdict(told: Told) -> object:
    shown = told.event.shown()
    return shown and (told.event.about(), shown.outcome, shown.degree, told.audience)


def _lapsed(game: Game, was: Played, now: Played, present: State) -> bool:
    """It answers a question that is not put, or only puts one that nobody has answered."""
    questions = [c for c in was.changes if issubclass(game.kinds[c.kind], Pending | Proposal)]
    unanswered = [c for c in questions if c.before is None and c.id in present.records]
    return (
        isinstance(now.refusal, Lapsed)
        or any(c.before and c.id not in now.before.records for c in questions)
        or (0 < len(unanswered) == len(was.changes) and not was.judged)
    )
