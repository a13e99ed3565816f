"""The zones of a place, and the circumstances that stand in it."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from tablewright.games.survival.book.circumstances import LABELS, circumstance_label, read_circumstance
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.combat.movement import _ZONES, MOVE_CHART, OWN_HINDRANCES, Moved
from tablewright.games.survival.sheets.joining import Placed
from tablewright.games.survival.state.fields import Zone, zones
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
from tablewright.games.survival.state.survivor import Survivor, players
from tablewright.games.survival.state.world import Place, Standing
from tablewright.kernel.audience import EVERYONE, GM_ONLY, Viewer
from tablewright.kernel.command import Ask, Command, Offer, any_character, fixed
from tablewright.kernel.editor import Editor, Values
from tablewright.kernel.event import Event
from tablewright.kernel.forms import Choice, Form, texts_of
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible, Unreadable

_OF_THE_SCENE = ("darkness", "fog", "smoke", "bad-weather", "bright-light", "crowd", "loud-noise", "slippery")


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
            self._lay_out(play)
        for typed, n in self.hindrances.items():
            place = play.state.one(Place)
            zone = place.zone_called(typed)
            play.edit(place, zones={**place.zones, zone: max(0, n)})
            Moved.tell(play, "hindrances", thing=zone, n=max(0, n))

    def _lay_out(self, play: Play) -> None:
        """The zones of the other parts of the party stay as they are."""
        state, old = play.state, play.state.one(Place)
        named = play.character(Survivor, self.party) if self.party else None
        if named and (named.npc or named.hidden or named.dead):
            raise Impossible(_("Name one of the party, to say where that is."))
        here = _at_the_scene(state, named, self.names)
        others = [line for line in old.every_line() if here and zone_is_far(state, here[0], line[0])]
        if taken := [zone for line in others for zone in line if zone in self.names]:
            raise Impossible(
                _("{zone} is where another part of the party is. Give this one another name.", zone=taken[0])
            )
        place, first = play.put(old.laid_out([*others, self.names])), next(iter(self.names), None)
        moved = [who for who in state.all(Survivor) if who.zone != first and who.zone not in place.zones]
        # They do not come along from a zone that is gone, now or at a later layout.
        fallen = [who for who in moved if old.zones and who.left_for_dead]
        left = [who for who in moved if first and who not in fallen and is_left_behind(state, who)]
        afar = [who for who in moved if first and here and far_apart(state, who, here[0])]
        afar = [who for who in afar if who not in fallen + left]
        for who in moved:
            play.edit(who, zone=None if who in fallen + left + afar else first)
        moved = [who for who in moved if who not in fallen + left + afar]
        Moved.tell(play, "zones" if self.names else "no-zones", thing=str(joined(dict.fromkeys(self.names))))
        for hidden, audience in ((False, EVERYONE), (True, GM_ONLY)):
            if names := [who.name for who in moved if who.hidden == hidden]:
                play.tell(Placed(names=tuple(names), zone=first), audience)
            if names := [who.name for who in left if who.hidden == hidden]:
                play.tell(Placed(names=tuple(names), zone=None, left=True), audience)
            if names := [who.name for who in afar if who.hidden == hidden]:
                play.tell(Placed(names=tuple(names), zone=None, afar=True), audience)
            if names := [who.name for who in fallen if who.hidden == hidden and who.zone]:
                play.tell(Placed(names=tuple(names), zone=None, fallen=True), audience)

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

    @offered(None, 30)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(asks=("circumstance",))

    @offered(Standing, 10)
    def lifting(cls, each: Standing, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(
            _("Lift"), {"off": True, **each.model_dump(include={"circumstance", "character", "zone"})}
        )

    @classmethod
    def tailor(cls, form: Form) -> None:
        form.maybe("zone", _("Everywhere"), rare=False)
        form.maybe("character", _("Everyone"))
        if form.more:
            form.typed("circumstance", among=[Choice(str(label), label) for label in LABELS.values()])
            form.typed("weight", help=_("For one of your own: +1 for an advantage, -1 for a disadvantage."))
        else:
            form.finish_with("circumstance", [Choice(key, LABELS[key]) for key in _OF_THE_SCENE])
        form.has_more = True


TERMS = terms_under(
    _("Movement"),
    2,
    Term(
        _("Situation"),
        _(
            "The screen's word for a hindrance: whatever slows a move, such as rubble, mud or a bad "
            "leg. One shortens the move, and two reduce it to crawling a meter."
        ),
        play=f"{_ZONES} --hindrance Yard=1; move Ruth Yard",
        also="hindrance, crawling, 0 situation, 1 situation, 2 situations",
        charts=(MOVE_CHART,),
        rulings=(*ruled("stopping-hindrances leg-hindrance"), OWN_HINDRANCES),
    ),
)
