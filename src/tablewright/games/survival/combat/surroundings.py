"""The circumstances that stand in a place."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from tablewright.games.survival.book.circumstances import LABELS, circumstance_label, read_circumstance
from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.combat.movement import _ZONES, MOVE_CHART, OWN_HINDRANCES
from tablewright.games.survival.state.fields import AnyZone
from tablewright.games.survival.state.survivor import Survivor
from tablewright.games.survival.state.world import Place, Standing
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer, any_character, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible

_OF_THE_SCENE = ("darkness", "fog", "smoke", "bad-weather", "bright-light", "crowd", "loud-noise", "slippery")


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
    zone: AnyZone = None
    off: Annotated[bool, Ask(_("Lift it"))] = False

    def decide(self, play: Play) -> None:
        own = self.weight is not None or any(
            s.circumstance == self.circumstance for s in play.state.all(Standing)
        )
        key = self.circumstance if own else read_circumstance(self.circumstance)
        who = play.character(Survivor, self.character) if self.character else None
        zone = play.state.one(Place).zone_called(self.zone, hidden_too=True) if self.zone else None
        scope = (key, who.id if who else None, zone)
        same = [s for s in play.state.all(Standing) if (s.circumstance, s.character, s.zone) == scope]
        if self.off and not same:
            raise Impossible(_("That is not in effect. Give the same character and zone as when it was set."))
        for each in same:
            play.remove(each)
        new = Standing(id="", circumstance=key, weight=self.weight, character=scope[1], zone=zone)
        audience = new.audience(play.state)
        if not self.off:
            play.put(new.edit(id=play.new_id("s", audience, scope[1])))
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
