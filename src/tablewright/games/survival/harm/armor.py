"""Acid eats the armor that is worn, and then a character's own."""

from typing import ClassVar

from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.survivor import Survivor, edit_item
from tablewright.kernel.play import Play
from tablewright.phrase import _


class Corroded(Fact):
    key = "survival.corroded.1"
    lines: ClassVar = {"eaten": _("Acid eats {name}'s {thing}, which is left with Armor {n}.")}


def eat_armor(play: Play, who: Survivor, amount: int) -> None:
    for name, item in who.items.items():
        if eaten := min(amount, item.protection):
            amount -= eaten
            edit_item(play, who, name, eaten=item.eaten + eaten)
            Corroded.tell(play, "eaten", who, thing=name, n=item.protection - eaten, part="gear")
    play.edit(who, armor=max(0, who.armor - amount))
