"""A command's declaration as a JSON Schema."""

from functools import cache
from typing import Any

from tablewright.kernel.command import Command
from tablewright.kernel.fields import MAX_ITEMS, MAX_NUMBER, MAX_TEXT, fields_of
from tablewright.table.field_help import described

_BOUNDS: dict[str, dict[str, int]] = {
    "string": {"maxLength": MAX_TEXT},
    "integer": {"minimum": -MAX_NUMBER, "maximum": MAX_NUMBER},
    "array": {"maxItems": MAX_ITEMS},
    "object": {"maxProperties": MAX_ITEMS},
}


def _bounded(schema: dict[str, Any]) -> dict[str, Any]:
    """With the limits that every field shares, which its own declaration does not state."""
    bounded = schema if "enum" in schema else _BOUNDS.get(schema.get("type", ""), {}) | schema
    for key in ("items", "additionalProperties"):
        if key in schema:
            bounded[key] = _bounded(schema[key])
    if "anyOf" in schema:
        bounded["anyOf"] = [_bounded(option) for option in schema["anyOf"]]
    return bounded


@cache
def arguments_schema(command: type[Command]) -> dict[str, Any]:
    declared = command.model_json_schema()
    properties = {}
    for field in fields_of(command):
        schema = _bounded(declared["properties"][field.name])
        schema |= {"title": str(field.ask.label), "description": str(described(field, options=False))}
        properties[field.name] = schema | ({"x-gm-only": True} if field.ask.gm else {})
    return {
        "title": str(command.title),
        "description": str(command.summary),
        "type": "object",
        "properties": properties,
        "required": declared.get("required", []),
        "additionalProperties": False,
        "x-gm-only": command.gm_only,
    }
