"""Reading the map that a card has prepared, or that a command spells out."""

from tablewright.cards import front_matter
from tablewright.cards.parsing import parse
from tablewright.cards.rendering import Resolver
from tablewright.cards.scenes import target_of
from tablewright.kernel.names import folded
from tablewright.kernel.stage.map_drawing import DrawMap, LayMap
from tablewright.kernel.stage.map_plans import WHOLE, MapPlan, Shape, read_plan
from tablewright.phrase import _
from tablewright.refusal import Impossible, Refusal, Unreadable
from tablewright.table.binder import keys
from tablewright.table.binder.binder import Binder
from tablewright.table.binder.seen import SeenCard
from tablewright.table.card import GMS
from tablewright.table.pictures.names import stem
from tablewright.table.seat import Seat
from tablewright.table.stores.picture_rows import Picture


def picture_id(links: Resolver, typed: str) -> str:
    if (found := links.picture(target_of(typed))) is None:
        raise Impossible(_("The binder has no picture called “{name}”.", name=typed[:60]))
    return found.id


def _typed_map(card: SeenCard) -> object:
    return keys.under(card.properties, "map")


def map_card(binder: Binder, seat: Seat, card: SeenCard) -> SeenCard:
    """The card itself, unless its `map` only names another card."""
    typed = _typed_map(card)
    other = card.resolver.card(target_of(typed)) if isinstance(typed, str) else None
    return binder.open(seat, other.id) if other and other.id != card.id else card


def map_plan(binder: Binder, seat: Seat, card: SeenCard) -> MapPlan | None:
    """`map` holds a plan, or names a picture, or names a card that does either."""
    card = map_card(binder, seat, card)
    typed = _typed_map(card)
    if isinstance(typed, str) and not card.resolver.picture(target_of(typed)):
        raise Impossible(_("The binder has no map or picture called “{name}”.", name=target_of(typed)[:60]))
    return _plan({"picture": typed} if isinstance(typed, str) else typed, card.resolver) if typed else None


def _plan(typed: object, links: Resolver) -> MapPlan:
    return read_plan(typed, lambda name: picture_id(links, name))


def typed_plan(binder: Binder, seat: Seat, typed: str) -> MapPlan:
    try:
        values = front_matter.read(front_matter.Parts("", typed, "", ""))
    except Unreadable:
        raise Unreadable(_("A plan is YAML or JSON, such as: zones: [Yard, Mill]")) from None
    return _plan(values, binder.resolver(seat))


def hidden_on_cards(binder: Binder, gm: Seat, picture: Picture) -> list[Shape]:
    """What the cards' maps hide of a picture. A map that cannot be read may hide any of it."""
    shapes: list[Shape] = []
    finder = binder.finder(gm)
    for each in finder.keyed(keys.BROKEN_MAP):
        if any(stem(name) in folded(parse(finder.text_of(each)).unread) for name in picture.names):
            return [WHOLE]
    for each in finder.keyed(*{keys.showing(name) for name in (picture.id, *picture.names)}):
        card = binder.open(gm, each.id)
        typed = _typed_map(card) if each.owner == GMS else None
        named = keys.map_picture(typed) if isinstance(typed, dict) else None
        if isinstance(named, str) and (it := card.resolver.picture(target_of(named))) and it.id == picture.id:
            try:
                shapes += _plan(typed, card.resolver).hidden_shapes()
            except Refusal:
                shapes.append(WHOLE)
    return shapes


def read_card_map(binder: Binder, seat: Seat, command: LayMap) -> MapPlan:
    card = binder.open(seat, command.card)
    if (plan := map_plan(binder, seat, card)) is None:
        raise Impossible(_("“{title}” has no map.", title=card.title))
    return plan


def read_typed_map(binder: Binder, seat: Seat, command: DrawMap) -> MapPlan:
    return typed_plan(binder, seat, command.plan)
