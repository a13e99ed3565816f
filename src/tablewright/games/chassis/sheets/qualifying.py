"""The GM's say over sheets: vetoes, qualities gained or lost in play, and an NPC's secrets."""

from collections.abc import Iterator
from typing import Annotated, Literal

from tablewright.games.chassis.book.settings import PREROGATIVES, optional_rule
from tablewright.games.chassis.state.answers import erase, with_answers
from tablewright.games.chassis.state.sheet import (
    Quality,
    Sheet,
    current,
    every_quality,
    own_qualities,
    under_headings,
)
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import AnyCharacter, Ask, Command, Offer, Tile, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.glossary import Term
from tablewright.kernel.names import folded
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

QUALIFYING = optional_rule("qualifying", _("Qualifying and disqualifying"), 11)

Kind = Literal["ability", "disability", "nuance"]
AQuality = Annotated[
    str, Ask(_("Quality"), positional=True, choices=every_quality, for_character=own_qualities)
]

_KINDS = {"ability": _("Ability"), "disability": _("Disability"), "nuance": _("Nuance")}


class Vetoed(Event):
    key = "chassis.vetoed.1"

    name: str
    quality: str
    reason: str = ""

    def words(self) -> Words:
        values = {"name": self.name, "quality": self.quality, "reason": self.reason}
        if self.reason:
            return _("The GM vetoes {name}'s “{quality}”: {reason}", **values)
        return _("The GM vetoes {name}'s “{quality}”.", **values)


class Veto(Command):
    word = "veto"
    title = _("Veto a quality")
    summary = _("Strike a quality off a sheet, so that the player writes another.")
    gm_only = True

    character: AnyCharacter
    quality: AQuality
    reason: Annotated[str, Ask(_("Reason"), rare=True)] = ""

    def decide(self, play: Play) -> None:
        sheet = play.character(Sheet, self.character)
        quality = sheet.quality(self.quality)
        erase(play, sheet, [quality])
        spelt = sheet.spellings()[quality]
        play.edit(sheet, vetoed=(*sheet.vetoed, spelt))
        # An NPC's twin may be a secret.
        play.tell(
            Vetoed(name=sheet.name, quality=quality.text if sheet.npc else spelt, reason=self.reason),
            sheet.audience_for(quality),
        )


class Qualified(Event):
    key = "chassis.qualified.1"

    name: str
    quality: str
    kind: Kind

    def words(self) -> Words:
        values = {"name": self.name, "quality": self.quality}
        if self.kind == "ability":
            return _("{name} gains the ability “{quality}”.", **values)
        if self.kind == "disability":
            return _("{name} gains the disability “{quality}”.", **values)
        return _("{name} gains the nuance “{quality}”.", **values)


def qualify(play: Play, sheet: Sheet, kind: Kind, text: str) -> None:
    sheet = current(play, sheet)
    if any((each.question, folded(each.text)) == (kind, folded(text)) for each in sheet.qualities):
        raise Impossible(_("{name} already has “{quality}”. Write another.", name=sheet.name, quality=text))
    quality = Quality(question=kind, text=text, gained=True)
    play.put(sheet.with_qualities(with_answers(sheet.qualities, [quality])))
    play.tell(Qualified(name=sheet.name, quality=text, kind=kind), sheet.audience_for(quality))


class Qualify(Command):
    word = "qualify"
    title = _("Give a quality")
    summary = _("Add a quality that the story has earned. The limits of creation do not apply.")
    gm_only = True
    part_of = QUALIFYING
    only_adds = True
    tiles = (Tile(PREROGATIVES, 50),)

    character: AnyCharacter
    quality: Annotated[str, Ask(_("New quality"), positional=True)]
    kind: Annotated[Kind, Ask(_("Kind"), choices=fixed(_KINDS))] = "ability"

    def decide(self, play: Play) -> None:
        qualify(play, play.character(Sheet, self.character), self.kind, self.quality)


class Disqualified(Event):
    key = "chassis.disqualified.1"

    name: str
    quality: str

    def words(self) -> Words:
        return _("{name} loses the quality “{quality}”.", name=self.name, quality=self.quality)


def disqualify(play: Play, sheet: Sheet, quality: Quality) -> None:
    spelt = sheet.spellings()[quality]
    erase(play, sheet, [quality])
    play.edit(sheet, lost=tuple(dict.fromkeys((*sheet.lost, spelt))))
    # An NPC's twin may be a secret.
    play.tell(
        Disqualified(name=sheet.name, quality=quality.text if sheet.npc else spelt),
        sheet.audience_for(quality),
    )


class Disqualify(Command):
    word = "disqualify"
    title = _("Take a quality away")
    summary = _("Erase a quality that the story has ended.")
    gm_only = True
    part_of = QUALIFYING
    tiles = (Tile(PREROGATIVES, 60, needs=lambda sheet: sheet.qualities),)

    character: AnyCharacter
    quality: AQuality

    def decide(self, play: Play) -> None:
        sheet = play.character(Sheet, self.character)
        disqualify(play, sheet, sheet.quality(self.quality))


class Disclosed(Event):
    key = "chassis.disclosed.1"

    name: str
    answers: tuple[Quality, ...]

    def words(self) -> Words:
        return _("Revealed about {name}: {answers}.", name=self.name, answers=under_headings(self.answers))


def _unrevealed(state: State, character: str) -> list[tuple[str, Words]]:
    return own_qualities(state, character, lambda sheet, quality: not sheet.shows(quality))


class RevealAnswer(Command):
    word = "reveal-answer"
    title = _("Reveal an NPC's answer")
    summary = _("Let the players read an answer on an NPC's sheet. Until then they have only the appearance.")
    gm_only = True

    character: AnyCharacter
    answers: Annotated[
        tuple[str, ...],
        Ask(
            _("Answer"),
            _("Its words, or its question, such as future."),
            positional=True,
            choices=every_quality,
            for_character=_unrevealed,
        ),
    ] = ()
    all: Annotated[bool, Ask(_("Every answer on the sheet"))] = False

    @offered(Sheet, 140)
    def beside_sheet(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        if not all(map(sheet.shows, sheet.qualities)):
            yield cls.offer(_("Reveal the whole sheet"), {"character": sheet.id, "all": True})

    def decide(self, play: Play) -> None:
        sheet = play.character(Sheet, self.character)
        if not (self.all or self.answers):
            raise Impossible(_("Say which of {name}'s answers to reveal, or all.", name=sheet.name))
        named = sheet.qualities if self.all else sheet.qualities_called(self.answers)
        shown = {each: each.edit(revealed=True) for each in named if not sheet.shows(each)}
        if not shown:
            raise Impossible(_("That is no secret on {name}'s sheet.", name=sheet.name))
        play.edit(sheet, qualities=tuple(shown.get(each, each) for each in sheet.qualities))
        play.tell(Disclosed(name=sheet.name, answers=tuple(shown.values())), sheet.audience)


_LIMITS = _("The limits of four abilities and two disabilities bind only a new character.")
TERMS = (
    Term(
        _("Qualifying"),
        _(
            "The GM writes a new quality on a sheet because of what happened in play: a skill from "
            "long study, or a phobia from a horror."
        ),
        play='qualify Ruth "Knows the timetable" --kind ability',
        also="qualifying / disqualifying",
        ours=_LIMITS,
        chapter=_("Prerogatives"),
        place=13,
    ),
    Term(
        _("Disqualifying"),
        _(
            "The GM erases a quality that the story has put an end to, such as a habit overcome or a "
            "tool lost."
        ),
        play='disqualify Ruth "Bad knee"',
        ours=[
            _LIMITS,
            _(
                "A player needs the GM's consent to erase a quality that was gained in play, or to erase a "
                "disability once the character has made a roll."
            ),
            _("Only the GM can give back a quality that was disqualified or sacrificed."),
        ],
        chapter=_("Prerogatives"),
        place=14,
    ),
    Term(
        _("Veto"),
        _(
            "The GM can strike out any quality that is too strong or out of place, and also a "
            "disability that would never come up. The player then writes another."
        ),
        play='veto Ruth "Bad knee" --reason "Nobody runs on a train"',
        chapter=_("Characters"),
        place=15,
    ),
)
