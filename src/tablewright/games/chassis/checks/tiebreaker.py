"""Settling a test without dice."""

from typing import Annotated

from tablewright.games.chassis.state.sheet import HEADINGS, Sheet, chosen
from tablewright.kernel.audience import EVERYONE, GM_ONLY
from tablewright.kernel.command import TABLE_MENU, Ask, Command, Preview, Tile, any_character
from tablewright.kernel.event import Event
from tablewright.kernel.glossary import Term
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Unreadable

_TELLING = ("archetype", "ability", "disability", "nuance")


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
    tiles = (Tile(TABLE_MENU, 20),)

    characters: Annotated[
        tuple[str, ...], Ask(_("Who is involved"), positional=True, choices=any_character)
    ] = ()
    verdict: Annotated[str, Ask(_("What happens"), long=True)] = ""

    def _sheets(self, play: Play) -> list[Sheet]:
        return chosen(play, self.characters) if self.characters else []

    def decide(self, play: Play) -> None:
        if not self.verdict:
            raise Unreadable(_("Give a verdict: say what happens."))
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


TERMS = (
    Term(
        _("Tiebreaker"),
        _(
            "A test with no dice. The GM compares the characters' qualities and says what happens. Use "
            "it for who goes first, for NPC against NPC, or when one side is hopelessly outmatched."
        ),
        play='tiebreak Ruth Guard --verdict "Ruth draws first"',
        also="initiative",
        ours=_("The table lays the sheets side by side for the GM, and records the decision."),
        chapter=_("Tests"),
        place=3,
    ),
)
