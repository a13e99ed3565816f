"""Whom an attack or a maneuver is aimed at, and whom its form offers."""

from collections.abc import Iterable

from tablewright.games.survival.book.help import terms_under
from tablewright.games.survival.state.fights import (
    each_opponent,
    enemies_called,
    fight_of,
    is_opponent,
    opponents,
)
from tablewright.games.survival.state.questions import marked_by_reach, others, people
from tablewright.games.survival.state.reach import far_apart, in_reach, together_with, within_reach
from tablewright.games.survival.state.survivor import Survivor, each_called
from tablewright.games.survival.state.world import Place
from tablewright.kernel.forms import Form
from tablewright.kernel.glossary import Term
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _


def victims_called(play: Play, who: Survivor, names: Iterable[str]) -> list[Survivor]:
    """A foe may attack a player by part of their name, since that is no surprise."""
    return enemies_called(play, names) if who.played else each_called(play, names)


def standing_against(state: State, who: Survivor) -> list[Survivor]:
    """Opponents in sight and on their feet, the nearest first."""
    place = state.one(Place)
    able = (each for each in opponents(state, who) if not (each.down or each.hidden))
    return sorted(together_with(state, [who], able), key=lambda each: place.apart(who.zone, each.zone) or 0)


def stands_against(state: State, who: Survivor, other: Survivor) -> bool:
    """Whether the other is one of those."""
    return is_opponent(state, who, other) and not (other.down or other.hidden or far_apart(state, who, other))


def all_too_far(state: State, who: Survivor) -> bool:
    """They have opponents, and can touch none."""
    able = (each for each in each_opponent(state, who) if not (each.down or each.hidden))
    if any(within_reach(state, who, each) for each in able):
        return False
    return any(stands_against(state, who, each) for each in each_opponent(state, who))


def ask_victim(form: Form, field: str, who: Survivor, *, ranged: bool = False, kills: bool = False) -> None:
    """Only a standing opponent is ever chosen beforehand. With none, tapping a name sends the form."""
    state, everyone = form.state, others(form.state, who)
    against = standing_against(state, who)
    likely = against if ranged else in_reach(state, who, against) or against
    if who.played and not (kills or fight_of(state, who) or in_reach(state, who, likely)):
        # Outside a fight, hands are laid on whoever is there, and not on a foe far off.
        likely = []
    if form.more or not likely:
        # A coup de grâce takes being in reach, even with a gun.
        near = [e for e in everyone if (ranged and not e.down) or in_reach(state, who, [e])]
        listed = everyone if form.more else near or everyone
    else:
        lurking = [each for each in opponents(state, who) if each.hidden and not each.down]
        offered = {each.id for each in likely + (lurking if ranged else in_reach(state, who, lurking))}
        listed = [each for each in everyone if each.id in offered]
    choices = people(listed) if ranged else marked_by_reach(state, who, listed)
    if kills:
        fallen = {each.id for each in listed if each.down}
        choices = [c._replace(note=c.note or _("coup de grâce")) if c.value in fallen else c for c in choices]
    if kills and not (who.played or form.more):
        # A foe's attack takes the GM two taps.
        form.finish_with(field, choices)
    elif likely:
        form.pick(field, choices, likely[0].id)
    elif form.more:
        form.maybe(field, _("Nobody yet"), choices, rare=False)
    else:
        form.finish_with(field, choices, _("{name} attacks", name=who.name))


TERMS = terms_under(
    _("Movement"),
    3,
    Term(
        _("Reach"),
        _(
            "It takes being in the same zone to strike a blow, make a maneuver, deal a coup de grâce, "
            "help, treat or attend somebody, or hand something over. Somebody whom the GM has not "
            "placed is within everybody's reach."
        ),
        given="zones Street Yard",
        play="move Ruth Yard; move Raider Yard; maneuver Ruth shove Raider",
        also="out of reach, too far, adjacent",
        ours=_(
            "The screen gives no reach. A shot at somebody helpless is a coup de grâce, and needs it too."
        ),
    ),
)
