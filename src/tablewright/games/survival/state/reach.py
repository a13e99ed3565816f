"""Who and what is near whom: across the kilometers of a journey, and across zones."""

from collections.abc import Iterable, Sequence
from itertools import product

from tablewright.games.survival.state.camps import Camp
from tablewright.games.survival.state.fights import fight_of
from tablewright.games.survival.state.journeys import Journey, Spot
from tablewright.games.survival.state.survivor import Survivor, in_sight, players, refuse_hidden
from tablewright.games.survival.state.world import Place
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible


def on_journey(state: State, who: Survivor) -> tuple[Journey, int] | None:
    """With the kilometers covered. A companion who is not listed goes with its owner."""
    for id in (who.id, who.companion_of):
        for journey in state.all(Journey):
            if id in journey.covered:
                return journey, min(journey.covered[id], journey.distance)
    return None


def spot_of(state: State, who: Survivor) -> Spot | None:
    """With none, they are where the party last was together."""
    if (road := on_journey(state, who)) is None:
        return None
    journey, covered = road
    if covered:
        return journey.id, covered
    return journey.origins.get(who.id if who.id in journey.covered else who.companion_of or "")


def players_in(state: State, zone: str | None) -> list[Survivor]:
    """Those who stand anywhere in that zone's line, and so say where it is."""
    line = state.one(Place).line_of(zone)
    return [who for who in state.all(Survivor) if who.zone in line and not (who.npc or who.hidden)]


def goes_where_put(state: State, who: Survivor) -> bool:
    """An NPC whom no fight or journey holds in a place."""
    return not (who.played or fight_of(state, who) or on_journey(state, who))


def is_left_behind(state: State, who: Survivor) -> bool:
    return state.one(Place).has_left(who) and goes_where_put(state, who)


def _landmarks(state: State, who: Survivor) -> list[Survivor]:
    """Those of the party who say where somebody is. With none, they may be anywhere."""
    fight, place = fight_of(state, who), state.one(Place)
    fighters = [each for each in fight.fighters(state) if not each.hidden] if fight else []
    return (
        [each for each in (who, *fighters) if each.played or on_journey(state, each)]
        or players_in(state, who.zone)
        or [host for id in place.beside.get(who.id, ()) if (host := in_sight(state, id))]
    )


def _on_different_ground(state: State, who: Survivor, other: Survivor) -> bool:
    if spot_of(state, who) == spot_of(state, other):
        return False
    return not any(camp.is_base_of(who) and camp.is_base_of(other) for camp in state.all(Camp))


def far_apart(state: State, who: Survivor, other: Survivor) -> bool:
    """A journey has parted them."""
    if state.one(Place).left_behind and any(left := [is_left_behind(state, each) for each in (who, other)]):
        return not all(left)
    if not state.all(Journey):
        return False
    pairs = list(product(_landmarks(state, who), _landmarks(state, other)))
    return bool(pairs) and all(_on_different_ground(state, *pair) for pair in pairs)


def is_placed(state: State, who: Survivor) -> bool:
    return is_left_behind(state, who) or bool(_landmarks(state, who))


def players_near(state: State, who: Survivor) -> list[Survivor]:
    """There are none for somebody who may be anywhere."""
    party = [each for each in players(state) if not each.hidden] if is_placed(state, who) else []
    return together_with(state, [who], party)


def all_but(state: State, there: Sequence[Survivor]) -> tuple[str, ...]:
    """The ids of the players' characters who are away from something that these are near."""
    return tuple(who.id for who in players(state) if there and not who.hidden and who not in there)


def parts_of_party(state: State) -> list[list[Survivor]]:
    return parties(state, (who for who in players(state) if not who.hidden))


def is_parted(state: State) -> bool:
    return bool(state.all(Journey)) and len(parts_of_party(state)) > 1


def zone_is_far(state: State, who: Survivor, zone: str | None) -> bool:
    """It is laid out for another part of the party."""
    there = players_in(state, zone) if state.all(Journey) else []
    return bool(there) and all(far_apart(state, who, each) for each in there)


def zones_near(state: State, who: Survivor) -> list[str]:
    lines = state.one(Place).every_line()
    return [zone for line in lines if not zone_is_far(state, who, line[0]) for zone in line]


def players_at(play: Play, near: str | None, zone: str | None) -> list[Survivor]:
    """For something new that the GM puts near somebody or in a zone. With none, it may be anywhere."""
    if not near:
        return next((players_near(play.state, who) for who in players_in(play.state, zone)), [])
    refuse_hidden(host := play.character(Survivor, near))
    if not (hosts := players_near(play.state, host)):
        raise Impossible(_("Name one of the party, to say where that is."))
    if zone_is_far(play.state, hosts[0], zone):
        raise Impossible(_far_zone(hosts[0], zone))
    return hosts


def _far_zone(who: Survivor, zone: str | None) -> Words:
    return _("{zone} is where another part of the party is, far from {name}.", zone=zone, name=who.name)


def zone_near(play: Play, who: Survivor, typed: str) -> str:
    """The zone of that name, for somebody to go to or aim at."""
    zone = play.state.one(Place).zone_called(typed)
    play.rule(not zone_is_far(play.state, who, zone), _far_zone(who, zone))
    return zone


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
    placed = (who for who in people if not who.hidden and is_placed(state, who))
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
    if not far_apart(play.state, who, other):
        return
    if npc := next((each for each in (other, who) if goes_where_put(play.state, each)), None):
        why = _(
            "A journey has parted {name} and {other}. The GM can have {npc} turn up.",
            name=who.name,
            other=other.name,
            npc=npc.name,
        )
    else:
        why = _(
            "A journey has parted {name} and {other}. If they have met again, the GM can change it or put it"
            " away.",
            name=who.name,
            other=other.name,
        )
    play.rule(False, why)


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
