"""Chassis Micro, by Omar Vigón Álvarez, as a game that a table can play."""

from tablewright.games.chassis import (
    characters,
    checks,
    clock,
    contest,
    effects,
    grants,
    labeling,
    labels,
    opening,
    pools,
    qualifying,
    rejudging,
    reserves,
    rolls,
    settings,
    sheet,
    terms,
)
from tablewright.kernel.game import Game
from tablewright.phrase import _

GAME = Game(
    key="chassis",
    title=_("Chassis Micro"),
    modules=(
        settings, sheet, pools, labels, reserves, contest, rolls, terms, effects,
        checks, rejudging, characters, qualifying, grants, labeling, clock, opening,
    ),
    opening=opening.Open,
    suggest=lambda state, viewer: (),
    sheet=characters.sheet_arguments,
)  # fmt: skip
