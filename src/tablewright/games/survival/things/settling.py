"""What follows from gaining or losing a thing, by whatever command."""

from typing import ClassVar, Self

from tablewright.games.survival.book.vocabulary import belonging
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.survivor import Survivor, in_sight
from tablewright.games.survival.things.known import remember
from tablewright.kernel.audience import Viewer
from tablewright.kernel.play import Play
from tablewright.kernel.state import Pending, State
from tablewright.phrase import Words, _

# For one character. Any more things show on the sheet as not yet known, and raise no question.
MOST_QUESTIONS = 10


class Settled(Fact):
    key = "survival.things-settled.1"
    lines: ClassVar = {
        "armor": _("{name} has Armor {n}."),
        "unknown": _("Somebody has yet to say what {name}'s {thing} is."),
        "ammunition": _("Somebody has yet to say which gun {name}'s {thing} feeds."),
        "unrated": _("Somebody has yet to say how much Armor {name}'s {thing} adds."),
    }


class Unidentified(Pending):
    """It stalls nobody: meanwhile the thing can be carried, sold and used as a tool."""

    kind = "unidentified"
    ends_in_passing = True

    holder: str
    thing: str

    def seen_by(self, viewer: Viewer, state: State) -> Self | None:
        who = in_sight(state, self.holder)
        return self if who and self.character and viewer.controls(who.id) else None

    def question(self, state: State) -> Words:
        who = state.get(Survivor, self.holder)
        item = who.items.get(self.thing) if who else None
        names = {"name": who.name if who else "", "thing": belonging(self.thing)}
        if item and item.kind == "ammunition":
            return _("Which gun does {name}'s {thing} feed?", **names)
        if item and item.kind == "armor":
            return _("How much Armor does {name}'s {thing} add?", **names)
        return _("What is {name}'s {thing}?", **names)


def _unclear(who: Survivor | None) -> list[str]:
    return [name for name, item in who.items.items() if item.count and item.unclear] if who else []


def _ask(play: Play, who: Survivor, old: Survivor | None) -> None:
    asked = [each for each in play.state.all(Unidentified) if each.holder == who.id]
    had = set(_unclear(old))
    new = [name for name in _unclear(who) if name not in had]
    for name in new[: max(0, MOST_QUESTIONS - len(asked))]:
        id = play.new_id("u", who.confidants, who.id, about=f"{who.id} {name}")
        play.put(Unidentified(id=id, character=who.id if who.played else None, holder=who.id, thing=name))
        what = {"ammunition": "ammunition", "armor": "unrated"}.get(who.items[name].kind or "", "unknown")
        Settled.tell(play, what, who, thing=name, part="gear")


def _count_armor(play: Play, who: Survivor, old: Survivor | None) -> None:
    if (change := who.worn_armor - (old.worn_armor if old else 0)) and "fighting" not in who.withheld:
        who = play.edit(who, armor=max(0, who.armor + change))
        Settled.tell(play, "armor", who, n=who.armor, part="fighting")


def settle_things(play: Play, before: State) -> None:
    if play.state is before:
        return
    for question in play.state.all(Unidentified):
        who = play.state.get(Survivor, question.holder)
        item = who.items.get(question.thing) if who else None
        if not (item and item.count and item.unclear):
            play.remove(question)
    for who in play.state.all(Survivor):
        old = before.get(Survivor, who.id)
        if old is not who and who.items != (old.items if old else {}):
            _count_armor(play, who, old)
            _ask(play, who, old)
    remember(play, before)
