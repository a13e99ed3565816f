"""Chassis Micro, by Omar Vigón Álvarez, as a game that a table can play."""

from tablewright.games.chassis import offers
from tablewright.games.chassis.book import settings
from tablewright.games.chassis.checks import (
    asking,
    bargains,
    check,
    effects,
    judging,
    recent,
    rejudging,
    terms,
)
from tablewright.games.chassis.competitions import grouping, scoring, sharing, starting
from tablewright.games.chassis.faculties import exchanges, prerogatives, trades
from tablewright.games.chassis.sheets import carrying, characters, grants, labeling, qualifying
from tablewright.games.chassis.state import (
    clock,
    contest,
    labels,
    opening,
    owed,
    pools,
    reserves,
    rolls,
    sheet,
)
from tablewright.kernel.game import Game
from tablewright.phrase import _

_STATE = (settings, sheet, pools, labels, reserves, contest, owed, rolls, terms, effects, judging)
# In the order that lists of commands show them.
_COMMANDS = (
    *(
        check,
        asking,
        rejudging,
        recent,
        characters,
        carrying,
        qualifying,
        grants,
        labeling,
        starting,
        scoring,
    ),
    *(clock, prerogatives, grouping, sharing, exchanges, trades, bargains, opening),
)

GAME = Game(
    key="chassis",
    title=_("Chassis Micro"),
    modules=(*_STATE, *_COMMANDS),
    opening=opening.Open,
    suggest=offers.suggest,
    sheet=characters.sheet_arguments,
    session=lambda state: state.one(clock.Clock).session,
)
