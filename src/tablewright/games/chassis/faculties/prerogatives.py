"""Stress and emphasis outside any roll: a scene's level, cancelling one with the other, and story events."""

from typing import Annotated

from pydantic import Field

from tablewright.games.chassis.book.base import base_of
from tablewright.games.chassis.book.settings import needs
from tablewright.games.chassis.checks.bargains import Bargaining
from tablewright.games.chassis.state.clock import Clock, Foreseen
from tablewright.games.chassis.state.pools import OTHER_POOL, POOLS, Pool, price, shift, spend
from tablewright.games.chassis.state.sheet import (
    EVERYBODY,
    Sheet,
    chosen,
    party_of,
    player_characters,
    with_faculty,
)
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.command import Ask, Command, OwnCharacter, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible


class Leveled(Event):
    key = "chassis.leveled.1"

    level: int
    stress: int
    # Some of the level's stress had been given already.
    more: bool = False

    def words(self) -> Words:
        if not self.stress:
            return _("The scene is level {level}.", level=self.level)
        if self.more:
            return _(
                "The scene is level {level}: {n} more stress for the party.", level=self.level, n=self.stress
            )
        return _(
            "The scene is level {level}: {n} stress for the party in all.", level=self.level, n=self.stress
        )


class Level(Foreseen):
    word = "level"
    title = _("Set the scene's level")
    summary = _("Give each PC the level times the maximum in stress. NPCs give no modifiers this scene.")
    gm_only = True

    level: Annotated[int, Field(ge=0), Ask(_("Level"), positional=True)]
    only: Annotated[
        tuple[str, ...], Ask(_("Only for"), _("Everyone, if blank."), choices=player_characters, rare=True)
    ] = ()

    def decide(self, play: Play) -> None:
        needs(play, "leveling")
        clock, party = play.state.one(Clock), chosen(play, self.only or [EVERYBODY])
        # A clock stored without its charges has had its level paid by all but a latecomer, who is named.
        paid = clock.charged or {
            each.id: clock.level for each in party_of(play.state) if not (self.only and each in party)
        }
        owed = {each.id: self.level - paid.get(each.id, 0) for each in party}
        owed = {id: levels * base_of(play.state).cost(1) for id, levels in owed.items() if levels > 0}
        if not owed and self.level == clock.level:
            raise Impossible(_("The scene is level {level} already.", level=self.level))
        play.edit(clock, level=self.level, charged=paid | dict.fromkeys(owed, self.level))
        more = any(paid.get(each.id) for each in party)
        play.tell(Leveled(level=self.level, stress=sum(owed.values()), more=more), EVERYONE)
        for sheet in party:
            shift(play, sheet, "stress", owed.get(sheet.id, 0))


class Valorize(Command):
    word = "valorize"
    title = _("Valorize")
    summary = _("Cancel stress with twice as much emphasis. The GM can do the reverse.")
    gm_only = False

    character: OwnCharacter
    cancel: Annotated[Pool, Ask(_("What to cancel"), positional=True, choices=fixed(POOLS))] = "stress"
    points: Annotated[int, Field(ge=1), Ask(_("Points to cancel"))] = 1

    def decide(self, play: Play) -> None:
        sheet = with_faculty(play, self.character, "valorizing")
        if self.cancel == "emphasis":
            play.gm_only(_("Only the GM spends stress."))
        spend(play, sheet, OTHER_POOL[self.cancel], 2 * self.points)
        shift(play, sheet, self.cancel, -self.points)


class StoryEvent(Bargaining):
    word = "event"
    title = _("Story event")
    summary = _("Spend emphasis on a turn for the better, or as the GM, stress on a turn for the worse.")
    gm_only = False
    shows = True

    text: Annotated[str, Ask(_("What happens"), positional=True)]
    emphasis: Annotated[int, Field(ge=0), Ask(_("Price in emphasis"))] = 0
    stress: Annotated[int, Field(ge=0), Ask(_("Price in stress"), gm=True)] = 0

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
