"""TOML gives a [heading] every key below it, so `money = 50` at the end of a sheet would be a counter."""

import difflib
import re
from collections.abc import Mapping

from tablewright.kernel.fields import Field
from tablewright.kernel.names import folded
from tablewright.phrase import _
from tablewright.refusal import Unreadable
from tablewright.table.decoding import at_line
from tablewright.table.sheet_file.source import Source

_BARE_KEY = re.compile(r"\s*+([\w-]{1,40})\s*+[=.]")
_NUMBER = re.compile(r"\s*+[+−-]?[\d,. ]*+")
_FIGURE = re.compile(r"[\d+*÷-]")
_TRUTHS = ("true", "false", "yes", "no", "on", "off", "1", "0")
# What format 1 writes below a heading that has no entries.
_EXAMPLE = '# "…" = '


def refuse_fields_below_headings(source: Source, fields: Mapping[str, Field], version: int | None) -> None:
    """`fields` are by their folded spellings. A key in quotes is always an entry of its table."""
    written = _texts(source.values)
    for heading, numbers in source.tables().items():
        table, entries = fields.get(folded(heading)), source.values.get(heading)
        if table is None or not isinstance(entries, Mapping):
            continue
        lines = {number: source.lines[number - 1] for number in numbers}
        # An export has a comment above each heading, and an example below one that has no entries.
        exported = version == 1 and source.lines[max(numbers.start - 3, 0)].startswith("#")
        exported &= not any(line.startswith(_EXAMPLE) for line in lines.values())
        for number, line in lines.items():
            if not (bare := _BARE_KEY.match(line)) or (key := bare[1]) not in entries:
                continue
            if (field := _field_like(key, fields)) is None or not _could_be(field, entries[key]):
                continue
            # Format 1 writes an item called notes without quotes. Only what may have been added at the end
            # of such a file is in doubt, and not even that if it names an ability, say, or counts a text.
            placed = numbers.stop <= len(source.lines) or number == numbers.start or key in written
            placed |= table.type is int and field.type is str
            if exported and placed and _as_exported(table, field, key, entries[key]):
                continue
            problem = _(
                "“{key}” is below [{heading}], so it has two readings. For the sheet's own {field}, set it"
                ' above the first heading in brackets. For one of the {heading}, put it in quotes: "{key}".',
                key=key,
                heading=heading,
                field=field.name,
            )
            raise Unreadable(at_line(number, problem))


def _as_exported(table: Field, field: Field, key: str, value: object) -> bool:
    """Format 1 writes counts as numbers, and items and values as text that opens with a digit or sign."""
    if type(value) is not table.type:
        return False
    if key != field.name:
        return True
    # A name from a list is looked up loosely, and could be taken for another.
    return table.ask.choices is None and (not isinstance(value, str) or bool(_FIGURE.match(value)))


def _texts(values: Mapping[str, object]) -> set[str]:
    items = (item for value in values.values() for item in (value if isinstance(value, list) else [value]))
    return {item for item in items if isinstance(item, str)}


def _field_like(key: str, fields: Mapping[str, Field]) -> Field | None:
    """The sheet's own keys are in small letters, so only such a key is taken for a misspelt one."""
    if (name := folded(key)) in fields or not key.islower():
        return fields.get(name)
    return next((fields[close] for close in difflib.get_close_matches(name, fields, 1, 0.8)), None)


def _could_be(field: Field, value: object) -> bool:
    """An item called Armor, with a price, has only one reading."""
    if isinstance(value, bool | float | list | Mapping):
        return True
    if field.shape == "pairs":
        return "=" in str(value)
    if field.options:
        return folded(str(value)) in (folded(str(option)) for option in field.options)
    if field.type is bool:
        return folded(str(value)) in _TRUTHS
    if field.type is int:
        return bool(_NUMBER.fullmatch(str(value)))
    return isinstance(value, str) or field.shape == "one"
