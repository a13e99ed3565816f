"""The one-line form in which a sheet lists an item, such as "1, Small Arms, magazine 8"."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import cast

from tablewright.games.survival.book.gear import Item
from tablewright.games.survival.book.kinds import KINDS, WEAPONS, Kind, kind_from
from tablewright.games.survival.book.vocabulary import QUALITIES
from tablewright.phrase import _
from tablewright.refusal import Unreadable

_BARE_WORDS: Mapping[str, tuple[str, object]] = {
    **{quality: ("quality", quality) for quality in QUALITIES},
    **{kind.replace("-", " "): ("kind", kind) for kind in KINDS},
    **{flag: (flag, True) for flag in ("arrows", "wearing", "jammed", "dropped")},
    **{f"made {quality}": ("made", quality) for quality in QUALITIES},
    **{f"range {reach}": ("range", reach) for reach in ("close", "short", "long")},
    **{f"breaks {unit}": ("breaks", unit) for unit in ("encounter", "scene")},
    "grenade": ("grenade", True),
    **{skill.lower(): ("skill", skill) for skill in WEAPONS.values()},
}
# It comes last, since the name of a gun can hold anything.
_FEEDS = re.compile(r"(?:^|, ?)feeds (.+)", re.I)
_NUMBERED = re.compile(r"(?:(price|per|magazine|loaded|spare|recoil|loosed|armor|eaten) )?(\d{1,12})")
# A comma or a point inside a number, or a comma and a space before what may be its thousands.
_SEPARATED = re.compile(r"(?<![\d.,])\d{1,12}(?:[.,]\d{1,12}|,? \d{3}(?!\d))+")


def read_details(name: str, line: str) -> dict[str, object]:
    """The fields given in a line such as "1, Small Arms, magazine 8, spare 16, inferior"."""
    values: dict[str, object] = {}
    if feeds := _FEEDS.search(line := " ".join(line.split())):
        values["feeds"], line = feeds[1], line[: feeds.start()]
    line = line.lower().replace("armour", "armor")
    if number := _SEPARATED.search(line):
        raise Unreadable(
            _(
                "{item}: “{number}” can be read in two ways. For one whole number, write {whole}. For two,"
                " put how many first and name the other, as in: 200, price 1.",
                item=name,
                number=number[0][:60],
                whole=_whole(number[0])[:60],
            )
        )
    for part in filter(None, map(str.strip, line.split(","))):
        if bare := _BARE_WORDS.get(part.replace("-", " ")):
            field, value = bare
        elif numbered := _NUMBERED.fullmatch(part):
            field, value = numbered[1] or "count", int(numbered[2])
        else:
            raise Unreadable(
                _(
                    "{item}: cannot read “{part}”. Write it like this: 1, Small Arms, magazine 8.",
                    item=name,
                    part=part[:60],
                )
            )
        if (field, value) == ("per", 0):
            raise Unreadable(_("{item}: a price is for at least one of them.", item=name))
        if values.setdefault(field, value) != value:
            raise Unreadable(
                _(
                    "{item}: its {field} is given twice, as {first} and as {second}. Keep one of them.",
                    item=name,
                    field=field,
                    first=values[field],
                    second=value,
                )
            )
    for field, kind in (("feeds", "ammunition"), ("armor", "armor")):
        if values.get(field):
            values.setdefault("kind", kind)
    return values


def _whole(number: str) -> str:
    """Without its thousands separators, and without what can only be decimals."""
    first, *groups = re.split(r"\D+", number)
    return first + "".join(group for group in groups if len(group) == 3)


def with_details(item: Item, details: Mapping[str, object]) -> Item:
    """An attack skill, or being a grenade, says what kind it is as well."""
    kind = details.get("kind") or kind_from(details.get("skill"), details.get("grenade"))
    if not kind and item.kind == "grenade" and details.get("grenade") is False:
        kind = "tool"
    item = (item.of_kind(cast(Kind, kind)) if kind else item).edit(**details)
    return item.priced(Fraction(item.price, item.per if "per" in details or "price" not in details else 1))


def read_item(name: str, line: str, like: Item | None = None) -> Item:
    """`like` fills in a line that does not say what the thing is. A gun is full unless the line says not."""
    details = read_details(name, line)
    says = details.keys() & {"kind", "skill", "grenade"}
    item = with_details(like if like and not says else Item(), details)
    return item.edit(loaded=details.get("loaded", item.magazine))


def item_line(item: Item) -> str:
    """The inverse of `read_item`."""
    values = item.model_dump(exclude_defaults=True, exclude={"count", "loaded", "feeds"})
    if item.kind in WEAPONS or item.armor:
        values.pop("kind")
    if item.kind == "grenade":
        values.pop("grenade", None)
    if item.loaded != item.magazine:
        values["loaded"] = item.loaded
    parts = [
        name if value is True else value if name in ("kind", "skill", "quality") else f"{name} {value}"
        for name, value in values.items()
    ]
    return ", ".join([str(item.count), *parts, *([f"feeds {item.feeds}"] if item.feeds else [])])
