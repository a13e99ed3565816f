"""The front matter of scenes and people, in any of the ways that people type it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from tablewright.cards.links import WIKILINK, wikilink
from tablewright.kernel.names import folded, hint
from tablewright.kernel.stage.scene_plan import MOST_ALIKE, Circumstance, Side
from tablewright.phrase import _, joined
from tablewright.refusal import Unreadable

MOST_LISTED = 100
_LONGEST = 500

# A comma or a semicolon, unless it is inside brackets.
_SEPARATOR = re.compile(r"[,;\n](?![^\[(]*[\])])")
_COUNTED = (
    re.compile(r"(?P<count>-?\d+)(?:\s*[x×*]\s+|\s*[×*]|\s+|x?(?=\[))(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)(?:\s+x\s*|\s*[×*]\s*|\s+|(?<=\])x)(?P<count>-?\d+)", re.IGNORECASE),
)
_ASIDE = re.compile(r"(.+?)\s*\(([^()]*)\)")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
_MODIFIED = re.compile(r"(.+?)\s*[\s:(=]\s*([-+−]\s?\d[\w+-]*)\)?")
_YES, _NO = {"true", "yes", "si", "1"}, {"false", "no", "none", "0", ""}
_SIDES: Mapping[str, Side] = {
    "foe": "foes",
    "foes": "foes",
    "ally": "party",
    "party": "party",
    "bystander": "bystander",
}
_SAME_KEYS = {"card": "name", "who": "name", "number": "count", "mod": "modifier", "weight": "modifier"}


@dataclass(frozen=True, slots=True)
class Listed:
    """One line of a scene's cast or foes."""

    name: str
    count: int | None = None
    hidden: bool = False
    zone: str | None = None
    side: Side | None = None


def by_key(values: Mapping[str, Any]) -> dict[str, Any]:
    """With keys in small letters, and without those that were left blank."""
    return {folded(key): value for key, value in values.items() if value not in (None, "", [], {})}


def target_of(value: object) -> str:
    """The card or picture that is named, with or without the brackets of a link."""
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(value, list | dict):
        raise Unreadable(_("Give one name here."))
    link = WIKILINK.fullmatch(text := str(value).strip())
    return wikilink(link[2], embedded=True).target if link else text


def people_in(value: object, exists: Callable[[str], bool]) -> list[Listed]:
    """`exists` says whether a name is somebody's, so that “3 Sisters” can be one card."""
    people = [_person(each, exists) for each in _entries(value, exists)]
    # Somebody who is named twice is two of a kind.
    times = Counter(folded(each.name) for each in people)
    counts = Counter[Listed]()
    for each in people:
        counts[replace(each, count=None)] += each.count or times[folded(each.name)] > 1
    return [replace(each, count=_count(count) if count else None) for each, count in counts.items()]


def circumstances_in(value: object) -> list[Circumstance]:
    found = []
    for each in _entries(value, lambda name: False):
        if isinstance(each, str):
            modified = _MODIFIED.fullmatch(each)
            each = {"name": modified[1], "modifier": modified[2]} if modified else {"name": each}
        given = _details(each, "modifier", ("name", "modifier", "zone"))
        modifier = given.get("modifier")
        modifier = f"{modifier:+}" if type(modifier) is int else modifier and target_of(modifier)
        zone = target_of(given["zone"]) if "zone" in given else None
        found.append(Circumstance(name=target_of(given["name"]), modifier=modifier, zone=zone))
    return found


def with_zones_renamed(
    properties: Mapping[str, object], renamed: Mapping[str, str], exists: Callable[[str], bool]
) -> dict[str, object]:
    """New values for those keys of a scene that put somebody or something in one of the zones."""
    names, changes = {folded(old): new for old, new in renamed.items()}, dict[str, object]()
    for key, value in properties.items():
        rows = list[dict[str, Any]]()
        with suppress(Unreadable):
            if folded(key) in ("cast", "foes"):
                rows = [asdict(each) | {"name": f"[[{each.name}]]"} for each in people_in(value, exists)]
            elif folded(key) == "circumstances":
                rows = [each.model_dump() for each in circumstances_in(value)]
        moved = [row | {"zone": names.get(folded(row["zone"] or ""), row["zone"])} for row in rows]
        if moved != rows:
            changes[key] = [{detail: given for detail, given in row.items() if given} for row in moved]
    return changes


def _entries(value: object, is_one: Callable[[str], bool]) -> list[str | dict[str, Any]]:
    def entries(value: object) -> Iterator[str | dict[str, Any]]:
        if isinstance(value, list):
            for each in value:
                yield from entries(each)
        elif isinstance(value, dict):
            keys = {_SAME_KEYS.get(key, key) for key in by_key(value)}
            yield from [value] if "name" in keys else ({key: each} for key, each in value.items())
        elif isinstance(value, bool):
            raise Unreadable(_("Give names here, one on each line."))
        elif value is not None:
            if len(text := str(value).strip()) > _LONGEST:
                raise Unreadable(_("A line here has at most {most} characters.", most=_LONGEST))
            parts = _SEPARATOR.split(text)
            yield from [text] if len(parts) > 1 and is_one(text) else filter(None, map(str.strip, parts))

    if len(found := list(entries(value))) > MOST_LISTED:
        raise Unreadable(_("List at most {most} here.", most=MOST_LISTED))
    return found


def _details(entry: Mapping[str, Any], usual: str, known: tuple[str, ...]) -> dict[str, Any]:
    """Of `{name: A, count: 3}`, of `{A: {count: 3}}`, or of `{A: 3}` if the `usual` detail is the count."""
    given = {_SAME_KEYS.get(key, key): value for key, value in by_key(entry).items()}
    if "name" not in given:
        [(name, rest)] = entry.items()
        return _details(
            {**(rest if isinstance(rest, dict) else {usual: rest}), "name": name or "?"}, usual, known
        )
    for key in given:
        if key not in known:
            raise Unreadable(
                joined([_("“{key}” means nothing here.", key=key[:60]), *hint(key, [*known])], " ")
            )
    return given


def _person(entry: str | dict[str, Any], exists: Callable[[str], bool]) -> Listed:
    if isinstance(entry, str):
        return _typed(entry, exists)
    given = _details(entry, "count", tuple(each.name for each in fields(Listed)))
    person = _typed(str(given["name"]), exists)
    if isinstance(count := given.get("count"), str):
        person = _with_asides(person, count)
    elif count is not None:
        person = replace(person, count=_count(count))
    if "hidden" in given:
        person = replace(person, hidden=_is_yes(given["hidden"]))
    if "side" in given:
        person = replace(person, side=side_called(given["side"]))
    return replace(person, zone=target_of(given["zone"])) if "zone" in given else person


def _typed(text: str, exists: Callable[[str], bool]) -> Listed:
    """Such as `Marta`, `3 Bandits` or `[[Bandit]] x3 (hidden, in Cellar)`."""
    if exists(name := target_of(text)) or (name != text and "]]" not in name):
        return Listed(name)
    if aside := _ASIDE.fullmatch(text):
        return _with_asides(_typed(aside[1], exists), aside[2])
    for pattern in _COUNTED:
        if counted := pattern.fullmatch(text):
            name = target_of(counted["name"])
            singulars = (name.removesuffix(many) + one for many, one in _PLURALS if name.endswith(many))
            return Listed(next(filter(exists, (name, *singulars)), name), _count(counted["count"]))
    return Listed(text)


def _with_asides(person: Listed, asides: str) -> Listed:
    for aside in filter(None, map(str.strip, asides.split(","))):
        if count := re.fullmatch(r"[x×]?\s*(-?\d+)", aside):
            person = replace(person, count=_count(count[1]))
        elif folded(aside) in ("hidden", "oculto", "ocultos", "oculta", "ocultas"):
            person = replace(person, hidden=True)
        elif folded(aside) in _SIDES:
            person = replace(person, side=side_called(aside))
        elif zone := re.fullmatch(r"(?:in|en|zone:?)\s+(.+)", aside, re.IGNORECASE):
            person = replace(person, zone=zone[1])
        else:
            raise Unreadable(
                _("Cannot read “{text}”. Write a number, hidden, ally, or in and a zone.", text=aside[:60])
            )
    return person


def _count(value: object) -> int:
    if not (re.fullmatch(r"\d{1,9}", text := str(value)) and 1 <= int(text) <= MOST_ALIKE):
        raise Unreadable(_("“{value}” is not a number from 1 to {most}.", value=text[:60], most=MOST_ALIKE))
    return int(text)


def _is_yes(value: object) -> bool:
    if (word := folded(str(value))) not in _YES | _NO:
        raise Unreadable(_("“{value}” is neither yes nor no.", value=str(value)[:60]))
    return word in _YES


def side_called(value: object) -> Side:
    if (side := _SIDES.get(folded(str(value)))) is None:
        options = joined(dict.fromkeys(_SIDES.values()))
        raise Unreadable(_("“{value}” is not one of {options}.", value=str(value)[:60], options=options))
    return side
