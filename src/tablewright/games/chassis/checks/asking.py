"""The GM asks for a roll."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated

from tablewright.games.chassis.book.settings import FACULTIES, optional_rule
from tablewright.games.chassis.checks.aiming import vetted
from tablewright.games.chassis.checks.check import Check
from tablewright.games.chassis.checks.paying import roller
from tablewright.games.chassis.checks.terms import (
    Points,
    Proposing,
    Request,
    Terms,
    request_words,
    requests_to,
)
from tablewright.games.chassis.state.contest import Contest
from tablewright.games.chassis.state.pools import afford
from tablewright.games.chassis.state.reserves import Reserve, for_a_roll
from tablewright.games.chassis.state.sheet import (
    EVERYBODY,
    Sheet,
    chosen,
    in_play,
    name_of,
    party_of,
    player_characters,
)
from tablewright.kernel.audience import EVERYONE, GM_ONLY, Viewer
from tablewright.kernel.command import Ask, Offer, Tile
from tablewright.kernel.event import Event
from tablewright.kernel.free_roll import FreeRoll
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _, joined
from tablewright.refusal import AgainstTheRules, Impossible

NEUTRALING = optional_rule("neutraling", _("Neutraling"), 15)
MOST_REQUESTS = 20


class RollAnyDice(FreeRoll):
    word = "roll"
    notation = "chassis"


class Asked(Event):
    key = "chassis.asked.1"

    request: str
    name: str
    terms: Terms

    def words(self) -> Words:
        return request_words(self.name, self.terms)

    def speaks_for(self, other: Event) -> bool:
        # In format 1, what the players were told of a covered roll held some of its terms.
        return isinstance(other, Asked) and other.terms.public == self.terms.public

    def words_with(self, others: Sequence[Event]) -> Words:
        names = dict.fromkeys(each.name for each in (self, *others) if isinstance(each, Asked))
        return request_words(joined(names), self.terms)

    def about(self) -> str:
        return self.request


class StillAsked(Event):
    key = "chassis.still-asked.1"

    request: str
    name: str
    # A new request waits behind it.
    first: bool = False

    def words(self) -> Words:
        if self.first:
            return _("{name} has another roll to make first.", name=self.name)
        return _("The GM's request to {name} stands.", name=self.name)

    def about(self) -> str | None:
        return None if self.first else self.request


def _party_or_all(state: State, viewer: Viewer) -> list[tuple[str, Words]]:
    return [*player_characters(state, viewer), (EVERYBODY, _("Everyone"))]


class AskForRoll(Proposing):
    word = "ask"
    title = _("Ask for a roll")
    summary = _("Ask players to roll on your terms. Their next check answers it, and nobody has to wait.")
    gm_only = True
    tiles = (
        Tile(
            FACULTIES,
            80,
            _("Offer a trade in place of a roll"),
            {"neutraling": 2},
            needs=lambda sheet: not sheet.npc,
        ),
    )

    characters: Annotated[
        tuple[str, ...],
        Ask(_("Who"), _("Names, or all."), positional=True, choices=_party_or_all, typing_help=True),
    ]
    neutraling: Annotated[
        Points, Ask(_("Neutraling: a difficulty to roll against or trade"), rare=True, part_of=NEUTRALING)
    ] = 0

    @offered(Sheet, 150, when=in_play)
    def beside_sheet(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(_("Ask to roll"), {"characters": [sheet.id]})
        yield cls.offer(_("Ask for a covered roll"), {"characters": [sheet.id], "covered": True})

    @offered(Reserve, 20, when=for_a_roll)
    def beside_reserve(cls, reserve: Reserve, state: State, viewer: Viewer) -> Iterator[Offer]:
        if reserve.gm_holds:
            args = {"characters": [reserve.character], "use": [reserve.id]}
            yield cls.offer(_("Use it on the next roll"), args)

    @offered(Contest, 10)
    def beside_contest(cls, contest: Contest, state: State, viewer: Viewer) -> Iterator[Offer]:
        if not contest.result(state):
            standing = [sheet.id for sheet in contest.rollers(state)]
            yield cls.offer(_("Ask all to roll"), {"characters": standing})

    @offered(None, 20)
    def at_table(cls, state: State, viewer: Viewer) -> Iterator[Offer]:
        if party_of(state):
            yield cls.offer(_("Ask all to roll"), {"characters": [EVERYBODY]})

    def decide(self, play: Play) -> None:
        if self.auto in ("success", "critical"):
            raise Impossible(_("Each player spends their own emphasis. Grant a success, or check for them."))
        sheets = chosen(play, self.characters)
        if len(sheets) > 1 and (self.quality or self.use):
            raise Impossible(_("A quality or a reserve is one character's. Ask them on their own."))
        start, plain = play.state, None
        for sheet in sheets:
            waiting = requests_to(start, sheet.id)
            roller(play, sheet)
            # Only a spell's cost depends on who is asked, where several are.
            terms = plain = (
                plain if plain and not self.spell else self.terms(play, sheet, hidden=self.covered)
            )
            # A covered target who has fallen is passed over: in a replay, a refusal would tell who it was.
            stake = terms.stake if self.covered and not self.override else vetted(play, sheet.id, terms)
            terms = terms.edit(neutraling=self.neutraling, stake=stake)
            if terms.stake.target:
                terms = terms.edit(target_name=name_of(play.state, terms.stake.target))
            if self.covered:
                play.overrule_in_secret()
            afford(play, sheet, "stress", self.stress)
            if sheet is sheets[-1] and not (waiting or _may_fail(terms)):
                play.accept()
            # What others are asked has no bearing on a roll, and one state is looked through only once.
            _ask(play, sheet, terms, waiting, start if len(sheets) > 1 else play.state)


def _may_fail(terms: Terms) -> bool:
    return bool(terms.model_dump(exclude_defaults=True, exclude={"label", "covered"}))


def _ask(play: Play, sheet: Sheet, terms: Terms, waiting: list[Request], trial: State) -> None:
    """No terms are lost: a request goes behind those that wait. Only public terms decide that."""
    if waiting and not terms.covered and terms in (Terms(), waiting[-1].terms):
        play.tell(StillAsked(request=waiting[-1].id, name=sheet.name), EVERYONE)
        return
    if [each.terms for each in waiting] == [Terms()]:
        play.remove(waiting.pop())
    if len(waiting) >= MOST_REQUESTS:
        raise Impossible(
            _(
                "{name} has {most} rolls to make already. Withdraw one first.",
                name=sheet.name,
                most=MOST_REQUESTS,
            )
        )
    id = play.new_id("p", EVERYONE, about=sheet.id)
    request = play.put(Request(id=id, character=sheet.id, terms=terms))
    # Terms that no check could meet would block that character's rolls. A turn to wait would not.
    if _may_fail(terms):
        with play.draft(), suppress(AgainstTheRules):
            play.state = trial
            Check(character=sheet.id).prepare(play, request)
    asked = Asked(request=request.id, name=sheet.name, terms=terms)
    if terms != terms.public:
        play.tell(asked, GM_ONLY)
    play.tell(asked.edit(terms=terms.public), EVERYONE)
    if waiting:
        play.tell(StillAsked(request=waiting[0].id, name=sheet.name, first=True), EVERYONE)


TERMS = (
    Term(
        _("Neutraling"),
        _(
            "The GM names a difficulty and gives the player three choices: succeed and take that much "
            "stress, fail and take that much emphasis, or roll with it as a penalty."
        ),
        play="ask Ruth --neutraling 2; check Ruth --semi success",
        also="neutralling",
        ours=[
            _(
                "A player has these choices only when the GM offers them. Otherwise players could fail on "
                "purpose to pile up emphasis."
            ),
            _("A semi-success counts as degree +1, and a semi-failure as -1."),
        ],
        chapter=_("Faculties"),
        place=2,
    ),
    Term(
        _("Semi-success"),
        _(
            "A choice under neutraling: the action works with no roll, and the character takes its "
            "difficulty in stress."
        ),
        play="ask Ruth --neutraling 2; check Ruth --semi success",
        chapter=_("Faculties"),
        place=3,
    ),
    Term(
        _("Semi-failure"),
        _(
            "A choice under neutraling: the action fails with no roll, and the character gains its "
            "difficulty in emphasis."
        ),
        play="ask Ruth --neutraling 2; check Ruth --semi failure",
        chapter=_("Faculties"),
        place=4,
    ),
)
