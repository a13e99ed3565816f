"""Putting the party's stash down, and picking it up again."""

from tablewright.games.survival.containers.access import must_meet
from tablewright.games.survival.containers.stocking import Contained
from tablewright.games.survival.rolls.turns import acting, spend
from tablewright.games.survival.state.camps import camp_of
from tablewright.games.survival.state.containers import stash_of
from tablewright.games.survival.state.reach import all_but, players_near
from tablewright.kernel.command import Command, OwnCharacter
from tablewright.kernel.play import Play
from tablewright.phrase import _
from tablewright.refusal import Impossible


class LeaveStash(Command):
    word = "leave-stash"
    title = _("Leave the stash here")
    summary = _(
        "Leave the stash at the camp, or where a character stands. Only those who are there can use it."
    )
    gm_only = False

    character: OwnCharacter

    def decide(self, play: Play) -> None:
        who, stash = acting(play, self.character), stash_of(play.state)
        must_meet(play, who, stash)
        if not stash.carried:
            raise Impossible(_("Nobody is carrying the stash."))
        camp = camp_of(play.state, who)
        away = () if camp else all_but(play.state, players_near(play.state, who))
        zone = None if camp else who.zone
        stash = play.edit(stash, carried=False, zone=zone, camp=camp and camp.id, away=away)
        Contained.tell(play, "at-camp" if camp else "put-down", stash, name=who.name)
        spend(play, who, "quick")


class CarryStash(Command):
    word = "carry-stash"
    title = _("Take the stash along")
    summary = _("Pick the stash up, so that it goes wherever the party goes.")
    gm_only = False

    character: OwnCharacter

    def decide(self, play: Play) -> None:
        who, stash = acting(play, self.character), stash_of(play.state)
        if stash.carried:
            raise Impossible(_("The party is already carrying the stash."))
        must_meet(play, who, stash)
        stash = play.edit(stash, carried=True, zone=None, camp=None, away=(), left=False)
        Contained.tell(play, "picked-up", stash, name=who.name)
        spend(play, who, "quick")
