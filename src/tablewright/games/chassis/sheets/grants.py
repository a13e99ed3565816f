"""The GM grants reserves, and takes them away."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from tablewright.games.chassis.book.benefits import Benefit, grantable, read_benefit
from tablewright.games.chassis.book.settings import INDIVIDUALIZING, PREROGATIVES, optional_rule
from tablewright.games.chassis.sheets.adjusting import Anyone
from tablewright.games.chassis.state.clock import put_on
from tablewright.games.chassis.state.labels import Label
from tablewright.games.chassis.state.pools import OTHER_POOL, UNTIL, Pool, Until, shift
from tablewright.games.chassis.state.reserves import (
    Reserve,
    find_reserve,
    give,
    lapse,
    reserves_of,
    usable_reserves,
)
from tablewright.games.chassis.state.rounds import grant_recurring
from tablewright.games.chassis.state.sheet import EVERYBODY, Sheet, chosen, in_play
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import TABLE_MENU, AnyCharacter, Ask, Command, Offer, Tile, fixed
from tablewright.kernel.event import Event
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible


class Reasoned(Event):
    key = "chassis.reasoned.1"

    reason: str
    idealized: bool = False

    def words(self) -> Words:
        if self.idealized:
            return _("A reward for good play: {reason}.", reason=self.reason)
        return _("For: {reason}.", reason=self.reason)


class Temporary(Event):
    key = "chassis.temporary.1"

    until: Until

    def words(self) -> Words:
        if self.until == "scene":
            return _("What is left of that lapses with the scene.")
        return _("What is left of that lapses with the game session.")


class _Granting(Command):
    character: Anyone
    what: Annotated[
        str,
        Ask(
            _("What"),
            _("Such as emphasis, 2D6, reroll or +2."),
            positional=True,
            choices=grantable,
            free=True,
            typing_help=True,
        ),
    ]
    amount: Annotated[int, Field(ge=1), Ask(_("How many"))] = 1
    reason: Annotated[str, Ask(_("Reason"))] = ""
    until: Annotated[Until | None, Ask(_("Temporary, until"), choices=fixed(UNTIL), rare=True)] = None
    each_round: Annotated[bool, Ask(_("Again each round, while its label lasts"), rare=True)] = False
    cancel: Annotated[bool, Ask(_("Cancel the other pool first"), rare=True)] = False
    keep: Annotated[bool, Ask(_("Keep a modifier until it is chosen, not for the next roll"), rare=True)] = (
        False
    )

    def decide(self, play: Play) -> None:
        benefit = read_benefit(play.state, self.what, self.amount)
        if self.cancel and benefit.what not in OTHER_POOL:
            raise Impossible(_("Only emphasis and stress cancel each other."))
        sheets = chosen(play, [self.character])
        if self.reason and not self.each_round:
            play.tell(Reasoned(reason=self.reason, idealized=isinstance(self, Idealize)), sheets[0].readers)
        for sheet in sheets:
            if sheet.npc and (benefit.what != "modifier" or self.keep):
                INDIVIDUALIZING.require(play)
            if self.each_round:
                span = "sessions" if self.until == "session" else "scenes"
                text = self.reason or self.what
                label = Label(id="", character=sheet.id, text=text, lasts=1, span=span, each_round=benefit)
                grant_recurring(play, put_on(play, label))
            else:
                self._give(play, sheet, benefit)
        if self.until and not self.each_round:
            play.tell(Temporary(until=self.until), sheets[0].readers)

    def _give(self, play: Play, sheet: Sheet, benefit: Benefit) -> None:
        if self.cancel:
            other: Pool = "stress" if benefit.what == "emphasis" else "emphasis"
            cancelled = min(benefit.amount, getattr(sheet, other))
            shift(play, sheet, other, -cancelled)
            benefit = benefit.edit(amount=benefit.amount - cancelled)
        if benefit.amount:
            kept = {"waits": False} if self.keep else {}
            give(play, sheet, benefit, self.until, reason=self.reason, **kept)


class Grant(_Granting):
    word = "grant"
    title = _("Grant a reserve")
    summary = _("Give emphasis, stress, a modifier, or a reserve die, action, inaction, success or failure.")
    gm_only = True
    tiles = (
        Tile(PREROGATIVES, 10),
        Tile(TABLE_MENU, 10, _("Grant everyone a reserve"), {"character": EVERYBODY}),
    )

    @offered(Sheet, 170, when=in_play)
    def beside_sheet(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(_("Grant"), {"character": sheet.id}, ("what", "amount"))


class Idealize(_Granting):
    word = "idealize"
    title = _("Reward good play")
    summary = _("Grant a bonus or a reserve for what a player brought to the story, and say what that was.")
    gm_only = True
    part_of = optional_rule("idealizing", _("Idealizing"), 5)
    tiles = (Tile(PREROGATIVES, 20),)

    reason: Annotated[str, Ask(_("Reason"))]


def _held(state: State, character: str) -> list[tuple[str, Words]]:
    return [(reserve.id, reserve.in_full(state)) for reserve in reserves_of(state, character)]


class Revoke(Command):
    word = "revoke"
    title = _("Take a reserve away")
    summary = _("Remove a reserve die, action, result or modifier without using it.")
    gm_only = True

    character: AnyCharacter
    reserve: Annotated[str, Ask(_("Reserve"), positional=True, choices=usable_reserves, for_character=_held)]

    @offered(Reserve, 30)
    def beside_reserve(cls, reserve: Reserve, state: State, viewer: Viewer) -> Iterator[Offer]:
        yield cls.offer(_("Take away"), {"character": reserve.character, "reserve": reserve.id})

    def decide(self, play: Play) -> None:
        lapse(play, find_reserve(play, play.character(Sheet, self.character), self.reserve))


_CANCEL = _("The GM can have a gain of emphasis cancel stress first, or a gain of stress cancel emphasis.")
TERMS = (
    Term(
        _("Idealizing"),
        _(
            "The GM rewards a player who makes the game better, with fine acting, a clever plan or a "
            "helping hand. The prize is a bonus on that action, or a reserve."
        ),
        play='idealize Ruth emphasis --amount 2 --reason "A fine speech"',
        also="idealising, reward",
        ours=_("The reward is logged with its reason."),
        chapter=_("Prerogatives"),
        place=5,
    ),
    Term(
        _("Emphasis acquisition"),
        _(
            "The GM gives emphasis for whatever lifts a character up, such as a victory, a windfall, "
            "rest, love or practice, and also for good play. The same things can remove stress."
        ),
        play='grant Ruth emphasis --amount 2 --reason "A night in a real bed"; grant Ruth emphasis --cancel',
        also="gain emphasis",
        ours=_CANCEL,
        chapter=_("Reserves"),
        place=3,
    ),
    Term(
        _("Stress acquisition"),
        _(
            "The GM gives stress for whatever wears a character down, such as defeat, fear, shame, grief, "
            "hunger or lack of sleep, and may give it as a sanction. The same things can remove emphasis."
        ),
        play='grant Ruth stress --amount 2 --reason "No sleep"; grant Ruth stress --cancel',
        also="gain stress",
        ours=_CANCEL,
        chapter=_("Reserves"),
        place=6,
    ),
    Term(
        _("Temporary reserves"),
        _(
            "Reserves that the GM grants for one scene or one session only. Whatever is unspent by "
            "then is gone."
        ),
        play="grant Ruth emphasis --amount 2 --until scene; end scene",
        also="temporary",
        ours=_("Temporary points are spent before lasting ones."),
        chapter=_("Reserves"),
        place=15,
    ),
    Term(
        _("Rage"),
        _(
            "The book's example of a temporary reserve: a furious character gets two D6 to spend in "
            "every round, until the fury or the scene is over."
        ),
        play="grant Ruth 2D6 --each-round --until scene --reason Rage; unlabel Ruth Rage",
        also="enraged, fury",
        ours=_("The GM can have any grant, and not only rage, repeat in every round."),
        chapter=_("Reserves"),
        place=16,
    ),
)
