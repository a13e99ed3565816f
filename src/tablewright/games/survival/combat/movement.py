"""Zones, what stands in them, and moving through them."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tablewright.games.survival.book.circumstances import (
    LABELS,
    ORDINARY,
    circumstance_label,
    read_circumstance,
)
from tablewright.games.survival.book.titles import PACES
from tablewright.games.survival.rolls.command_base import Testing, opposed
from tablewright.games.survival.rolls.throwing import resolves
from tablewright.games.survival.rolls.turns import must_be_able, spend
from tablewright.games.survival.state.facts import Fact, let_go, relieve
from tablewright.games.survival.state.fields import (
    Zone,
    zones,
)
from tablewright.games.survival.state.roll_records import Cost, Roll, Trial
from tablewright.games.survival.state.settings import number
from tablewright.games.survival.state.survivor import Survivor, current
from tablewright.games.survival.state.world import Place, Standing
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.command import Ask, Command, OwnCharacter, any_character, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, counted, joined
from tablewright.refusal import Impossible, Unreadable

_CRAWLING = 2


class Moved(Fact):
    key = "survival.moved.1"
    lines: ClassVar = {
        "to": _("{name} moves to {thing}."),
        "around": _("{name} moves around the zone."),
        "crawls": _("{name} crawls a meter."),
        "blocked": _("{name} cannot get past."),
        "zones": _("Zones: {thing}."),
        "no-zones": _("The zones are cleared."),
        "hindrances": counted("{thing} has {n} hindrance.", "{thing} has {n} hindrances.", 0),
    }


def hindrances_of(state: State, who: Survivor, to: str | None) -> int:
    place = state.one(Place)
    ground = max(place.zones.get(zone or "", 0) for zone in (who.zone, to))
    own = sum(who.has(condition) for condition in ("prone", "encumbered", "restrained", "in-water"))
    return ground + own + who.hurt_in("leg") * number(state, "leg-hindrance")


def _arrive(play: Play, who: Survivor, zone: str | None, crawling: bool) -> None:
    relieve(play, who, "cover", "braced", quietly=True)
    play.edit(who, zone=zone or who.zone, engaging=None)
    what = "to" if zone and zone != who.zone else "crawls" if crawling else "around"
    Moved.tell(play, what, who, thing=zone or "")
    if what == "to":
        let_go(play, who)


class Move(Testing):
    word = "move"
    title = _("Move")
    summary = _("Make a Quick Move or a Power Move. Getting past an opponent takes an Acrobatics test.")
    gm_only = False
    evident = ("zone",)

    character: OwnCharacter
    zone: Annotated[str | None, Ask(_("To zone"), positional=True, choices=zones)] = None
    pace: Annotated[
        Literal["quick", "power"] | None,
        Ask(
            _("Pace"),
            _("By default, quick if that is enough."),
            choices=fixed(PACES),
        ),
    ] = None
    around: Annotated[bool, Ask(_("Also move around the zone"), rare=True)] = False
    hindrances: Annotated[int, Field(ge=0), Ask(_("Other hindrances"), rare=True)] = 0
    past: Annotated[tuple[str, ...], Ask(_("Moving through"), choices=any_character)] = ()

    def _route(self, play: Play) -> tuple[Survivor, str | None, Cost, bool]:
        who, place = play.own_character(Survivor, self.character), play.state.one(Place)
        must_be_able(play, who)
        zone = place.zone_called(self.zone) if self.zone else None
        distance, hindrances = (
            place.apart(who.zone, zone) or 0,
            hindrances_of(play.state, who, zone) + self.hindrances,
        )
        moves = hindrances < number(play.state, "stopping-hindrances")
        play.rule(
            moves, _("With {n} hindrances, {name} cannot move (our ruling).", n=hindrances, name=who.name)
        )
        quick_reach = int(hindrances == 0 or (hindrances == 1 and not self.around))
        quick = self.pace == "quick" or (self.pace is None and distance <= quick_reach)
        reach = quick_reach if quick else max(0, _CRAWLING - hindrances)
        play.rule(
            distance <= reach,
            _(
                "Zones to cross: {distance}. With hindrances at {n}, that move covers {reach}.",
                distance=distance,
                n=hindrances,
                reach=reach,
            ),
        )
        return who, zone, "quick" if quick else "action", hindrances >= _CRAWLING

    def trials(self, play: Play) -> list[Trial]:
        who, zone, cost, _crawling = self._route(play)
        passed = (play.character(Survivor, typed) for typed in self.past)
        in_the_way = tuple(other.id for other in passed if other.side != who.side and not other.down)
        if not in_the_way:
            return []
        trial = Trial.by(who, "Acrobatics", 0, purpose="pass", cost=cost, contexts=("contest", *ORDINARY))
        return [opposed(play, trial.edit(options={"zone": zone} if zone else {}), in_the_way, "Acrobatics")]

    def untested(self, play: Play) -> None:
        if not self.trials(play):
            who, zone, cost, crawling = self._route(play)
            spend(play, who, cost)
            _arrive(play, who, zone, crawling)


@resolves("pass")
def _pass(play: Play, roll: Roll) -> None:
    who = current(play, roll.trial.character)
    if roll.succeeded:
        _arrive(play, who, roll.trial.options.get("zone"), crawling=False)
    else:
        Moved.tell(play, "blocked", who)


class Zones(Command):
    word = "zones"
    title = _("Lay out zones")
    summary = _("Name the zones, in a line. Anyone not yet in one of them starts in the first.")
    gm_only = True

    names: Annotated[tuple[str, ...], Ask(_("Zones"), positional=True)] = ()
    hindrances: Annotated[
        dict[str, int], Ask(_("Hindrances"), _("Such as Rubble=1."), flag="--hindrance", choices=zones)
    ] = Field(default_factory=dict)
    clear: Annotated[bool, Ask(_("Remove all zones"), rare=True)] = False

    def decide(self, play: Play) -> None:
        place = play.state.one(Place)
        if not (self.names or self.hindrances or self.clear):
            raise Impossible(_("Name the zones in order, such as Street, Shop and Storeroom."))
        for name in self.names:
            if "," in name and name not in place.zones:
                apart = " ".join(f'"{part.strip()}"' for part in name.split(","))
                raise Unreadable(
                    _(
                        "“{name}” could be one zone or several. Give each by itself, as in {apart}, or leave"
                        " the comma out.",
                        name=name[:60],
                        apart=apart[:80],
                    )
                )
        if self.names or self.clear:
            place = play.edit(place, zones={name: place.zones.get(name, 0) for name in self.names})
            for who in play.state.all(Survivor):
                if who.zone not in place.zones:
                    play.edit(who, zone=next(iter(place.zones), None))
            for each in play.state.all(Standing):
                if each.zone and each.zone not in place.zones:
                    play.remove(each)
            Moved.tell(play, "zones" if self.names else "no-zones", thing=str(joined(place.zones)))
        for typed, n in self.hindrances.items():
            zone = place.zone_called(typed)
            place = play.edit(place, zones={**place.zones, zone: max(0, n)})
            Moved.tell(play, "hindrances", thing=zone, n=place.zones[zone])


class CircumstanceSet(Event):
    key = "survival.circumstance.1"

    circumstance: str
    on: bool
    scope: str = ""

    def words(self) -> Words:
        what = circumstance_label(self.circumstance)
        what = _("{what} ({scope})", what=what, scope=self.scope) if self.scope else what
        return _("In effect: {what}.", what=what) if self.on else _("No longer in effect: {what}.", what=what)


class Circumstance(Command):
    word = "circumstance"
    title = _("Standing circumstance")
    summary = _("Set darkness, fog or the like once. It then counts in every test that it fits.")
    gm_only = True

    circumstance: Annotated[str, Ask(_("Circumstance"), positional=True, choices=fixed(LABELS), free=True)]
    weight: Annotated[
        int | None,
        Field(ge=-9, le=9),
        Ask(_("Weight"), _("For one of your own: +1 for an advantage, -1 for a disadvantage."), rare=True),
    ] = None
    character: Annotated[str | None, Ask(_("Only for"), choices=any_character, rare=True)] = None
    zone: Zone = None
    off: Annotated[bool, Ask(_("Lift it"))] = False

    def decide(self, play: Play) -> None:
        own = self.weight is not None or any(
            s.circumstance == self.circumstance for s in play.state.all(Standing)
        )
        key = self.circumstance if own else read_circumstance(self.circumstance)
        who = play.character(Survivor, self.character) if self.character else None
        zone = play.state.one(Place).zone_called(self.zone) if self.zone else None
        scope = (key, who.id if who else None, zone)
        same = [s for s in play.state.all(Standing) if (s.circumstance, s.character, s.zone) == scope]
        if self.off and not same:
            raise Impossible(_("That is not in effect. Give the same character and zone as when it was set."))
        for each in same:
            play.remove(each)
        audience = who.audience if who else EVERYONE
        if not self.off:
            id = play.new_id("s", audience, scope[1])
            play.put(Standing(id=id, circumstance=key, weight=self.weight, character=scope[1], zone=zone))
        where = str(joined(filter(None, [who and who.name, zone])))
        play.tell(CircumstanceSet(circumstance=key, on=not self.off, scope=where), audience)
