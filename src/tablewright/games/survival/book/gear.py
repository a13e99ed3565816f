"""Items and powers."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from tablewright.games.survival.book.kinds import KINDS, RANGED, WEAPONS, Kind, named_kind
from tablewright.games.survival.book.vocabulary import QUALITIES, RANGES, belonging, rounded, term
from tablewright.kernel.model import Model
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
# Times the normal price.
PRICES: Mapping[str, Fraction] = {
    "superior": Fraction(10),
    "normal": Fraction(1),
    "inferior": Fraction(1, 2),
    "broken": Fraction(0),
}


class Item(Model):
    """A stack of things that are alike. Its rounds are counted for the whole stack, and one gun is loaded."""

    count: int = 1
    # Format 1 stored none. Whatever holds such an item gives it the kind that it acted as.
    kind: Kind | None = None
    quality: Quality = "normal"
    # The quality that a repair restores, once the item is worn.
    made: Quality | None = None
    # At normal quality, for `per` of them.
    price: int = 0
    per: Annotated[int, Field(ge=1)] = 1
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
    # Of ammunition, the name of the gun that it fits.
    feeds: str | None = None
    # Of armor: what it adds when sound, and how much of that acid has eaten.
    armor: int = 0
    eaten: int = 0
    wearing: bool = False
    jammed: bool = False
    dropped: bool = False
    breaks: Literal["encounter", "scene"] | None = None

    @property
    def normal_price(self) -> Fraction:
        """Of one."""
        return Fraction(self.price, self.per)

    def priced(self, each: Fraction) -> "Item":
        return self.edit(price=each.numerator, per=each.denominator)

    def worth(self, count: int) -> int:
        exact = self.normal_price * PRICES[self.quality] * count
        return rounded(exact.numerator, exact.denominator)

    @property
    def rounds(self) -> int:
        return self.loaded + self.spare + (self.count if self.kind == "ammunition" else 0)

    @property
    def protection(self) -> int:
        """What it adds to its holder's Armor."""
        counts = self.wearing and self.count and self.quality != "broken"
        return max(0, self.armor - self.eaten) if counts else 0

    @property
    def unclear(self) -> bool:
        """Whether the rules cannot use it until somebody says more about it."""
        lacks = {"unknown": True, "ammunition": not self.feeds, "armor": not self.armor}
        return lacks.get(self.kind or "", False)

    @property
    def damaged(self) -> bool:
        return bool(self.made or self.eaten or self.breaks) or self.quality == "broken"

    @property
    def largest(self) -> int:
        numbers = self.count, self.price, self.per, self.magazine, self.spare, self.loosed, self.armor
        return max(*numbers, self.eaten, self.recoil or 0)

    def mends(self, old: "Item") -> bool:
        """Whether it is rid of some harm that had befallen the old one."""
        worn = old.made is not None or old.quality in ("broken", "inferior")
        return (
            (old.jammed and not self.jammed)
            or (old.dropped and not self.dropped)
            or old.breaks not in (None, self.breaks)
            or self.eaten < old.eaten
            or (worn and list(QUALITIES).index(self.quality) > list(QUALITIES).index(old.quality))
        )

    def of_kind(self, kind: Kind) -> "Item":
        """Without what only another kind has. The caller sees to any rounds that were in it."""
        if kind == self.kind:
            return self
        values: dict[str, object] = {"kind": kind, "skill": WEAPONS.get(kind), "grenade": kind == "grenade"}
        if kind not in RANGED:
            values |= {"magazine": 0, "loaded": 0, "spare": 0, "loosed": 0, "recoil": None, "arrows": False}
        return self.edit(**values, feeds=None, armor=0, eaten=0, wearing=False)

    @property
    def make(self) -> "Item":
        """What the items of one stack have in common."""
        return self.emptied(1).priced(self.normal_price).edit(grenade=self.kind == "grenade")

    def another(self, count: int) -> "Item":
        """More of its kind, newly made, bought or found: sound, unloaded and of normal quality."""
        sound = {"made": None, "breaks": None, "jammed": False, "dropped": False, "eaten": 0}
        return self.emptied(count).edit(quality="normal", wearing=False, **sound)

    def emptied(self, count: int) -> "Item":
        return self.edit(count=count, loaded=0, spare=0, loosed=0)

    def stepped(self, steps: int) -> str:
        ladder = list(QUALITIES)
        return ladder[max(0, min(len(ladder) - 1, ladder.index(self.quality) + steps))]

    def worn(self, steps: int) -> "Item":
        if self.quality == "broken":
            return self
        item = self.edit(quality=self.stepped(-steps), made=self.made or self.quality)
        # Another gun can use the rounds of a broken one.
        return item.edit(loaded=0, spare=self.spare + self.loaded) if item.quality == "broken" else item

    def let_fall(self) -> "Item":
        return self.edit(dropped=True, wearing=False)

    def sort(self) -> Words:
        """What it is, in a few words."""
        if self.kind == "ammunition" and self.feeds:
            return _("Ammunition for {gun}", gun=belonging(self.feeds))
        if self.kind == "armor" and self.armor:
            return _("Armor +{n}", n=max(0, self.armor - self.eaten))
        return KINDS[self.kind] if self.kind else term(self.skill or "")

    def _worth(self) -> Words:
        if self.count > 1:
            return _("worth {value} in all", value=self.worth(self.count))
        return _("worth {value}", value=self.worth(1))

    def described(self, name: str = "") -> Words:
        """Beside a name that says what it is, such as Grenade, the kind is left out."""
        evident = self.kind == named_kind(name) and self.kind not in ("ammunition", "unknown")
        rounds = {"loaded": self.loaded, "most": self.magazine, "spare": self.spare}
        ammunition = (
            _("one with {loaded}/{most} loaded, {spare} spare", **rounds)
            if self.count > 1 and self.loaded
            else _("{loaded}/{most} loaded, {spare} spare", **rounds)
        )
        parts = [
            (True, f"×{self.count}"),
            (self.quality != "normal", term(self.quality)),
            (not evident and (self.skill or self.kind not in (None, "tool")), self.sort()),
            (self.wearing, _("being worn")),
            (self.eaten, _("{n} eaten by acid", n=self.eaten)),
            (self.magazine, ammunition),
            (self.price, self._worth()),
            (self.jammed, _("jammed")),
            (self.dropped, _("dropped")),
            (self.breaks, _("about to break")),
        ]
        return joined(words for shown, words in parts if shown)

    def price_words(self) -> Words:
        if self.per > 1:
            return _("normal price {price} for {per}", price=self.price, per=self.per)
        return _("normal price {price}", price=self.price)

    def in_full(self) -> Words:
        """All that bears on play, for the log."""
        parts = [
            (True, self.described()),
            (self.range != "long", RANGES[self.range]),
            (self.recoil is not None, joined([_("Recoil"), self.recoil], " ")),
            (self.arrows, _("Shoots arrows or bolts")),
            (self.grenade and not self.kind, _("It is a grenade")),
            (self.loosed, _("{n} to pick up", n=self.loosed)),
            (self.spare and not self.magazine, joined([_("Spare ammunition"), self.spare], " ")),
            (self.price and (self.per > 1 or self.quality in ("broken", "inferior")), self.price_words()),
            (self.made, _("repairs to {quality}", quality=term(self.made or ""))),
            (self.breaks == "scene", _("lasts the day")),
        ]
        return joined(words for shown, words in parts if shown)


class Power(Model):
    level: int = 1
    cost: PowerCost = "draining"
    text: str = ""
    heals: bool = False

    def brief(self) -> Words:
        basics = _("level {level}, {cost}", level=self.level, cost=POWER_COSTS[self.cost])
        return joined([basics, _("healing")]) if self.heals else basics

    def described(self) -> Words:
        return joined(filter(None, [self.brief(), self.text]), ": ")

    def line(self) -> str:
        return ", ".join(filter(None, [str(self.level), self.cost + " healing" * self.heals, self.text]))


def read_power(name: str, line: str) -> Power:
    found = re.fullmatch(
        rf"(\d{{1,3}})\s*,\s*({'|'.join(POWER_COSTS)})(\s+healing)?\s*(?:,(.*))?", line, re.I | re.S | re.A
    )
    if not found:
        raise Unreadable(
            _(
                "{power}: write its level, then one of {costs}, such as: 2, draining.",
                power=name,
                costs=joined(POWER_COSTS),
            )
        )
    level, cost, heals, text = found.groups("")
    return Power.model_validate(
        {"level": int(level), "cost": cost.lower(), "heals": bool(heals), "text": text.strip()}
    )
