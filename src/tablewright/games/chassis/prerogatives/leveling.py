"""A scene's difficulty, paid for in stress."""

from typing import Annotated

from pydantic import Field

from tablewright.games.chassis.book.settings import LEVELING, base_of
from tablewright.games.chassis.state.clock import Clock
from tablewright.games.chassis.state.pools import shift
from tablewright.games.chassis.state.sheet import EVERYBODY, chosen, party_of, player_characters
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.command import TABLE_MENU, Ask, Command, Tile
from tablewright.kernel.event import Event
from tablewright.kernel.glossary import Term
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


class Level(Command):
    word = "level"
    title = _("Set the scene's level")
    summary = _("Give each PC the level times the maximum in stress. NPCs give no modifiers this scene.")
    gm_only = True
    part_of = LEVELING
    tiles = (Tile(TABLE_MENU, 30),)

    level: Annotated[int, Field(ge=0), Ask(_("Level"), positional=True)]
    only: Annotated[
        tuple[str, ...], Ask(_("Only for"), _("Everyone, if blank."), choices=player_characters, rare=True)
    ] = ()

    def decide(self, play: Play) -> None:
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


TERMS = (
    Term(
        _("Leveling"),
        _(
            "The GM rates a whole scene, and its NPCs then give no modifiers. Each PC takes the level "
            "times the base roll's maximum in stress, which the GM spends as the opposition. Level 2 "
            "with 1D12 is 24 stress each."
        ),
        play="level 2",
        also="levelling, level, difficulty level",
        ours=[
            _("The stress is given when the level is set. Raising the level later adds only the difference."),
            _("Lowering the level gives nothing back, and nobody pays twice for a level in one scene."),
        ],
        chapter=_("Prerogatives"),
        place=2,
    ),
    Term(
        _("Unleveling"),
        _(
            "The other side of leveling: the GM gives a PC a bonus on a test, and adds that much to "
            "their stress."
        ),
        play="check Ruth --unlevel 2",
        also="unlevelling",
        chapter=_("Prerogatives"),
        place=3,
    ),
)
