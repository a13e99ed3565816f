"""Items and powers, and the one-line form in which a sheet lists each."""

import re
from collections.abc import Mapping
from typing import Literal

from tablewright.games.survival.book.vocabulary import DEFENCES, QUALITIES, RANGES, rounded, term
from tablewright.kernel.model import Model
from tablewright.kernel.names import folded
from tablewright.phrase import Phrase, Words, _, joined
from tablewright.refusal import Unreadable

Quality = Literal["broken", "inferior", "normal", "superior"]
Reach = Literal["close", "short", "long"]
PowerCost = Literal["blood", "draining", "staining", "struggling", "permanent"]

POWER_COSTS: Mapping[str, Phrase] = {
    "blood": _("Blood"),
    "draining": _("Draining"),
    "staining": _("Staining"),
    "struggling": _("Struggling"),
    "permanent": _("Permanent"),
}


class Item(Model):
    count: int = 1
    quality: Quality = "normal"
    # The quality that a repair restores, once the item is worn.
    made: Quality | None = None
    # At normal quality.
    price: int = 0
    # The attack skill, if it is a weapon.
    skill: str | None = None
    range: Reach = "long"
    # With no magazine, ammunition is not counted.
    magazine: int = 0
    loaded: int = 0
    spare: int = 0
    recoil: int | None = None
    # It shoots arrows or bolts, and `loosed` of them lie about.
    arrows: bool = False
    loosed: int = 0
    grenade: bool = False
    jammed: bool = False
    dropped: bool = False
    breaks: Literal["encounter", "scene"] | None = None

    @property
    def value(self) -> int:
        worth = {"superior": self.price * 10, "normal": self.price, "inferior": rounded(self.price, 2)}
        return worth.get(self.quality, 0)

    @property
    def largest(self) -> int:
        return max(self.count, self.price, self.magazine, self.spare, self.loosed, self.recoil or 0)

    def mends(self, old: "Item") -> bool:
        """Whether it is rid of some harm that had befallen the old one."""
        worn = old.made is not None or old.quality in ("broken", "inferior")
        return (
            (old.jammed and not self.jammed)
            or (old.dropped and not self.dropped)
            or old.breaks not in (None, self.breaks)
            or (worn and list(QUALITIES).index(self.quality) > list(QUALITIES).index(old.quality))
        )

    @property
    def make(self) -> "Item":
        """What the items of one stack have in common."""
        return self.emptied(1)

    def another(self, count: int) -> "Item":
        """More of its kind, newly made, bought or found: sound, unloaded and of normal quality."""
        return self.emptied(count).edit(quality="normal", made=None, breaks=None, jammed=False, dropped=False)

    def emptied(self, count: int) -> "Item":
        return self.edit(count=count, loaded=0, spare=0, loosed=0)

    def stepped(self, steps: int) -> str:
        ladder = list(QUALITIES)
        return ladder[max(0, min(len(ladder) - 1, ladder.index(self.quality) + steps))]

    def worn(self, steps: int) -> "Item":
        if self.quality == "broken":
            return self
        return self.edit(quality=self.stepped(-steps), made=self.made or self.quality)

    def described(self) -> Words:
        ammunition = _(
            "{loaded}/{most} loaded, {spare} spare", loaded=self.loaded, most=self.magazine, spare=self.spare
        )
        parts = [
            (True, f"×{self.count}"),
            (self.quality != "normal", term(self.quality)),
            (self.skill, term(self.skill or "")),
            (self.magazine, ammunition),
            (self.price, _("worth {value}", value=self.value)),
            (self.jammed, _("jammed")),
            (self.dropped, _("dropped")),
            (self.breaks, _("about to break")),
        ]
        return joined(words for shown, words in parts if shown)

    def in_full(self) -> Words:
        """All that bears on play, for the log."""
        parts = [
            (True, self.described()),
            (self.range != "long", RANGES[self.range]),
            (self.recoil is not None, joined([_("Recoil"), self.recoil], " ")),
            (self.arrows, _("Shoots arrows or bolts")),
            (self.grenade, _("It is a grenade")),
            (self.loosed, _("{n} to pick up", n=self.loosed)),
            (self.spare and not self.magazine, joined([_("Spare ammunition"), self.spare], " ")),
            (
                self.price and self.quality in ("broken", "inferior"),
                joined([_("Normal price"), self.price], " "),
            ),
            (self.made, _("repairs to {quality}", quality=term(self.made or ""))),
            (self.breaks == "scene", _("lasts the day")),
        ]
        return joined(words for shown, words in parts if shown)

    def line(self) -> str:
        """The inverse of `read_item`."""
        values = self.model_dump(exclude_defaults=True, exclude={"count", "loaded"})
        if self.loaded != self.magazine:
            values["loaded"] = self.loaded
        parts = (
            name if value is True else value if name in ("skill", "quality") else f"{name} {value}"
            for name, value in values.items()
        )
        return ", ".join([str(self.count), *parts])


def unnumbered(stack: str) -> str:
    """What a second stack, such as "Grenade (2)", holds."""
    return re.sub(r"(?<=.) \(\d+\)$", "", stack)


_BARE_WORDS: Mapping[str, tuple[str, object]] = {
    **{quality: ("quality", quality) for quality in QUALITIES},
    **{folded(skill): ("skill", skill) for skill in DEFENCES},
    **{flag: (flag, True) for flag in ("arrows", "grenade", "jammed", "dropped")},
    **{f"made {quality}": ("made", quality) for quality in QUALITIES},
    **{f"range {reach}": ("range", reach) for reach in ("close", "short", "long")},
    **{f"breaks {unit}": ("breaks", unit) for unit in ("encounter", "scene")},
}
_NUMBERED = re.compile(r"(?:(price|magazine|loaded|spare|recoil|loosed) )?(\d{1,12})")
# A comma or a point inside a number, or a comma and a space before what may be its thousands.
_SEPARATED = re.compile(r"(?<![\d.,])\d{1,12}(?:[.,]\d{1,12}|,? \d{3}(?!\d))+")


def read_details(name: str, line: str) -> dict[str, object]:
    """The fields given in a line such as "1, Small Arms, magazine 8, spare 16, inferior"."""
    line = " ".join(line.lower().split())
    values: dict[str, object] = {}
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
        if part in _BARE_WORDS:
            field, value = _BARE_WORDS[part]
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
    return values


def _whole(number: str) -> str:
    """Without its thousands separators, and without what can only be decimals."""
    first, *groups = re.split(r"\D+", number)
    return first + "".join(group for group in groups if len(group) == 3)


def read_item(name: str, line: str) -> Item:
    values = read_details(name, line)
    return Item.model_validate({"loaded": values.get("magazine", 0), **values})


class Power(Model):
    level: int = 1
    cost: PowerCost = "draining"
    text: str = ""

    def brief(self) -> Words:
        return _("level {level}, {cost}", level=self.level, cost=POWER_COSTS[self.cost])

    def described(self) -> Words:
        return joined(filter(None, [self.brief(), self.text]), ": ")

    def line(self) -> str:
        return ", ".join(filter(None, [str(self.level), self.cost, self.text]))


def read_power(name: str, line: str) -> Power:
    found = re.fullmatch(
        rf"(\d{{1,3}})\s*,\s*({'|'.join(POWER_COSTS)})\s*(?:,(.*))?", line, re.I | re.S | re.A
    )
    if not found:
        raise Unreadable(
            _(
                "{power}: write its level, then one of {costs}, such as: 2, draining.",
                power=name,
                costs=joined(POWER_COSTS),
            )
        )
    return Power.model_validate(
        {"level": int(found[1]), "cost": found[2].lower(), "text": (found[3] or "").strip()}
    )
