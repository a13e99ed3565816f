"""Who can touch whom."""

from collections.abc import Iterable

from tablewright.games.survival.state.camps import Camp
from tablewright.games.survival.state.fights import fight_of
from tablewright.games.survival.state.journeys import Journey
from tablewright.games.survival.state.survivor import Survivor
from tablewright.games.survival.state.world import Place
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _


def _on_journey(state: State, who: Survivor) -> tuple[Journey, int] | None:
    """With the kilometers covered. A companion who is not listed goes with its owner."""
    for id in (who.id, who.companion_of):
        for journey in state.all(Journey):
            if id in journey.covered:
                return journey, min(journey.covered[id], journey.distance)
    return None


def _parted(mine: tuple[Journey, int], theirs: tuple[Journey, int] | None) -> bool:
    journey, covered = mine
    if theirs and theirs[0].id == journey.id:
        return covered != theirs[1]
    # One who has yet to set out again may be doing so from here.
    return covered > 0 and not (covered == journey.distance and theirs and not theirs[1])


def far_apart(state: State, who: Survivor, other: Survivor) -> bool:
    """A journey has parted two of the party. Other NPCs are wherever the GM brings them in."""
    if not state.all(Journey):
        return False
    mine, theirs = _on_journey(state, who), _on_journey(state, other)
    if not ((mine or who.played) and (theirs or other.played)):
        return False
    if not ((mine and _parted(mine, theirs)) or (theirs and _parted(theirs, mine))):
        return False
    fight, their_fight = fight_of(state, who), fight_of(state, other)
    if fight and their_fight and fight.id == their_fight.id:
        return False
    return not any(camp.is_base_of(who) and camp.is_base_of(other) for camp in state.all(Camp))


def within_reach(state: State, who: Survivor, other: Survivor) -> bool:
    """They share a zone. Someone whom the GM has not placed may be anywhere."""
    near = who.zone == other.zone or not state.one(Place).apart(who.zone, other.zone)
    return near and not far_apart(state, who, other)


def in_reach(state: State, who: Survivor, among: Iterable[Survivor]) -> list[Survivor]:
    return [each for each in among if within_reach(state, who, each)]


def must_be_together(play: Play, who: Survivor, other: Survivor) -> None:
    why = _(
        "A journey has parted {name} and {other}. If they have met again, the GM can change it or put it"
        " away.",
        name=who.name,
        other=other.name,
    )
    play.rule(not far_apart(play.state, who, other), why)


def must_reach(play: Play, who: Survivor, other: Survivor) -> None:
    if far_apart(play.state, who, other):
        must_be_together(play, who, other)
    elif not within_reach(play.state, who, other):
        why = _(
            "{name} ({here}) cannot reach {other} ({there}). That takes being in the same zone.",
            name=who.name,
            here=who.zone,
            other=other.name,
            there=other.zone,
        )
        play.rule(False, why)
