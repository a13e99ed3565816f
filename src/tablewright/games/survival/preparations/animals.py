"""Training an animal, which becomes its trainer's companion, and giving it orders."""

from itertools import count
from typing import ClassVar

from tablewright.games.survival.book.help import ruled, terms_under
from tablewright.games.survival.book.leavings import ORDERS
from tablewright.games.survival.sheets.companions import as_companion
from tablewright.games.survival.sheets.joining import join
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fights import fight_of
from tablewright.games.survival.state.reach import must_be_together
from tablewright.games.survival.state.roll_records import Factor, Trial
from tablewright.games.survival.state.settings import number, slots_for
from tablewright.games.survival.state.survivor import Survivor, in_sight, living, refuse_hidden
from tablewright.kernel.glossary import Term
from tablewright.kernel.names import folded
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible

# A name is stored as it is, so these are at home in every language of the table.
_PET_NAMES = ("Rex", "Luna", "Toby", "Nala", "Bruno", "Kira")


class AnimalTold(Fact):
    key = "survival.animal.1"
    lines: ClassVar = {
        "learns simple-order": _("{name} learns simple orders: come, stay, sit."),
        "learns complex-order": _("{name} learns complex orders: fetch, search, track."),
        "learns combat-order": _("{name} learns combat orders: attack, grab."),
        "knows": _("{name} has nothing more to learn."),
        "obeys": _("{name} does as {other} says."),
    }


def animals_of(state: State, who: Survivor) -> list[Survivor]:
    return [each for each in living(state) if each.companion_of == who.id and each.orders and not each.hidden]


def pupils_of(state: State, who: Survivor) -> list[Survivor]:
    return [animal for animal in animals_of(state, who) if animal.orders < len(ORDERS)]


def _named(play: Play, typed: str) -> Survivor | None:
    """Only a whole name means somebody who is at the table."""
    known = play.known(Survivor)
    return next((who for who in known if typed == who.id or folded(typed) == folded(who.name)), None)


def pupil(play: Play, who: Survivor, typed: str) -> dict[str, str]:
    """The options of a training: the name of the animal, and its id if it is at the table already."""
    if who.npc:
        raise Impossible(
            _("A companion belongs to a player's character, and {name} is an NPC.", name=who.name)
        )
    animal = _named(play, typed) if typed else next(iter(pupils_of(play.state, who)), None)
    if animal is None:
        return {"name": play.free_name(typed) if typed else _pet_name(play.state)}
    refuse_hidden(animal)
    if not animal.npc:
        raise Impossible(_("{name} is not an NPC.", name=animal.name))
    if animal.companion_of != who.id:
        play.gm_only(_("{name} is in somebody else's hands. The GM can set this task.", name=animal.name))
    play.rule(not animal.has("dead"), _("{name} is dead.", name=animal.name))
    must_be_together(play, who, animal)
    if animal.orders >= len(ORDERS) and animal.companion_of == who.id:
        raise Impossible(_("{name} has nothing more to learn.", name=animal.name))
    return {"name": animal.name, "animal": animal.id}


def _pet_name(state: State) -> str:
    free = (name for name in _PET_NAMES if _unused(state, name) == name)
    return next(free, None) or _unused(state, _PET_NAMES[0])


def _unused(state: State, name: str) -> str:
    taken = {folded(who.name) for who in state.all(Survivor) if not who.hidden}
    names = (name if n == 1 else f"{name} {n}" for n in count(1))
    return next(each for each in names if folded(each) not in taken)


def train(play: Play, who: Survivor, name: str, id: str | None) -> None:
    state = play.state
    # Two trainings of one new animal may have waited together.
    namesakes = (each for each in animals_of(state, who) if folded(each.name) == folded(name))
    animal = in_sight(state, id) or next(namesakes, None)
    if animal is None:
        name = _unused(state, name)
        rated = {"rating": number(state, "animal-rating"), "slots": slots_for(state, "regular")}
        animal = Survivor(id=play.new_character_id(name), name=name, npc=True).edit(**rated)
    animal = play.put(as_companion(play, animal, who))
    if animal.orders < len(ORDERS):
        play.edit(animal, orders=animal.orders + 1)
        AnimalTold.tell(play, "learns", animal, term=list(ORDERS)[animal.orders])
    else:
        AnimalTold.tell(play, "knows", animal)


def ordered(play: Play, who: Survivor, trial: Trial, typed: str) -> Trial:
    """With no name, the order goes to the character's best trained animal, if there is one."""
    own = [animal for animal in animals_of(play.state, who) if not animal.down]
    animal = play.character(Survivor, typed) if typed else max(own, key=lambda a: a.orders, default=None)
    if animal is None:
        return trial
    refuse_hidden(animal)
    if not animal.npc:
        raise Impossible(_("{name} is not an NPC.", name=animal.name))
    play.rule(not animal.down, _("{name} is down, and cannot act.", name=animal.name))
    must_be_together(play, who, animal)
    learnt = [Factor(key="trained-animal", weight=1)] * (trial.subject in list(ORDERS)[: animal.orders])
    options = {**trial.options, "name": animal.name, "animal": animal.id}
    return trial.edit(options=options, given=(*trial.given, *learnt))


def obey(play: Play, who: Survivor, trial: Trial) -> None:
    if animal := in_sight(play.state, trial.options.get("animal")):
        AnimalTold.tell(play, "obeys", animal, who)
        fight, own = fight_of(play.state, who), animal.companion_of == who.id
        if trial.subject == "combat-order" and own and fight and not fight_of(play.state, animal):
            join(play, fight, [animal], fight.sides(play.state)[who.id])


TERMS = terms_under(
    _("Tasks"),
    25,
    Term(
        _("Trained animals"),
        _(
            "An animal that is trained becomes its trainer's companion, with a sheet of its own. Each "
            "success teaches it one more kind of order: simple, then complex, then combat."
        ),
        play="task Ruth train-animal --name Rex --kept 15; task Ruth simple-order --name Rex",
        also="animal, pet",
        rulings=ruled("animal-orders animal-rating"),
    ),
)
