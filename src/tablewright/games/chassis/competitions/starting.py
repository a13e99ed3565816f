"""Starting competitions, with a forecast while they are sized."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from tablewright.games.chassis.book.drafts import foretold
from tablewright.games.chassis.checks.paying import roller
from tablewright.games.chassis.competitions.foes import Foes, Size, clear_the_fallen, foes_called
from tablewright.games.chassis.competitions.forecast import forecast
from tablewright.games.chassis.sheets.adjusting import Fitted
from tablewright.games.chassis.state.clock import Clock, next_round
from tablewright.games.chassis.state.contest import Contest, close, mention_hidden
from tablewright.games.chassis.state.sheet import Sheet, chosen, party_of, player_characters
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, Command, Offer, Preview
from tablewright.kernel.event import Event
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, counted, joined
from tablewright.refusal import Impossible

Positive = Annotated[int, Field(ge=1)]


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
        return isinstance(other, Sided) or (isinstance(other, Fitted) and other.what in ("hp", "hp_hidden"))

    def words_with(self, others: Sequence[Event]) -> Words:
        points = {each.name: each.value for each in others if isinstance(each, Fitted) and each.what == "hp"}
        foes = [each.name for each in others if isinstance(each, Sided)]
        if not foes:
            return self.words()
        sized = joined(f"{name} ({points[name]})" if name in points else name for name in foes)
        title = self.contest.title
        return _("{title} begins: {names} against {foes}.", title=title, names=joined(self.names), foes=sized)

    def report(self) -> dict[str, object]:
        return {"contest": self.contest.id}

    def about(self) -> str:
        return self.contest.id


class Sided(Event):
    key = "chassis.sided.1"

    name: str
    side: Literal["party", "foes", "out"]

    def words(self) -> Words:
        if self.side == "out":
            return _("{name} leaves the competition.", name=self.name)
        if self.side == "foes":
            return _("{name} joins the foes.", name=self.name)
        return _("{name} joins the competition.", name=self.name)


def _make_way(play: Play, sheets: list[Sheet]) -> None:
    """A character rolls in one competition at a time."""
    for contest in play.state.all(Contest):
        if busy := [sheet.name for sheet in sheets if sheet.id in contest.party]:
            play.rule(
                False,
                _("{names}: already in “{title}”. Finish it first.", names=joined(busy), title=contest.title),
            )
            close(play, contest)


def free_to_start(state: State) -> bool:
    return bool(party_of(state)) and all(contest.result(state) for contest in state.all(Contest))


class Starting(Command):
    characters: Annotated[
        tuple[str, ...],
        Ask(
            _("Who takes part"),
            _("Everyone, if blank."),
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
        for earlier in play.state.all(Contest):
            if earlier.result(play.state) or not earlier.party:
                play.remove(earlier)
        model, foes = self._contest(play)
        opposed = [foe.id for foe in foes]
        party = [each for each in party_of(play.state) if not each.fate]
        if self.characters:
            party = chosen(play, self.characters)
        party = [roller(play, each) for each in party if each.id not in opposed]
        if not party:
            raise Impossible(_("A competition needs a player character to roll in it. Add or name one."))
        _make_way(play, party)
        if any(sheet.id in play.state.one(Clock).acted for sheet in party):
            next_round(play)
        for side in [[sheet] for sheet in party] if model.split else [party]:
            id = play.new_id("k", EVERYONE, about=side[0].id if model.split else "")
            contest = model.edit(id=id, label=self.label, party=[sheet.id for sheet in side])
            # The event is for everyone, so it is given no foes: some may be hidden.
            play.tell(Started(contest=contest, names=tuple(sheet.name for sheet in side)), EVERYONE)
            contest = play.put(contest.edit(foes=opposed))
            if contest.result(play.state):
                raise Impossible(_("One side has nobody left standing. Heal them, or change their fate."))
        for foe in foes:
            play.tell(Sided(name=foe.name, side="foes"), foe.audience)
        mention_hidden(play, foes)
        clear_the_fallen(play)

    def preview(self, play: Play) -> Preview:
        before = play.state.records
        self.decide(play)
        started = next(each for each in play.state.all(Contest) if each.id not in before)
        outlook = forecast(play.state, started)
        too_long = _("No forecast: this would take thousands of rolls, or its odds are too costly.")
        return Preview(outlook.words() if outlook else too_long, lines=foretold(play))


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
    seasons: Annotated[bool, Ask(_("Each turn takes a season"), rare=True)] = False

    @offered(None, 40)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        if free_to_start(state):
            yield cls.offer(_("Competition"), {"ok": 3, "ko": 3}, ("label", "ok", "ko"))

    def _contest(self, play: Play) -> tuple[Contest, list[Sheet]]:
        contest = Contest(id="", style="track", party=(), seasons=self.seasons)
        if not self.foe and (self.points or self.size):
            raise Impossible(_("A competition by points needs a foe. Name one."))
        if not self.foe:
            return contest.edit(ok_needed=self.ok, ko_limit=self.ko, split=self.split), []
        if self.split:
            raise Impossible(_("Only an OK/KO track can be split. By points, each has their own already."))
        return contest.edit(style="points", points=self.points), foes_called(play, self.foe, self.size)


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
            _("When two PCs compete, only one of them rolls."),
            _(
                "Competition points are counted separately from damage, and the weapons and armour on a "
                "sheet do not affect them."
            ),
        ],
        chapter=_("Competitions"),
        place=2,
    ),
)
