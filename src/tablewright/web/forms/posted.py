"""The arguments that a posted form holds."""

import json

from starlette.datastructures import FormData

from tablewright.kernel.command import Command
from tablewright.kernel.fields import Field, fields_of
from tablewright.phrase import _
from tablewright.refusal import Unreadable
from tablewright.web.http.access import text_in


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
