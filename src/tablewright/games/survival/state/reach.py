"""Who can touch whom."""

from collections.abc import Iterable, Sequence
from itertools import product

from tablewright.games.survival.state.camps import Camp
from tablewright.games.survival.state.fights import fight_of
from tablewright.games.survival.state.journeys import Journey
from tablewright.games.survival.state.survivor import Survivor
from tablewright.games.survival.state.world import Place
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _, joined
from tablewright.refusal import Impossible


def on_journey(state: State, who: Survivor) -> tuple[Journey, int] | None:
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
    if journey.rejoins is not None:
        return True
    # One who has yet to set out again may be doing so from here.
    return covered > 0 and not (covered == journey.distance and theirs and not theirs[1])


def _landmarks(state: State, who: Survivor) -> list[Survivor]:
    """Those of the party who say where somebody is: they themselves, and whoever shares their fight."""
    fight = fight_of(state, who)
    beside = [each for each in fight.fighters(state) if not each.hidden] if fight else []
    return [each for each in (who, *beside) if each.played or on_journey(state, each)]


def _on_different_ground(state: State, who: Survivor, other: Survivor) -> bool:
    mine, theirs = on_journey(state, who), on_journey(state, other)
    if not ((mine and _parted(mine, theirs)) or (theirs and _parted(theirs, mine))):
        return False
    return not any(camp.is_base_of(who) and camp.is_base_of(other) for camp in state.all(Camp))


def far_apart(state: State, who: Survivor, other: Survivor) -> bool:
    """A journey has parted them. An NPC who is in no fight and on no journey may be anywhere."""
    if not state.all(Journey):
        return False
    pairs = list(product(_landmarks(state, who), _landmarks(state, other)))
    return bool(pairs) and all(_on_different_ground(state, *pair) for pair in pairs)


def together_with(state: State, anchors: Sequence[Survivor], among: Iterable[Survivor]) -> list[Survivor]:
    return [each for each in among if not any(far_apart(state, anchor, each) for anchor in anchors)]


def parties(state: State, people: Iterable[Survivor]) -> list[list[Survivor]]:
    """People by where journeys have left them. Whoever may be anywhere is counted with the first."""
    found: list[list[Survivor]] = []
    for who in people:
        if (own := next((each for each in found if together_with(state, each, [who])), None)) is None:
            found.append([who])
        else:
            own.append(who)
    return found


def must_be_one_party(state: State, people: Iterable[Survivor]) -> None:
    """For a default of everybody, which cannot know at which end of a journey something happens."""
    placed = (who for who in people if not who.hidden and _landmarks(state, who))
    if len(found := parties(state, placed)) > 1:
        groups = joined((joined(who.name for who in each) for each in found), "; ")
        raise Impossible(_("A journey has parted the party ({groups}). Name who is there.", groups=groups))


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
