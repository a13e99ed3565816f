"""A form for any command, made from its declaration, and the arguments that a posted form holds."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from starlette.datastructures import FormData

from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Command, Rolling
from tablewright.kernel.fields import Field, fields_of
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Unreadable
from tablewright.web.http.access import text_in

Choices = Sequence[tuple[str, Words]]

# The keypad and the Overrule button fill these.
KEYED = ("faces", "kept", "total")
_NEVER_ASKED = (*KEYED, "override")


@dataclass(frozen=True, slots=True)
class Question:
    field: Field
    value: Any
    choices: Choices

    @property
    def texts(self) -> list[str]:
        """The present value as a form writes it."""
        values = self.value if isinstance(self.value, list | tuple) else [self.value]
        return [str(value) for value in values if value is not None]

    @property
    def unlisted(self) -> str:
        """The items that no choice stands for, one on each line."""
        listed = dict(self.choices)
        if self.field.shape == "pairs":
            return "\n".join(f"{key}={value}" for key, value in self.value.items() if key not in listed)
        return "\n".join(text for text in self.texts if text not in listed)


@dataclass(frozen=True, slots=True)
class Form:
    command: type[Command]
    # Decided already, and not asked.
    fixed: Mapping[str, object]
    # The names of what is fixed, such as the character, to say what the form is about.
    subjects: Sequence[Words]
    asked: Sequence[Question]
    folded: Sequence[Question]

    @property
    def questions(self) -> dict[str, Question]:
        return {question.field.name: question for question in (*self.asked, *self.folded)}

    @property
    def args(self) -> dict[str, object]:
        """What would be sent if nothing were touched."""
        return {**self.fixed, **{name: question.value for name, question in self.questions.items()}}


def form_for(
    command: type[Command],
    state: State,
    viewer: Viewer,
    args: Mapping[str, object],
    asks: Sequence[str] = (),
    choices: Mapping[str, Choices] | None = None,
) -> Form:
    """With `asks`, the other `args` are fixed and the other fields folded. Without, `args` are defaults."""
    fixed = {name: value for name, value in args.items() if asks and name not in asks}
    unasked = {*fixed, *(_NEVER_ASKED if issubclass(command, Rolling) else ["override"])}
    asked: list[Question] = []
    folded: list[Question] = []
    for field in sorted(fields_of(command), key=_place):
        if field.name in unasked or (field.ask.gm and not viewer.gm):
            continue
        offered = (choices or {}).get(field.name) or choices_of(field, state, viewer)
        value = args.get(field.name, field.default)
        if field.shape == "pairs" and not isinstance(value, Mapping):
            value = {}
        elif field.required and value is None and len(offered) == 1 and not field.ask.free:
            value = offered[0][0]
        wanted = field.required or (field.name in asks if asks else not field.ask.rare)
        (asked if wanted else folded).append(Question(field, value, offered))
    named = (field for field in fields_of(command) if field.name in fixed and field.ask.choices)
    subjects = [
        label
        for field in named
        for value, label in choices_of(field, state, viewer)
        if value == fixed[field.name]
    ]
    return Form(command, fixed, subjects, asked, folded)


def _place(field: Field) -> int:
    """Who and what come first; numbers and switches, being small, gather at the end."""
    if field.required or field.ask.positional:
        return 0
    return 3 if field.type is bool else 2 if field.type is int and field.shape == "one" else 1


def choices_of(field: Field, state: State, viewer: Viewer) -> Choices:
    if field.ask.choices:
        return [(str(value), label) for value, label in field.ask.choices(state, viewer)]
    return [(str(option), str(option)) for option in field.options]


def json_args(text: str) -> dict[str, object]:
    try:
        args = json.loads(text or "{}")
        # JSON can spell half a character, which no page can show.
        json.dumps(args, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        args = None
    if not isinstance(args, dict):
        raise Unreadable(_("The form was garbled on its way. Reload the page and try again."))
    return args


def posted_args(command: type[Command], form: FormData) -> dict[str, object]:
    """The form's own `_args`, then what was typed or ticked, then the `_with` of the button pressed."""
    typed: dict[str, object] = {}
    for field in fields_of(command):
        texts = [text for text in form.getlist(field.name) if isinstance(text, str)]
        if field.shape != "one":
            items = texts + text_in(form, f"_lines.{field.name}").splitlines() + _pairs(field, form)
            if items:
                typed[field.name] = items
        elif given := [text for text in texts if text.strip()]:
            typed[field.name] = given[-1]
        elif field.name in form.getlist("_clears"):
            typed[field.name] = ""
    return json_args(text_in(form, "_args")) | typed | json_args(text_in(form, "_with"))


def _pairs(field: Field, form: FormData) -> list[str]:
    """Inputs named FIELD.KEY, then rows whose names are typed too.

    A blank input is left out, unless it held something and was emptied. So is a row with no name.
    """
    rows = zip(form.getlist(f"_names.{field.name}"), form.getlist(f"_values.{field.name}"), strict=False)
    prefix, cleared = f"{field.name}.", form.getlist("_clears")
    return [
        f"{name.removeprefix(prefix)}={value}"
        for name, value in form.multi_items()
        if name.startswith(prefix) and isinstance(value, str) and (value.strip() or name in cleared)
    ] + [f"{name}={value}" for name, value in rows if isinstance(name, str) and name.strip()]
