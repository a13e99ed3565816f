"""What the Chassis templates need worked out, all from a seat's view."""

# ruff: noqa: F401 (the templates use these)

from tablewright.games.chassis.book.modifiers import kinds_of_modifier, steps
from tablewright.games.chassis.book.ready_made import READY_MADE
from tablewright.games.chassis.book.settings import optional_rules, stride_of
from tablewright.games.chassis.checks.terms import request_to, requests_to
from tablewright.games.chassis.competitions.foes import free_foes
from tablewright.games.chassis.competitions.forecast import forecast
from tablewright.games.chassis.competitions.scoring import SCORES
from tablewright.games.chassis.competitions.starting import free_to_start
from tablewright.games.chassis.sheets.characters import starting_answers
from tablewright.games.chassis.state.answers import LIMITS, blanks_for
from tablewright.games.chassis.state.clock import round_in
from tablewright.games.chassis.state.contest import contest_of
from tablewright.games.chassis.state.labels import labels_of
from tablewright.games.chassis.state.opening import price_list
from tablewright.games.chassis.state.reserves import reserves_of
from tablewright.games.chassis.state.sheet import EVERYBODY, FATES, HEADINGS, lapsing_points, party_of
from tablewright.web.screens.chassis.fragments import FRAGMENTS, KEPT, TURN
from tablewright.web.screens.chassis.map import map_view
from tablewright.web.screens.chassis.rolling import (
    aim,
    chips,
    hidden_rolls,
    next_to_roll,
    purchases,
    rare_terms,
    session_has_ended,
    usable,
)
from tablewright.web.screens.chassis.sides import contests_elsewhere, round_shown, standing_of
from tablewright.web.screens.chassis.television import banners, dateline, figure, notices, standings
from tablewright.web.television.layout import TELEVISION
