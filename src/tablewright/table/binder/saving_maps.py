"""Writing a map that was drawn in the editor on a card."""

from collections.abc import Iterable

from tablewright.cards import front_matter
from tablewright.cards.rendering import Resolver
from tablewright.cards.scenes import target_of
from tablewright.kernel.stage.map_plans import MapPlan, written_plan
from tablewright.table.binder import keys
from tablewright.table.binder.seen import SeenCard
from tablewright.table.seat import Seat
from tablewright.table.stores.picture_rows import Picture
from tablewright.table.table import Table


def _written(plan: MapPlan, pictures: Iterable[Picture], links: Resolver) -> object:
    names = (name for each in pictures if each.id == plan.picture for name in each.names)
    # From a card's folder, a name may mean a namesake.
    fitting = (name for name in names if (it := links.picture(target_of(name))) and it.id == plan.picture)
    return None if plan == MapPlan() else written_plan(plan, next(fitting, plan.picture))


def save_plan(table: Table, seat: Seat, card: SeenCard, plan: MapPlan) -> None:
    """The card's other lines stay as they were."""
    written = {keys.spelt(card.properties, "map"): _written(plan, table.pictures.all(seat), card.resolver)}
    table.binder.edit(
        seat, card.id, card.version or 0, text=front_matter.with_properties(card.text or "", written)
    )


def add_plan(table: Table, seat: Seat, title: str, plan: MapPlan) -> SeenCard:
    """On a new card, of a place."""
    written = _written(plan, table.pictures.all(seat), table.binder.resolver(seat))
    return table.binder.add(seat, title, front_matter.with_properties("", {"kind": "place", "map": written}))
