"""Who is in which competition, and on which side. Nobody is in two."""

from collections.abc import Iterable
from typing import Literal

from tablewright.games.chassis.state.clock import close_turns
from tablewright.games.chassis.state.companions import companions_of, free_orphans
from tablewright.games.chassis.state.contest import (
    STYLES,
    Contest,
    Style,
    close,
    contest_with,
    in_sight,
    titled,
)
from tablewright.games.chassis.state.rounds import catch_up
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.common import Appeared
from tablewright.kernel.event import Event
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _

# The fields of a competition that list its members.
Side = Literal["party", "foes", "companions"]


class Sided(Event):
    key = "chassis.sided.1"

    name: str
    side: Literal["party", "foes", "companions", "out"]
    # Which competition, where the table has several.
    style: Style | None = None
    label: str = ""
    players: tuple[str, ...] = ()

    def words(self) -> Words:
        if self.style:
            return self._among_several(titled(self.label or STYLES[self.style], self.players))
        match self.side:
            case "out":
                return _("{name} leaves the competition.", name=self.name)
            case "foes":
                return _("{name} joins the foes.", name=self.name)
            case "companions":
                return _("{name} comes along to help, and does not roll.", name=self.name)
        return _("{name} joins the competition.", name=self.name)

    def _among_several(self, title: Words) -> Words:
        values = {"name": self.name, "title": title}
        match self.side:
            case "out":
                return _("{name} leaves “{title}”.", **values)
            case "foes":
                return _("{name} joins the foes in “{title}”.", **values)
            case "companions":
                return _("{name} comes along to help in “{title}”, and does not roll.", **values)
        return _("{name} joins “{title}”.", **values)


def _tell(play: Play, contest: Contest, sheet: Sheet, side: Side | Literal["out"], several: bool) -> None:
    sided = Sided(name=sheet.name, side=side)
    if several:
        # After a label, the names of those who stay would read as part of it.
        named = () if side == "out" and contest.label else contest.players(play.state)
        players = tuple(name for name in named if name != sheet.name)
        sided = sided.edit(style=contest.style, label=contest.label, players=players)
    play.tell(sided, sheet.audience)


def _stands_on(state: State, contest: Contest, sheet: Sheet) -> bool:
    """Whether a decided competition would lose its result, or a whole side, with this character."""
    rest = contest.edit(**contest.sides_without(sheet.id))
    return rest.result(state) != contest.result(state) or _has_lost_a_side(state, contest, state, rest)


def leave(play: Play, contest: Contest, sheet: Sheet, *, for_another: bool = False) -> None:
    """Their companions go with them. The points that they have lost stay lost if they come back."""
    if contest.id not in play.state.records:
        return
    if (result := contest.result(play.state)) and _stands_on(play.state, contest, sheet):
        close(play, contest, result)
        close_turns(play, [sheet.id])
        return
    several = for_another or len(play.state.all(Contest)) > 1
    following = [each for each in companions_of(play.state, sheet.id) if each.id in contest.companions]
    for each in (sheet, *following):
        contest = play.state.get(Contest, contest.id) or contest
        if each.id in contest.members:
            _tell(play, play.edit(contest, **contest.sides_without(each.id)), each, "out", several)
    close_turns(play, [sheet.id])


def enter(play: Play, contest: Contest, sheet: Sheet, side: Side) -> None:
    """Out of any other competition, and last on that side."""
    for other in play.state.all(Contest):
        if other.id != contest.id and sheet.id in other.members:
            leave(play, other, sheet)
    contest = play.state.get(Contest, contest.id) or contest
    if sheet.id in getattr(contest, side):
        return
    sides = contest.sides_without(sheet.id)
    entered = play.edit(contest, **sides | {side: (*sides[side], sheet.id)})
    _tell(play, entered, sheet, side, len(play.state.all(Contest)) > 1)
    if sheet.id not in contest.members:
        close_turns(play, [sheet.id])


def show_hidden(play: Play, sheets: Iterable[Sheet]) -> list[Sheet]:
    shown = []
    for sheet in sheets:
        shown.append(play.edit(sheet, hidden=False) if sheet.hidden else sheet)
        if sheet.hidden:
            play.tell(Appeared(name=sheet.name), EVERYONE)
    return shown


def _has_lost_a_side(before: State, was: Contest, state: State, contest: Contest) -> bool:
    """A foe who is only hidden may be shown again, and a track needs no NPC."""
    needs_foes = was.by_points or was.between_players(before)
    for old, new in ((was.party, contest.party), (was.foes if needs_foes else (), contest.foes)):
        if old != new and in_sight(before, tuple({*old} - {*new})) and not in_sight(state, new):
            return True
    return False


def settle_sides(play: Play, before: State) -> None:
    free_orphans(play)
    for contest in play.state.all(Contest):
        was = before.get(Contest, contest.id)
        if was and was is not contest and _has_lost_a_side(before, was, play.state, contest):
            close(play, contest)
    for was in before.all(Contest):
        if was.id not in play.state.records:
            close_turns(play, [id for id in was.members if not contest_with(play.state, id)])
    catch_up(play)
