"""Rolls that wait to be revealed, and how many rolls the state keeps. Older ones are only in the log."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from tablewright.games.chassis.checks.bargains import Bargain
from tablewright.games.chassis.checks.effects import Unscored
from tablewright.games.chassis.checks.judging import judge
from tablewright.games.chassis.checks.revising import (
    WhichRoll,
    which,
)
from tablewright.games.chassis.state.clock import pass_seasons
from tablewright.games.chassis.state.contest import Contest
from tablewright.games.chassis.state.owed import Owed, pay
from tablewright.games.chassis.state.rolls import Roll
from tablewright.games.chassis.state.sheet import Sheet, name_of
from tablewright.kernel.audience import EVERYONE, Viewer
from tablewright.kernel.command import Ask, Command, Offer, Rolling, any_character
from tablewright.kernel.event import Event
from tablewright.kernel.glossary import Ruling, Term
from tablewright.kernel.offers import offered
from tablewright.kernel.play import Play
from tablewright.kernel.state import State
from tablewright.phrase import Words, _
from tablewright.refusal import Impossible

# Open rolls that stay in the state. Every command handles the whole state, so it must not grow with the log.
KEPT = 40
# For one character, of each kind. The kinds are counted apart, or a refusal would betray a secret roll.
MOST_HIDDEN = 200


class Dismissed(Event):
    key = "chassis.dismissed.1"

    roll: str
    name: str

    def words(self) -> Words:
        return _(
            "{name}'s roll {roll} is set aside unrevealed, with no effect. The GM's log keeps it.",
            name=self.name,
            roll=self.roll,
        )


def keep(play: Play, roll: Roll) -> Roll:
    alike = [
        each for each in play.state.all(Roll) if (each.character, each.sight) == (roll.character, roll.sight)
    ]
    if roll.sight != "open" and len(alike) >= MOST_HIDDEN:
        raise Impossible(
            _(
                "{name} has {most} such rolls waiting. The GM must reveal some, or set them aside.",
                name=name_of(play.state, roll.character),
                most=MOST_HIDDEN,
            )
        )
    return play.put(roll.edit(id=play.new_id("r", roll.known_to)))


def make_room(play: Play) -> None:
    """Only settled rolls go: none that is hidden, a character's last, or part of a bargain that waits."""
    settled = [each for each in play.state.all(Roll) if each.sight == "open"]
    last = {each.character: each for each in settled}
    bargained = {each.terms.get("roll") for each in play.state.all(Bargain)}
    for old in settled[:-KEPT]:
        if old is not last[old.character] and old.id not in bargained:
            play.remove(old)


class OnHiddenRoll(Command):
    """Something that the GM does about the latest covered roll, or another hidden one."""

    button: ClassVar[Words]

    character: Annotated[str | None, Ask(_("Character"), positional=True, choices=any_character)] = None
    roll: WhichRoll = None

    @offered(Roll, 10)
    def beside_roll(cls, roll: Roll, state: State, viewer: Viewer) -> Iterator[Offer]:
        if roll.sight != "open":
            yield cls.offer(cls.button, which(roll))

    def named(self, play: Play) -> list[Roll]:
        whose = self.character and play.character(Sheet, self.character).id
        rolls = [play.state.get(Roll, self.roll)] if self.roll else play.state.all(Roll)
        return [
            roll for roll in rolls if roll and roll.sight != "open" and whose in (None, "", roll.character)
        ]

    def found(self, play: Play) -> Roll:
        hidden = self.named(play)
        # A private or secret roll is meant only when it, or its character, is named.
        rolls = [roll for roll in hidden if roll.sight == "covered"]
        rolls = rolls or (hidden if self.character or self.roll else [])
        if not rolls:
            raise Impossible(_("There is no such covered roll."))
        # Hundreds may be waiting, and the GM's page tries the buttons of each.
        play.accept()
        return rolls[-1]


class Reveal(Rolling, OnHiddenRoll):
    word = "reveal"
    title = _("Reveal a roll")
    summary = _("Show everyone the latest covered roll, or another hidden one. Its effects then apply.")
    gm_only = True
    button = _("Reveal")

    def decide(self, play: Play) -> None:
        hidden = self.found(play)
        roll, owed = hidden.edit(sight="open", owed=None), hidden.owed or Owed()
        pay(play, owed)
        if owed.season:
            pass_seasons(play, 1)
        if hidden.sight != "covered":
            # Its old id would tell the table how many secrets there have been.
            play.remove(roll)
            roll = keep(play, roll.edit(made_as=roll.id))
        contest = play.state.get(Contest, roll.contest)
        decided = contest and contest.result(play.state)
        judge(play, roll.edit(contest=None) if decided else roll, "revealed")
        if decided:
            play.tell(Unscored(reason="over"), EVERYONE)


class Dismiss(OnHiddenRoll):
    word = "dismiss"
    title = _("Set a hidden roll aside")
    summary = _("Take a covered or other hidden roll off the screen, unrevealed and with no effect.")
    gm_only = True
    button = _("Set aside")

    all: Annotated[bool, Ask(_("Every hidden roll, or every one of that character's"), rare=True)] = False

    def decide(self, play: Play) -> None:
        for roll in (self.all and self.named(play)) or [self.found(play)]:
            play.remove(roll)
            play.tell(Dismissed(roll=roll.id, name=name_of(play.state, roll.character)), roll.known_to)


TERMS = (
    Term(
        _("Covering"),
        _(
            "The GM hides a roll, so that the player goes on without knowing whether it worked, and "
            "shows it when the truth comes out."
        ),
        given="check Ivo --covered",
        play='check Ruth --covered --label "Forged pass"; reveal; dismiss',
        also="covered roll, hidden roll, secret roll",
        rulings=(
            Ruling(
                _(
                    "The dice and the result are for the GM's eyes alone. What a player spends is "
                    "paid at once. Whatever the GM enters is paid on the reveal, when the effects apply."
                )
            ),
            Ruling(
                _(
                    "To a player, every covered roll looks alike: they throw the usual dice, and it "
                    "takes their turn. The table throws any other die that the GM's terms need."
                )
            ),
            Ruling(
                _(
                    "If what a player adds does not fit the GM's terms, as on a result that the GM has "
                    "bought, it is left out and refunded on the reveal."
                )
            ),
            Ruling(
                _(
                    "Under cover, a player is offered no trade in place of the roll, and the GM cannot "
                    "add an extra action. Either would show."
                )
            ),
            Ruling(
                _(
                    "A hidden roll waits until the GM reveals it, or sets it aside with no effect. A "
                    "character can have {most} covered rolls waiting, and as many private and secret "
                    "ones.",
                    most=MOST_HIDDEN,
                )
            ),
        ),
        chapter=_("Prerogatives"),
        place=16,
    ),
)
