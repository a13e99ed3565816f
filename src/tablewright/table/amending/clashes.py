"""The later entries that an amendment would not leave as they were."""

from collections.abc import Callable, Iterator, Sequence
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
    kind: Literal["lapsed", "effects", "refused", "dice", "verdict"]
    now: Played
    # What the entry tells as it stands in the log, and what differs between the two runs.
    card: tuple[Told, ...]
    differing: Sequence[Told]

    @property
    def needs_gm(self) -> bool:
        """An answer that no longer arises is just dropped, and a result that stands may land elsewhere."""
        return self.kind not in ("lapsed", "effects")

    @property
    def audience(self) -> Audience:
        """Who can see that it changes."""
        return heard_by(self.differing)

    def what(self, viewer: Viewer) -> Words:
        """The entry by the roll that changes, or by any roll, or else by its opening sentence."""
        changed = {each.event.about() for each in self.differing}
        heard = [each.event for each in self.card if each.audience.includes(viewer)]
        heard.sort(key=lambda event: (not event.shown(), event.about() not in changed - {None}))
        whole = (event for event in heard if not any(other.replaces(event) for other in heard))
        return next(iter(sentences(whole)), self.entry.command)

    def words(self, viewer: Viewer) -> Words:
        values = {"entry": self.entry.ref, "what": self.what(viewer)}
        # A refusal may give away what only that entry's actor, or the GM, knew.
        if self.kind == "refused" and self.now.refusal and viewer.gm:
            return _("Entry {entry} (“{what}”) would be refused: {why}", why=self.now.refusal.words, **values)
        return {
            "lapsed": _("Entry {entry} (“{what}”) no longer arises, and is taken back.", **values),
            "effects": _("Entry {entry} (“{what}”) stands, with other effects.", **values),
            "refused": _("Entry {entry} (“{what}”) would be refused.", **values),
            "dice": _(
                "Entry {entry} (“{what}”) would need other dice, and may get another result.", **values
            ),
            "verdict": _("Entry {entry} (“{what}”) would get another result.", **values),
        }[self.kind]


def clashes(game: Game, baseline: Replay, amended: Replay, roll: str | None) -> Iterator[Clash]:
    """`roll` is the one that is amended, whose own result and effects are meant to change."""
    own = {roll, *(run.rolls[roll].id for run in (baseline, amended) if roll in run.rolls)} - {None}
    for line in amended.lines:
        if (entry := line.entry) is None or line.number not in baseline.played:
            continue
        was, now = baseline.played[line.number], amended.played[line.number]
        if now.decision and now.told == was.told:
            continue
        card = tuple(
            Told(game.events[each.key].model_validate(each.data), each.audience) for each in entry.events
        )
        old, new = (
            [t for t in each.told if t.event.shown() and t.event.about() not in own] for each in (was, now)
        )
        verdicts, its_own = _differing(old, new, _verdict), roll in (*was.judged, *line.recording.revises)
        if now.refusal:
            yield Clash(
                entry, "lapsed" if _lapsed(game, was, now, baseline.state) else "refused", now, card, card
            )
        elif now.decision is None or (was.dice != now.dice and not its_own):
            yield Clash(entry, "dice", now, card, verdicts or [*old, *new] or card)
        elif verdicts:
            yield Clash(entry, "verdict", now, card, verdicts)
        elif not its_own and (effects := _differing(was.told, now.told, _gist)):
            yield Clash(entry, "effects", now, card, effects)


def _differing(old: Sequence[Told], new: Sequence[Told], key: Callable[[Told], object]) -> list[Told]:
    return [
        each
        for mine, others in ((old, new), (new, old))
        for each in mine
        if key(each) not in map(key, others)
    ]


def _verdict(told: Told) -> object:
    shown = told.event.shown()
    return shown and (told.event.about(), shown.outcome, shown.degree, told.audience)


def _gist(told: Told) -> object:
    """What befalls whom. Its numbers are left out, since a running total changes with every earlier hit."""
    return told.event.key, told.audience, [value for _name, value in told.event if isinstance(value, str)]


def _lapsed(game: Game, was: Played, now: Played, present: State) -> bool:
    """It answers a question that is not put, or only puts one that nobody has answered."""
    questions = [c for c in was.changes if issubclass(game.kinds[c.kind], Pending | Proposal)]
    unanswered = [c for c in questions if c.before is None and c.id in present.records]
    return (
        isinstance(now.refusal, Lapsed)
        or any(c.before and c.id not in now.before.records for c in questions)
        or (0 < len(unanswered) == len(was.changes) and not was.judged)
    )
