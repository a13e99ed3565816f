"""A test before its dice, the roll that it becomes, and how both are told."""

from collections.abc import Mapping, Sequence
from typing import Literal, Self

from pydantic import Field

from tablewright.games.survival import odds
from tablewright.games.survival.circumstances import ORDINARY, circumstance_label
from tablewright.games.survival.odds import Outcome
from tablewright.games.survival.survivor import Survivor, in_sight
from tablewright.games.survival.terms import belonging, term
from tablewright.games.survival.titles import TITLES
from tablewright.kernel.audience import EVERYONE, GM_ONLY, Audience, Viewer, only
from tablewright.kernel.event import Die, Event, Shown
from tablewright.kernel.model import Model
from tablewright.kernel.record import Judged, Panel, Pending
from tablewright.kernel.state import State
from tablewright.phrase import Phrase, Words, _, joined

Secrecy = Literal["open", "covered", "secret", "private"]
Cost = Literal["free", "quick", "action"]


class Factor(Model):
    """Advantages if its weight is positive, disadvantages if negative."""

    key: str
    weight: int
    # It comes from the target, so it goes when the target is changed.
    versus: bool = False

    def words(self) -> Words:
        return joined([circumstance_label(self.key), f"{self.weight:+}"], " ")


class Trial(Model):
    """Who rolls against what, what it costs, and what hangs on it."""

    character: str
    skill: str
    rating: int
    difficulty: int
    # Names the rule that applies the result; `subject` says which task, power, hazard or maneuver.
    purpose: str = "test"
    subject: str = ""
    label: str = ""
    secrecy: Secrecy = "open"
    target: str | None = None
    # The roller is the one attacked, and `target` the attacker.
    defending: bool = False
    contexts: tuple[str, ...] = ORDINARY
    given: tuple[Factor, ...] = ()
    struck: tuple[str, ...] = ()
    item: str | None = None
    track: str | None = None
    amount: int = 0
    options: dict[str, str] = Field(default_factory=dict)
    gains: dict[str, int] = Field(default_factory=dict)
    # Paid once, whatever the dice say and however often they are judged.
    cost: Cost = "free"
    spends: dict[str, int] = Field(default_factory=dict)
    shots: int = 0
    # The clock when it was asked for, so that work asked of several people at once overlaps.
    starts: tuple[int, int] = (0, 0)
    minutes: int = 0
    # One command made it along with others, so its card may hold several rolls.
    batched: bool = False

    @classmethod
    def by(cls, who: Survivor, skill: str, difficulty: int, **details: object) -> "Trial":
        basics = {"character": who.id, "skill": skill, "rating": who.skill(skill), "difficulty": difficulty}
        return cls.model_validate(basics | details)

    @property
    def title(self) -> Words:
        """The task or hazard by its translatable name, or the table's own words for it."""
        own_words = self.purpose == "power"
        return (
            belonging(self.subject) if own_words else TITLES.get(self.subject or self.purpose, self.subject)
        )

    @property
    def attacker(self) -> str | None:
        return self.target if self.defending else self.character

    @property
    def victim(self) -> str | None:
        return self.character if self.defending else self.target

    @property
    def audience(self) -> Audience:
        """Who may know the dice."""
        if self.secrecy == "private":
            return only(self.character)
        return EVERYONE if self.secrecy == "open" else GM_ONLY

    def bare(self) -> "Trial":
        """All that the players know of a covered test."""
        return Trial(character=self.character, skill=self.skill, rating=0, difficulty=0, secrecy="covered")

    @property
    def what(self) -> Words:
        """The skill, and what it is for."""
        about = joined(filter(None, (self.title, self.label)), ": ")
        if self.purpose == "initiative":
            return about
        return (
            _("{basics} ({about})", basics=term(self.skill), about=about) if str(about) else term(self.skill)
        )

    def heading(self, name: str) -> Words:
        return _("{name}, {skill}", name=name, skill=self.what)


class Pick(Model):
    """An entry of the exceptional or catastrophic menu, and the place of a chosen wound."""

    effect: str
    location: str | None = None


class Roll(Judged):
    kind = "roll"

    trial: Trial
    factors: tuple[Factor, ...]
    net: int
    # Every die thrown for it. An amendment may leave some unused.
    thrown: tuple[int, ...]
    # When only the kept die was typed in, the net that it was kept from.
    kept_from: int | None = None
    typed: bool = False
    # Its costs and effects wait for the reveal.
    held: bool = False
    scatter: tuple[int, ...] = ()
    pick: Pick | None = None

    def seen_by(self, viewer: Viewer, state: State) -> Self | None:
        return self if self.trial.audience.includes(viewer) else None

    @property
    def faces(self) -> tuple[int, ...]:
        return self.thrown[: odds.dice_for(self.net) - abs(self.kept_from or 0)]

    @property
    def outcome(self) -> Outcome:
        return odds.outcome_of(odds.kept_of(self.faces, self.net))

    @property
    def succeeded(self) -> bool:
        return odds.succeeds(self.outcome)

    @property
    def minutes(self) -> int:
        usual = self.trial.minutes
        return {"faster": usual - usual // 2, "slower": 2 * usual}.get(
            self.pick.effect if self.pick else "", usual
        )

    def panel(self, state: State) -> Panel | None:
        if not (self.held and (who := state.get(Survivor, self.trial.character))):
            return None
        return Panel(_("Not yet revealed"), ((self.trial.heading(who.name), odds.OUTCOMES[self.outcome]),))


class Request(Pending):
    """A test that waits for its roller: one that the GM asked for, a defence, a night's recovery."""

    kind = "request"

    trial: Trial
    times: int = 1
    # The roller may use another skill.
    any_skill: bool = False

    def seen_by(self, viewer: Viewer, state: State) -> Self | None:
        trial = self.trial
        if not all(in_sight(state, id) for id in (trial.character, trial.target) if id):
            return None
        if trial.secrecy == "covered":
            return self.edit(trial=trial.bare())
        return self if trial.audience.includes(viewer) else None

    def question(self, state: State) -> Words:
        who, other = (state.get(Survivor, id) for id in (self.trial.character, self.trial.target))
        if self.trial.defending and who and other:
            return _(
                "{other} attacks {name}: defend with {skill}.",
                other=other.name,
                name=who.name,
                skill=term(self.trial.skill),
            )
        return _to_roll(self.trial.heading(who.name if who else ""), self.times)


def requests_of(state: State, who: Survivor, purpose: str | None = None) -> list[Request]:
    return [r for r in state.all(Request) if r.character == who.id and purpose in (None, r.trial.purpose)]


def _to_roll(test: Words, times: int) -> Words:
    if times > 1:
        return _("To roll {n} times: {test}.", n=times, test=test)
    return _("To roll: {test}.", test=test)


class Asked(Event):
    key = "survival.asked.1"

    name: str
    trial: Trial
    times: int = 1

    def words(self) -> Words:
        return _to_roll(self.trial.heading(self.name), self.times)

    def speaks_for(self, other: Event) -> bool:
        return isinstance(other, Asked) and (other.trial.what, other.times) == (self.trial.what, self.times)

    def words_with(self, others: Sequence[Event]) -> Words:
        names = joined(each.name for each in (self, *others) if isinstance(each, Asked))
        return _to_roll(_("{test}, for each of {names}", test=self.trial.what, names=names), self.times)


_OCCASIONS: Mapping[str, Phrase] = {"amended": _("Amended:"), "revealed": _("Revealed:")}


class Rolled(Event):
    key = "survival.tested.1"

    roll: str
    name: str
    target: str = ""
    trial: Trial
    factors: tuple[Factor, ...]
    net: int
    faces: tuple[int, ...]
    kept: int
    outcome: Outcome
    typed: bool = False
    occasion: Literal["rolled", "amended", "revealed"] = "rolled"
    # The reasons that would have counted, had nobody struck them out.
    struck: tuple[Factor, ...] = ()

    def words(self) -> Words:
        trial = self.trial
        difficulty: Words = str(trial.difficulty)
        if self.target:
            difficulty = _("{name}'s {difficulty}", name=self.target, difficulty=trial.difficulty)
        dice: Words = joined(self.faces)
        if len(self.faces) > 1:
            dice = _("{faces}, keeps {kept}", faces=dice, kept=self.kept)
        line = _(
            "{test}: {rating} against {difficulty}, net {net}. Rolls {dice}: {outcome}.",
            test=trial.heading(self.name),
            rating=trial.rating,
            difficulty=difficulty,
            net=self._net(),
            dice=_("{dice} (real dice)", dice=dice) if self.typed else dice,
            outcome=odds.OUTCOMES[self.outcome],
        )
        struck = self.struck and _("Not counted: {reasons}.", reasons=joined(f.words() for f in self.struck))
        return joined(filter(None, [_OCCASIONS.get(self.occasion), line, struck]), " ")

    def _net(self) -> Words:
        net = f"{self.net:+}" if self.net else "0"
        if all(factor.key == "rating" for factor in self.factors):
            return net
        return _("{net} ({reasons})", net=net, reasons=joined(factor.words() for factor in self.factors))

    def shown(self) -> Shown:
        kept = self.faces.index(self.kept)
        dice = (Die(sides=odds.SIDES, face=face, kept=at == kept) for at, face in enumerate(self.faces))
        return Shown(tuple(dice), self.outcome, self.kept, typed=self.typed)

    def report(self) -> dict[str, object]:
        return {
            **self.model_dump(include={"roll", "net", "faces", "kept", "outcome", "typed"}),
            **self.trial.model_dump(include={"skill", "rating", "difficulty"}),
            "character": self.name,
            "label": self.trial.label or None,
            "reading": odds.reading(self.net),
            "total": self.kept,
            "reasons": {factor.key: factor.weight for factor in self.factors},
        }

    def about(self) -> str:
        return self.roll
