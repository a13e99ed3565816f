"""A game, and the three things asked of one: decide, preview and offer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pkgutil import iter_modules, resolve_name
from types import ModuleType
from typing import Any

from tablewright.dice.source import Dice, TypedDice
from tablewright.kernel import common, free_roll, proposals
from tablewright.kernel import event as events
from tablewright.kernel.audience import GM_ONLY, Audience, Viewer
from tablewright.kernel.change import Change
from tablewright.kernel.command import Command, Offer, Preview, Reason, Rolling
from tablewright.kernel.event import Event, Overridden, Told
from tablewright.kernel.fields import fields_of, read_command
from tablewright.kernel.limits import refuse_growth
from tablewright.kernel.names import folded, hint
from tablewright.kernel.offers import Offerings
from tablewright.kernel.play import Accepted, NoDice, Play
from tablewright.kernel.proposals import Approve, Approved, Proposal
from tablewright.kernel.record import Character, Record
from tablewright.kernel.state import State, changes_between
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible, NotAllowed, Refusal, Unreadable


@dataclass(frozen=True, slots=True)
class Decision:
    told: tuple[Told, ...]
    changes: tuple[Change, ...]
    # The counters that moved.
    counters: Mapping[str, int]
    rolled: bool


def heard_by(told: Iterable[Told]) -> Audience:
    """Everyone who is told any of these."""
    audience = GM_ONLY
    for each in told:
        audience |= each.audience
    return audience


class _Watched:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.used = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._dice, name)

    def faces(self, count: int, sides: int) -> list[int]:
        self.used = True
        return self._dice.faces(count, sides)


def modules_in(*folders: ModuleType) -> tuple[ModuleType, ...]:
    """Every module of these packages, so that a new one needs no entry in a list."""
    names = (each.name for folder in folders for each in iter_modules(folder.__path__, f"{folder.__name__}."))
    return tuple(map(resolve_name, names))


@dataclass(frozen=True)
class Game:
    key: str
    title: Words
    # Every command, event and record defined in these modules belongs to the game.
    modules: tuple[ModuleType, ...]
    # A new campaign's first entry. Its fields are the options of a new table.
    opening: type[Command]
    # A character as the arguments of the `add-character` that would make it again: its sheet file.
    sheet: Callable[[State, Character], Mapping[str, object]]
    # The number of the game session under way.
    session: Callable[[State], int]
    suggest: Callable[[State, Viewer], Iterable[Offer]] = lambda state, viewer: ()

    def _declared(self, base: type, attribute: str) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for module in (events, common, free_roll, proposals, *self.modules):
            for value in vars(module).values():
                mine = isinstance(value, type) and value.__module__ == module.__name__
                name = getattr(value, attribute, None) if mine and issubclass(value, base) else None
                if name and found.setdefault(name, value) is not value:
                    raise TypeError(f"{value} and {found[name]} are both called {name!r}")
        return found

    @cached_property
    def commands(self) -> Mapping[str, type[Command]]:
        return {word: c for word, c in self._declared(Command, "word").items() if c is not self.opening}

    @cached_property
    def events(self) -> Mapping[str, type[Event]]:
        return self._declared(Event, "key")

    @cached_property
    def kinds(self) -> Mapping[str, type[Record]]:
        return self._declared(Record, "kind")

    @cached_property
    def _offerings(self) -> Offerings:
        return Offerings(self.commands.values(), self.kinds.values())

    def command(self, word: str) -> type[Command]:
        if command := self.commands.get(folded(word).replace(" ", "-")):
            return command
        unknown = _("{game} has no command called “{word}”.", game=self.title, word=word[:60])
        raise Unreadable(joined([unknown, *hint(word, list(self.commands))], " "))

    def decide(self, state: State, command: Command, actor: Viewer, dice: Dice) -> Decision:
        faces = _faces(state, command, actor)
        typed = TypedDice(faces)
        own = _Watched(dice)
        watched = _Watched(typed) if faces else own
        play = self._play(state, command, actor, watched, own_dice=own, typed=bool(faces))
        with suppress(Accepted):
            self._carry_out(command, play)
            typed.finish()
        if request := play.waits_on:
            _refuse_faults(state, play.state)
            play = self._play(state, command, actor, NoDice())
            proposals.submit(play, request, [command], own=True)
        for told in play.told:
            if told.event.key not in self.events:
                # Once stored, its entry could never be read.
                raise TypeError(f"{type(told.event)} is in none of the modules of {self.key}")
        if play.overridden:
            play.tell(Overridden(), heard_by(play.told))
        rolled = watched.used or own.used or any(told.event.shown() for told in play.told)
        decision = _conclude(state, play, rolled)
        refuse_growth(state, play, decision.changes)
        return _conclude(state, play, rolled) if play.mark_overtaken(state, decision.changes) else decision

    def _carry_out(self, command: Command, play: Play) -> None:
        if isinstance(command, Approve):
            self._approve(command, play)
        else:
            command.require_rules(play)
            command.decide(play)
        for request, commands in play.proposed:
            proposals.submit(play, request, commands, own=False)

    def _approve(self, command: Approve, play: Play) -> None:
        gm, proposal = play.actor, proposals.find(play, command.request)
        command.decide(play)
        play.actor, play.granted = proposal.actor(gm), True
        for step in proposal.steps:
            asked = read_command(self.command(step.word), step.args)
            asked.require_rules(play)
            asked.decide(play)
        play.told.insert(0, Told(Approved(), heard_by(play.told) | proposal.audience))

    def preview(self, seen: State, command: Command, actor: Viewer) -> Preview | None:
        return command.preview(self._play(seen, command, actor, NoDice()))

    def fitting(self, seen: State, command: Command, actor: Viewer) -> tuple[Reason, ...]:
        return tuple(command.fitting(self._play(seen, command, actor, NoDice())))

    def suggestions(self, seen: State, actor: Viewer) -> list[Offer]:
        """What may be worth doing now. Those that `allows` passes are the seat's offers."""
        return [
            *self.suggest(seen, actor),
            *self._offerings.suggest(seen, actor),
            *proposals.suggest(seen, actor),
        ]

    def allows(self, seen: State, offer: Offer, actor: Viewer) -> bool:
        """A one-tap offer is tried up to its first die, so offers and commands share their checks."""
        if offer.asks:
            return actor.gm or not offer.command.gm_only
        try:
            command = read_command(offer.command, offer.args)
            play = self._play(seen, command, actor, NoDice(), trial=True)
            self._carry_out(command, play)
            _refuse_faults(seen, play.state)
        except Accepted:
            return True
        except Refusal:
            return False
        return True

    def admit(self, command: Command, actor: Viewer) -> None:
        """Refuse a command, or a field of one, that is the GM's alone."""
        if not actor.gm:
            if command.gm_only:
                raise NotAllowed(_("Only the GM can do that."))
            for each in fields_of(type(command)):
                if (
                    each.ask.gm
                    and each.name not in command.proposed
                    and getattr(command, each.name) != each.default
                ):
                    raise NotAllowed(_("Only the GM can set “{field}”.", field=each.ask.label))

    def _play(self, state: State, command: Command, actor: Viewer, dice: Dice, **how: Any) -> Play:
        self.admit(command, actor)
        return Play(state, actor, dice, self.kinds, override=command.override, **how)

    def take_back(self, state: State, changes: Iterable[Change], actor: Viewer, told: Told) -> Decision:
        play = Play(state, actor, NoDice(), self.kinds)
        play.take_back(changes)
        play.told.append(told)
        return _conclude(state, play, rolled=False)


def _faces(state: State, command: Command, actor: Viewer) -> tuple[int, ...]:
    """What real dice showed. A request keeps the faces that came with it, unless the GM gives others."""
    if isinstance(command, Approve) and not command.faces and actor.gm:
        asked = (each for each in state.all(Proposal) if command.request in (None, "", each.id))
        return tuple(face for each in asked for step in each.steps for face in step.args.get("faces", ()))
    return command.faces if isinstance(command, Rolling) else ()


def _refuse_faults(old: State, new: State) -> None:
    for id, record in new.records.items():
        if old.records.get(id) is not record and (fault := record.fault()):
            raise Impossible(fault)


def _conclude(state: State, play: Play, rolled: bool) -> Decision:
    if not play.told:
        raise Impossible(_("That would change nothing."))
    _refuse_faults(state, play.state)
    counters = {name: n for name, n in play.state.counters.items() if state.counters.get(name) != n}
    return Decision(tuple(play.told), changes_between(state, play.state), counters, rolled)
