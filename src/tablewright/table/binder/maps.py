"""Reading the map that a card has prepared."""

from tablewright.cards.links import wikilink
from tablewright.cards.rendering import Resolver
from tablewright.kernel.stage.map_plans import MapPlan, read_plan
from tablewright.phrase import _
from tablewright.refusal import Impossible
from tablewright.table.binder.binder import Binder
from tablewright.table.binder.seen import SeenCard
from tablewright.table.seat import Seat


def _target(typed: str) -> str:
    """A name, with or without the brackets of a link."""
    return wikilink(typed.strip().removeprefix("!").removeprefix("[[").removesuffix("]]"), False).target


def picture_id(links: Resolver, typed: str) -> str:
    if (found := links.picture(_target(typed))) is None:
        raise Impossible(_("The binder has no picture called “{name}”.", name=typed[:60]))
    return found.id


def map_card(binder: Binder, seat: Seat, card: SeenCard) -> SeenCard:
    """The card itself, unless its `map` only names another card."""
    typed = card.properties.get("map")
    other = card.resolver.card(_target(typed)) if isinstance(typed, str) else None
    return binder.open(seat, other.id) if other and other.id != card.id else card


def map_plan(binder: Binder, seat: Seat, card: SeenCard) -> MapPlan | None:
    """`map` holds a plan, or names a picture, or names a card that does either."""
    card = map_card(binder, seat, card)
    return own_plan(card.properties.get("map"), card.resolver)


def own_plan(typed: object, links: Resolver) -> MapPlan | None:
    if not typed:
        return None
    return read_plan(
        {"picture": typed} if isinstance(typed, str) else typed, lambda name: picture_id(links, name)
    )
