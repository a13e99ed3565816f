"""A game's commands as words on a command line, read and written from their declarations.

Click does not split these words: it takes -2 for a flag, and its errors cannot be translated.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tablewright.kernel.command import Command
from tablewright.kernel.fields import Field, fields_of
from tablewright.kernel.names import folded, hint
from tablewright.kernel.record import Character
from tablewright.kernel.state import State
from tablewright.phrase import _, joined
from tablewright.refusal import Refusal, Unreadable
from tablewright.table.view import View

_FLAG = re.compile(r"(--[A-Za-z][\w-]*)(?:=(.*))?", re.DOTALL)
# Stands where a shared option was taken out, so that the flag before it cannot take the word after it.
_GAP = "\0"


def flag_in(word: str) -> tuple[str, str | None]:
    """The flag that a word opens with, or "", and any value after its equals sign."""
    match = _FLAG.fullmatch(word)
    return (match[1].lower().replace("_", "-"), match[2]) if match else ("", None)


def _value(flag: str, attached: str | None, words: Iterator[str], flags: Iterable[str]) -> str:
    # `--label --covered` is a slip, and taking it for a label would make a secret roll in the open.
    value = next(words, _GAP) if attached is None else attached
    if attached is None and (value == _GAP or flag_in(value)[0] in flags):
        raise Unreadable(_("{flag} needs a value after it.", flag=flag))
    return value


def _once(found: dict[str, Any], key: str, value: object, flag: str) -> None:
    if found.setdefault(key, value) != value:
        raise Unreadable(_("{flag} is given twice. Give it once.", flag=flag))


@dataclass(frozen=True, slots=True)
class Line:
    """Some words, with the options that belong to no one command taken out of them."""

    options: Mapping[str, str]
    words: tuple[str, ...]

    def shift(self, flags: Mapping[str, Field] | None = None) -> tuple[str | None, "Line"]:
        """The first word that is none of these flags or their values, such as a name, and the rest."""
        places = iter(enumerate(self.words))
        for place, word in places:
            flag, attached = flag_in(word)
            if field := (flags or {}).get(flag):
                if field.type is not bool and attached is None:
                    next(places, None)
            elif word not in (_GAP, "--"):
                return word, Line(self.options, self.words[:place] + self.words[place + 1 :])
        return None, self

    @property
    def loose(self) -> list[str]:
        return [word for word in self.words if word != _GAP]

    def seated(self, character: str | None) -> "Line":
        """As that character's player, unless the line itself says otherwise."""
        return self if character is None else Line({"--as": character, **self.options}, self.words)


def read_line(words: Sequence[str], valued: Sequence[str], switches: Sequence[str]) -> Line:
    options: dict[str, str] = {}
    rest = []
    remaining = iter(words)
    for word in remaining:
        flag, attached = flag_in(word)
        if word == "--":
            rest += [word, *remaining]
        elif flag in valued:
            _once(options, flag, _value(flag, attached, remaining, (*valued, *switches)), flag)
            rest.append(_GAP)
        elif flag in switches and attached is None:
            options[flag] = ""
            rest.append(_GAP)
        else:
            rest.append(word)
    return Line(options, tuple(rest))


def denial(field: Field) -> str:
    """The flag that switches a yes-or-no field off."""
    return f"--no-{field.flag[2:]}"


def flags_of(command: type[Command]) -> dict[str, Field]:
    fields = [field for field in fields_of(command) if not field.ask.positional]
    denials = {denial(field): field for field in fields if field.type is bool and field.default is not False}
    return denials | {field.flag: field for field in fields}


def read_words(command: type[Command], words: Sequence[str]) -> dict[str, object]:
    """The arguments in the words that follow a command's name, still as text."""
    flags = flags_of(command)
    args: dict[str, Any] = {}
    loose: list[str] = []
    remaining = iter(words)
    for word in remaining:
        flag, attached = flag_in(word)
        if word == "--":
            loose += remaining
        elif not flag:
            loose += [word] if word != _GAP else []
        elif (field := flags.get(flag)) is None:
            raise _unknown(command, flag)
        elif field.type is bool and field.shape == "one":
            _once(args, field.name, flag == field.flag if attached is None else attached, field.flag)
        elif field.shape == "one":
            _once(args, field.name, _value(flag, attached, remaining, flags), flag)
        else:
            args.setdefault(field.name, []).append(_value(flag, attached, remaining, flags))
    return args | _by_position(command, loose)


def _unknown(command: type[Command], flag: str) -> Refusal:
    unknown = _("There is no option called “{name}” here.", name=flag[:60])
    return Unreadable(joined([unknown, *hint(folded(flag), list(flags_of(command)))], " "))


def positionals(command: type[Command]) -> list[Field]:
    return [field for field in fields_of(command) if field.ask.positional]


def _by_position(command: type[Command], words: list[str]) -> dict[str, object]:
    args: dict[str, object] = {}
    fields = positionals(command)
    for place, field in enumerate(fields):
        later = fields[place + 1 :]
        if not words:
            break
        if field.shape != "one":
            count = max(len(words) - sum(each.required for each in later), 0)
            args[field.name], words = words[:count], words[count:]
        elif field.ask.long and not later:
            args[field.name], words = " ".join(words), []
        elif field.required or len(words) > sum(each.required for each in later):
            args[field.name], words = words[0], words[1:]
    if words:
        raise Unreadable(
            _(
                "“{word}” is one word too many for: {usage}. Put quotes around text that has spaces.",
                word=words[0][:60],
                usage=usage(command),
            )
        )
    return args


def placeholder(field: Field) -> str:
    """What stands for a field's value in help."""
    if field.ask.positional:
        return field.name.upper() + "..." * (field.shape != "one")
    value = "|".join(map(str, field.options)) or ("N" if field.type is int else "TEXT")
    return f"NAME={value}" if field.shape == "pairs" else value


def usage(command: type[Command]) -> str:
    parts = [command.word]
    for field in fields_of(command):
        if field.ask.positional:
            parts.append(placeholder(field) if field.required else f"[{placeholder(field)}]")
        elif field.required:
            parts.append(f"{field.flag} {placeholder(field)}")
    return " ".join(parts)


def spelt(state: State, field: Field, value: str) -> str:
    """A character by name and not by id, unless a hidden NPC shares the name."""
    character = state.get(Character, value)
    if character is None or field.ask.choices is None or field.ask.free:
        return value
    namesakes = [each for each in state.all(Character) if each.name == character.name]
    return character.name if len(namesakes) == 1 else value


def meant(view: View, field: Field, value: object) -> object:
    """The reverse of `spelt`, where it matters: for a name that is also another character's id."""
    if isinstance(value, list):
        return [meant(view, field, item) for item in value]
    if not isinstance(value, str) or field.ask.choices is None:
        return value
    id = view.state.name_first(value)
    return id if id != value and id in dict(field.ask.choices(view.state, view.viewer)) else value


def words_for(command: type[Command], args: Mapping[str, object]) -> list[str]:
    """The words that `read_words` reads as these arguments, with a placeholder for each one still needed."""
    loose, flagged = [], []
    for field in fields_of(command):
        value = args.get(field.name)
        if isinstance(value, Mapping):
            items = [f"{key}={item}" for key, item in value.items()]
        else:
            items = [str(item) for item in (value if isinstance(value, list | tuple) else [value])]
        if value is None or not items:
            items = [placeholder(field)] * field.required
        if field.ask.positional:
            loose += items
        elif field.type is bool:
            flagged += [] if value in (None, field.default) else [field.flag if value else denial(field)]
        else:
            for item in items:
                flagged += [f"{field.flag}={item}"] if item.startswith("--") else [field.flag, item]
    if any(word.startswith("--") for word in loose):
        return [command.word, *flagged, "--", *loose]
    return [command.word, *loose, *flagged]
