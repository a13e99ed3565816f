"""Revealing a hidden roll, or setting it aside."""

from typing import Annotated

from tablewright.games.chassis.book.base import Fall
from tablewright.games.chassis.checks.aiming import (
    facing,
    has_lost_its_target,
    next_foe,
    redirected,
    turned_on,
)
from tablewright.games.chassis.checks.circumstances import from_foe
from tablewright.games.chassis.checks.effects import Unscored
from tablewright.games.chassis.checks.judging import judge, thrown
from tablewright.games.chassis.checks.revising import WhichRoll
from tablewright.games.chassis.state.clock import pass_seasons
from tablewright.games.chassis.state.contest import Contest, contest_with
from tablewright.games.chassis.state.owed import Owed, pay
from tablewright.games.chassis.state.rolls import WINS, Roll, roller_of
from tablewright.games.chassis.state.sheet import Sheet, name_of
from tablewright.kernel.audience import EVERYONE
from tablewright.kernel.command import Ask, Command, any_character
from tablewright.kernel.event import Event
from tablewright.kernel.glossary import Term
from tablewright.kernel.hidden_rolls import MOST_HIDDEN, Dismissing, Revealing, find_roll
from tablewright.kernel.play import Play
from tablewright.phrase import Words, _


class Dismissed(Event):
    key = "chassis.dismissed.1"

    roll: str
    name: str

    def words(self) -> Words:
        return _(
            "A hidden roll of {name}'s is set aside, with no effect. The GM's log keeps it.", name=self.name
        )


class OnHiddenRoll(Command):
    """Something that the GM does about the latest covered roll, or another hidden one."""

    character: Annotated[str | None, Ask(_("Character"), positional=True, choices=any_character)] = None
    roll: WhichRoll = None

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
        return find_roll(play, rolls, self.roll, _("There is no such covered roll."))


def _passed_on(play: Play, roll: Roll) -> Roll:
    """A success whose target has fallen goes to a foe who stands, and its dice are read against that foe."""
    state, foe = play.state, next_foe(play.state, roll)
    play.tell(redirected(state, roll.stake.target, foe.id if foe else None), EVERYONE)
    if foe is None or roll.stressed:
        return turned_on(state, roll, foe.id if foe else None)
    turned = facing(state, roll, foe.id, from_foe(state, roller_of(state, roll), foe))
    return turned if turned.factors == roll.factors else thrown(play, turned, roll.fall or Fall())


class Reveal(OnHiddenRoll, Revealing):
    summary = _("Show everyone the latest covered roll, or another hidden one. Its effects then apply.")

    def opened(self, play: Play, hidden: Roll) -> Roll:
        return hidden.edit(sight="open", owed=None)

    def take_effect(self, play: Play, roll: Roll, hidden: Roll) -> None:
        owed = hidden.owed or Owed()
        pay(play, owed)
        if owed.season:
            pass_seasons(play, 1, contest=contest_with(play.state, roll.character))
        contest = play.state.get(Contest, roll.contest)
        decided = contest and contest.result(play.state)
        if roll.outcome in WINS and has_lost_its_target(play.state, roll):
            roll = _passed_on(play, roll)
        judge(play, roll.edit(contest=None) if decided else roll, "revealed")
        if decided:
            play.tell(Unscored(reason="over"), EVERYONE)


class Dismiss(OnHiddenRoll, Dismissing):
    title = _("Set a hidden roll aside")
    summary = _("Take a covered or other hidden roll off the screen, unrevealed and with no effect.")

    all: Annotated[bool, Ask(_("Every hidden roll, or every one of that character's"), rare=True)] = False

    def decide(self, play: Play) -> None:
        rolls = (self.all and self.named(play)) or [self.found(play)]
        play.accept()
        for roll in rolls:
            play.remove(roll)
            name = name_of(play.state, roll.character)
            play.tell(Dismissed(roll=roll.id, name=name), roll.visibility.known_to)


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
        ours=[
            _(
                "Only the GM sees the dice and the result. What a player spends is paid at once. What the GM"
                " spends is paid when the roll is revealed, which is also when it takes effect."
            ),
            _(
                "To a player, every covered roll looks alike: they throw the usual dice, and it "
                "takes their turn. The table throws any other die that the GM's terms need."
            ),
            _(
                "If something that a player adds cannot apply, for example because the GM has bought the "
                "result, it is left out, and refunded when the roll is revealed."
            ),
            _(
                "On a covered roll, the player is not offered neutraling, and the GM cannot add an extra "
                "action, because either would give the secret away."
            ),
            _(
                "A hidden roll waits until the GM reveals it, or sets it aside with no effect. A "
                "character can have {most} covered rolls waiting, and as many private and secret "
                "ones.",
                most=MOST_HIDDEN,
            ),
        ],
        chapter=_("Prerogatives"),
        place=16,
    ),
)
