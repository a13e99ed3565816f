"""Whatever holds things: a character, or a container."""

from typing import Annotated

from pydantic import AfterValidator, Field

from tablewright.games.survival.book.gear import Item
from tablewright.games.survival.book.kinds import acted_as, kind_from
from tablewright.games.survival.book.stacks import likely_gun
from tablewright.kernel.state import Record


def _with_kinds(items: dict[str, Item]) -> dict[str, Item]:
    unsaid = [name for name, item in items.items() if item.kind is None]
    for name in unsaid:
        item = items[name]
        items[name] = item.edit(kind=kind_from(item.skill, item.grenade) or acted_as(name))
    for name in (name for name in unsaid if items[name].kind == "ammunition"):
        items[name] = items[name].edit(feeds=likely_gun(items, name))
    return items


class Holder(Record):
    items: Annotated[dict[str, Item], AfterValidator(_with_kinds)] = Field(default_factory=dict)
    scraps: int = 0
    money: int = 0
    supplies: int = 0
    # The end of a day has reminded the table of what lies here, which it does only once.
    recalled: bool = False

    @property
    def listed_items(self) -> dict[str, Item]:
        """A stack that is used up stays on record, so that the rules know that there are none left."""
        return {name: item for name, item in self.items.items() if item.count or item.rounds}

    @property
    def dropped_items(self) -> dict[str, Item]:
        """They lie in plain sight, however secret the rest is."""
        return {name: item for name, item in self.items.items() if item.dropped and item.count}
