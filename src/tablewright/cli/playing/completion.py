"""Completion at the prompt: commands, flags, names and choices, as the seat may know them."""

import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from tablewright.cli.console.output import one_line, printable
from tablewright.cli.syntax.arguments import flag_in, flags_of, name_for_id, positionals
from tablewright.cli.syntax.script import split_unfinished
from tablewright.kernel.command import Command
from tablewright.kernel.fields import Field
from tablewright.kernel.names import folded
from tablewright.kernel.state import Character
from tablewright.phrase import Words, _
from tablewright.present.narration import commands_for
from tablewright.refusal import Refusal
from tablewright.table.view import View

# What to type, and what it means.
Candidates = Iterable[tuple[str, Words]]

_SHARED = {"--as": _("As this character's player"), "--preview": _("Show the odds, and do nothing")}


class Completions(Completer):
    def __init__(self, view: Callable[[], View], extras: Mapping[str, Words]) -> None:
        self._view, self._extras = view, extras

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        try:
            words, partial, length = split_unfinished(document.text_before_cursor)
            candidates = list(self._candidates(self._view(), words, partial))
        except Refusal:
            return
        wanted = folded(partial)
        matching = [pair for pair in candidates if f" {wanted}" in f" {folded(pair[0])}"]
        for text, meaning in sorted(matching, key=lambda pair: not folded(pair[0]).startswith(wanted)):
            about = one_line(meaning)
            yield Completion(shlex.quote(text), -length, printable(text), "" if about == text else about)

    def _candidates(self, view: View, words: list[str], partial: str) -> Candidates:
        if words[-1:] == ["--as"] or words == ["as"]:
            return [(character.name, "") for character in view.state.all(Character)]
        if "--as" in words:
            place = words.index("--as")
            words = words[:place] + words[place + 2 :]
        if words in ([], ["help"]):
            commands = [(command.word, command.title) for command in commands_for(view)]
            return commands if words else [*commands, *self._extras.items()]
        return _arguments(view, view.game.command(words[0]), words[1:], partial)


def _arguments(view: View, command: type[Command], words: list[str], partial: str) -> Candidates:
    flags = flags_of(command)
    waiting: Field | None = None
    filled = 0
    for word in words:
        flag, attached = flag_in(word)
        filled += not flag and waiting is None
        field = flags.get(flag)
        waiting = field if field and field.type is not bool and attached is None else None
    if waiting:
        return _values(view, waiting)
    places = positionals(command)
    unfilled = places[filled:] or [field for field in places[-1:] if field.shape != "one"]
    if unfilled and not partial.startswith("-"):
        return _values(view, unfilled[0])
    return [
        (flag, field.ask.label)
        for flag, field in flags.items()
        if field.open_to(view.viewer) and (field.shape != "one" or flag not in words)
    ] + list(_SHARED.items())


def _values(view: View, field: Field) -> Candidates:
    choices, ending = field.choices(view.state, view.viewer), "=" * (field.shape == "pairs")
    return [(name_for_id(view.state, field, value) + ending, label) for value, label in choices]
