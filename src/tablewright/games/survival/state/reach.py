"""Who can touch whom."""

from collections.abc import Iterable

from tablewright.games.survival.state.survivor import Survivor
from tablewright.games.survival.state.world import Place
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _


def within_reach(state: State, who: Survivor, other: Survivor) -> bool:
    """They share a zone. Someone whom the GM has not placed may be anywhere."""
    return who.zone == other.zone or not state.one(Place).apart(who.zone, other.zone)


def in_reach(state: State, who: Survivor, among: Iterable[Survivor]) -> list[Survivor]:
    return [each for each in among if within_reach(state, who, each)]


def must_reach(play: Play, who: Survivor, other: Survivor) -> None:
    if not within_reach(play.state, who, other):
        why = _(
            "{name} ({here}) cannot reach {other} ({there}). That takes being in the same zone.",
            name=who.name,
            here=who.zone,
            other=other.name,
            there=other.zone,
        )
        play.rule(False, why)
