"""Making and editing characters."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from tablewright.games.survival.book.gear import read_item, read_power
from tablewright.games.survival.book.ready_made import READY_MADE, ReadyMade
from tablewright.games.survival.book.vocabulary import MASTERY, PURSE, STATES, named, term
from tablewright.games.survival.sheets.leaving import Cast
from tablewright.games.survival.sheets.marks import marks_of, with_marks
from tablewright.games.survival.sheets.revealing import Revealed, in_order, size_up
from tablewright.games.survival.sheets.rewriting import request_for, rewrite
from tablewright.games.survival.state.fields import Amount
from tablewright.games.survival.state.settings import STANDARD_SLOTS, number, read_skill, skills, slots_for
from tablewright.games.survival.state.survivor import Survivor, countable, standing
from tablewright.games.survival.state.world import fight_in
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.command import Ask, Command, OwnCharacter, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.names import folded
from tablewright.kernel.play import Play
from tablewright.kernel.record import Character
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible, Unreadable

T = TypeVar("T")

_SEVERITIES = {"normal": "normal", "critical": "critical"}
# The value that takes a wound slot off a sheet.
NO_SLOT = "none"


Ratings = Annotated[
    dict[str, int],
    Ask(
        _("Skills"),
        _("Such as Persuade=5. We suggest one 6, two 5s, three 3s and four 2s."),
        flag="--skill",
        choices=skills,
    ),
]
Hidden = Annotated[bool, Ask(_("Hidden from the players"), gm=True)]
HIDE_RATINGS = Ask(_("Keep ratings secret in a fight"), flag="--hide-ratings", gm=True, rare=True)


def read_condition(typed: str) -> str:
    return named(typed, STATES, _("There is no condition called “{name}”.", name=typed[:60]))


def refuse_field_name(name: str, flag: str, value: object) -> None:
    """A counter or an item called "money" would pass for the sheet's own number."""
    if (field := folded(name)) in (*PURSE, "armor"):
        raise Unreadable(
            _(
                "“{name}” is a number of the sheet itself. For that, write --{field} {value}. For something"
                " else, give {flag} another name.",
                name=name,
                field=field,
                value=str(value)[:60],
                flag=flag,
            )
        )


def _severities(typed: Mapping[str, str], *others: str) -> dict[str, str]:
    unknown, known = (
        _("A wound or its slot is normal or critical."),
        _SEVERITIES | {each: each for each in others},
    )
    return {place.lower(): named(severity, known, unknown) for place, severity in typed.items()}


def once_each(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    values: dict[str, T] = {}
    for name, value in pairs:
        if values.setdefault(name, value) != value:
            raise Unreadable(
                _(
                    "{what} is given twice, as {first} and as {second}. Keep one of them.",
                    what=term(name),
                    first=values[name],
                    second=value,
                )
            )
    return values


def rated(
    state: State, who: Survivor, ratings: Mapping[str, int], *own_fields: tuple[str, int | None]
) -> Survivor:
    """A rating may be given among the skills, or by a field of its own."""
    typed = (
        ("armor" if folded(name) in ("armor", "armour") else read_skill(state, name), n)
        for name, n in ratings.items()
    )
    given = once_each([*typed, *((name, n) for name, n in own_fields if n is not None)])
    return who.edit(armor=given.pop("armor", who.armor), skills=who.skills | given)


def _merged(old: Mapping[str, T], given: Mapping[str, T]) -> dict[str, T]:
    """A name that differs from one on the sheet only in case or accents means that one."""
    spelt = {folded(name): name for name in old} if given else {}
    return {
        **old,
        **{name if name in old else spelt.get(folded(name), name): each for name, each in given.items()},
    }


class _Sheet(Command):
    skills: Ratings = Field(default_factory=dict)
    mastery: Annotated[int | None, Ask(_("Mastery Level"))] = None
    armor: Annotated[Amount, Ask(_("Armor"), _("Usually 0 to 4 (our ruling)."))] = None
    scraps: Annotated[Amount, Ask(_("Scraps"))] = None
    money: Annotated[Amount, Ask(_("Money"))] = None
    supplies: Annotated[Amount, Ask(_("Supplies"), _("Days of food and water."))] = None
    items: Annotated[
        dict[str, str],
        Ask(
            _("Items"),
            _("Such as Torch=1, or Pistol=1, Small Arms, magazine 8, spare 16."),
            flag="--item",
            rare=True,
        ),
    ] = Field(default_factory=dict)
    powers: Annotated[
        dict[str, str], Ask(_("Powers"), _("Such as Wither=3, staining."), flag="--power", rare=True)
    ] = Field(default_factory=dict)
    notes: Annotated[str | None, Ask(_("Notes"), long=True, rare=True)] = None
    slots: Annotated[
        dict[str, str],
        Ask(
            _("Wound slots"),
            _("Such as tail=normal. A new character has just these. On a sheet, tail=none removes one."),
            flag="--slot",
            rare=True,
        ),
    ] = Field(default_factory=dict)
    rating: Annotated[int | None, Ask(_("Rating of other skills"), gm=True, rare=True)] = None
    side: Annotated[Literal["party", "foes"] | None, Ask(_("Side"), gm=True, rare=True)] = None
    wounds_hidden: Annotated[
        bool | None, Ask(_("Hide an NPC's wounds"), flag="--hide-wounds", gm=True, rare=True)
    ] = None
    ratings_hidden: Annotated[bool | None, HIDE_RATINGS] = None
    revealed: Revealed = ()
    marks: Annotated[
        tuple[str, ...],
        Ask(
            _("Marks of play"),
            _("What an exported sheet carries over, such as hungry, or rested 8."),
            flag="--mark",
            gm=True,
            rare=True,
        ),
    ] = ()

    def written(self, state: State, who: Survivor) -> Survivor:
        """With all that its player may write."""
        items = {name: read_item(name, line) for name, line in self.items.items()}
        for name, item in items.items():
            countable(name, item.largest)
        slots = {**who.slots, **_severities(self.slots, NO_SLOT)}
        slots = {place: severity for place, severity in slots.items() if severity != NO_SLOT}
        if not slots:
            raise Impossible(_("A character needs at least one wound slot."))
        who = who.edit(
            items=_merged(who.items, items),
            powers=_merged(who.powers, {name: read_power(name, line) for name, line in self.powers.items()}),
            slots=slots,
            wounds={place: severity for place, severity in who.wounds.items() if place in slots},
            **self.model_dump(include={"notes", *PURSE}, exclude_none=True),
        )
        return rated(state, who, self.skills, (MASTERY, self.mastery), ("armor", self.armor))

    def ruled(self, play: Play, who: Survivor) -> Survivor:
        """With all that is the GM's to set."""
        given = self.model_dump(
            include={"rating", "side", "wounds_hidden", "ratings_hidden"}, exclude_none=True
        )
        who = who.edit(**given, revealed=in_order({*who.revealed, *self.revealed}) if who.npc else ())
        if who.wounds_hidden and not who.npc:
            raise Impossible(_("Only an NPC's wounds can be hidden."))
        if not who.npc and (self.revealed or who.hidden):
            raise Impossible(_("{name} is not an NPC.", name=who.name))
        return with_marks(play, who, self.marks)


class AddCharacter(_Sheet):
    word = "add-character"
    title = _("Add a character")
    summary = _("Make a character, or start from a ready-made one. Only the name is needed.")
    gm_only = False
    proposed = frozenset({"rating", "side", "wounds_hidden", "ratings_hidden", "revealed", "marks", "npc"})

    name: Annotated[str, Ask(_("Name"), positional=True)]
    ready_made: Annotated[
        str | None,
        Ask(
            _("Ready-made"),
            _("One of fixer, bruiser, medic, scout, tinker and touched. All six are ours."),
            choices=fixed({key: each.title for key, each in READY_MADE.items()}),
        ),
    ] = None
    wounds: Annotated[
        dict[str, str], Ask(_("Wounds"), _("Such as head=critical."), flag="--wound", rare=True)
    ] = Field(default_factory=dict)
    conditions: Annotated[
        tuple[str, ...], Ask(_("Conditions"), flag="--condition", choices=fixed(STATES), rare=True)
    ] = ()
    ticks: Annotated[tuple[str, ...], Ask(_("Learning boxes"), flag="--tick", choices=skills, rare=True)] = ()
    counters: Annotated[
        dict[str, int], Ask(_("Counters"), _("Such as Morale=2."), flag="--counter", rare=True)
    ] = Field(default_factory=dict)
    npc: Annotated[bool, Ask(_("NPC"), gm=True)] = False
    hidden: Hidden = False

    def decide(self, play: Play) -> None:
        state, npc = play.state, play.actor.gm and (self.npc or self.hidden)
        blank = Survivor(
            id=play.new_character_id(self.name, hidden=self.hidden),
            name=play.free_name(self.name),
            seat=None if play.actor.gm else play.actor.seat,
            npc=npc,
            hidden=self.hidden,
            side="foes" if npc else "party",
            slots=slots_for(state),
            zone=None if npc else next((each.zone for each in standing(state, "party")), None),
            supplies=0 if npc else number(state, "first-supplies"),
        )
        ready = self._ready()
        start = _started(blank, READY_MADE[ready]) if ready else blank
        who = self.written(state, start.edit(slots={}) if self.slots else start)
        who = who.edit(
            wounds=once_each(
                (who.slot_called(place), how) for place, how in _severities(self.wounds).items()
            ),
            conditions=tuple(map(read_condition, self.conditions)),
            ticks=tuple(read_skill(state, skill) for skill in self.ticks),
            counters=self.counters,
        )
        Cast.tell(play, "joined", play.put(who))
        if play.actor.gm:
            who = play.put(self.ruled(play, who))
            size_up(play, [who] if fight_in(state) else [])
            return
        if ready:
            play.tell(StartedAs(ready_made=ready), EVERYONE)
        rewrite(play, start, who)
        self._ask_for_the_rest(play, who)

    def _ask_for_the_rest(self, play: Play, who: Survivor) -> None:
        given = self.model_dump(include=set(self.proposed), exclude_defaults=True)
        edit = EditCharacter(character=who.id, **({"side": "foes"} if self.npc else {}) | given)
        # Tried on a copy, so that the GM is never asked for what would be refused.
        wanted = edit.ruled(copy(play), who)
        if fault := wanted.fault():
            raise Impossible(fault)
        if request := request_for(who, wanted, self.marks):
            play.propose(request, edit)

    def _ready(self) -> str | None:
        if not self.ready_made:
            return None
        unknown = _("There is no ready-made character called “{name}”.", name=self.ready_made[:60])
        return named(self.ready_made, {key: key for key in READY_MADE}, unknown)


def _started(who: Survivor, ready: ReadyMade) -> Survivor:
    return who.edit(
        skills=ready.skills,
        armor=ready.armor,
        scraps=20,
        money=50,
        items={name: read_item(name, line) for name, line in ready.items.items()},
        powers={name: read_power(name, line) for name, line in ready.powers.items()},
    )


class StartedAs(Event):
    key = "survival.started-as.1"

    ready_made: str

    def words(self) -> Words:
        return _("Ready-made: {title}.", title=READY_MADE[self.ready_made].title)


def sheet(state: State, who: Character) -> dict[str, Any]:
    assert isinstance(who, Survivor)
    kept = {
        "name",
        "skills",
        "armor",
        "notes",
        "rating",
        "wounds",
        "conditions",
        "ticks",
        "counters",
        "npc",
        "hidden",
        "wounds_hidden",
        "ratings_hidden",
        "revealed",
        *PURSE,
    }
    # Another table may have other slots, so only the standard ones, unhurt, go without saying.
    implied = who.slots == slots_for(state) == STANDARD_SLOTS and not who.wounds
    values = who.model_dump(mode="json", include=kept, exclude_defaults=True) | {
        "supplies": who.supplies,
        "slots": {} if implied else dict(who.slots),
        "marks": list(marks_of(state, who)),
        "items": {name: item.line() for name, item in who.items.items()},
        "powers": {name: power.line() for name, power in who.powers.items()},
    }
    if who.side != ("foes" if who.npc else "party"):
        values["side"] = who.side
    return {name: value for name, value in values.items() if value not in ({}, [])}


class EditCharacter(_Sheet):
    word = "edit-character"
    title = _("Edit a sheet")
    summary = _("Write new values on a sheet. Whatever is not given stays as it is.")
    gm_only = False
    overwrites = frozenset({"skills", "mastery", "armor", "scraps", "money", "supplies", "rating"})

    character: OwnCharacter
    npc: Annotated[bool | None, Ask(_("NPC"), gm=True, rare=True)] = None

    def ruled(self, play: Play, who: Survivor) -> Survivor:
        return super().ruled(play, who if self.npc is None else who.edit(npc=self.npc))

    def decide(self, play: Play) -> None:
        who = play.own_character(Survivor, self.character)
        for name in self.items.keys() - who.items.keys():
            refuse_field_name(name, "--item", self.items[name])
        rewrite(play, who, self.ruled(play, self.written(play.state, who)), self.marks)
