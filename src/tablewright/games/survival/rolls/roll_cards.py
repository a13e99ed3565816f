"""How a roll is told: in full, or in outline to those who may not know the ratings in it."""

from collections.abc import Mapping
from typing import Literal

from tablewright.games.survival.book import odds
from tablewright.games.survival.book.odds import Outcome
from tablewright.games.survival.state.roll_records import Factor, Trial
from tablewright.kernel.event import Die, Event, Shown
from tablewright.phrase import Phrase, Words, _, joined

Occasion = Literal["rolled", "amended", "revealed"]

_OCCASIONS: Mapping[str, Phrase] = {"amended": _("Amended:"), "revealed": _("Revealed:")}


def _unused(struck: tuple[Factor, ...]) -> Words:
    return _("Not counted: {reasons}.", reasons=joined(each.words() for each in struck)) if struck else ""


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
    occasion: Occasion = "rolled"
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
        return joined(filter(None, [_OCCASIONS.get(self.occasion), line, _unused(self.struck)]), " ")

    def outline(self) -> "Outlined":
        trial = self.trial
        return Outlined(
            **self.model_dump(include={"roll", "name", "target", "kept", "outcome", "typed", "occasion"}),
            trial=trial.outline(),
            factors=trial.evident(self.factors),
            struck=trial.evident(self.struck),
        )

    def replaces(self, other: Event) -> bool:
        return isinstance(other, Outlined) and other.roll == self.roll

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


class Outlined(Event):
    """The die that counts and its verdict."""

    key = "survival.tested-in-outline.1"

    roll: str
    name: str
    target: str
    trial: Trial
    factors: tuple[Factor, ...]
    struck: tuple[Factor, ...]
    kept: int
    outcome: Outcome
    typed: bool
    occasion: Occasion

    def words(self) -> Words:
        test = self.trial.heading(self.name)
        line = _(
            "{test}: the ratings are secret. The die that counts is {die}: {outcome}.",
            test=_("{test} against {name}", test=test, name=self.target) if self.target else test,
            # Not called a real die, since it may be one that the table added.
            die=self.kept,
            outcome=odds.OUTCOMES[self.outcome],
        )
        counted = self.factors and _("Counted: {reasons}.", reasons=joined(f.words() for f in self.factors))
        parts = [_OCCASIONS.get(self.occasion), line, counted, _unused(self.struck)]
        return joined(filter(None, parts), " ")

    def shown(self) -> Shown:
        return Shown((Die(sides=odds.SIDES, face=self.kept),), self.outcome, self.kept, typed=self.typed)

    def report(self) -> dict[str, object]:
        return {
            **self.model_dump(include={"roll", "kept", "outcome", "typed"}),
            "skill": self.trial.skill,
            "character": self.name,
            "label": self.trial.label or None,
            "total": self.kept,
            "reasons": {factor.key: factor.weight for factor in self.factors},
        }

    def about(self) -> str:
        return self.roll
