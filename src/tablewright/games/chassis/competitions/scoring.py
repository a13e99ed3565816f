"""The GM's hand on a running competition: its score, its sides and its end."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from tablewright.games.chassis.checks.effects import damage_minions, harm, mark
from tablewright.games.chassis.checks.paying import roller
from tablewright.games.chassis.competitions.foes import Foes, foes_called
from tablewright.games.chassis.competitions.starting import Sided
from tablewright.games.chassis.state.contest import (
    RESULTS,
    STYLES,
    Contest,
    announcing,
    close,
    contest_of,
    mention_hidden,
)
from tablewright.games.chassis.state.sheet import Sheet, name_of, party_of, player_characters
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, Command, Offer, any_character, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.names import pick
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


def _contests(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    return [
        (each.id, joined((each.title, joined(name_of(state, id) for id in each.party)), ": "))
        for each in state.all(Contest)
    ]


WhichContest = Annotated[
    str | None,
    Ask(
        _("Competition"), _("Its name, if there are several."), choices=_contests, rare=True, typing_help=True
    ),
]


def _find_contest(play: Play, typed: str | None) -> Contest:
    contests = play.state.all(Contest)
    if not contests:
        raise Impossible(_("No competition is running. Compete, fight or skirmish to start one."))
    if not typed and len(contests) == 1:
        return contests[0]
    named = [(name, each) for each in contests for name in (each.id, each.label) if name]
    named += [(name_of(play.state, id), each) for each in contests for id in each.party]
    return pick(typed or "", named, _("Say which contest you mean."))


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
    leave: Annotated[tuple[str, ...], Ask(_("Leaves"), choices=any_character)] = ()
    contest: WhichContest = None

    @offered(Contest, 20)
    def beside_contest(cls, contest: Contest, state: State, viewer: Viewer) -> Iterator[Offer]:
        if contest.result(state):
            return
        yield cls.offer(_("Adjust"), {"contest": contest.id}, SCORES[contest.style])
        for sheet in party_of(state):
            if sheet.id not in (*contest.party, *contest.foes) and not contest_of(state, sheet.id):
                joins = {"contest": contest.id, "join": [sheet.id]}
                yield cls.offer(_("Bring in {name}", name=sheet.name), joins)

    def decide(self, play: Play) -> None:
        contest = _find_contest(play, self.contest)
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
            left = play.edit(contest, minions=contest.minions + self.minions).minions_left
            play.tell(Resized(left=left), EVERYONE)
        for name, points in self.points.items():
            harm(play, contest, play.character(Sheet, name), -points)

    def _change_sides(self, play: Play, contest: Contest) -> None:
        sides = dict.fromkeys(contest.party, "party") | dict.fromkeys(contest.foes, "foes")
        moves: list[tuple[Sheet, Literal["party", "foes", "out"]]] = [
            *((roller(play, play.character(Sheet, name)), "party") for name in self.join),
            *((foe, "foes") for foe in foes_called(play, self.foe, present=contest.foes)),
            *((play.character(Sheet, name), "out") for name in self.leave),
        ]
        for sheet, side in moves:
            if sides.get(sheet.id, "out") != side:
                # Whoever changes sides comes last in the new one.
                sides.pop(sheet.id, None)
                sides[sheet.id] = side
                play.tell(Sided(name=sheet.name, side=side), sheet.audience)
                if side == "foes":
                    mention_hidden(play, [sheet])
        party, foes = ([id for id in sides if sides[id] == side] for side in ("party", "foes"))
        for other in play.state.all(Contest):
            play.edit(other, party=[id for id in other.party if id not in party])
        play.edit(contest, party=party, foes=foes)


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
        for label, verdict in ((_("Call it won"), "won"), (_("Call it lost"), "lost")):
            yield cls.offer(label, {"contest": contest.id, "result": verdict}, urgent=True)

    def decide(self, play: Play) -> None:
        close(play, _find_contest(play, self.contest), self.result)
