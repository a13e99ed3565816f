"""How a roll is told: in full, or in outline to those who may not know the ratings in it."""

from collections.abc import Mapping
from typing import Literal

from tablewright.games.survival.book import odds
from tablewright.games.survival.book.odds import Outcome
from tablewright.games.survival.state.roll_records import Factor, Trial
from tablewright.kernel.event import Die, Event, Shown
from tablewright.phrase import Phrase, Words, _, joined

_OCCASIONS: Mapping[str, Phrase] = {"amended": _("Amended:"), "revealed": _("Revealed:")}


class Card(Event):
    """What both tellings of a roll hold."""

    roll: str
    name: str
    target: str = ""
    # Those whom it was against, where no one of them is its target.
    rivals: tuple[str, ...] = ()
    trial: Trial
    factors: tuple[Factor, ...]
    # The reasons that would have counted, had nobody struck them out.
    struck: tuple[Factor, ...] = ()
    kept: int
    outcome: Outcome
    typed: bool = False
    occasion: Literal["rolled", "amended", "revealed"] = "rolled"

    def _heading(self) -> Words:
        test = self.trial.heading(self.name)
        return _("{test} against {names}", test=test, names=joined(self.rivals)) if self.rivals else test

    def _said(self, *lines: Words) -> Words:
        unused = _("Not counted: {reasons}.", reasons=_listed(self.struck)) if self.struck else ""
        return joined(filter(None, [_OCCASIONS.get(self.occasion), *lines, unused]), " ")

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


class Outlined(Card):
    """The die that counts and its verdict."""

    key = "survival.tested-in-outline.1"

    def words(self) -> Words:
        test = self._heading()
        line = _(
            "{test}: the ratings are secret. The die that counts is {die}: {outcome}.",
            test=_("{test} against {name}", test=test, name=self.target) if self.target else test,
            # Not called a real die, since it may be one that the table added.
            die=self.kept,
            outcome=odds.OUTCOMES[self.outcome],
        )
        return self._said(line, counted_in(self.factors))

    def shown(self) -> Shown:
        return Shown((Die(sides=odds.SIDES, face=self.kept),), self.outcome, self.kept, typed=self.typed)


class Rolled(Card):
    key = "survival.tested.1"

    net: int
    faces: tuple[int, ...]

    def words(self) -> Words:
        trial = self.trial
        difficulty: Words = str(trial.difficulty)
        if self.target:
            difficulty = _("{name}'s {difficulty}", name=self.target, difficulty=trial.difficulty)
        net: Words = f"{self.net:+}" if self.net else "0"
        if any(factor.key != "rating" for factor in self.factors):
            net = _("{net} ({reasons})", net=net, reasons=_listed(self.factors))
        dice: Words = joined(self.faces)
        if len(self.faces) > 1:
            dice = _("{faces}, keeps {kept}", faces=dice, kept=self.kept)
        line = _(
            "{test}: {rating} against {difficulty}, net {net}. Rolls {dice}: {outcome}.",
            test=self._heading(),
            rating=trial.rating,
            difficulty=difficulty,
            net=net,
            dice=_("{dice} (real dice)", dice=dice) if self.typed else dice,
            outcome=odds.OUTCOMES[self.outcome],
        )
        return self._said(line)

    def outline(self) -> Outlined:
        return Outlined(
            **self.model_dump(include={"roll", "name", "target", "kept", "outcome", "typed", "occasion"}),
            rivals=self.rivals,
            trial=self.trial.outline(),
            factors=self.trial.evident(self.factors),
            struck=self.trial.evident(self.struck),
        )

    def replaces(self, other: Event) -> bool:
        return isinstance(other, Outlined) and other.roll == self.roll

    def shown(self) -> Shown:
        kept = self.faces.index(self.kept)
        dice = (Die(sides=odds.SIDES, face=face, kept=at == kept) for at, face in enumerate(self.faces))
        return Shown(tuple(dice), self.outcome, self.kept, typed=self.typed)

    def report(self) -> dict[str, object]:
        numbers = self.trial.model_dump(include={"rating", "difficulty"})
        dice = {"net": self.net, "faces": self.faces, "reading": odds.reading(self.net)}
        return super().report() | numbers | dice


def _listed(factors: tuple[Factor, ...]) -> Words:
    return joined(factor.words() for factor in factors)


def counted_in(factors: tuple[Factor, ...]) -> Words:
    return _("Counted: {reasons}.", reasons=_listed(factors)) if factors else ""
