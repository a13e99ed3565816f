"""Spending stress and emphasis outside any roll: on each other, and on story events."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from tablewright.games.chassis.book.settings import PREROGATIVES, optional_rule
from tablewright.games.chassis.checks.bargains import Bargaining
from tablewright.games.chassis.state.pools import OTHER_POOL, POOLS, Pool, price, shift, spend
from tablewright.games.chassis.state.sheet import Sheet, in_play, played, with_faculty
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer, OwnCharacter, Tile, fixed
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible


class Valorize(Command):
    word = "valorize"
    title = _("Valorize")
    summary = _("Cancel stress with twice as much emphasis. The GM can do the reverse.")
    gm_only = False
    part_of = optional_rule("valorizing", _("Valorizing"), 10)
    tiles = (
        Tile(
            PREROGATIVES,
            70,
            _("Cancel one pool with the other"),
            needs=lambda sheet: sheet.emphasis and sheet.stress,
        ),
    )

    character: OwnCharacter
    cancel: Annotated[Pool, Ask(_("What to cancel"), positional=True, choices=fixed(POOLS))] = "stress"
    points: Annotated[int, Field(ge=1), Ask(_("Points to cancel"))] = 1

    @offered(Sheet, 60, when=played)
    def beside_sheet(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        if sheet.emphasis >= 2 and sheet.stress:
            yield cls.offer(_("Cancel 1 stress"), {"character": sheet.id}, cost=price("emphasis", 2))

    def decide(self, play: Play) -> None:
        sheet = with_faculty(play, self.character)
        if self.cancel == "emphasis":
            play.gm_only(_("Only the GM spends stress."))
        spend(play, sheet, OTHER_POOL[self.cancel], 2 * self.points)
        shift(play, sheet, self.cancel, -self.points)


class StoryEvent(Bargaining):
    word = "event"
    title = _("Story event")
    summary = _("Spend emphasis on a turn for the better, or as the GM, stress on a turn for the worse.")
    gm_only = False
    tiles = (Tile(PREROGATIVES, 80, needs=lambda sheet: sheet.emphasis or sheet.stress),)
    shows = True

    text: Annotated[str, Ask(_("What happens"), positional=True)]
    emphasis: Annotated[int, Field(ge=0), Ask(_("Price in emphasis"))] = 0
    stress: Annotated[int, Field(ge=0), Ask(_("Price in stress"), gm=True)] = 0

    @offered(Sheet, 70, when=in_play)
    def beside_sheet(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        pool = "stress" if viewer.gm else "emphasis"
        if getattr(sheet, pool):
            yield cls.offer(args={"character": sheet.id}, asks=("text", pool))

    @property
    def _pool(self) -> Pool:
        if bool(self.emphasis) == bool(self.stress):
            raise Impossible(_("Give the event one price: in emphasis or in stress."))
        return "stress" if self.stress else "emphasis"

    def needs_consent(self, play: Play, sheet: Sheet) -> bool:
        return self._pool == "emphasis" and not self.now

    def deal(self) -> Words:
        return _(
            "“{text}”, for {price}", text=self.text, price=price(self._pool, self.emphasis + self.stress)
        )

    def headline(self, name: str) -> Words:
        return _("The story turns: “{text}”.", text=self.text)

    def strike(self, play: Play, sheet: Sheet) -> None:
        spend(play, sheet, self._pool, self.emphasis + self.stress)


TERMS = (
    Term(
        _("Valorizing"),
        _(
            "With the GM's leave, and with no test, one pool is spent to wear down the other: 2 "
            "emphasis remove 1 stress, or 2 stress remove 1 emphasis."
        ),
        play="valorize Ruth stress --points 2",
        also="valorising",
        chapter=_("Prerogatives"),
        place=12,
    ),
    Term(
        _("Story event"),
        _(
            "A turn of the plot that is paid for in points: emphasis for a welcome one, stress for an "
            "unwelcome one. The GM names the price."
        ),
        play='event Ruth "A friend is aboard" --emphasis 2 --now; event Ruth "The lamp goes out" --stress 2',
        also="positive event, negative event, interference",
        chapter=_("Reserves"),
        place=8,
    ),
)
