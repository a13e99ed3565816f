"""Counters on a sheet that stand for things on the table, as campaigns of format 1 hold them."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from tablewright.games.survival.book.help import terms_under
from tablewright.games.survival.book.leavings import COUNTED_AS
from tablewright.games.survival.book.vocabulary import named, term
from tablewright.games.survival.preparations.morale import points_of, raise_morale
from tablewright.games.survival.preparations.outcomes import leave, planned
from tablewright.games.survival.state.camps import camp_of
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fields import one_of
from tablewright.games.survival.state.morale import MOST_MORALE
from tablewright.games.survival.state.offering import is_own
from tablewright.games.survival.state.prepared import is_of_party
from tablewright.games.survival.state.roll_records import Trial
from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer, OwnCharacter
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import _
from tablewright.refusal import Impossible


class CounterUsed(Fact):
    key = "survival.counter-used.1"
    lines: ClassVar = {"used": _("{name} puts {term} ×{n} on the table, and has {of} left on the sheet.")}


def usable_counters(who: Survivor) -> dict[str, int]:
    return {name: n for name, n in who.counters.items() if name in COUNTED_AS and n > 0}


class UseCounter(Command):
    word = "use-counter"
    title = _("Put a counter on the table")
    summary = _("Turn a point of a counter such as Traps or Rumors into the thing itself, with no test.")
    gm_only = True

    character: OwnCharacter
    counter: Annotated[str, Ask(_("Counter"), positional=True, choices=one_of(COUNTED_AS))]
    name: Annotated[str, Ask(_("Name"), _("Of the trap, the contact or the animal."), rare=True)] = ""

    def decide(self, play: Play) -> None:
        who = play.character(Survivor, self.character)
        unknown = _("No counter called “{name}” stands for a thing on the table.", name=self.counter[:60])
        counter = named(self.counter, {name: term(name) for name in COUNTED_AS}, unknown)
        if not (held := usable_counters(who).get(counter, 0)):
            raise Impossible(_("{name} has no points of {what}.", name=who.name, what=term(counter)))
        camp = camp_of(play.state, who)
        lacking = [each for each in COUNTED_AS[counter] if not (camp and each in (*camp.works, "camp"))]
        if not lacking:
            raise Impossible(_("The camp has all that {what} can give. It keeps.", what=term(counter)))
        together = counter == "Morale" and is_of_party(who)
        used = min(held, MOST_MORALE - points_of(play.state)) if together else 1
        if not used:
            raise Impossible(_("Morale is at its most, {most}.", most=MOST_MORALE))
        counters = {name: n - used * (name == counter) for name, n in who.counters.items()}
        play.edit(who, counters={name: n for name, n in counters.items() if n or name != counter})
        CounterUsed.tell(play, "used", who, term=counter, n=used, of=held - used, part="gear")
        if together:
            raise_morale(play, used)
        else:
            deed = Trial(character=who.id, skill="", rating=0, difficulty=0, subject=counter)
            leave(play, planned(play, deed, lacking[0], self.name))

    @offered(Survivor, 500, when=is_own)
    def beside_character(cls, who: Survivor, state: State, viewer: Viewer) -> Iterator[Offer]:
        for counter, n in usable_counters(who).items():
            label = _("Put on the table: {what} ({n})", what=term(counter), n=n)
            yield cls.offer(label, {"character": who.id, "counter": counter})


TERMS = terms_under(
    _("Tasks"),
    27,
    Term(
        _("Counters"),
        _(
            "A sheet can keep any number under a name. A point of Traps, Rumors, Contacts, Morale, Animal "
            "training, Shelter, Camp safety or Camp comfort can be put on the table as the thing itself."
        ),
        play="adjust Ruth --counter Traps=2; use-counter Ruth Traps",
    ),
)
