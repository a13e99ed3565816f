"""Rumors and scavenged finds that are drawn from a random table of the GM's."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, ClassVar

from tablewright.games.survival.book.found import gains_in
from tablewright.games.survival.book.help import terms_under
from tablewright.games.survival.book.own_tables import FINDS, RUMORS
from tablewright.games.survival.preparations.rumors import (
    Rumor,
    WhichRumor,
    blank_after,
    untold_rumor,
    write_rumor,
)
from tablewright.games.survival.sheets.items import Find, finds_of, gain
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.offering import is_awaited, is_fresh
from tablewright.games.survival.state.roll_records import Roll
from tablewright.games.survival.state.survivor import Survivor
from tablewright.kernel.audience import GM_ONLY, Viewer
from tablewright.kernel.command import Ask, Offer, Preview, any_character
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.random_tables.contents import Text, words_of
from tablewright.kernel.random_tables.events import in_full
from tablewright.kernel.random_tables.rolling import OnTable
from tablewright.kernel.revising import answered
from tablewright.kernel.state import Record, State
from tablewright.phrase import _, joined
from tablewright.refusal import Impossible


class LastDrawnOn(Record):
    """The table that a command last used, so that the next draw is one tap."""

    kind = "last-drawn-on"

    title: Text
    # The command's arguments that choose it.
    card: str
    table: str | None = None
    column: str | None = None

    def seen_by(self, viewer: Viewer, state: State) -> None:
        return None


class Drawn(Fact):
    key = "survival.drawn.1"
    lines: ClassVar = {
        "nothing": _("{name} finds nothing."),
        "described": _("{name} finds this: {thing}"),
        "secret": _("That result has no open words, so nothing comes of it yet."),
    }


class FromTable(OnTable):
    gm_only = True

    def drawn(self, play: Play) -> str:
        """The open words of the result's first column. Only the GM is told the rest."""
        table = self.tables.tables[0]
        if table.secret:
            raise Impossible(_("That table is in a secret part of its card, so its words stay with the GM."))
        drawing = self.draw(play)
        chosen = {"card": self.tables.card, "table": self.tables.which, "column": self.column}
        play.put(LastDrawnOn(id=f"gm-{self.word}", title=table.title, **chosen))
        play.tell(in_full(drawing, play.typed), GM_ONLY)
        if not drawing.result.lead:
            Drawn.tell(play, "secret", secret=True)
        return str(drawing.result.lead)

    @classmethod
    def draws(cls, state: State, args: Mapping[str, object], urgent: bool = False) -> Iterator[Offer]:
        if last := state.get(LastDrawnOn, f"gm-{cls.word}"):
            chosen = last.model_dump(include={"card", "table", "column"}, exclude_none=True)
            yield cls.offer(
                _("Draw from {title}", title=words_of(last.title)), {**args, **chosen}, urgent=urgent
            )
        label = _("Another table") if last else _("Draw from a table")
        yield cls.offer(label, args, ("card",), urgent=urgent)


class DrawRumor(FromTable):
    word = "draw-rumor"
    title = _("Draw a rumor")
    summary = _("Fill in the oldest blank rumor, or write one ahead, with a result from a random table.")
    ours = (RUMORS,)

    rumor: WhichRumor = None
    tell: Annotated[bool, Ask(_("Tell it now"))] = False

    def decide(self, play: Play) -> None:
        rumor = untold_rumor(play, self.rumor)
        if text := self.drawn(play):
            write_rumor(play, rumor, text, self.tell)

    @offered(Rumor, 25)
    def beside_rumor(cls, rumor: Rumor, state: State, viewer: Viewer) -> Iterator[Offer]:
        if not rumor.text:
            yield from cls.draws(state, {"rumor": rumor.id})

    @offered(Roll, 66, when=is_fresh)
    def after_learning(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        if rumor := blank_after(roll, state):
            yield from cls.draws(state, {"rumor": rumor.id})


class DrawFind(FromTable):
    word = "draw-find"
    title = _("Draw a find")
    summary = _("Give a character who has scavenged a result from a random table, such as 2d6 Scraps.")
    ours = (FINDS,)

    character: Annotated[
        str | None, Ask(_("Character"), _("By default, whoever has waited longest."), choices=any_character)
    ] = None
    find: Annotated[
        str | None, Ask(_("Waiting decision"), _("Its id. By default, that character's."), rare=True)
    ] = None

    def _finder(self, play: Play) -> Survivor:
        waiting = (each.finder for each in play.state.all(Find) if self.find in (None, each.id))
        if not (finder := self.character or next(waiting, None)):
            raise Impossible(_("No find is waiting. Say who gets this one, with --character."))
        return play.character(Survivor, finder)

    def preview(self, play: Play) -> Preview:
        preview = super().preview(play)
        return replace(preview, summary=joined([self._finder(play).name, preview.summary], ": "))

    def decide(self, play: Play) -> None:
        who = self._finder(play)
        play.pinned["character"] = who.id
        find = answered(play, "find", self.find, finds_of(play.state, who))
        if not (text := self.drawn(play)):
            return
        if (gains := gains_in(text)) is None:
            # The find goes on waiting, for the GM to say what it comes to.
            Drawn.tell(play, "described", who, thing=text, part="gear")
            return
        if find:
            play.remove(find)
        gain(play, who, gains)
        if not gains:
            Drawn.tell(play, "nothing", who, part="gear")

    @offered(Find, 11, when=is_awaited)
    def beside_find(cls, find: Find, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield from cls.draws(state, {"character": find.finder, "find": find.id}, urgent=True)


TERMS = terms_under(
    _("Tasks"),
    28,
    Term(
        _("Drawing rumors and finds"),
        _(
            "The GM can draw a rumor, or what somebody has scavenged, from a random table in the binder. A "
            "rumor stays secret until it is told, and a find such as “2d6 Scraps” goes onto the sheet."
        ),
        ours=_(
            "The screen has no such tables. “Common rumors” has eight of our own. “Common finds” is a D6: "
            "1D6 Scraps on 1 to 3, 2D6 Scraps on 4, 1D4 Supplies on 5, and 2D6 Money on 6."
        ),
        given="task Ruth rumors --kept 15; task Ruth scavenge --kept 15",
        play='draw-rumor "Common rumors" --tell; draw-find "Common finds"',
        also="loot table, rumour table",
    ),
)
