"""What a player must ask the GM for: whatever falls on everybody, or lifts what was imposed."""

from typing import ClassVar

from tablewright.games.survival.book.help import terms_under
from tablewright.games.survival.book.vocabulary import HOUR, duration
from tablewright.games.survival.rolls.choices import Choices, in_words
from tablewright.games.survival.rolls.roll_cards import counted_in
from tablewright.games.survival.rolls.timing import check_time, minutes_due, minutes_on_the_clock
from tablewright.games.survival.rolls.tolls import Toll, toll_of
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.fights import Fight
from tablewright.games.survival.state.roll_records import Factor, Trial
from tablewright.games.survival.state.settings import number
from tablewright.games.survival.state.survivor import Survivor, current
from tablewright.games.survival.state.world import DAY, Clock
from tablewright.kernel.event import Proposed
from tablewright.kernel.glossary import Term
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, counted, joined

# One character does these while the others get on with their day.
_OWN_WORK = ("treat", "craft")


class AsksFor(Fact, Proposed):
    key = "survival.asks-for.1"
    lines: ClassVar = {
        "lift": _("{name} asks to clear a condition: {term}."),
        "rest": counted(
            "{name} asks to rest for {n} hour, which ends a condition: {term}.",
            "{name} asks to rest for {n} hours, which ends a condition: {term}.",
            0,
        ),
        "rest-harms": counted(
            "{name} asks to rest for {n} hour. Meanwhile, harm comes to {thing}.",
            "{name} asks to rest for {n} hours. Meanwhile, harm comes to {thing}.",
            0,
        ),
        "rest-ends-day": counted(
            "{name} asks to rest for {n} hour, which runs into the next day.",
            "{name} asks to rest for {n} hours, which runs into the next day.",
            0,
        ),
        "rest-in-fight": counted(
            "{name} asks to rest for {n} hour, while others are in a fight.",
            "{name} asks to rest for {n} hours, while others are in a fight.",
            0,
        ),
        "rest-only": counted("{name} asks to rest for {n} hour.", "{name} asks to rest for {n} hours.", 0),
        "slower": _("{name} asks for the work to take twice as long, which moves the clock on."),
    }

    def words(self) -> Words:
        if self.what == "rest" and self.thing:
            return joined([super().words(), _("Harm meanwhile: {names}.", names=self.thing)], " ")
        return super().words()

    def without_forecast(self) -> Proposed | None:
        return self.edit(what="rest-only") if self.what.startswith("rest") else None


class AsksToTry(Proposed):
    key = "survival.asks-to-try.1"

    name: str
    # Only what it is called.
    trial: Trial
    # With none, it is an ambush.
    minutes: int
    # Those whom a hazard will harm meanwhile.
    exposed: tuple[str, ...]
    choices: Choices
    given: tuple[Factor, ...]
    # What real dice showed, if they were thrown before asking.
    faces: tuple[int, ...] = ()
    toll: Toll = Toll()

    def without_forecast(self) -> Proposed:
        return self.edit(exposed=(), toll=Toll())

    def words(self) -> Words:
        what, time = self.trial.what, duration(self.minutes)
        at_risk = [name for name in self.exposed if all(name != each.name for each in self.toll.harmed)]
        parts = [
            _(
                "{name} asks to spend {time}, which moves the clock on: {what}.",
                name=self.name,
                time=time,
                what=what,
            )
            if self.minutes
            else _("{name} asks to spring an ambush, which starts a fight for everybody.", name=self.name),
            *self.toll.sentences(),
            at_risk and _("Exposed to harm meanwhile: {names}.", names=joined(at_risk)),
            self.choices and in_words(self.choices),
            counted_in(self.given),
            self.faces and _("Real dice, already thrown: {faces}.", faces=joined(map(str, self.faces))),
        ]
        return joined(filter(None, parts), " ")


def _can_spare(state: State, minutes: int) -> bool:
    """Whether the hours break into no fight, and leave everybody a night's rest."""
    clock = state.one(Clock)
    return clock.minutes + minutes + number(state, "rest-hours") * HOUR <= DAY and not state.all(Fight)


def ask_for_tests(play: Play, trials: list[Trial], choices: Choices, faces: tuple[int, ...] = ()) -> None:
    """A covered or private test needs no request, since it does nothing until the GM reveals it."""
    for trial in trials:
        check_time(play, trial)
    for trial in () if play.actor.gm else trials:
        minutes = minutes_on_the_clock(play.state, trial)
        exposed = tuple(who.name for who in play.known(Survivor) if who.exposures) if minutes else ()
        free = not minutes or (trial.purpose in _OWN_WORK and not exposed and _can_spare(play.state, minutes))
        if trial.secrecy == "open" and (not free or trial.purpose == "ambush"):
            called = trial.model_dump(include={"character", "skill", "purpose", "subject", "label"})
            play.needs_gm(
                AsksToTry(
                    name=current(play, trial.character).name,
                    trial=Trial(**called, rating=0, difficulty=0),
                    minutes=minutes_due(play.state, trial),
                    exposed=exposed,
                    choices=choices,
                    given=trial.given,
                    faces=faces,
                    toll=toll_of(play, trial) if minutes else Toll(),
                )
            )


TERMS = terms_under(
    _("Characters and the table"),
    4,
    Term(
        _("Requests to the GM"),
        _(
            "A player asks before a task that moves the clock, an ambush, clearing a condition "
            "that was imposed, mending an item by hand, or changing wound slots while wounded. The GM "
            "grants the request or says no."
        ),
        given="condition Ruth restrained; condition Ruth restrained --off --as Ruth",
        play="approve; task Ruth travel 8 --as Ruth; deny",
        also="request, permission, grant",
    ),
)
