"""A command's fields, described for front ends and read from what they send."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import ValidationError

from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Rolling, asks_of
from tablewright.kernel.names import folded, hint
from tablewright.kernel.play import MAX_NAME
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Unreadable

K = TypeVar("K", bound=Command)

MAX_TEXT = 20_000
MAX_ITEMS = 5_000
MAX_NUMBER = 10**9

_WHOLE = re.compile(r"[+-]?\d{1,30}")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,. \xa0\u202f'])\d{3}(\1\d{3}){0,8}")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_YES, _NO = {"true", "yes", "on", "1"}, {"false", "no", "off", "0"}


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    ask: Ask
    shape: Literal["one", "many", "pairs"]
    # The type of the value, or of each item: str, int or bool.
    type: type
    # The allowed values, if the field is a Literal.
    options: tuple[Any, ...]
    required: bool
    default: object

    @property
    def flag(self) -> str:
        return self.ask.flag or "--" + self.name.replace("_", "-")

    def open_to(self, viewer: Viewer) -> bool:
        return viewer.gm or not self.ask.gm

    def choices(self, state: State, viewer: Viewer) -> list[tuple[str, Words]]:
        if self.ask.choices:
            return [(str(value), label) for value, label in self.ask.choices(state, viewer)]
        return [(str(option), str(option)) for option in self.options]


@cache
def fields_of(command: type[Command]) -> tuple[Field, ...]:
    """In the order declared, with the positional ones first and those that all commands share last."""
    fields = []
    for name, info in command.model_fields.items():
        if (ask := asks_of(command).get(name)) is None:
            continue
        annotation: Any = info.annotation
        if get_origin(annotation) in (Union, UnionType):
            (annotation,) = (part for part in get_args(annotation) if part is not NoneType)
        shape: Literal["one", "many", "pairs"] = "one"
        if get_origin(annotation) is tuple:
            shape, annotation = "many", get_args(annotation)[0]
        elif get_origin(annotation) is dict:
            shape, annotation = "pairs", get_args(annotation)[1]
        options = get_args(annotation) if get_origin(annotation) is Literal else ()
        default = None if info.is_required() else info.get_default(call_default_factory=True)
        item = type(options[0]) if options else annotation
        fields.append(Field(name, ask, shape, item, options, info.is_required(), default))
    fields.sort(key=lambda f: (not f.ask.positional, f.name in Rolling.model_fields, f.name == "override"))
    return tuple(fields)


@cache
def fields_by_name(command: type[Command]) -> Mapping[str, Field]:
    return {field.name: field for field in fields_of(command)}


@cache
def _required(command: type[Command]) -> list[Field]:
    return [field for field in fields_of(command) if field.required]


def settable(command: type[Command], viewer: Viewer) -> list[Field]:
    """The fields that a seat may set."""
    return [field for field in fields_of(command) if field.open_to(viewer)]


def read_command(command: type[K], args: Mapping[str, object]) -> K:
    """Build a command from JSON values, or from the strings of a form or a command line."""
    fields = fields_by_name(command)
    values = {}
    for name, raw in args.items():
        if name not in fields:
            unknown = _("{command} has no option called “{name}”.", command=command.word, name=_quoted(name))
            raise Unreadable(joined([unknown, *hint(name, list(fields))], " "))
        if (value := _read(fields[name], raw)) is not None:
            values[name] = value
        if name in command.overwrites:
            _refuse_plus(fields[name], raw)
    for field in _required(command):
        if values.get(field.name) in (None, "", (), {}):
            raise _bad(field, _("this is needed."))
    try:
        return command.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        raise _bad(fields[str(first["loc"][0])], _limit(first.get("ctx", {})) or first["msg"]) from None


def _refuse_plus(field: Field, raw: object) -> None:
    for item in raw.values() if isinstance(raw, Mapping) else _listed(raw):
        if (number := str(item).rpartition("=")[2].strip()).startswith("+"):
            problem = _(
                "this replaces the number, and {signed} looks like an addition. Write {plain} to replace it,"
                " or give the sum.",
                signed=number,
                plain=number[1:],
            )
            raise _bad(field, problem)


def _limit(context: Mapping[str, Any]) -> Words | None:
    if "ge" in context:
        return _("give {least} or more.", least=context["ge"])
    if "le" in context:
        return _("give {most} or less.", most=context["le"])
    return None


def _bad(field: Field, problem: Words) -> Unreadable:
    return Unreadable(_("{field}: {problem}", field=field.ask.label, problem=problem))


def _quoted(raw: object) -> str:
    return _UNSTORABLE.sub("?", str(raw)[:60])


def _read(field: Field, raw: object) -> object:
    if field.shape == "one" or raw is None:
        return _read_one(field, raw)
    items: list[Any] = list(raw.items()) if isinstance(raw, Mapping) else _listed(raw)
    if len(items) > MAX_ITEMS:
        raise _bad(field, _("give at most {most} items.", most=MAX_ITEMS))
    if field.shape == "pairs":
        return _read_pairs(field, items)
    if field.type is int:
        items = [part for item in items for part in _numbers(field, item)]
    return tuple(value for item in items if (value := _read_one(field, item)) not in (None, ""))


def _listed(raw: object) -> list[Any]:
    return list(raw) if isinstance(raw, list | tuple) else [raw]


def _numbers(field: Field, item: object) -> list[Any]:
    if not isinstance(item, str):
        return [item]
    # Faces are counted against the dice, which tells one number from two.
    for part in item.split() if field.name != "faces" else ():
        if "," in part and _GROUPED.fullmatch(part := part.strip(",")):
            problem = _(
                "“{value}” could be one number or several. Write {one} or {several}.",
                value=part,
                one=part.replace(",", ""),
                several=", ".join(str(int(number)) for number in part.split(",")),
            )
            raise _bad(field, problem)
    return item.replace(",", " ").split()


def _read_pairs(field: Field, items: list[Any]) -> dict[str, object]:
    pairs, given = {}, set()
    for item in items:
        if isinstance(item, str) and not item.strip():
            continue
        # With a number or a comma in it, it is more likely a pair that lacks its sign.
        if isinstance(item, str) and field.ask.bare and not re.search(r"[=,\d]", item):
            item = item, field.ask.bare
        if isinstance(item, str):
            # A number holds no "=", so there the name may; free text may, so there the name may not.
            item = tuple(item.rsplit("=", 1) if field.type is int else item.split("=", 1))
        if not isinstance(item, tuple) or len(item) != 2 or not (key := _text(field, item[0])):
            raise _bad(field, _("write each one as NAME=VALUE."))
        if (value := _read_one(field, item[1])) is None:
            raise _bad(field, _("“{name}” has no value.", name=key))
        # A name from a list is looked up loosely, so two spellings of it are one name.
        if (name := folded(key[:MAX_NAME]) if field.ask.choices else key) in given:
            raise _bad(field, _("“{name}” is given twice. Give it once.", name=_quoted(key)))
        given.add(name)
        pairs[key] = value
    return pairs


def _read_one(field: Field, raw: object) -> object:
    if raw is None or (isinstance(raw, str) and not raw.strip() and (field.options or field.type is not str)):
        return None
    if field.options:
        for option in field.options:
            if folded(str(option)) == folded(str(raw)):
                return option
        problem = _("“{value}” is not one of {options}.", value=_quoted(raw), options=joined(field.options))
        raise _bad(field, problem)
    if field.type is bool:
        if (word := str(raw).strip().lower()) in _YES | _NO:
            return word in _YES
        raise _bad(field, _("“{value}” is neither yes nor no.", value=_quoted(raw)))
    if field.type is int:
        if not _WHOLE.fullmatch(digits := str(raw).strip().replace("−", "-")):
            if grouped := _GROUPED.fullmatch(digits):
                plain = digits.replace(grouped[1], "")
                raise _bad(field, _("if “{value}” means {plain}, write it so.", value=digits, plain=plain))
            raise _bad(field, _("“{value}” is not a whole number.", value=_quoted(raw)))
        if abs(int(digits)) > MAX_NUMBER:
            raise _bad(field, _("give a number between -{most} and {most}.", most=MAX_NUMBER))
        return int(digits)
    return _text(field, raw)


def _text(field: Field, raw: object) -> str:
    if type(raw) not in (str, int):
        raise _bad(field, _("this must be text."))
    text = str(raw).replace("\r\n", "\n").strip()
    if len(text) > MAX_TEXT:
        raise _bad(field, _("shorten it to {most} characters.", most=MAX_TEXT))
    if _UNSTORABLE.search(text):
        raise _bad(field, _("it holds bytes that are not text. Type it again, or save it as UTF-8."))
    return text
