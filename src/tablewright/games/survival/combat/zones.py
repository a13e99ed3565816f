"""Laying out the zones of a place."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tablewright.games.survival.combat.movement import Moved
from tablewright.games.survival.sheets.joining import Placed
from tablewright.games.survival.state.fields import zones
from tablewright.games.survival.state.fights import fight_of
from tablewright.games.survival.state.questions import party_choices
from tablewright.games.survival.state.reach import (
    far_apart,
    is_left_behind,
    is_parted,
    on_journey,
    players_in,
    players_near,
    zone_is_far,
    zones_near,
)
from tablewright.games.survival.state.survivor import Survivor, current, players
from tablewright.games.survival.state.world import Place
from tablewright.kernel.audience import EVERYONE, GM_ONLY
from tablewright.kernel.command import Ask, Command, any_character
from tablewright.kernel.editor import Editor, Values
from tablewright.kernel.forms import Choice, Form, texts_of
from tablewright.kernel.play import Play
from tablewright.kernel.stage.map_plans import MapPlan, PlannedZone, in_a_row
from tablewright.kernel.stage.maps import put_down
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible, Unreadable


def _at_the_scene(state: State, named: Survivor | None, kept: Sequence[str] = ()) -> list[Survivor]:
    """The players' characters whom new zones are for. It matters once a journey has parted them."""
    party = [who for who in players(state) if not who.hidden]
    likely = (
        ([named] if named else [])
        or [who for zone in kept for who in players_in(state, zone)]
        or [who for who in party if fight_of(state, who)]
        or [who for who in party if who.zone]
        or sorted(party, key=lambda who: (on_journey(state, who) or (None, 0))[1])
    )
    return players_near(state, likely[0]) if likely else []


def _own_zones(state: State, args: Values) -> dict[str, int]:
    here, laid = _at_the_scene(state, state.get(Survivor, str(args.get("party")))), state.one(Place).zones
    return {zone: laid[zone] for zone in zones_near(state, here[0])} if here else laid


def _present(state: State, args: Values) -> Values:
    laid = _own_zones(state, args)
    return {"names": list(laid), "hindrances": {zone: n for zone, n in laid.items() if n}}


def one_of_the_party(play: Play, typed: str | None) -> Survivor | None:
    named = play.character(Survivor, typed) if typed else None
    if named and (named.npc or named.hidden or named.dead):
        raise Impossible(_("Name one of the party, to say where that is."))
    return named


def lay_out(
    play: Play, plan: MapPlan | None, named: Survivor | None = None, *, new_scene: bool = False
) -> None:
    """Put down a whole map, or with None, put it away. The zones of other parts of the party stay."""
    state, old, plan = play.state, play.state.one(Place), plan or MapPlan()
    names = [zone.name for zone in plan.zones if not zone.hidden]
    here = _at_the_scene(state, named, names)
    others = [line for line in old.every_line() if here and zone_is_far(state, here[0], line[0])]
    theirs = [zone for line in others for zone in line]
    if taken := [zone.name for zone in plan.zones if zone.name in theirs]:
        raise Impossible(
            _("{zone} is where another part of the party is. Give this one another name.", zone=taken[0])
        )
    beside = old.plan().keeping(theirs) if theirs else MapPlan()
    beside = beside.only({zone.name for zone in beside.zones} - {zone.name for zone in plan.zones})
    if plan.picture or any(zone.shape for zone in plan.zones):
        # There is one picture, and their shapes were not drawn for this one.
        beside = beside.edit(picture=None, zones=[zone.edit(shape=()) for zone in beside.zones])
    put_down(play, plan.edit(picture=plan.picture or beside.picture), beside)
    play.put(play.state.one(Place).in_lines([*others, names]))
    _bring_along(play, state, here, next(iter(names), None), new_scene)


def _bring_along(play: Play, before: State, here: list[Survivor], first: str | None, new_scene: bool) -> None:
    """Those who have no zone now start in the first, unless they are somewhere else."""
    place = play.state.one(Place)
    moved = [w for w in before.all(Survivor) if w.zone != first and not place.has(current(play, w.id).zone)]
    # They do not come along from a zone that is gone, now or at a later layout.
    fallen = [who for who in moved if before.one(Place).zones and who.left_for_dead]
    fallen += [who for who in moved if new_scene and who.dead and who not in fallen]
    left = [who for who in moved if first and who not in fallen and is_left_behind(before, who)]
    afar = [who for who in moved if first and here and far_apart(before, who, here[0])]
    afar = [who for who in afar if who not in fallen + left]
    for who in moved:
        play.edit(who, zone=None if who in fallen + left + afar else first)
    moved = [who for who in moved if who not in fallen + left + afar]
    for hidden, audience in ((False, EVERYONE), (True, GM_ONLY)):
        if names := [who.name for who in moved if who.hidden == hidden]:
            play.tell(Placed(names=tuple(names), zone=first), audience)
        if names := [who.name for who in left if who.hidden == hidden]:
            play.tell(Placed(names=tuple(names), zone=None, left=True), audience)
        if names := [who.name for who in afar if who.hidden == hidden]:
            play.tell(Placed(names=tuple(names), zone=None, afar=True), audience)
        if names := [who.name for who in fallen if who.hidden == hidden and who.zone]:
            play.tell(Placed(names=tuple(names), zone=None, fallen=True), audience)


class Zones(Command):
    word = "zones"
    title = _("Lay out zones")
    summary = _("Name the zones, in a line. Anyone not yet in one of them starts in the first.")
    gm_only = True
    editor = Editor(_present, subject=("party",))

    names: Annotated[tuple[str, ...], Ask(_("Zones"), positional=True)] = ()
    hindrances: Annotated[
        dict[str, int], Ask(_("Hindrances"), _("Such as Rubble=1."), flag="--hindrance", choices=zones)
    ] = Field(default_factory=dict)
    party: Annotated[
        str | None,
        Ask(
            _("For"),
            _("Once a journey has parted the party, one of those whom they are for."),
            flag="--for",
            choices=any_character,
            rare=True,
        ),
    ] = None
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
            named = one_of_the_party(play, self.party)
            lay_out(play, self._in_a_row(play), named)
        for typed, n in self.hindrances.items():
            place = play.state.one(Place)
            zone = place.zone_called(typed)
            play.edit(place, zones={**place.zones, zone: max(0, n)})
            Moved.tell(play, "hindrances", thing=zone, n=max(0, n))

    def _in_a_row(self, play: Play) -> MapPlan:
        """A zone that is kept keeps its shape, its hindrances and its links to hidden zones."""
        place, names = play.state.one(Place), tuple(dict.fromkeys(self.names))
        if hidden := [name for name in names if name in place.hidden_zones]:
            raise Impossible(_("{zone} is hidden from the players. Reveal it first.", zone=hidden[0]))
        old = place.plan().keeping(names) if names else MapPlan()
        kept = {zone.name: zone for zone in old.zones}
        zones = [kept.pop(name, PlannedZone(name=name)) for name in names]
        secret = (link for link in old.links if not kept.keys().isdisjoint(link))
        return old.edit(zones=(*zones, *kept.values()), links=(*in_a_row(names), *secret))

    @classmethod
    def tailor(cls, form: Form) -> None:
        if is_parted(form.state):
            parts = party_choices(form.state)
            if not (chosen := form.fixed.get("party") or form.given.get("party")):
                form.ask_first("party", parts, _("Whom are the zones for?"))
            form.fixed["party"] = form.args["party"] = chosen
            form.subjects += [part.label for part in parts if part.value == chosen]
        zones = _own_zones(form.state, form.args)
        if zones and form.switch("clear"):
            return
        form.typed(
            "names",
            list(zones),
            help=_("In order, from one end to the other. Each is about 10 m (our ruling)."),
        )
        if named := [line.strip() for line in texts_of(form.args.get("names")) if line.strip()]:
            hindered = {zone: n for zone, n in zones.items() if n and zone in named}
            form.typed("hindrances", hindered, among=[Choice(zone, zone) for zone in dict.fromkeys(named)])
