"""The GM's say over sheets: vetoes, questions, and qualities gained or lost in play."""

from typing import Annotated, Literal

from tablewright.games.chassis.book.settings import QUESTIONS, Settings, needs
from tablewright.games.chassis.state.answers import erase, with_answers
from tablewright.games.chassis.state.sheet import Quality, Sheet, current, every_quality, under_headings
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import AnyCharacter, Ask, Command, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.names import folded, pick
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

Kind = Literal["ability", "disability", "nuance"]
AQuality = Annotated[str, Ask(_("Quality"), positional=True, choices=every_quality)]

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
        play.edit(sheet, vetoed=(*sheet.vetoed, quality.text))
        play.tell(
            Vetoed(name=sheet.name, quality=quality.text, reason=self.reason), sheet.audience_for(quality)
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
    if any(folded(each.text) == folded(text) for each in sheet.qualities):
        raise Impossible(_("{name} already has “{quality}”. Write another.", name=sheet.name, quality=text))
    quality = Quality(question=kind, text=text, gained=True)
    play.edit(sheet, qualities=with_answers(sheet.qualities, [quality]))
    play.tell(Qualified(name=sheet.name, quality=text, kind=kind), sheet.audience_for(quality))


class Qualify(Command):
    word = "qualify"
    title = _("Give a quality")
    summary = _("Add a quality that the story has earned. The limits of creation do not apply.")
    gm_only = True

    character: AnyCharacter
    quality: Annotated[str, Ask(_("New quality"), positional=True)]
    kind: Annotated[Kind, Ask(_("Kind"), choices=fixed(_KINDS))] = "ability"

    def decide(self, play: Play) -> None:
        needs(play, "qualifying")
        qualify(play, play.character(Sheet, self.character), self.kind, self.quality)


class Disqualified(Event):
    key = "chassis.disqualified.1"

    name: str
    quality: str

    def words(self) -> Words:
        return _("{name} loses the quality “{quality}”.", name=self.name, quality=self.quality)


def disqualify(play: Play, sheet: Sheet, quality: Quality) -> None:
    erase(play, sheet, [quality])
    play.edit(sheet, lost=tuple(dict.fromkeys((*sheet.lost, quality.text))))
    play.tell(Disqualified(name=sheet.name, quality=quality.text), sheet.audience_for(quality))


class Disqualify(Command):
    word = "disqualify"
    title = _("Take a quality away")
    summary = _("Erase a quality that the story has ended.")
    gm_only = True

    character: AnyCharacter
    quality: AQuality

    def decide(self, play: Play) -> None:
        needs(play, "qualifying")
        sheet = play.character(Sheet, self.character)
        disqualify(play, sheet, sheet.quality(self.quality))


class Disclosed(Event):
    key = "chassis.disclosed.1"

    name: str
    answers: tuple[Quality, ...]

    def words(self) -> Words:
        return _("Revealed about {name}: {answers}.", name=self.name, answers=under_headings(self.answers))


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
        ),
    ] = ()
    all: Annotated[bool, Ask(_("Every answer on the sheet"))] = False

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


class Questioned(Event):
    key = "chassis.questioned.1"

    question: str
    text: str | None = None
    dropped: bool = False

    def words(self) -> Words:
        if self.dropped:
            return _("Sheets no longer ask about “{question}”.", question=self.question)
        return _("Sheets now ask: {text}", text=self.text or QUESTIONS.get(self.question, self.question))


def _questions(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    return list({**QUESTIONS, **state.one(Settings).reworded}.items())


class Question(Command):
    word = "question"
    title = _("Change the questions")
    summary = _("Add, reword or drop a question of the sheet. With only its name, bring one back.")
    gm_only = True

    question: Annotated[
        str, Ask(_("Question"), _("A short name for it."), positional=True, choices=_questions, free=True)
    ]
    text: Annotated[str | None, Ask(_("Wording"), positional=True)] = None
    drop: Annotated[bool, Ask(_("Stop asking it"))] = False

    def decide(self, play: Play) -> None:
        before = play.state.one(Settings)
        keys = {folded(key): key for key in (*QUESTIONS, *before.reworded)}
        keys |= {"abilities": "ability", "disabilities": "disability"}
        key = keys.get(folded(self.question), self.question)
        if self.drop:
            unknown = _("There is no question called “{name}”.", name=key[:200])
            key = pick(key, ((each, each) for each in before.questions), unknown)
            play.edit(before, dropped=(*before.dropped, key))
        else:
            reworded = {**before.reworded, key: self.text or before.reworded.get(key, key)}
            if key in QUESTIONS and not self.text:
                del reworded[key]
            play.edit(before, reworded=reworded, dropped=tuple(k for k in before.dropped if k != key))
        if (after := play.state.one(Settings)) != before:
            play.tell(Questioned(question=key, text=after.reworded.get(key), dropped=self.drop), EVERYONE)
