"""Telling what becomes of whatever stood in a zone that the GM has not laid out again."""

from collections.abc import Iterator
from typing import ClassVar

from tablewright.games.survival.book.circumstances import circumstance_label
from tablewright.games.survival.state.camps import Camp
from tablewright.games.survival.state.containers import Called, Container
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.survivor import Survivor
from tablewright.games.survival.state.traps import Trap, trap_title
from tablewright.games.survival.state.world import Place, Standing
from tablewright.kernel.audience import EVERYONE, GM_ONLY
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Phrase, Words, _


class ZoneGone(Fact):
    key = "survival.zone-gone.1"
    lines: ClassVar = {
        "trap": _("{what} is out of play until the GM moves it, or lays out its zone again."),
        "camp": _("{what} still stands, and now serves every zone."),
        "container": _("{what} can now be reached from every zone."),
        "circumstance": _("{what} ends with its zone."),
    }

    zone: str
    box: Called | None = None

    def words(self) -> Words:
        if self.box:
            name = self.box.title()
        elif self.what == "circumstance":
            name = circumstance_label(self.thing)
        else:
            name = self.thing or (_("The trap") if self.what == "trap" else _("The camp"))
        return Phrase(self.lines[self.what].template, {"what": trap_title(name, self.zone)})


def tell_of_old_zones(play: Play, before: State) -> None:
    for place in before.all(Place):
        now = play.state.one(Place)
        for zone in (zone for zone in place.zones if not now.has(zone)):
            for told, hidden in _standing_in(before, play.state, zone):
                play.tell(told, GM_ONLY if hidden else EVERYONE)


def _standing_in(state: State, now: State, zone: str) -> Iterator[tuple[ZoneGone, bool]]:
    """Each with whether it is hidden. What the same command has struck or left behind has had its line.

    What stood in a zone that was only renamed has the new name by now.
    """
    for trap in state.all(Trap):
        if (left := now.get(Trap, trap.id)) and left.zone == trap.zone == zone:
            yield ZoneGone(what="trap", thing=trap.name, zone=zone), trap.hidden
    for camp in now.all(Camp):
        if camp.zone == zone and not camp.left:
            yield ZoneGone(what="camp", thing=camp.name, zone=zone), False
    for box in state.all(Container):
        kept = now.get(Container, box.id) or box
        if box.zone == zone and kept.zone in (None, zone) and not (kept.left or box.carried or box.camp):
            yield ZoneGone(what="container", box=box.called, zone=zone), box.hidden
    for each in state.all(Standing):
        if each.zone == zone and not now.get(Standing, each.id):
            who = state.get(Survivor, each.character)
            yield ZoneGone(what="circumstance", thing=each.circumstance, zone=zone), bool(who and who.hidden)
