"""The questions of one form. A script asks them in order, and each answer may shape the next."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from tablewright.dice.source import TypedDice
from tablewright.games.survival.book import odds
from tablewright.games.survival.book.circumstances import LABELS, weight_in
from tablewright.games.survival.game import GAME
from tablewright.games.survival.rolls import reasons
from tablewright.games.survival.rolls.command_base import Testing, as_defence
from tablewright.games.survival.state.roll_records import Trial
from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.audience import Viewer
from tablewright.kernel.fields import Field, fields_of, read_command
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Refusal

_MOST_FITTING = 8


class Choice(NamedTuple):
    value: str
    label: Words
    note: Words = ""
    # Of success, where choosing it rolls.
    chance: str = ""


@dataclass(frozen=True, slots=True)
class Prompt:
    field: Field
    how: Literal["pick", "tick", "switch", "typed", "rows"]
    value: Any
    choices: Sequence[Choice] = ()
    rare: bool = False
    # Of rows, those that have their names already.
    named: Sequence[str] = ()


def choices(labels: Mapping[str, Words]) -> list[Choice]:
    return [Choice(*pair) for pair in labels.items()]


def people(characters: Iterable[Survivor]) -> list[Choice]:
    return [Choice(who.id, who.name) for who in characters]


def _texts(value: object) -> list[str]:
    values = value if isinstance(value, list | tuple) else [value]
    return [str(each) for each in values if each is not None]


def _pairs(value: object) -> Mapping[str, object]:
    if isinstance(value, Mapping):
        return value
    return dict(text.partition("=")[::2] for text in _texts(value) if text.strip())


class Interview:
    def __init__(
        self,
        state: State,
        viewer: Viewer,
        word: str,
        fixed: Mapping[str, object],
        given: Mapping[str, object],
        more: bool,
    ) -> None:
        self.state, self.viewer, self.more = state, viewer, more
        self.command = GAME.command(word)
        self.everyone = state.all(Survivor)
        self.answers: dict[str, object] = dict(fixed)
        self.prompts: list[Prompt] = []
        # The question whose choices are the buttons that send the form.
        self.last: Prompt | None = None
        # Buttons that answer and send at once, before any question.
        self.shortcuts: list[tuple[Words, dict[str, object]]] = []
        self.has_more = False
        # Said under the title: whom and what the form is about.
        self.subjects: list[Words] = []
        self.verb: Words = self.command.title
        self.fixed, self.given = fixed, given
        self._fields = {field.name: field for field in fields_of(self.command)}

    def _open(self, name: str, rare: bool) -> bool:
        """A rare question is put on request, and stays while it holds an answer."""
        if name in self.fixed or (self._fields[name].ask.gm and not self.viewer.gm):
            return False
        self.has_more |= rare
        usual = ("", "false", "False", *_texts(self._fields[name].default))
        return not rare or self.more or any(text not in usual for text in _texts(self.given.get(name)))

    def _put(self, prompt: Prompt, label: Words | None, **ask: Any) -> None:
        field = prompt.field
        asked = replace(replace(field.ask, label=label or field.ask.label, help=None), **ask)
        self.prompts.append(replace(prompt, field=replace(field, ask=asked)))
        self.answers[field.name] = prompt.value

    def own(self, name: str) -> list[Choice]:
        """The choices that the command itself declares."""
        declared = self._fields[name].ask.choices
        return [Choice(*pair) for pair in declared(self.state, self.viewer)] if declared else []

    def pick(
        self,
        name: str,
        among: Sequence[Choice] | None = None,
        default: str | None = None,
        label: Words | None = None,
        rare: bool = False,
    ) -> str:
        """One of some choices: the one given if it still fits, or else the default, or else the first."""
        if not self._open(name, rare) or not (among := self.own(name) if among is None else among):
            return "".join(_texts(self.fixed.get(name))[:1])
        values = [choice.value for choice in among]
        value = next(each for each in (*_texts(self.given.get(name)), default, *values) if each in values)
        self._put(Prompt(self._fields[name], "pick", value, among, rare), label)
        return value or ""

    def maybe(
        self,
        name: str,
        blank: Words,
        among: Sequence[Choice] | None = None,
        rare: bool = True,
        label: Words | None = None,
    ) -> str:
        """A pick that may be left alone. `blank` says what that means."""
        among = self.own(name) if among is None else among
        return self.pick(name, [Choice("", blank), *among], label=label, rare=rare) if among else ""

    def tick(
        self, name: str, among: Sequence[Choice], label: Words | None = None, rare: bool = False
    ) -> list[str]:
        if not (among and self._open(name, rare)):
            return _texts(self.fixed.get(name))
        ticked = [choice.value for choice in among if choice.value in _texts(self.given.get(name))]
        self._put(Prompt(self._fields[name], "tick", ticked, among, rare), label)
        return ticked

    def switch(
        self, name: str, default: bool = False, label: Words | None = None, rare: bool = False
    ) -> bool:
        on = str(self.given.get(name, default)).lower() == "true"
        if self._open(name, rare):
            self._put(Prompt(self._fields[name], "switch", on, rare=rare), label)
        return self.answers.get(name) is True

    def typed(
        self,
        name: str,
        default: object = None,
        label: Words | None = None,
        rare: bool = False,
        among: Sequence[Choice] = (),
        **ask: Any,
    ) -> None:
        """Text, a number, or for a mapping, a number beside each of the choices."""
        if self._open(name, rare):
            field = self._fields[name]
            value = self.given.get(name, field.default if default is None else default)
            value = _pairs(value) if field.shape == "pairs" else value
            self._put(Prompt(field, "typed", value, among, rare), label, **ask)

    def rows(
        self,
        name: str,
        default: Mapping[str, object] | None = None,
        values: Sequence[Choice] = (),
        named: Sequence[str] = (),
        label: Words | None = None,
        rare: bool = False,
        **ask: Any,
    ) -> None:
        """A mapping: the `named` keys, then others to type. Each gets a number, or one of `values`."""
        if self._open(name, rare):
            pairs = _pairs(self.given.get(name, default or {}))
            self._put(Prompt(self._fields[name], "rows", pairs, values, rare, named), label, **ask)

    def finish_with(self, name: str, among: Sequence[Choice], label: Words | None = None) -> None:
        """A last question, whose answer sends the form. Beside the rare ones it is an ordinary pick."""
        self.pick(name, among, label=label)
        if among and not self.more and name not in self.fixed:
            self.last = self.prompts.pop()

    def texts(self, name: str) -> list[str]:
        return _texts(self.answers.get(name))

    def character(self, id: object) -> Survivor | None:
        return self.state.get(Survivor, str(id))

    def actor(self) -> Survivor | None:
        own = [who for who in self.everyone if self.viewer.controls(who.id)]
        who = self.character(self.pick("character", people(own)))
        if who and "character" in self.fixed:
            self.subjects.append(who.name)
        return who

    def others(self, who: Survivor) -> list[Survivor]:
        """The living, opponents first, and among them those on their feet."""
        living = (each for each in self.everyone if each.id != who.id and not each.has("dead"))
        return sorted(living, key=lambda each: (each.side == who.side, each.down))

    def _play(self) -> Play:
        return Play(self.state, self.viewer, TypedDice(()), GAME.kinds)

    def _trials(self, **changes: object) -> list[Trial]:
        try:
            command = read_command(self.command, self.answers | changes)
            return command.framed(self._play()) if isinstance(command, Testing) else []
        except Refusal:
            return []

    def _circumstances(self) -> None:
        try:
            command: Any = read_command(self.command, self.answers)
            fitting = command.fitting(self._play())[:_MOST_FITTING]
        except Refusal:
            fitting = []
        offered = {reason.key: Choice(reason.key, reason.label, reason.effect) for reason in fitting}
        trial = next(iter(self._trials()), None) if self.more or "circumstances" in self.given else None
        wanted = LABELS if self.more else _texts(self.given.get("circumstances"))
        for key in wanted:
            if trial and key not in offered and (weight := weight_in(trial.contexts, key)):
                offered[key] = Choice(key, LABELS[key], f"{weight:+}")
        self.tick("circumstances", list(offered.values()), _("What else counts?"))

    def _with_odds(self, name: str, choice: Choice) -> Choice:
        for trial in self._trials(**{name: choice.value}):
            if not trial.open_to(self.viewer):
                break
            counted = reasons.counting(self.state, trial, reasons.gathered(self.state, trial))
            with suppress(Refusal):
                return choice._replace(chance=f"{odds.percent(reasons.net_of(self.state, counted))}%")
        return choice

    def close(self) -> None:
        """The questions that every test shares."""
        if "circumstances" not in self._fields:
            return
        self._circumstances()
        for name in ("advantage", "disadvantage"):
            if name not in self.answers:
                self.typed(name, rare=True)
        self.answers["without"] = _texts(self.given.get("without"))
        if issubclass(self.command, Testing):
            for name in ("ask", "covered", "secret", "private"):
                if name not in self.answers:
                    self.switch(name, rare=True)
            self.typed("label", label=_("What is the roll for?"), rare=True)
            trial = next(iter(self._trials()), None)
            if trial and not as_defence(self._play(), trial):
                self.verb = _("Ask") if self.answers.get("ask") and trial.secrecy != "secret" else _("Roll")
        if self.last and len(self._trials()) == 1:
            noted = [self._with_odds(self.last.field.name, choice) for choice in self.last.choices]
            self.last = replace(self.last, choices=noted)


Script = Callable[[Interview], None]
