"""The GM's hand on every count: adjustments and grants."""

from typing import Annotated, Literal

from pydantic import Field

from tablewright.games.chassis.book.base import base_of
from tablewright.games.chassis.book.benefits import Benefit, grantable, read_benefit
from tablewright.games.chassis.book.settings import needs
from tablewright.games.chassis.state.clock import grant_recurring, put_on
from tablewright.games.chassis.state.contest import announcing
from tablewright.games.chassis.state.degree import armours, read_armour, read_weapon, weapons
from tablewright.games.chassis.state.labels import Label, not_wounded
from tablewright.games.chassis.state.pools import OTHER_POOL, UNTIL, Pool, Until, shift
from tablewright.games.chassis.state.reserves import find_reserve, give, lapse, usable_reserves
from tablewright.games.chassis.state.sheet import Sheet, character_or_all, chosen, current, means_everybody
from tablewright.kernel.command import AnyCharacter, Ask, Command, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

Anyone = Annotated[str, Ask(_("Character"), _("A name, or all."), positional=True, choices=character_or_all)]
Fitting = bool | int | str | None


class Fitted(Event):
    key = "chassis.fitted.1"

    name: str
    what: Literal["hp", "weapon", "armour", "hp_hidden", "caster"]
    value: Fitting

    def words(self) -> Words:
        values = {"name": self.name, "value": self.value}
        match self.what, bool(self.value):
            case "hp", _any:
                return _("{name} has {value} hit points when unhurt.", **values)
            case "weapon", True:
                return _("{name}'s weapon is {value}.", **values)
            case "weapon", False:
                return _("{name} has no weapon.", **values)
            case "armour", True:
                return _("{name}'s armour is {value}.", **values)
            case "armour", False:
                return _("{name} has no armour.", **values)
            case "hp_hidden", True:
                return _("{name}'s hit points are hidden.", **values)
            case "hp_hidden", False:
                return _("{name}'s hit points are in the open.", **values)
            case "caster", True:
                return _("{name} is a caster.", **values)
        return _("{name} is no longer a caster.", **values)


def gear(weapon: str | None, armour: str | None, **others: Fitting) -> dict[str, Fitting]:
    """Only what was given, for `fit`."""
    given: dict[str, Fitting] = {name: value for name, value in others.items() if value is not None}
    given |= {"weapon": read_weapon(weapon)} if weapon else {}
    return given | ({"armour": read_armour(armour)} if armour else {})


def fit(play: Play, sheet: Sheet, **values: Fitting) -> None:
    """Set what the GM has given a character to fight with, and tell each change to those who may know."""
    if values.get("hp_hidden") and not (values.get("hp") or sheet.hp):
        values["hp"] = base_of(play.state).maximum
    before = current(play, sheet)
    after = play.edit(sheet, **values)
    for what, value in values.items():
        if getattr(before, what) != value or (what == "hp" and after.hp_hidden):
            fitted = Fitted.model_validate({"name": sheet.name, "what": what, "value": value})
            play.tell(fitted, {"hp": after.hp_audience, "caster": after.readers}.get(what, sheet.audience))


class Unchanged(Event):
    key = "chassis.unchanged.1"

    name: str

    def words(self) -> Words:
        return _("Nothing changes for {name}.", name=self.name)


def _signed(label: Words, *, rare: bool = False) -> Ask:
    return Ask(label, _("A signed amount to add."), rare=rare)


class Adjust(Command):
    word = "adjust"
    title = _("Adjust a character")
    summary = _("Deal or heal damage, change emphasis or stress, or set hit points, weapon and armour.")
    gm_only = True
    overwrites = frozenset({"hp"})

    character: Anyone
    emphasis: Annotated[int, _signed(_("Emphasis"))] = 0
    stress: Annotated[int, _signed(_("Stress"))] = 0
    damage: Annotated[int, _signed(_("Damage"))] = 0
    range: Annotated[int, _signed(_("Range"), rare=True)] = 0
    hp: Annotated[int | None, Field(ge=1), Ask(_("Hit points when unhurt"), rare=True)] = None
    hide_hp: Annotated[bool | None, Ask(_("Hide the hit points"), rare=True)] = None
    weapon: Annotated[str | None, Ask(_("Weapon"), choices=weapons, free=True, rare=True)] = None
    armour: Annotated[str | None, Ask(_("Armour"), choices=armours, free=True, rare=True)] = None
    caster: Annotated[bool | None, Ask(_("Casts spells (multipoints)"), rare=True)] = None

    def decide(self, play: Play) -> None:
        sheets, everybody = chosen(play, [self.character]), means_everybody(play, self.character)
        if not self.model_fields_set - {"character", "override"}:
            raise Impossible(_("Say what to adjust, such as emphasis, stress or damage."))
        with announcing(play):
            for sheet in sheets:
                self._adjust(play, sheet, everybody)
        if not (play.told or everybody):
            play.tell(Unchanged(name=sheets[0].name), sheets[0].readers)

    def _adjust(self, play: Play, sheet: Sheet, everybody: bool) -> None:
        fit(
            play,
            sheet,
            **gear(self.weapon, self.armour, hp=self.hp, hp_hidden=self.hide_hp, caster=self.caster),
        )
        if self.caster and not sheet.caster:
            needs(play, "multipoints")
            shift(play, sheet, "emphasis", max(0, base_of(play.state).maximum - sheet.emphasis))
        if self.damage < 0:
            not_wounded(play, sheet)
        for count in ("emphasis", "stress", "damage", "range"):
            by = getattr(self, count)
            if everybody and count != "range":
                # One who has less must not stop it for the rest.
                by = max(by, -getattr(current(play, sheet), count))
            shift(play, sheet, count, by)


class Reasoned(Event):
    key = "chassis.reasoned.1"

    reason: str
    idealized: bool = False

    def words(self) -> Words:
        if self.idealized:
            return _("A reward for good play: {reason}.", reason=self.reason)
        return _("For: {reason}.", reason=self.reason)


class Temporary(Event):
    key = "chassis.temporary.1"

    until: Until

    def words(self) -> Words:
        if self.until == "scene":
            return _("What is left of that lapses with the scene.")
        return _("What is left of that lapses with the game session.")


class Grant(Command):
    word = "grant"
    title = _("Grant a reserve")
    summary = _("Give emphasis, stress, a modifier, or a reserve die, action, inaction, success or failure.")
    gm_only = True

    character: Anyone
    what: Annotated[
        str,
        Ask(
            _("What"),
            _("Such as emphasis, 2D6, reroll or +2."),
            positional=True,
            choices=grantable,
            free=True,
        ),
    ]
    amount: Annotated[int, Field(ge=1), Ask(_("How many"))] = 1
    reason: Annotated[str, Ask(_("Reason"))] = ""
    until: Annotated[Until | None, Ask(_("Temporary, until"), choices=fixed(UNTIL), rare=True)] = None
    each_round: Annotated[bool, Ask(_("Again each round, while its label lasts"), rare=True)] = False
    cancel: Annotated[bool, Ask(_("Cancel the other pool first"), rare=True)] = False
    keep: Annotated[bool, Ask(_("Keep a modifier until it is chosen, not for the next roll"), rare=True)] = (
        False
    )

    def decide(self, play: Play) -> None:
        benefit = read_benefit(play.state, self.what, self.amount)
        if self.cancel and benefit.what not in OTHER_POOL:
            raise Impossible(_("Only emphasis and stress cancel each other."))
        sheets = chosen(play, [self.character])
        if self.reason and not self.each_round:
            play.tell(Reasoned(reason=self.reason, idealized=isinstance(self, Idealize)), sheets[0].readers)
        for sheet in sheets:
            if sheet.npc and (benefit.what != "modifier" or self.keep):
                needs(play, "individualizing")
            if self.each_round:
                span = "sessions" if self.until == "session" else "scenes"
                text = self.reason or self.what
                label = Label(id="", character=sheet.id, text=text, lasts=1, span=span, each_round=benefit)
                grant_recurring(play, put_on(play, label))
            else:
                self._give(play, sheet, benefit)
        if self.until and not self.each_round:
            play.tell(Temporary(until=self.until), sheets[0].readers)

    def _give(self, play: Play, sheet: Sheet, benefit: Benefit) -> None:
        if self.cancel:
            other: Pool = "stress" if benefit.what == "emphasis" else "emphasis"
            cancelled = min(benefit.amount, getattr(sheet, other))
            shift(play, sheet, other, -cancelled)
            benefit = benefit.edit(amount=benefit.amount - cancelled)
        if benefit.amount:
            kept = {"waits": False} if self.keep else {}
            give(play, sheet, benefit, self.until, reason=self.reason, **kept)


class Idealize(Grant):
    word = "idealize"
    title = _("Reward good play")
    summary = _("Grant a bonus or a reserve for what a player brought to the story, and say what that was.")

    reason: Annotated[str, Ask(_("Reason"))]

    def decide(self, play: Play) -> None:
        needs(play, "idealizing")
        super().decide(play)


class Revoke(Command):
    word = "revoke"
    title = _("Take a reserve away")
    summary = _("Remove a reserve die, action, result or modifier without using it.")
    gm_only = True

    character: AnyCharacter
    reserve: Annotated[str, Ask(_("Reserve"), positional=True, choices=usable_reserves)]

    def decide(self, play: Play) -> None:
        lapse(play, find_reserve(play, play.character(Sheet, self.character), self.reserve))
