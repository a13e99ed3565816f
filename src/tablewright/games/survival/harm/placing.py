"""Choosing where a wound lands."""

from collections.abc import Iterator
from typing import Annotated

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.vocabulary import term
from tablewright.games.survival.harm import wounds
from tablewright.games.survival.harm.wounds import Wound
from tablewright.games.survival.state.offering import is_awaited
from tablewright.games.survival.state.settings import listed
from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer, OwnCharacter
from tablewright.kernel.forms import Choice
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _, joined
from tablewright.refusal import Impossible


class PlaceWound(Command):
    word = "place-wound"
    title = _("Place a wound")
    summary = _("Choose where a wound lands, among the places not yet wounded.")
    gm_only = False

    character: OwnCharacter
    location: Annotated[str | None, Ask(_("Where"), positional=True, choices=wounds.slot_choices)] = None
    wound: Annotated[str | None, Ask(_("Wound"), _("By default, the oldest."), rare=True)] = None

    def decide(self, play: Play) -> None:
        victim = play.own_character(Survivor, self.character)
        waiting = [w for w in play.known(Wound) if w.character == victim.id and self.wound in (None, w.id)]
        if not waiting:
            raise Impossible(_("{name} has no wound to place.", name=victim.name))
        pending = waiting[0]
        play.pinned["wound"] = pending.id
        slots = wounds.open_slots(play.state, victim, pending.critical)
        slot = victim.slot_called(self.location) if self.location else next(iter(slots), None)
        choose = _("That wound can go to: {slots}.", slots=joined(map(term, slots)))
        if slots and (slot in victim.wounds or (not self.location and len(slots) > 1)):
            raise Impossible(choose)
        play.rule(not slots or slot in slots, choose)
        counted_already = wounds.mortally_hurt(play.state, victim)
        play.remove(pending)
        wounds.write_wound(play, victim, slot if slots else None, pending.critical)
        if not counted_already:
            wounds.fell_if_mortal(play, victim, pending.non_lethal)

    @offered(Wound, 10, when=is_awaited)
    def beside_wound(cls, wound: Wound, state: State, viewer: Viewer) -> Iterator[Offer]:
        if victim := state.get(Survivor, wound.character):
            for slot in wounds.open_slots(state, victim, wound.critical) or [""]:
                place = {"character": victim.id, "wound": wound.id, "location": slot}
                yield cls.offer(term(slot) or _("Take it"), place, urgent=True)


def places_to_hit(state: State, victim: Survivor) -> list[Choice]:
    """Where an attacker may choose to wound. Hidden wounds show no places, so any is named."""
    slots = wounds.open_slots(state, victim, False) if victim.slots else listed(state, "normal-slots")
    return [Choice(slot, term(slot)) for slot in slots]


TERMS = terms_under(
    _("Combat"),
    7,
    Term(
        _("Wounds"),
        _(
            "Harm is counted in wounds, each at a place on the body. Whoever is hit chooses the place, "
            "unless the attacker called the shot or rolled a 20."
        ),
        given="hazard wound Ruth",
        play='place-wound Ruth "left arm"; adjust Ruth --heal "left arm"',
        also="wound location, normal wound, wound slot",
        rulings=ruled("normal-slots severity wound-effect npc-wounds"),
    ),
    Term(
        _("Critical wound"),
        _(
            "The grave kind of wound, as from an attack's 20 or an electric shock. The victim picks a "
            "place that is still unhurt. It takes surgery to treat, and is the last to heal with rest."
        ),
        play="hazard wound Ruth --critical; place-wound Ruth torso",
        also="critical",
        rulings=ruled("critical-slots severity dying attack-20"),
    ),
)
