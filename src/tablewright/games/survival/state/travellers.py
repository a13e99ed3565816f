"""Who is on which journey, and what the log says of them."""

from typing import ClassVar

from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.journeys import Group, Journey
from tablewright.games.survival.state.reach import on_journey
from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.play import Play
from tablewright.phrase import _


class Travelled(Fact):
    """`name` may list several. `n` is a number of kilometers, `of` the whole distance."""

    key = "survival.journey.1"
    lines: ClassVar = {
        "sets-out": _("Setting out for {thing}, {of} km away: {name}."),
        "stands": _("{name}: {n} of the {of} km to {thing}."),
        "arrives": _("Arrived at {thing}: {name}."),
        "turns-back": _("Turning back for {thing}, {of} km away: {name}."),
        "rejoins": _("Back with {thing}: {name}."),
        "lost": _("Lost, and no nearer to {thing}: {name}."),
        "turns-off": _("{name} is no longer going to {thing}."),
        "elsewhere": _("Elsewhere, until they arrive too or the GM puts this journey away: {name}."),
        "ended": _("The journey to {thing} is over."),
    }

    @classmethod
    def of_group(cls, play: Play, what: str, journey: Journey, group: Group) -> None:
        if group.covered == journey.distance:
            what = "arrives" if journey.rejoins is None else "rejoins"
        names = ", ".join(who.name for who in group.people)
        cls.tell(play, what, name=names, thing=journey.destination, n=group.covered, of=journey.distance)


def take_off(play: Play, journey: Journey, leaving: list[Survivor]) -> None:
    if not (leaving := [who for who in leaving if who.id in journey.covered]):
        return
    for who in leaving:
        if journey.covered[who.id] < journey.distance:
            Travelled.tell(play, "turns-off", who, thing=journey.destination)
    ids = {who.id for who in leaving}
    journey = play.edit(journey, covered={id: n for id, n in journey.covered.items() if id not in ids})
    if not journey.groups(play.state):
        play.remove(journey)


def bring_beside(play: Play, coming: list[Survivor], host: Survivor) -> None:
    """Those who have gone some way are now where the host is, on the host's journey or on none."""
    there = on_journey(play.state, host)
    for journey in play.state.all(Journey):
        if not there or journey.id != there[0].id:
            take_off(play, journey, [who for who in coming if journey.covered.get(who.id)])
    if there:
        busy = {id for each in play.state.all(Journey) if each.id != there[0].id for id in each.covered}
        joining = {who.id: there[1] for who in coming if who.id not in busy}
        if (covered := there[0].covered | joining) != there[0].covered:
            journey = play.edit(there[0], covered=covered)
            Travelled.of_group(
                play, "stands", journey, Group(there[1], [w for w in coming if w.id in joining])
            )
