"""Reading from the binder what a `FromCard` command needs."""

from collections.abc import Callable, Mapping
from typing import Any

from tablewright.kernel.from_card import FromCard
from tablewright.table.binder.binder import Binder
from tablewright.table.binder.maps import read_card_map, read_typed_map
from tablewright.table.binder.people import read_person
from tablewright.table.binder.scenes import read_scene
from tablewright.table.binder.table_contents import read_tables
from tablewright.table.seat import Seat

# By the command's word. Each is given the binder, the sender and the command.
READERS: Mapping[str, Callable[[Binder, Seat, Any], object]] = {
    "lay-map": read_card_map,
    "draw-map": read_typed_map,
    **dict.fromkeys(("roll-table", "draw-rumor", "draw-find"), read_tables),
    "start-scene": read_scene,
    "bring-on": read_person,
}


def with_contents(binder: Binder, sender: Seat, command: FromCard) -> FromCard:
    return command.model_copy(update={"contents": READERS[command.word](binder, sender, command)})
