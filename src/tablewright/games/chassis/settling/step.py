"""The step after every command, which ends whatever has lost its cause."""

from tablewright.games.chassis.book.settings import Settings
from tablewright.games.chassis.competitions.sides import settle_sides
from tablewright.games.chassis.scenes.staging import settle_stage
from tablewright.games.chassis.settling.lapsing import (
    lapse_bargains,
    lapse_portions,
    lapse_requests,
    lapse_reserves,
    set_requests_apart,
)
from tablewright.games.chassis.settling.proposals import lapse_proposals
from tablewright.games.chassis.state.clock import Clock
from tablewright.games.chassis.state.pools import capped
from tablewright.games.chassis.state.sheet import Sheet
from tablewright.kernel.play import Play
from tablewright.kernel.stage.maps import settle_map
from tablewright.kernel.state import State


def settle(play: Play, before: State) -> None:
    if not before.all(Clock):
        # The table is only being opened.
        return
    if before.one(Settings) is not play.state.one(Settings):
        # The base roll gives the usual hit points.
        for sheet in play.state.all(Sheet):
            capped(play, sheet)
    settle_stage(play, before)
    settle_map(play)
    settle_sides(play, before)
    lapse_requests(play, before)
    set_requests_apart(play, before)
    lapse_bargains(play, before)
    lapse_portions(play, before)
    lapse_reserves(play, before)
    lapse_proposals(play, before)
