"""Small facts for the log, which differ only in their sentence."""

from collections.abc import Mapping
from typing import ClassVar

from tablewright.games.survival import terms
from tablewright.games.survival.survivor import Survivor, current
from tablewright.kernel.audience import EVERYONE, GM_ONLY
from tablewright.kernel.command import Command, Preview
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.phrase import Phrase, Words, _


class Fact(Event):
    """`what` picks one of the topic's sentences. Like the event's key, it is stored and never renamed."""

    lines: ClassVar[Mapping[str, Phrase]]

    what: str
    name: str = ""
    other: str = ""
    # One of the game's words, which is translated, and somebody's own text, which is not.
    term: str = ""
    thing: str = ""
    n: int = 0
    of: int = 0

    def words(self) -> Words:
        line = self.lines[self.what]
        return Phrase(line.template, {**self.__dict__, "term": terms.term(self.term)}, line.plural)

    @classmethod
    def tell(
        cls,
        play: Play,
        what: str,
        who: Survivor | None = None,
        other: Survivor | None = None,
        *,
        secret: bool = False,
        **values: str | int,
    ) -> None:
        """Only the GM hears a fact that names a hidden character."""
        names = {"name": who.name if who else "", "other": other.name if other else ""}
        secret = secret or any(each.hidden for each in (who, other) if each)
        play.tell(cls.model_validate({"what": what, **names, **values}), GM_ONLY if secret else EVERYONE)


def rehearsed(command: Command, play: Play) -> Preview:
    """What a command that throws no dice would tell this seat, found by running it on the draft."""
    command.decide(play)
    lines = tuple(told.event.words() for told in play.told if told.audience.includes(play.actor))
    return Preview(command.title, lines=lines)


class ConditionChanged(Fact):
    key = "survival.condition.1"
    lines: ClassVar = {"on": _("{name} is now: {term}."), "off": _("{name} is no longer: {term}.")}


# What goes when a condition does.
_ENDS_WITH: Mapping[str, dict[str, object]] = {"grappled": {"grappler": None}, "dying": {"attendant": None}}


def afflict(play: Play, who: Survivor, condition: str, *, quietly: bool = False) -> None:
    who = current(play, who.id)
    if not who.has(condition):
        play.edit(who, conditions=(*who.conditions, condition))
        if not quietly:
            ConditionChanged.tell(play, "on", who, term=condition)
        if condition in ("unconscious", "dying", "dead"):
            let_go(play, who)


def relieve(play: Play, who: Survivor, *conditions: str) -> None:
    for condition in conditions:
        who = current(play, who.id)
        if who.has(condition):
            left = tuple(each for each in who.conditions if each != condition)
            play.edit(who, conditions=left, **_ENDS_WITH.get(condition, {}))
            ConditionChanged.tell(play, "off", who, term=condition)


def let_go(play: Play, who: Survivor) -> None:
    """Release anyone that a character is holding."""
    play.edit(who, shield=None)
    for held in play.state.all(Survivor):
        if held.grappler == who.id and held.hidden == who.hidden:
            relieve(play, held, "grappled")


def worsen(play: Play, who: Survivor, ladder: tuple[str, ...]) -> None:
    """Give the condition after the worst one that the character has."""
    had = [step for step, condition in enumerate(ladder) if current(play, who.id).has(condition)]
    afflict(play, who, ladder[min(len(ladder) - 1, had[-1] + 1 if had else 0)])
