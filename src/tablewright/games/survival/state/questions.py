"""Questions that the forms of several commands ask."""

from collections.abc import Iterable

from tablewright.games.survival.book.vocabulary import belonging, term
from tablewright.games.survival.state.fields import DIFFICULTIES
from tablewright.games.survival.state.fights import fight_of, opponents
from tablewright.games.survival.state.reach import (
    in_reach,
    is_parted,
    parts_of_party,
    together_with,
    within_reach,
    zones_near,
)
from tablewright.games.survival.state.settings import listed
from tablewright.games.survival.state.survivor import Survivor, living
from tablewright.kernel.forms import Choice, Form
from tablewright.kernel.state import State
from tablewright.phrase import _, joined


def people(characters: Iterable[Survivor]) -> list[Choice]:
    return [Choice(who.id, who.name) for who in characters]


def others(state: State, who: Survivor) -> list[Survivor]:
    """The living who are not far off: opponents first, and among them those on their feet."""
    against = {each.id for each in opponents(state, who)}
    rest = together_with(state, [who], (each for each in living(state) if each.id != who.id))
    return sorted(rest, key=lambda each: (each.id not in against, each.side == who.side, each.down))


def party_choices(state: State) -> list[Choice]:
    """Each part of the party, by the first of them."""
    return [Choice(part[0].id, joined(who.name for who in part)) for part in parts_of_party(state)]


def ask_whereabouts(form: Form) -> list[Choice]:
    """Which part of a parted party something new is near. Returns the zones that it could be in."""
    state = form.state
    if not is_parted(state):
        return form.choices("zone")
    fighting = (part[0].id for part in parts_of_party(state) if any(fight_of(state, who) for who in part))
    host = state.get(Survivor, form.pick("near", party_choices(state), next(fighting, None)))
    return [Choice(zone, zone) for zone in zones_near(state, host)] if host else []


def marked_by_reach(state: State, who: Survivor, among: Iterable[Survivor]) -> list[Choice]:
    return [Choice(e.id, e.name, "" if within_reach(state, who, e) else _("out of reach")) for e in among]


def within_reach_first(form: Form, who: Survivor, among: list[Survivor]) -> list[Choice]:
    """Those in reach. The others are listed only on request, or when there is nobody else."""
    near = in_reach(form.state, who, among)
    far = [each for each in among if each not in near] if form.more or not near else []
    return marked_by_reach(form.state, who, near + far)


def rated_skills(state: State, who: Survivor | None = None) -> list[Choice]:
    return [Choice(s, term(s), str(who.skill(s)) if who else "") for s in listed(state, "skills")]


def ask_character(form: Form, *, standing: bool = False) -> Survivor:
    """The dead are a choice only in a form that was opened for them."""
    named = form.fixed.get("character") or (form.viewer.gm and form.given.get("character"))
    own = [who for who in form.state.all(Survivor) if form.viewer.controls(who.id)]
    own = sorted((who for who in own if not who.dead or who.id == named), key=lambda who: who.npc)
    if standing:
        own = [who for who in own if not who.down or who.id == named] or own
    who = form.state.get(Survivor, form.pick("character", people(own))) or form.give_up("character")
    if "character" in form.fixed:
        form.subjects.append(who.name)
    return who


def things(names: Iterable[str]) -> list[Choice]:
    return [Choice(name, belonging(name)) for name in names]


def carried(who: Survivor) -> list[Choice]:
    return things(name for name, item in who.items.items() if item.count)


def ask_difficulty(form: Form, rare: bool = True) -> None:
    form.typed("difficulty", among=DIFFICULTIES.items(), rare=rare)


def ask_opposition(form: Form, opponents: list[Survivor]) -> list[str]:
    if against := form.tick("against", people(opponents), rare=True):
        form.maybe("their_skill", _("The usual"))
    return against
