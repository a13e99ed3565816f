"""Paying double to help an ally."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from tablewright.games.chassis.book.settings import FACULTIES, optional_rule
from tablewright.games.chassis.state.contest import announcing
from tablewright.games.chassis.state.labels import is_wounded, not_wounded
from tablewright.games.chassis.state.pools import POOLS, pass_on_temporary, shift, spend
from tablewright.games.chassis.state.sheet import Sheet, alive, allies_of, in_play, with_faculty
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Command, Offer, OwnCharacter, Tile, any_character, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible, NotAllowed


def _allies(state: State, character: str) -> list[tuple[str, Words]]:
    return [(ally.id, ally.name) for ally in allies_of(state, character)]


Ally = Annotated[str, Ask(_("Ally"), positional=True, choices=any_character, for_character=_allies)]


def ally_of(play: Play, sheet: Sheet, typed: str) -> Sheet:
    ally = play.character(Sheet, typed)
    if ally.id == sheet.id:
        raise Impossible(_("That is for somebody else's good. Name an ally."))
    if ally.hidden != sheet.hidden:
        raise Impossible(_("One of them is hidden, and this would show it. Unhide them first."))
    return alive(play, ally)


def _can_bear(play: Play, sheet: Sheet, damage: int) -> None:
    """Damage stops at the hit points, so any more would heal the ally for nothing."""
    if not sheet.hp_hidden:
        left = max(0, (sheet.hit_points(play.state) or 0) - sheet.damage)
        values = {"name": sheet.name, "n": damage, "left": left}
        play.rule(damage <= left, _("That costs {n} damage, and {name} has {left} HP left.", **values))


class Transferred(Event):
    key = "chassis.transferred.1"

    name: str
    ally: str

    def words(self) -> Words:
        return _("{name} pays double for {ally}'s sake.", name=self.name, ally=self.ally)


class Transfer(Command):
    word = "transfer"
    title = _("Transfer to an ally")
    summary = _("Give an ally emphasis, or take on their stress or damage, at 2 points for each 1.")
    gm_only = False
    part_of = optional_rule("transferring", _("Transferring"), 21)
    tiles = (Tile(FACULTIES, 40),)

    character: OwnCharacter
    ally: Ally
    what: Annotated[
        Literal["emphasis", "stress", "damage"],
        Ask(_("What"), positional=True, choices=fixed({**POOLS, "damage": _("Damage")})),
    ] = "emphasis"
    points: Annotated[int, Field(ge=1), Ask(_("Points"), _("What the ally gets. It costs twice this."))] = 1

    @offered(Sheet, 80, when=in_play)
    def beside_sheet(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        allies, asks = allies_of(state, sheet.id), ("ally", "what", "points")
        shields = not sheet.is_down(state) and any(a.damage and not is_wounded(state, a) for a in allies)
        if not viewer.gm and (shields or any(sheet.emphasis >= 2 or ally.stress for ally in allies)):
            yield cls.offer(_("Transfer"), {"character": sheet.id}, asks, cost=_("2 for 1"))

    @classmethod
    def usual_answers(cls, state: State, args: Mapping[str, object]) -> dict[str, object]:
        """Somebody with no emphasis to give can still take on a burden."""
        sheet = state.get(Sheet, str(args.get("character")))
        if sheet is None or sheet.emphasis >= 2:
            return {}
        return {"what": "stress" if any(ally.stress for ally in allies_of(state, sheet.id)) else "damage"}

    def decide(self, play: Play) -> None:
        sheet = with_faculty(play, self.character)
        ally = ally_of(play, sheet, self.ally)
        if ally.npc and self.what == "stress" and not play.actor.controls(ally.id):
            raise NotAllowed(_("Only the GM knows an NPC's stress, and can move it."))
        if self.what == "damage":
            not_wounded(play, ally)
            _can_bear(play, sheet, 2 * self.points)
        play.tell(Transferred(name=sheet.name, ally=ally.name), sheet.audience)
        if self.what == "emphasis":
            spend(play, sheet, "emphasis", 2 * self.points)
            shift(play, ally, "emphasis", self.points)
            pass_on_temporary(play, sheet, ally)
        else:
            with announcing(play):
                shift(play, sheet, self.what, 2 * self.points)
                shift(play, ally, self.what, -self.points)


TERMS = (
    Term(
        _("Transferring"),
        _(
            "A character helps an ally close by, and pays double: 2 emphasis to give them 1, or 2 "
            "damage to spare them 1."
        ),
        play="transfer Ruth Ivo emphasis --points 1",
        ours=[
            _(
                "Emphasis, stress and damage can be transferred. Each point costs 2, and half points cannot "
                "be transferred."
            ),
            _("A character can take on only as much damage as they have hit points left."),
        ],
        chapter=_("Faculties"),
        place=11,
    ),
)
