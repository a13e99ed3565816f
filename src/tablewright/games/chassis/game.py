"""Chassis Micro, by Omar Vigón Álvarez, as a game that a table can play."""

from tablewright.games.chassis import (
    asking,
    bargains,
    carrying,
    characters,
    checks,
    clock,
    competitions,
    contest,
    effects,
    faculties,
    grants,
    grouping,
    judging,
    labeling,
    labels,
    offers,
    opening,
    owed,
    pools,
    prerogatives,
    qualifying,
    recent,
    rejudging,
    reserves,
    rolls,
    scoring,
    settings,
    sharing,
    sheet,
    terms,
    trades,
)
from tablewright.kernel.game import Game
from tablewright.phrase import _

_STATE = (settings, sheet, pools, labels, reserves, contest, owed, rolls, terms, effects, judging)
# In the order that lists of commands show them.
_COMMANDS = (
    *(
        checks,
        asking,
        rejudging,
        recent,
        characters,
        carrying,
        qualifying,
        grants,
        labeling,
        competitions,
        scoring,
    ),
    *(clock, prerogatives, grouping, sharing, faculties, trades, bargains, opening),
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
