"""What a player asked to do belongs to its day."""

from tablewright.games.survival.hours.facts import TimePassed
from tablewright.games.survival.state.requests import Lasting
from tablewright.games.survival.state.survivor import players
from tablewright.games.survival.state.world import DAY, Clock
from tablewright.kernel.play import Play
from tablewright.kernel.proposals import Proposal, lapse
from tablewright.kernel.state import State


def lapse_requests(play: Play, before: State) -> None:
    """It follows every command. A request to change a roll is about the past, and so it stays."""
    if any(isinstance(told.event, TimePassed) and told.event.what == "corrected" for told in play.told):
        return
    for asked in play.state.all(Proposal):
        stale = asked.id in before.records and _own_day(play.state, asked) > _own_day(before, asked)
        if stale and not (asked.revises or isinstance(asked.wording.event(), Lasting)):
            lapse(play, asked)


def _own_day(state: State, asked: Proposal) -> int:
    """The asker is behind the clock by their hours in hand, so somebody else's long work ends nothing."""
    clock = state.one(Clock)
    own = (who for who in players(state) if who.id in (asked.acting_for or ()))
    return (clock.now - max((clock.hours_of(state, who).spare for who in own), default=0)) // DAY
