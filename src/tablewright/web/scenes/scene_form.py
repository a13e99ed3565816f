"""A scene's front matter as the values of a form, and back."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from starlette.datastructures import FormData

from tablewright.cards.scenes import Listed, by_key, circumstances_in, people_in, target_of
from tablewright.games.chassis.scenes.competitions import read_competition
from tablewright.refusal import Refusal
from tablewright.web.http.access import text_in

Values = dict[str, Any]

# What each kind of competition asks for, besides its name.
_NUMBERS = {"race": ("ok", "ko"), "skirmish": ("minions", "hp"), "points": ("points",)}
_NUMBERED = re.compile(r"^\d+[\sx×]|[\s(][x×]\s*\d+\)?$", re.IGNORECASE)
# Only the plain kind, since a guess at “Wolves” or “Ladrones” would misspell the card.
_PLURAL = re.compile(r"(?<=[^\Weisu])s$")


def shown(properties: Mapping[str, object], exists: Callable[[str], bool]) -> Values:
    """By key, in the shape that `posted` gives. What cannot be read is left blank."""
    readers: dict[str, Callable[[Any], object]] = {
        "picture": target_of,
        # A map that is drawn on the card itself is no choice of the form's.
        "map": lambda value: None if isinstance(value, dict) else target_of(value),
        "cast": lambda value: list(map(_person, people_in(value, exists))),
        "foes": lambda value: list(map(_person, people_in(value, exists))),
        "circumstances": lambda value: [
            each.model_dump(exclude_none=True) for each in circumstances_in(value)
        ],
        "level": lambda value: value,
        "competition": read_competition,
    }
    values: Values = dict.fromkeys(readers)
    for key, value in by_key(properties).items():
        with suppress(Refusal):
            values |= {key: readers[key](value) or None} if key in readers else {}
    return values


def _person(person: Listed) -> Values:
    return {key: value for key, value in asdict(person).items() if value}


def posted(form: FormData, exists: Callable[[str], bool]) -> Values:
    values: Values = {key: text_in(form, key) or None for key in ("picture", "map")}
    values |= {key: [_counted(row, exists) for row in _rows(form, key)] or None for key in ("cast", "foes")}
    values["circumstances"] = _rows(form, "circumstances") or None
    if "level" in form:
        kind = text_in(form, "competition.kind")
        given = {
            key: _typed(key, text_in(form, f"competition.{key}"))
            for key in ("label", *_NUMBERS.get(kind, ()))
        }
        competition = {"kind": kind} | {key: value for key, value in given.items() if value}
        values |= {
            "level": _typed("level", text_in(form, "level")) or None,
            "competition": competition if kind else None,
        }
    return values


def _counted(row: Values, exists: Callable[[str], bool]) -> Values:
    """“3 Raiders” is three of the card Raider. In “Unit 7”, the number is part of the name."""
    if "count" in row or not _NUMBERED.search(row["name"]):
        return row
    person, *others = people_in(row["name"], exists)
    if others or not person.count:
        return row
    name = person.name if exists(person.name) or person.count == 1 else _PLURAL.sub("", person.name)
    return _person(person) | row | {"name": name}


def _rows(form: FormData, key: str) -> list[Values]:
    """From inputs named KEY.ROW.DETAIL. A row with no name is left out."""
    rows: dict[str, Values] = {}
    for name, text in form.multi_items():
        match name.split("."):
            case [first, row, detail] if first == key and (value := _typed(detail, str(text))):
                rows.setdefault(row, {})[detail] = value
    return [row for row in rows.values() if "name" in row]


def _typed(detail: str, text: str) -> object:
    text = text.strip()
    if detail in ("name", "zone", "label", "side", "modifier"):
        return text
    return bool(text) if detail == "hidden" else int(text) if text.isdecimal() and len(text) < 10 else text


def as_written(key: str, value: Any) -> object:
    """As a person would type it. People are links, so that their cards list the scene."""
    if value and key in ("cast", "foes"):
        linked = [row | {"name": f"[[{target_of(row['name'])}]]"} for row in value]
        return [row if len(row) > 1 else row["name"] for row in linked]
    if value and key == "circumstances":
        return [row if len(row) > 1 else row["name"] for row in value]
    return f"[[{value}]]" if value and key in ("picture", "map") else value
