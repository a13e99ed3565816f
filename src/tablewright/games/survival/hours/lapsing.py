"""What happens to one character as a round, an hour or a day goes by. None of it throws dice."""

from collections.abc import Callable

from tablewright.games.survival.book.vocabulary import QUALITIES
from tablewright.games.survival.harm.wounds import (
    death_of,
    drop_death,
    mortally_hurt,
    propose_death,
    revive,
    severities,
    wound,
)
from tablewright.games.survival.hours.facts import TimePassed
from tablewright.games.survival.state.containers import larders
from tablewright.games.survival.state.facts import afflict, relieve
from tablewright.games.survival.state.settings import number
from tablewright.games.survival.state.survivor import Edge, Survivor, current, set_item
from tablewright.kernel.play import Play
from tablewright.kernel.state import State

_FOR_AN_ENCOUNTER = ("grappled", "cover", "braced", "prone", "disarmed")


def _reset(play: Play, who: Survivor, **values: object) -> None:
    """A long stretch visits everybody many times, and seldom finds anything to change."""
    who = current(play, who.id)
    if any(getattr(who, field) != value for field, value in values.items()):
        play.edit(who, **values)


def after_rounds(play: Play, who: Survivor) -> None:
    """Any time at all outlasts what goes by the round. Fire wounds once more, and is put out."""
    if who.has("burning") and not who.burned:
        TimePassed.tell(play, "burns", who)
        wound(play, who)
    relieve(play, who, "stunned", "burning", "full-defence")
    _keep_edges(play, who, lambda edge: edge.rounds is None)
    _reset(play, who, burned=False)


def after_hour(play: Play, who: Survivor) -> None:
    """What lasts for an encounter."""
    relieve(play, who, *_FOR_AN_ENCOUNTER)
    for power in who.maintained:
        TimePassed.tell(play, "lapses", who, thing=power)
    if who.shield:
        TimePassed.tell(play, "shield", who)
    _reset(play, who, maintained={}, engaging=None, shield=None, haggles=())
    _break_items(play, who, "encounter")


def drop_edges(play: Play, who: Survivor) -> None:
    """They go with a character's own hours, so that help is not lost because somebody else rolled first."""
    _keep_edges(play, who, lambda edge: edge.key in ("practised", "contact"))


def _keep_edges(play: Play, who: Survivor, lasts: Callable[[Edge], bool]) -> None:
    edges = current(play, who.id).edges
    if (kept := tuple(filter(lasts, edges))) != edges:
        play.edit(who, edges=kept)
        TimePassed.tell(play, "edges", who)


def after_day(play: Play, who: Survivor) -> None:
    _keep_edges(play, who, lambda edge: edge.key == "practised")
    _break_items(play, who, "scene")
    relieve(play, who, "hiding", "unaware")
    _reset(play, who, rested=0, treated=False, treated_again=0)


def _break_items(play: Play, who: Survivor, period: str) -> None:
    for name, item in current(play, who.id).items.items():
        if item.breaks == period:
            set_item(play, who, name, item.worn(len(QUALITIES)).edit(breaks=None))
            TimePassed.tell(play, "breaks", who, thing=name, part="gear")


def hang_on(play: Play, who: Survivor, *, day_ends: bool = False) -> None:
    """The dying live if they are attended. Otherwise their death is put to the GM."""
    who = current(play, who.id)
    # Foes wait for the day's end, by when most have been cleared.
    if not who.has("dying") or (who.left_for_dead and not day_ends):
        return
    death = death_of(play.state, who)
    if who.attendant and not (death and death.slain):
        TimePassed.tell(play, "attended", who)
        drop_death(play, who)
        revive(play, who)
    else:
        propose_death(play, who)


def _top_up(play: Play, who: Survivor, ration: int) -> Survivor:
    """From the party's stores, if that makes a whole meal."""
    stores = larders(play.state, who) if who.supplies < ration else []
    for store in stores if who.supplies + sum(each.supplies for each in stores) >= ration else ():
        if n := min(store.supplies, ration - who.supplies):
            play.edit(store, supplies=store.supplies - n)
            who = play.edit(who, supplies=who.supplies + n)
            TimePassed.tell(play, f"from-{store.sort}", who, n=n)
    return who


def eat(play: Play, who: Survivor, fed: bool) -> None:
    who, ration = current(play, who.id), 0 if fed else number(play.state, "daily-supplies")
    who = _top_up(play, who, ration)
    if who.supplies >= ration:
        _reset(play, who, supplies=who.supplies - ration, hungry=False)
        if ration:
            TimePassed.tell(play, "eats", who, n=ration, of=who.supplies - ration)
        return
    _reset(play, who, hungry=True)
    TimePassed.tell(play, "starves", who, n=1)
    afflict(play, who, "privation")
    if who.hungry and len(severities(play.state, who)) < len(who.slots):
        wound(play, who, number(play.state, "hunger-wounds"))


def has_encounter_left(who: Survivor) -> bool:
    """Whether `after_hour` would have anything to tell."""
    breaking = any(item.breaks == "encounter" for item in who.items.values())
    return bool(who.has(*_FOR_AN_ENCOUNTER) or who.maintained or who.shield or breaking)


def in_doubt(state: State, who: Survivor) -> bool:
    """Whether `hang_on` could change how things stand with somebody who is dying."""
    if who.attendant:
        return not (mortally_hurt(state, who) or who.has("bleeding") or who.held_in("dying"))
    return not (who.left_for_dead or death_of(state, who))
