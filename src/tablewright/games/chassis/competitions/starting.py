"""Starting competitions, with a forecast while they are sized."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from tablewright.games.chassis.checks.paying import roller
from tablewright.games.chassis.competitions.foes import (
    Foes,
    Show,
    Size,
    clear_the_fallen,
    foes_called,
    refuse_the_busy,
    shown_if_wanted,
)
from tablewright.games.chassis.competitions.forecast import OutOfReach, forecast
from tablewright.games.chassis.competitions.sides import Sided, enter, leave
from tablewright.games.chassis.sheets.adjusting import Fitted
from tablewright.games.chassis.state.clock import Clock, close_turns
from tablewright.games.chassis.state.companions import companions_of
from tablewright.games.chassis.state.contest import Contest, close, contest_with, mention_hidden
from tablewright.games.chassis.state.sheet import (
    Sheet,
    alive,
    chosen,
    means_everybody,
    party_of,
    player_characters,
)
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, Command, Offer, Preview, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, counted, joined
from tablewright.refusal import Impossible

Positive = Annotated[int, Field(ge=1)]

_WAYS = {"track": _("A race of successes"), "points": _("Points")}


class Started(Event):
    key = "chassis.started.1"

    contest: Contest
    names: tuple[str, ...]

    def words(self) -> Words:
        contest = self.contest
        values = {"title": contest.title, "names": joined(self.names)}
        if contest.style == "track":
            limits = {"ok": contest.ok_needed, "ko": contest.ko_limit}
            return _("{title} begins for {names}: {ok}OK/{ko}KO.", **limits, **values)
        if contest.style == "skirmish":
            return counted(
                "{title} begins for {names}: {n} foe of {hp} HP.",
                "{title} begins for {names}: {n} foes of {hp} HP.",
                contest.minions,
                hp=contest.minion_hp,
                **values,
            )
        return _("{title} begins for {names}.", **values)

    def speaks_for(self, other: Event) -> bool:
        joins = isinstance(other, Sided) and other.side == "foes"
        return joins or (isinstance(other, Fitted) and other.what in ("hp", "hp_hidden"))

    def words_with(self, others: Sequence[Event]) -> Words:
        points = {each.name: each.value for each in others if isinstance(each, Fitted) and each.what == "hp"}
        foes = [each.name for each in others if isinstance(each, Sided)]
        if not foes:
            return self.words()
        sized = joined(f"{name} ({points[name]})" if name in points else name for name in foes)
        contest = self.contest
        values = {"title": contest.title, "names": joined(self.names), "foes": sized}
        if contest.style == "track":
            limits = {"ok": contest.ok_needed, "ko": contest.ko_limit}
            return _(
                "{title} begins: {names}, needing {ok}, against {foes}, needing {ko}.", **limits, **values
            )
        return _("{title} begins: {names} against {foes}.", **values)

    def report(self) -> dict[str, object]:
        return {"contest": self.contest.id}

    def about(self) -> str:
        return self.contest.id


class SatOut(Event):
    key = "chassis.sat-out.1"

    name: str
    defeated: bool = True

    def words(self) -> Words:
        if not self.defeated:
            return _("{name} has no hit points left, and takes no part.", name=self.name)
        return _("{name} is defeated, and takes no part.", name=self.name)


def _make_way(play: Play, sheets: list[Sheet]) -> None:
    """A competition that is decided goes when one of its PCs starts another. No other is touched."""
    refuse_the_busy(play, sheets)
    for contest in play.state.all(Contest):
        theirs = [sheet for sheet in sheets if sheet.id in contest.members]
        if not contest.party or (contest.result(play.state) and any(not each.npc for each in theirs)):
            play.remove(contest)
        elif contest.result(play.state) and theirs:
            close(play, contest, contest.result(play.state))
        else:
            for sheet in theirs:
                leave(play, contest, sheet, for_another=True)
    close_turns(play, [sheet.id for sheet in sheets])


def unengaged(state: State) -> list[Sheet]:
    """The PCs whom a new competition takes if none is named."""
    return [each for each in party_of(state) if not (each.is_down(state) or contest_with(state, each.id))]


def free_to_start(state: State) -> list[Sheet]:
    """Those PCs, and the companions whom they can bring along."""
    party = unengaged(state)
    companions = (each for sheet in party for each in companions_of(state, sheet.id))
    return [
        *party,
        *(each for each in companions if not (each.is_down(state) or contest_with(state, each.id))),
    ]


class Starting(Command):
    characters: Annotated[
        tuple[str, ...],
        Ask(
            _("Who takes part"),
            _("Everyone who is in no competition, if blank."),
            positional=True,
            choices=player_characters,
            rare=True,
            typing_help=True,
        ),
    ] = ()
    label: Annotated[str, Ask(_("What it is"))] = ""

    @abstractmethod
    def _contest(self, play: Play) -> tuple[Contest, list[Sheet]]:
        """The competition, without its id and sides; and the foes."""

    def decide(self, play: Play) -> None:
        model, foes = self._contest(play)
        opposed = [foe.id for foe in foes]
        ours = [each for each in self._ours(play) if each.id not in opposed]
        for name in self.characters:
            if not means_everybody(play, name) and (sheet := play.character(Sheet, name)).id in opposed:
                raise Impossible(_("{name} cannot be on both sides.", name=sheet.name))
        party = [roller(play, each) for each in ours if not each.companion_of]
        if not party:
            raise Impossible(_("A competition needs a player character to roll in it. Add or name one."))
        companions = [alive(play, each) for each in ours if each.companion_of]
        _make_way(play, [*party, *foes, *companions])
        model = model.edit(label=self.label, round=1, season=play.state.one(Clock).season)
        for side in [[sheet] for sheet in party] if model.split else [party]:
            id = play.new_id("k", EVERYONE, about=side[0].id if model.split else "")
            self._start(play, model.edit(id=id, party=[sheet.id for sheet in side]), foes)
        for sheet in companions:
            contest = contest_with(play.state, sheet.companion_of)
            if contest is None or sheet.companion_of not in (*opposed, *(each.id for each in party)):
                raise Impossible(_("{name} is a companion. Name their PC too.", name=sheet.name))
            enter(play, contest, sheet, "companions")
        for sheet in party if self.characters else party_of(play.state):
            if sheet.is_down(play.state) and sheet.fate != "dead":
                play.tell(SatOut(name=sheet.name, defeated=bool(sheet.fate)), EVERYONE)
        clear_the_fallen(play)

    def _ours(self, play: Play) -> list[Sheet]:
        named = chosen(play, self.characters) if self.characters else []
        if any(not each.companion_of for each in named):
            return named
        # With nobody free, the refusal says what keeps them.
        standing = [each for each in party_of(play.state) if not each.is_down(play.state)]
        return [*(unengaged(play.state) or standing or party_of(play.state)), *named]

    def _start(self, play: Play, contest: Contest, foes: list[Sheet]) -> None:
        # The event is for everyone, so it is given no foes: some may be hidden.
        play.tell(Started(contest=contest, names=contest.names(play.state, contest.party)), EVERYONE)
        contest = play.put(contest.edit(foes=[foe.id for foe in foes]))
        sides = [contest.party, *([contest.foes] if contest.between_players(play.state) else [])]
        if contest.result(play.state) or not all(contest.standing(play.state, side) for side in sides):
            raise Impossible(_("One side has nobody left standing. Heal them, or change their fate."))
        for foe in foes:
            play.tell(Sided(name=foe.name, side="foes"), foe.audience)
        mention_hidden(play, foes)

    def preview(self, play: Play) -> Preview:
        before = play.state.records
        self.decide(play)
        started = next(each for each in play.state.all(Contest) if each.id not in before)
        outlook = forecast(play.state, started) or OutOfReach()
        return Preview(outlook.words(), lines=play.foretold())


class Compete(Starting):
    word = "compete"
    title = _("Start a competition")
    summary = _("Race to some successes before some failures; or with a foe, wear down each other's points.")
    gm_only = True

    ok: Annotated[Positive, Ask(_("Successes to win (OK)"))] = 3
    ko: Annotated[Positive, Ask(_("Failures to lose (KO)"))] = 3
    split: Annotated[bool, Ask(_("A separate track for each character"), rare=True)] = False
    foe: Foes = ()
    size: Size = None
    points: Annotated[
        int | None, Field(ge=1), Ask(_("Starting points"), _("The base roll's maximum, if blank."), rare=True)
    ] = None
    by: Annotated[
        Literal["track", "points"] | None,
        Ask(
            _("Decided by"),
            _("If blank, points when there is a foe, unless the foes are PCs and OKs or KOs are given."),
            choices=fixed(_WAYS),
            rare=True,
            typing_help=True,
        ),
    ] = None
    show: Show = None
    seasons: Annotated[bool, Ask(_("Each turn takes a season"), rare=True)] = False

    @offered(None, 40)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        if unengaged(state):
            yield cls.offer(_("Competition"), {"ok": 3, "ko": 3}, ("label", "ok", "ko"))

    def _contest(self, play: Play) -> tuple[Contest, list[Sheet]]:
        contest = Contest(id="", style="track", party=(), seasons=self.seasons)
        if not self.foe and (self.points or self.size or self.by == "points"):
            raise Impossible(_("A competition by points needs a foe. Name one."))
        if self.foe and self.split:
            raise Impossible(_("Only an OK/KO track with no foe can be split."))
        if self.by == "track" and (self.points or self.size or any("=" in each for each in self.foe)):
            raise Impossible(_("A race of successes has no points. Leave them out, or compete by points."))
        foes = foes_called(play, self.foe, self.size)
        if self._is_race(foes):
            track = contest.edit(ok_needed=self.ok, ko_limit=self.ko, split=self.split)
            return track, shown_if_wanted(play, foes, self.show, unopposed=False)
        foes = shown_if_wanted(play, foes, self.show, unopposed=True)
        return contest.edit(style="points", points=self.points), foes

    def _is_race(self, foes: list[Sheet]) -> bool:
        if self.by or not foes:
            return self.by != "points"
        return bool({"ok", "ko"} & self.model_fields_set) and not (
            self.points or any(each.npc for each in foes)
        )


TERMS = (
    Term(
        _("Competition"),
        _(
            "A test that takes several rolls, one for each PC in each round or season: a duel, a "
            "trial, a long rite. In its simple form it is a race. 3OK/4KO is won on the third success, "
            "unless a fourth failure comes first. It can also be fought for points."
        ),
        play="compete Ruth --ok 3 --ko 4; check Ruth --faces 9; score --ok 1; finish won",
        also="OK/KO, OK, KO, contest",
        ours=[
            _(
                "A critical counts as two successes, a fumble as two failures, a hyperbole as two "
                "of each, and a neutral as nothing."
            ),
            _(
                "If the successes that win and the failures that lose are reached at once, the GM decides "
                "the result."
            ),
            _("Nothing is scored past a limit, so a correction always counts from the limit."),
            _("By default the party keeps one score together. The GM can give each PC their own."),
        ],
        chapter=_("Competitions"),
        place=1,
    ),
    Term(
        _("Competition degree"),
        _(
            "A competition fought for points. Each side normally starts with the base roll's maximum. "
            "A success takes its degree from the opponent, a failure takes it from the roller, and a "
            "neutral costs nobody anything. Whoever reaches 0 has lost."
        ),
        play="compete Ruth --foe Lawyer; check Ruth --faces 9; finish",
        also="competition points, points, minion, boss",
        ours=[
            _("The table offers minions with half the points, and bosses with two or three times as many."),
            _(
                "Competition points are counted separately from damage, and the weapons and armour on a "
                "sheet do not affect them."
            ),
        ],
        chapter=_("Competitions"),
        place=2,
    ),
)
