"""Making a character by answering questions, and filling in the blanks later."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from tablewright.games.chassis.base import base_of, tidy_modifier
from tablewright.games.chassis.degree import read_armour, read_weapon
from tablewright.games.chassis.ready_made import READY_MADE
from tablewright.games.chassis.rolls import Roll
from tablewright.games.chassis.settings import QUESTIONS, Settings, needs
from tablewright.games.chassis.sheet import HEADINGS, Fate, Quality, Sheet, current, every_quality
from tablewright.games.chassis.terms import last_value, misfit
from tablewright.kernel.audience import EVERYONE, GM_ONLY, Viewer
from tablewright.kernel.command import Ask, Command, OwnCharacter
from tablewright.kernel.event import Event
from tablewright.kernel.names import folded, pick
from tablewright.kernel.play import Play
from tablewright.kernel.record import Character
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible

LIMITS = {"ability": 4, "disability": 2}
# Questions that take several answers.
LISTS = ("ability", "disability", "nuance")
_SINGLE = tuple(key for key in QUESTIONS if key not in LISTS)


class Added(Event):
    key = "chassis.added.1"

    character: str
    name: str
    archetype: str = ""

    def words(self) -> Words:
        if self.archetype:
            return _("{name} joins the story: {archetype}.", name=self.name, archetype=self.archetype)
        return _("{name} joins the story.", name=self.name)

    def report(self) -> dict[str, object]:
        return {"character": self.character, "name": self.name}


class Filled(Event):
    key = "chassis.filled.1"

    name: str
    written: tuple[str, ...] = ()
    erased: tuple[str, ...] = ()

    def words(self) -> Words:
        values = {"name": self.name, "new": joined(self.written, "; "), "old": joined(self.erased, "; ")}
        if self.written and self.erased:
            return _("{name}'s sheet now says “{new}”, and no longer “{old}”.", **values)
        if self.written:
            return _("{name}'s sheet now says “{new}”.", **values)
        return _("{name}'s sheet no longer says “{old}”.", **values)


def with_quality(qualities: tuple[Quality, ...], new: Quality) -> tuple[Quality, ...]:
    """A list gains an answer; any other question has its answer replaced, or with no text, erased."""
    rest = [
        old
        for old in qualities
        if old.question != new.question or (new.question in LISTS and folded(old.text) != folded(new.text))
    ]
    if new.question in LISTS and len(rest) < len(qualities):
        return qualities
    order = {question: place for place, question in enumerate(HEADINGS)}
    every = [*rest, new] if new.text else rest
    return tuple(sorted(every, key=lambda each: (order.get(each.question, len(order)), each.gained)))


def _added_questions(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    return [(key, text) for key, text in state.one(Settings).questions.items() if key not in QUESTIONS]


class _Answering(Command):
    frame: Annotated[str | None, Ask(HEADINGS["frame"], QUESTIONS["frame"])] = None
    archetype: Annotated[str | None, Ask(HEADINGS["archetype"], QUESTIONS["archetype"])] = None
    quote: Annotated[str | None, Ask(HEADINGS["quote"], QUESTIONS["quote"])] = None
    appearance: Annotated[str | None, Ask(HEADINGS["appearance"], QUESTIONS["appearance"])] = None
    attitude: Annotated[str | None, Ask(HEADINGS["attitude"], QUESTIONS["attitude"])] = None
    past: Annotated[str | None, Ask(HEADINGS["past"], QUESTIONS["past"])] = None
    future: Annotated[str | None, Ask(HEADINGS["future"], QUESTIONS["future"])] = None
    ability: Annotated[tuple[str, ...], Ask(HEADINGS["ability"], QUESTIONS["ability"])] = ()
    disability: Annotated[tuple[str, ...], Ask(HEADINGS["disability"], QUESTIONS["disability"])] = ()
    nuance: Annotated[
        tuple[str, ...], Ask(HEADINGS["nuance"], _("Anything else that may help or hinder."), rare=True)
    ] = ()
    answer: Annotated[
        dict[str, str],
        Ask(_("Other answers"), _("To the GM's own questions."), choices=_added_questions, rare=True),
    ] = Field(default_factory=dict)

    def _answers(self, play: Play) -> list[Quality]:
        keys = {folded(key): key for key in (*HEADINGS, *play.state.one(Settings).reworded)}
        pairs = [(key, getattr(self, key)) for key in _SINGLE if getattr(self, key) is not None]
        pairs += [(key, text) for key in LISTS for text in getattr(self, key)]
        pairs += [(keys.get(folded(key), key), text) for key, text in self.answer.items()]
        return [Quality(question=key, text=text) for key, text in pairs]

    def _write(self, play: Play, sheet: Sheet, answers: list[Quality]) -> Sheet:
        qualities = sheet.qualities
        for answer in answers:
            play.rule(
                folded(answer.text) not in map(folded, sheet.vetoed),
                _("The GM vetoed “{quality}”. Write something else.", quality=answer.text),
            )
            lost = folded(answer.text) in {*map(folded, sheet.lost)} - {
                folded(each.text) for each in qualities
            }
            play.rule(
                not lost, _("“{quality}” was lost in play. The GM can give it back.", quality=answer.text)
            )
            qualities = with_quality(qualities, answer)
        for question, most in LIMITS.items():
            before, after = (
                sum(each.question == question and not each.gained for each in version)
                for version in (sheet.qualities, qualities)
            )
            play.rule(
                after <= max(most, before),
                _("A character starts with at most 4 abilities and 2 disabilities. The GM can qualify more."),
            )
        return play.edit(sheet, qualities=qualities)


def _ready_made(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    return [
        (name, _("{name}: {archetype} ({frame})", name=name, archetype=each.archetype, frame=each.frame))
        for name, each in READY_MADE.items()
    ]


def _carried(label: Words) -> Ask:
    """A field that brings a played character over from its file."""
    return Ask(label, gm=True, rare=True)


class _Named(Command):
    name: Annotated[str, Ask(_("Name"), positional=True)]


class AddCharacter(_Answering, _Named):
    word = "add-character"
    title = _("Add a character")
    summary = _("Answer the ten questions. Only the name is needed now; blanks can be filled later.")
    gm_only = False

    ready_made: Annotated[str | None, Ask(_("Start from a ready-made character"), choices=_ready_made)] = None
    npc: Annotated[bool, Ask(_("An NPC"), gm=True)] = False
    hidden: Annotated[bool, Ask(_("An NPC that the players cannot see yet"), gm=True)] = False
    hp: Annotated[int | None, Field(ge=1), _carried(_("Hit points"))] = None
    hide_hp: Annotated[bool, _carried(_("Hide the hit points"))] = False
    weapon: Annotated[str | None, _carried(_("Weapon, such as x2 or +6"))] = None
    armour: Annotated[str | None, _carried(_("Armour, such as -2 or /2"))] = None
    caster: Annotated[bool, _carried(_("Casts spells, so starts with emphasis (multipoints)"))] = False
    emphasis: Annotated[int | None, Field(ge=0), _carried(_("Emphasis"))] = None
    stress: Annotated[int, Field(ge=0), _carried(_("Stress"))] = 0
    damage: Annotated[int, Field(ge=0), _carried(_("Damage"))] = 0
    fate: Annotated[Fate | None, _carried(_("Fate"))] = None
    gained_ability: Annotated[tuple[str, ...], _carried(_("Abilities gained in play"))] = ()
    gained_disability: Annotated[tuple[str, ...], _carried(_("Disabilities gained in play"))] = ()
    value: Annotated[dict[str, str], Ask(_("Values last given to qualities"), rare=True)] = Field(
        default_factory=dict
    )

    def decide(self, play: Play) -> None:
        if self.caster and self.emphasis is None:
            needs(play, "multipoints")
        starting = base_of(play.state).maximum if self.caster else 0
        audience = GM_ONLY if self.hidden else EVERYONE
        sheet = Sheet(
            name=play.free_name(self.name),
            id=play.new_character_id(audience),
            seat=None if play.actor.gm else play.actor.seat,
            npc=self.npc or self.hidden,
            hidden=self.hidden,
            emphasis=starting if self.emphasis is None else self.emphasis,
            stress=self.stress,
            damage=self.damage,
            hp=self.hp or (base_of(play.state).maximum if self.hide_hp else None),
            hp_hidden=self.hide_hp,
            weapon=read_weapon(self.weapon),
            armour=read_armour(self.armour),
            caster=self.caster,
            fate=self.fate,
        )
        gained = [
            Quality(question=question, text=text, gained=True)
            for question in LIMITS
            for text in getattr(self, f"gained_{question}")
        ]
        sheet = self._write(play, play.put(sheet), [*self._starting(play), *self._answers(play), *gained])
        play.edit(sheet, values=self._values(sheet))
        archetype = "".join(sheet.answers("archetype"))
        play.tell(Added(character=sheet.id, name=sheet.name, archetype=archetype), audience)

    def _values(self, sheet: Sheet) -> dict[str, str]:
        values = {}
        for words, typed in self.value.items():
            quality, mod = sheet.quality(words), tidy_modifier(typed)
            if fault := misfit(quality, mod):
                raise Impossible(fault)
            values[quality.text] = mod
        return values

    def _starting(self, play: Play) -> list[Quality]:
        settings = play.state.one(Settings)
        pairs = []
        if self.ready_made:
            unknown = _("There is no ready-made character called “{name}”.", name=self.ready_made[:200])
            model = pick(self.ready_made, READY_MADE.items(), unknown)
            pairs += [(key, str(getattr(model, key))) for key in _SINGLE]
            unanswered = [key for key in LIMITS if not getattr(self, key)]
            pairs += [(key, str(text)) for key in unanswered for text in getattr(model, key)]
        pairs += [("frame", settings.frame)] if settings.frame else []
        return [Quality(question=key, text=text) for key, text in pairs if key not in settings.dropped]


class _Own(Command):
    character: OwnCharacter


class Fill(_Answering, _Own):
    word = "fill"
    title = _("Fill in a sheet")
    summary = _("Answer questions that were left blank, or change an answer.")
    gm_only = False

    erase: Annotated[tuple[str, ...], Ask(_("Answers to erase"), choices=every_quality, rare=True)] = ()

    def decide(self, play: Play) -> None:
        before = play.own_character(Sheet, self.character)
        for typed in self.erase:
            quality = before.quality(typed)
            if quality.gained:
                play.gm_only(
                    _("“{quality}” came in play, so only the GM can erase it.", quality=quality.text)
                )
            if quality.question == "disability" and any(
                each.character == before.id for each in play.known(Roll)
            ):
                play.gm_only(_("Once play has begun, only the GM can erase a disability."))
            erase(play, before, quality)
        answers = self._answers(play)
        for answer in answers:
            play.rule(
                not answer.text or answer.question not in play.state.one(Settings).dropped,
                _("The GM has dropped the question “{question}” at this table.", question=answer.question),
            )
        after = self._write(play, current(play, before), answers)
        written = tuple(each.text for each in after.qualities if each not in before.qualities)
        erased = tuple(each.text for each in before.qualities if each not in after.qualities)
        if not written and not erased:
            raise Impossible(_("{name}'s sheet already says that. Give a new answer.", name=before.name))
        play.tell(Filled(name=after.name, written=written, erased=erased), after.audience)


def erase(play: Play, sheet: Sheet, quality: Quality) -> None:
    sheet = current(play, sheet)
    play.edit(
        sheet,
        qualities=tuple(each for each in sheet.qualities if each != quality),
        values={text: mod for text, mod in sheet.values.items() if text != quality.text},
    )


def sheet_arguments(state: State, character: Character) -> Mapping[str, object]:
    """The arguments of the `add-character` that would make this character again."""
    sheet = state.get(Sheet, character.id)
    assert sheet is not None
    args: dict[str, Any] = {"name": sheet.name}
    for quality in sheet.qualities:
        key = quality.question
        if key in LISTS:
            # The GM may have overruled the limits of creation, which the next table would hold it to.
            late = key in LIMITS and (quality.gained or len(args.get(key, ())) >= LIMITS[key])
            args.setdefault(f"gained_{key}" if late else key, []).append(quality.text)
        elif key in _SINGLE:
            args[key] = quality.text
        else:
            args.setdefault("answer", {})[key] = quality.text
    plain = ("npc", "hidden", "hp", "weapon", "armour", "caster", "emphasis", "stress", "damage", "fate")
    rest = {name: getattr(sheet, name) for name in plain} | {"hide_hp": sheet.hp_hidden}
    rest["value"] = {each.text: mod for each in sheet.qualities if (mod := last_value(sheet, each))}
    args |= {name: value for name, value in rest.items() if value}
    return args | ({"emphasis": sheet.emphasis} if sheet.caster else {})
