"""Writing a map that was drawn in the editor on a card."""

from collections.abc import Iterable, Mapping
from functools import partial

from tablewright.cards import front_matter
from tablewright.cards.rendering import Resolver
from tablewright.cards.scenes import target_of, with_zones_renamed
from tablewright.kernel.stage.map_plans import MapPlan, written_plan
from tablewright.table.binder import keys
from tablewright.table.binder.binder import Binder
from tablewright.table.binder.maps import map_card
from tablewright.table.binder.scenes import is_somebody
from tablewright.table.binder.seen import SeenCard
from tablewright.table.seat import Seat
from tablewright.table.stores.picture_rows import Picture
from tablewright.table.table import Table


def _written(plan: MapPlan, pictures: Iterable[Picture], links: Resolver) -> object:
    names = (name for each in pictures if each.id == plan.picture for name in each.names)
    # From a card's folder, a name may mean a namesake.
    fitting = (name for name in names if (it := links.picture(target_of(name))) and it.id == plan.picture)
    return None if plan == MapPlan() else written_plan(plan, next(fitting, plan.picture))


def save_plan(table: Table, seat: Seat, card: SeenCard, plan: MapPlan, renamed: Mapping[str, str]) -> None:
    """The scenes on this map follow a zone to its new name. Other lines stay as they were."""
    binder = table.binder
    written = {keys.spelt(card.properties, "map"): _written(plan, table.pictures.all(seat), card.resolver)}
    edits = []
    for each in (card, *(_scenes_on(binder, seat, card) if renamed else ())):
        changes = with_zones_renamed(each.properties, renamed, partial(is_somebody, binder, each))
        if changes := changes | (written if each is card else {}):
            edits.append((each, front_matter.with_properties(each.text or "", changes)))
    with binder.changing(seat) as writer:
        for each, text in edits:
            writer.edit(each.id, each.version or 0, text=text)


def _scenes_on(binder: Binder, seat: Seat, card: SeenCard) -> list[SeenCard]:
    scenes = (binder.open(seat, each.id) for each in binder.headings(seat, "scene") if each.id != card.id)
    return [scene for scene in scenes if map_card(binder, seat, scene).id == card.id]


def add_plan(table: Table, seat: Seat, title: str, plan: MapPlan) -> SeenCard:
    """On a new card, of a place."""
    written = _written(plan, table.pictures.all(seat), table.binder.resolver(seat))
    return table.binder.add(seat, title, front_matter.with_properties("", {"kind": "place", "map": written}))
