"""Making and editing characters and foes."""

from collections.abc import Mapping
from itertools import count, islice
from typing import Annotated, Any, Literal

from pydantic import Field

from tablewright.games.survival.fields import Amount, Zone
from tablewright.games.survival.gear import read_item, read_power
from tablewright.games.survival.leaving import Cast, clear_fallen
from tablewright.games.survival.ready_made import READY_MADE
from tablewright.games.survival.rewriting import rewrite
from tablewright.games.survival.settings import STANDARD_SLOTS, number, read_skill, skills, slots_for
from tablewright.games.survival.survivor import Survivor, standing
from tablewright.games.survival.terms import MASTERY, PURSE, STATES, named, term
from tablewright.games.survival.world import Place
from tablewright.kernel.audience import EVERYONE, GM_ONLY
from tablewright.kernel.command import Ask, Command, OwnCharacter, fixed
from tablewright.kernel.names import folded
from tablewright.kernel.play import Play
from tablewright.kernel.record import Character
from tablewright.kernel.state import State
from tablewright.phrase import _, joined
from tablewright.refusal import Impossible

_SEVERITIES = {"normal": "normal", "critical": "critical"}
_TIERS = {"minion": _("Minion"), "regular": _("Regular"), "boss": _("Boss: as a player")}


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


def read_condition(typed: str) -> str:
    return named(typed, STATES, _("There is no condition called “{name}”.", name=typed[:60]))


def _severities(typed: Mapping[str, str]) -> dict[str, str]:
    unknown = _("A wound or its slot is normal or critical.")
    return {place.lower(): named(severity, _SEVERITIES, unknown) for place, severity in typed.items()}


def _rated(state: State, who: Survivor, ratings: Mapping[str, int]) -> Survivor:
    for typed, rating in ratings.items():
        if folded(typed) in ("armor", "armour"):
            who = who.edit(armor=rating)
        else:
            who = who.edit(skills={**who.skills, read_skill(state, typed): rating})
    return who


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
        Ask(_("Wound slots"), _("All of them, each such as tail=normal."), flag="--slot", rare=True),
    ] = Field(default_factory=dict)
    rating: Annotated[int | None, Ask(_("Rating of other skills"), gm=True, rare=True)] = None
    side: Annotated[Literal["party", "foes"] | None, Ask(_("Side"), gm=True, rare=True)] = None
    wounds_hidden: Annotated[
        bool | None, Ask(_("Hide an NPC's wounds"), flag="--hide-wounds", gm=True, rare=True)
    ] = None

    def written(self, state: State, who: Survivor) -> Survivor:
        plain = self.model_dump(
            include={"armor", "notes", "rating", "side", "wounds_hidden", *PURSE}, exclude_none=True
        )
        slots = _severities(self.slots) or who.slots
        who = who.edit(
            items=who.items | {name: read_item(name, line) for name, line in self.items.items()},
            powers=who.powers | {name: read_power(name, line) for name, line in self.powers.items()},
            slots=slots,
            wounds={place: severity for place, severity in who.wounds.items() if place in slots},
            **plain,
        )
        if who.wounds_hidden and not who.npc:
            raise Impossible(_("Only an NPC's wounds can be hidden."))
        return _rated(state, who, self.skills | ({} if self.mastery is None else {MASTERY: self.mastery}))


class AddCharacter(_Sheet):
    word = "add-character"
    title = _("Add a character")
    summary = _("Make a character, or start from a ready-made one. Only the name is needed.")
    gm_only = False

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
        state, npc = play.state, self.npc or self.hidden
        who = Survivor(
            id=play.new_character_id(GM_ONLY if self.hidden else EVERYONE),
            name=play.free_name(self.name),
            seat=None if play.actor.gm else play.actor.seat,
            npc=npc,
            hidden=self.hidden,
            side="foes" if npc else "party",
            slots=slots_for(state),
            zone=None if npc else next((each.zone for each in standing(state, "party")), None),
            supplies=0 if npc else number(state, "first-supplies"),
            conditions=tuple(map(read_condition, self.conditions)),
            ticks=tuple(read_skill(state, skill) for skill in self.ticks),
            counters=self.counters,
        )
        who = self.written(state, self._started(who))
        wounds = {who.slot_called(place): how for place, how in _severities(self.wounds).items()}
        Cast.tell(play, "joined", play.put(who.edit(wounds=wounds)))
        if npc:
            clear_fallen(play, hidden=self.hidden)

    def _started(self, who: Survivor) -> Survivor:
        if not self.ready_made:
            return who
        unknown = _("There is no ready-made character called “{name}”.", name=self.ready_made[:60])
        ready = READY_MADE[named(self.ready_made, {key: key for key in READY_MADE}, unknown)]
        return who.edit(
            skills=ready.skills,
            armor=ready.armor,
            scraps=20,
            money=50,
            items={name: read_item(name, line) for name, line in ready.items.items()},
            powers={name: read_power(name, line) for name, line in ready.powers.items()},
        )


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
        *PURSE,
    }
    # Another table may have other slots, so only the standard ones, unhurt, go without saying.
    implied = who.slots == slots_for(state) == STANDARD_SLOTS and not who.wounds
    values = who.model_dump(mode="json", include=kept, exclude_defaults=True) | {
        "supplies": who.supplies,
        "slots": {} if implied else dict(who.slots),
        "items": {name: item.line() for name, item in who.items.items()},
        "powers": {name: power.line() for name, power in who.powers.items()},
    }
    if who.side != ("foes" if who.npc else "party"):
        values["side"] = who.side
    return {name: value for name, value in values.items() if value != {}}


class EditCharacter(_Sheet):
    word = "edit-character"
    title = _("Edit a sheet")
    summary = _("Write new values on a sheet. Whatever is not given stays as it is.")
    gm_only = False

    character: OwnCharacter

    def decide(self, play: Play) -> None:
        who = play.own_character(Survivor, self.character)
        edited = self.written(play.state, who)
        if lost := who.wounds.keys() - edited.wounds.keys():
            play.gm_only(
                _("Only the GM can remove a wounded place: {slots}.", slots=joined(map(term, sorted(lost))))
            )
        rewrite(play, who, edited)


class AddFoe(Command):
    word = "add-foe"
    title = _("Add foes")
    summary = _("Make a foe or a whole mob from a name and one rating.")
    gm_only = True

    name: Annotated[str, Ask(_("Name"), positional=True)]
    rating: Annotated[int, Ask(_("Rating"), _("For every skill that is not listed."))] = 2
    count: Annotated[int, Field(ge=1, le=50), Ask(_("How many"))] = 1
    tier: Annotated[
        Literal["minion", "regular", "boss"] | None,
        Ask(
            _("Toughness"),
            _("By default a mob is minions, and a lone foe regular (our ruling)."),
            choices=fixed(_TIERS),
        ),
    ] = None
    armor: Annotated[int, Field(ge=0), Ask(_("Armor"))] = 0
    skills: Ratings = Field(default_factory=dict)
    zone: Zone = None
    ally: Annotated[bool, Ask(_("On the party's side"), rare=True)] = False
    hidden: Hidden = False
    wounds_hidden: Annotated[bool, Ask(_("Hide their wounds"), flag="--hide-wounds")] = False

    def decide(self, play: Play) -> None:
        tier = self.tier or ("minion" if self.count > 1 else "regular")
        # Skipping the number of a hidden foe would tell the players that there is one.
        taken = {folded(each.name) for each in play.state.all(Survivor) if self.hidden or not each.hidden}
        numbered = (name for n in count(1) if folded(name := f"{self.name} {n}") not in taken)
        for name in islice(numbered, self.count) if self.count > 1 else [self.name]:
            foe = Survivor(
                **self.model_dump(include={"rating", "armor", "hidden", "wounds_hidden"}),
                id=play.new_character_id(GM_ONLY if self.hidden else EVERYONE),
                name=play.free_name(name),
                npc=True,
                side="party" if self.ally else "foes",
                slots=slots_for(play.state, tier),
                zone=play.state.one(Place).zone_called(self.zone) if self.zone else None,
            )
            play.put(_rated(play.state, foe, self.skills))
        Cast.tell(
            play, "mob" if self.count > 1 else "foe", foe, thing=self.name, n=self.rating, of=self.count
        )
        clear_fallen(play, hidden=self.hidden)
