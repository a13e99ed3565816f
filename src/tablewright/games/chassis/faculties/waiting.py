"""Giving up a round's action, for one's own good or an ally's."""

from collections.abc import Iterator
from typing import Annotated, Self

from tablewright.games.chassis.book.settings import FACULTIES, optional_rule, step_of
from tablewright.games.chassis.checks.aiming import is_sidelined
from tablewright.games.chassis.faculties.assisting import ForBenefit
from tablewright.games.chassis.faculties.transferring import ally_of
from tablewright.games.chassis.state.clock import Clock, take_turn
from tablewright.games.chassis.state.contest import Contest, contest_of, contest_with
from tablewright.games.chassis.state.reserves import give, reserves_of
from tablewright.games.chassis.state.sheet import Sheet, allies_of, played
from tablewright.kernel.audience import Viewer
from tablewright.kernel.command import Ask, Offer, Tile, any_character
from tablewright.kernel.glossary import Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible


def _cuts_round_short(play: Play, sheet: Sheet, contest: Contest) -> bool:
    """A second turn begins the next round. At no risk, that would run out everybody's labels and bonuses."""
    acted = play.state.one(Clock).acted
    return sheet.id in acted and any(each.id not in acted for each in contest.rollers(play.state))


def _can_help(state: State, character: str, ally: str) -> bool:
    """Not an opponent, nor somebody in another competition. Split tracks are one test."""
    ours, theirs = contest_with(state, character), contest_with(state, ally)
    if ours is None or theirs is None or (ours.split and theirs.split):
        return True
    return ours is theirs and ally not in ours.opponents(character)


def _allies_to_help(state: State, character: str) -> Iterator[Sheet]:
    allies = (each for each in allies_of(state, character) if not is_sidelined(state, each))
    return (each for each in allies if _can_help(state, character, each.id))


def _helpable(state: State, character: str) -> list[tuple[str, Words]]:
    return [(each.id, each.name) for each in _allies_to_help(state, character)]


def _has_in_hand(state: State, character: str, source: str) -> bool:
    return any(each.source == source for each in reserves_of(state, character))


def _too_late_for_a_bonus(state: State, character: str) -> bool:
    """Whether every ally who has no support yet has acted."""
    allies = (each.id for each in _allies_to_help(state, character))
    unhelped = {ally for ally in allies if not _has_in_hand(state, ally, "supporting")}
    return bool(unhelped) and unhelped.issubset(state.one(Clock).acted)


class _InsteadOfActing(ForBenefit):
    shows = True
    takes_a_turn = True

    def needs_consent(self, play: Play, sheet: Sheet) -> bool:
        # The usual benefit need not stop the table, but only a competition makes a lost round cost anything.
        contest = contest_of(play.state, sheet.id)
        usual = self.benefit is None and self.amount == 1
        return not (play.actor.gm or (usual and contest and not _cuts_round_short(play, sheet, contest)))

    def begin(self, play: Play, sheet: Sheet) -> None:
        take_turn(play, sheet, counts=True)

    def _stand_by(self, play: Play, sheet: Sheet, helped: Sheet, source: str, rounds: int) -> None:
        play.rule(
            not _has_in_hand(play.state, helped.id, source),
            _("{name} already has that benefit in hand, and it does not stack.", name=helped.name),
        )
        give(play, helped, self.gift, source=source, rounds=rounds)


class Wait(_InsteadOfActing):
    word = "wait"
    title = _("Wait")
    summary = _("Give up this round's action for a benefit in the next.")
    gm_only = False
    part_of = optional_rule("waiting", _("Waiting"), 17)
    tiles = (Tile(FACULTIES, 10, shortcut=True),)

    @offered(Sheet, 40, when=played)
    def beside_sheet(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        if contest_of(state, sheet.id):
            cost = _("this round, for +{n} in the next", n=2 * step_of(state))
            yield cls.offer(args={"character": sheet.id}, cost=cost)

    def deal(self) -> Words:
        return _("wait this round, for {benefit} in the next", benefit=self.gift.words())

    def headline(self, name: str) -> Words:
        return _("{name} waits this round.", name=name)

    def strike(self, play: Play, sheet: Sheet) -> None:
        self._stand_by(play, sheet, sheet, "waiting", rounds=2)


class Support(_InsteadOfActing):
    word = "support"
    title = _("Support an ally")
    summary = _("Give up this round's action for a benefit to an ally in the same round.")
    gm_only = False
    part_of = optional_rule("supporting", _("Supporting"), 25)
    tiles = (Tile(FACULTIES, 20, shortcut=True),)

    ally: Annotated[str, Ask(_("Ally"), positional=True, choices=any_character, for_character=_helpable)]

    @offered(Sheet, 50, when=played)
    def beside_sheet(cls, sheet: Sheet, state: State, viewer: Viewer) -> Iterator[Offer]:
        if contest_of(state, sheet.id) and any(_allies_to_help(state, sheet.id)):
            benefit = {"benefit": "reroll"} if _too_late_for_a_bonus(state, sheet.id) else {}
            yield cls.offer(args={"character": sheet.id, **benefit}, asks=("ally",), cost=_("this round"))

    def usual_benefit(self, play: Play) -> str:
        return f"+{step_of(play.state)}"

    def pinned(self, play: Play, sheet: Sheet) -> Self:
        return super().pinned(play, sheet).edit(ally=ally_of(play, sheet, self.ally).name)

    def deal(self) -> Words:
        return _(
            "give up this round, so that {ally} has {benefit}", ally=self.ally, benefit=self.gift.words()
        )

    def headline(self, name: str) -> Words:
        return _("{name} gives this round to helping {ally}.", name=name, ally=self.ally)

    def strike(self, play: Play, sheet: Sheet) -> None:
        ally = ally_of(play, sheet, self.ally)
        play.rule(
            not is_sidelined(play.state, ally),
            _("{name} has fallen, and cannot use the help.", name=ally.name),
        )
        play.rule(
            _can_help(play.state, sheet.id, ally.id),
            _("{ally} is not on {name}'s side of the same competition.", ally=ally.name, name=sheet.name),
        )
        before_a_roll = self.gift.mod or self.gift.what in ("success", "critical")
        if before_a_roll and ally.id in play.state.one(Clock).acted:
            raise Impossible(
                _("{name} has acted this round, so only a reroll can still help.", name=ally.name)
            )
        self._stand_by(play, sheet, ally, "supporting", rounds=1)


_BENEFIT = _("The GM picks the benefit, and it does not stack with another of its kind.")
TERMS = (
    Term(
        _("Waiting"),
        _(
            "In a competition or a tense scene, a character spends a round aiming or getting ready, "
            "and has a benefit in the next: a bonus, a reroll or a second action."
        ),
        given="fight Ruth --foe Guard",
        play="wait Ruth --benefit +2 --now",
        also="aim",
        ours=[
            _BENEFIT,
            _(
                "In a competition, a player can wait for a bonus of two steps, which is twice a quality's "
                "starting value, without the GM's approval. Anything else needs approval."
            ),
            _(
                "Waiting or supporting needs approval if it would end a round in which another PC"
                " has yet to act."
            ),
        ],
        chapter=_("Faculties"),
        place=6,
    ),
    Term(
        _("Supporting"),
        _(
            "A character gives up their action, as in waiting, so that an ally has a bonus or a reroll in "
            "the same round."
        ),
        given="fight Ruth Ivo --foe Guard",
        play="support Ivo Ruth --benefit +2 --now",
        also="help",
        ours=[
            _BENEFIT,
            _(
                "A bonus of one step, which is a quality's starting value, needs no approval from the GM. "
                "Any other benefit does."
            ),
        ],
        chapter=_("Faculties"),
        place=15,
    ),
)
