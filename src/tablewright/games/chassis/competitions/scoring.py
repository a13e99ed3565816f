"""The GM's hand on a running competition: its score, its sides and its end."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from tablewright.games.chassis.checks.effects import damage_minions, harm, mark
from tablewright.games.chassis.competitions.choosing import WhichContest, find_contest
from tablewright.games.chassis.competitions.foes import Foes, Show, Size, foes_called, refuse_the_busy
from tablewright.games.chassis.competitions.joining import bring_in
from tablewright.games.chassis.competitions.sides import leave
from tablewright.games.chassis.state.contest import (
    RESULTS,
    STYLES,
    Contest,
    announcing,
    close,
)
from tablewright.games.chassis.state.sheet import Sheet, player_characters
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, Command, Offer, any_character, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, counted, joined
from tablewright.refusal import Impossible

# The fields of `score` that each style of competition takes.
SCORES = {
    "track": ("ok", "ko"),
    "skirmish": ("minions", "damage"),
    "points": ("points", "foe"),
    "combat": ("points", "foe"),
}
_VERDICTS = {key: RESULTS[key] for key in ("won", "lost")}


class Resized(Event):
    key = "chassis.resized.1"

    left: int

    def words(self) -> Words:
        return counted("{n} foe is left.", "{n} foes are left.", self.left)


class Score(Command):
    word = "score"
    title = _("Adjust a competition")
    summary = _("Add to or take from its score, or have somebody join or leave it.")
    gm_only = True

    ok: Annotated[int, Ask(_("OKs to add"))] = 0
    ko: Annotated[int, Ask(_("KOs to add"))] = 0
    minions: Annotated[int, Ask(_("Minions to add"))] = 0
    damage: Annotated[int, Ask(_("Damage to deal to the minions"))] = 0
    points: Annotated[dict[str, int], Ask(_("Points to give back, or to take"), choices=any_character)] = (
        Field(default_factory=dict)
    )
    join: Annotated[tuple[str, ...], Ask(_("Joins the party"), choices=player_characters)] = ()
    foe: Foes = ()
    size: Size = None
    show: Show = None
    leave: Annotated[tuple[str, ...], Ask(_("Leaves"), choices=any_character)] = ()
    contest: WhichContest = None

    @offered(Contest, 20)
    def beside_contest(cls, contest: Contest, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(_("Adjust"), {"contest": contest.id}, SCORES[contest.style])

    def decide(self, play: Play) -> None:
        contest = find_contest(play, self.contest)
        given = {name for names in SCORES.values() for name in names if getattr(self, name)}
        if given - set(SCORES[contest.style]):
            raise Impossible(_("{style} keeps no such score.", style=STYLES[contest.style]))
        with announcing(play):
            self._change_score(play, contest)
            self._change_sides(play, contest)

    def _change_score(self, play: Play, contest: Contest) -> None:
        if self.ok or self.ko:
            mark(play, contest, self.ok, self.ko)
        if self.damage:
            damage_minions(play, contest, self.damage)
        if self.minions:
            before = (play.state.get(Contest, contest.id) or contest).without_overkill()
            after = play.put(before.edit(minions=before.minions + self.minions).without_overkill())
            play.tell(Resized(left=after.minions_left), EVERYONE)
        for name, points in self.points.items():
            if (sheet := play.character(Sheet, name)).id not in contest.members:
                raise Impossible(_("{name} is not in that competition.", name=sheet.name))
            harm(play, contest, sheet, -points)

    def _change_sides(self, play: Play, contest: Contest) -> None:
        joining = [play.character(Sheet, name) for name in self.join]
        bring_in(play, contest, joining, "party", self.show)
        if self.foe:
            foes = foes_called(play, self.foe, self.size, contest.foes)
            refuse_the_busy(play, foes, contest)
            bring_in(play, contest, foes, "foes", self.show)
        for name in self.leave:
            contest, sheet = play.state.get(Contest, contest.id) or contest, play.character(Sheet, name)
            if sheet.id not in contest.members:
                raise Impossible(_("{name} is not in that competition.", name=sheet.name))
            leave(play, contest, sheet)


class Finish(Command):
    word = "finish"
    title = _("Finish a competition")
    summary = _("Put a competition away, decided or not. Damage and stress stay.")
    gm_only = True

    result: Annotated[
        Literal["won", "lost"] | None, Ask(_("The GM's verdict"), positional=True, choices=fixed(_VERDICTS))
    ] = None
    contest: WhichContest = None

    @offered(Contest, 40)
    def beside_contest(cls, contest: Contest, state: State, viewer: Viewer) -> Iterator[Offer]:
        if contest.result(state) != "tied":
            yield cls.offer(_("Finish"), {"contest": contest.id})
            return
        verdicts = {"won": _("Call it won"), "lost": _("Call it lost")}
        if contest.between_players(state):
            sides = zip(verdicts, (contest.party, contest.foes), strict=True)
            verdicts = {
                key: _("Won by {names}", names=joined(contest.names(state, side))) for key, side in sides
            }
        for verdict, label in verdicts.items():
            yield cls.offer(label, {"contest": contest.id, "result": verdict}, urgent=True)

    def decide(self, play: Play) -> None:
        close(play, find_contest(play, self.contest), self.result)
