"""What the Chassis templates need worked out, all from a seat's view."""

from tablewright.games.chassis.book.modifiers import kinds_of_modifier, steps
from tablewright.games.chassis.book.ready_made import READY_MADE
from tablewright.games.chassis.book.settings import optional_rules, stride_of
from tablewright.games.chassis.checks.terms import request_to, requests_to
from tablewright.games.chassis.competitions.forecast import forecast
from tablewright.games.chassis.competitions.scoring import SCORES
from tablewright.games.chassis.sheets.characters import starting_answers
from tablewright.games.chassis.state.answers import LIMITS, blanks_for
from tablewright.games.chassis.state.contest import RESULTS, contest_of
from tablewright.games.chassis.state.labels import labels_of
from tablewright.games.chassis.state.opening import price_list
from tablewright.games.chassis.state.reserves import reserves_of
from tablewright.games.chassis.state.sheet import EVERYBODY, FATES, HEADINGS, party_of
from tablewright.web.screens.chassis.rolling import (
    chips,
    hidden_rolls,
    purchases,
    rare_terms,
    session_has_ended,
    usable,
    usual_target,
)

__all__ = [
    "EVERYBODY",
    "FATES",
    "HEADINGS",
    "LIMITS",
    "READY_MADE",
    "RESULTS",
    "SCORES",
    "blanks_for",
    "chips",
    "contest_of",
    "forecast",
    "hidden_rolls",
    "kinds_of_modifier",
    "labels_of",
    "optional_rules",
    "party_of",
    "price_list",
    "purchases",
    "rare_terms",
    "request_to",
    "requests_to",
    "reserves_of",
    "session_has_ended",
    "starting_answers",
    "steps",
    "stride_of",
    "usable",
    "usual_target",
]
