"""The GM's ways to start a test, or to settle one without dice."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from tablewright.games.chassis.book.drafts import draft
from tablewright.games.chassis.book.settings import needs
from tablewright.games.chassis.checks.check import Check
from tablewright.games.chassis.checks.paying import roller
from tablewright.games.chassis.checks.terms import (
    Points,
    Proposing,
    Request,
    Terms,
    request_words,
    requests_to,
)
from tablewright.games.chassis.state.pools import afford
from tablewright.games.chassis.state.sheet import EVERYBODY, HEADINGS, Sheet, chosen, player_characters
from tablewright.kernel.audience import EVERYONE, GM_ONLY, Viewer
from tablewright.kernel.command import Ask, Command, Preview, any_character
from tablewright.kernel.event import Event
from tablewright.kernel.free_roll import FreeRoll
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import AgainstTheRules, Impossible

MOST_REQUESTS = 20
_TELLING = ("archetype", "ability", "disability", "nuance")


class RollAnyDice(FreeRoll):
    word = "roll"
    notation = "chassis"


class Asked(Event):
    key = "chassis.asked.1"

    request: str
    name: str
    terms: Terms

    def words(self) -> Words:
        return request_words(self.name, self.terms)

    def speaks_for(self, other: Event) -> bool:
        # In format 1, what the players were told of a covered roll held some of its terms.
        return isinstance(other, Asked) and other.terms.public == self.terms.public

    def words_with(self, others: Sequence[Event]) -> Words:
        names = dict.fromkeys(each.name for each in (self, *others) if isinstance(each, Asked))
        return request_words(joined(names), self.terms)

    def about(self) -> str:
        return self.request


class StillAsked(Event):
    key = "chassis.still-asked.1"

    request: str
    name: str
    # A new request waits behind it.
    first: bool = False

    def words(self) -> Words:
        if self.first:
            return _("{name} has another roll to make first.", name=self.name)
        return _("The GM's request to {name} stands.", name=self.name)

    def about(self) -> str | None:
        return None if self.first else self.request


def _party_or_all(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    return [*player_characters(state, viewer), (EVERYBODY, _("Everyone"))]


class _Whom(Command):
    characters: Annotated[
        tuple[str, ...], Ask(_("Who"), _("Names, or all."), positional=True, choices=_party_or_all)
    ]


class AskForRoll(Proposing, _Whom):
    word = "ask"
    title = _("Ask for a roll")
    summary = _("Ask players to roll on your terms. Their next check answers it, and nobody has to wait.")
    gm_only = True

    neutraling: Annotated[Points, Ask(_("Neutraling: a difficulty to roll against or trade"), rare=True)] = 0

    def decide(self, play: Play) -> None:
        if self.neutraling:
            needs(play, "neutraling")
        if self.auto in ("success", "critical"):
            raise Impossible(_("Each player spends their own emphasis. Grant a success, or check for them."))
        sheets = chosen(play, self.characters)
        if len(sheets) > 1 and (self.quality or self.use):
            raise Impossible(_("A quality or a reserve is one character's. Ask them on their own."))
        for sheet in sheets:
            waiting = requests_to(play.state, sheet.id)
            terms = self.terms(play, roller(play, sheet), hidden=self.covered).edit(
                neutraling=self.neutraling
            )
            if self.covered:
                play.overrule_in_secret()
            afford(play, sheet, "stress", self.stress)
            if sheet is sheets[-1] and not (waiting or _may_fail(terms)):
                play.accept()
            _ask(play, sheet, terms, waiting)


def _may_fail(terms: Terms) -> bool:
    return bool(terms.model_dump(exclude_defaults=True, exclude={"label", "covered"}))


def _ask(play: Play, sheet: Sheet, terms: Terms, waiting: list[Request]) -> None:
    """No terms are lost: a request goes behind those that wait. Only public terms decide that."""
    if waiting and not terms.covered and terms in (Terms(), waiting[-1].terms):
        play.tell(StillAsked(request=waiting[-1].id, name=sheet.name), EVERYONE)
        return
    if [each.terms for each in waiting] == [Terms()]:
        play.remove(waiting.pop())
    if len(waiting) >= MOST_REQUESTS:
        raise Impossible(
            _(
                "{name} has {most} rolls to make already. Withdraw one first.",
                name=sheet.name,
                most=MOST_REQUESTS,
            )
        )
    request = play.put(Request(id=play.new_id("p", EVERYONE), character=sheet.id, terms=terms))
    # Terms that no check could meet would block that character's rolls. A turn to wait would not.
    if _may_fail(terms):
        with draft(play), suppress(AgainstTheRules):
            Check(character=sheet.id).prepare(play, request)
    asked = Asked(request=request.id, name=sheet.name, terms=terms)
    if terms != terms.public:
        play.tell(asked, GM_ONLY)
    play.tell(asked.edit(terms=terms.public), EVERYONE)
    if waiting:
        play.tell(StillAsked(request=waiting[0].id, name=sheet.name, first=True), EVERYONE)


class Tiebroken(Event):
    key = "chassis.tiebroken.1"

    names: tuple[str, ...]
    verdict: str

    def words(self) -> Words:
        if not self.names:
            return _("Tiebreaker: {verdict}", verdict=self.verdict)
        return _("Tiebreaker for {names}: {verdict}", names=joined(self.names), verdict=self.verdict)


class Weighed(Event):
    key = "chassis.weighed.1"

    name: str
    qualities: tuple[str, ...]

    def words(self) -> Words:
        return _("{name}: {qualities}.", name=self.name, qualities=joined(self.qualities, "; "))


class Tiebreak(Command):
    word = "tiebreak"
    title = _("Tiebreaker")
    summary = _("Weigh the qualities of those involved, and say what happens. No dice are thrown.")
    gm_only = True

    characters: Annotated[
        tuple[str, ...], Ask(_("Who is involved"), positional=True, choices=any_character)
    ] = ()
    verdict: Annotated[str, Ask(_("What happens"), long=True)] = ""

    def _sheets(self, play: Play) -> list[Sheet]:
        return chosen(play, self.characters) if self.characters else []

    def decide(self, play: Play) -> None:
        if not self.verdict:
            raise Impossible(_("Give a verdict: say what happens."))
        sheets = self._sheets(play)
        audience = GM_ONLY if any(sheet.hidden for sheet in sheets) else EVERYONE
        for sheet in sheets:
            telling = [each for each in sheet.qualities if each.question in _TELLING]
            for shows, hearers in ((True, audience), (False, GM_ONLY)):
                if texts := tuple(each.text for each in telling if sheet.shows(each) == shows):
                    play.tell(Weighed(name=sheet.name, qualities=texts), hearers)
        play.tell(Tiebroken(names=tuple(sheet.name for sheet in sheets), verdict=self.verdict), audience)

    def preview(self, play: Play) -> Preview:
        lines = tuple(
            joined((sheet.name, HEADINGS.get(quality.question, quality.question), quality.text), " · ")
            for sheet in self._sheets(play)
            for quality in sheet.qualities
        )
        return Preview(self.title, lines=lines)
