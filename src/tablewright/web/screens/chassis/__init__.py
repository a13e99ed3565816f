"""What the Chassis templates need worked out, all from a seat's view."""

from tablewright.games.chassis.book.modifiers import steps
from tablewright.games.chassis.book.ready_made import READY_MADE
from tablewright.games.chassis.book.settings import optional_rules, stride_of
from tablewright.games.chassis.checks.terms import request_to, requests_to
from tablewright.games.chassis.competitions.forecast import forecast
from tablewright.games.chassis.state.answers import LIMITS
from tablewright.games.chassis.state.contest import RESULTS, contest_of
from tablewright.games.chassis.state.labels import labels_of
from tablewright.games.chassis.state.opening import price_list
from tablewright.games.chassis.state.reserves import reserves_of
from tablewright.games.chassis.state.sheet import EVERYBODY, FATES, HEADINGS, party_of
from tablewright.web.screens.chassis.fitting import fitted, subject_of, subjects
from tablewright.web.screens.chassis.rolling import (
    chips,
    hidden_rolls,
    modifier_kinds,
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
    "chips",
    "contest_of",
    "fitted",
    "forecast",
    "hidden_rolls",
    "labels_of",
    "modifier_kinds",
    "optional_rules",
    "party_of",
    "price_list",
    "purchases",
    "rare_terms",
    "request_to",
    "requests_to",
    "reserves_of",
    "session_has_ended",
    "steps",
    "stride_of",
    "subject_of",
    "subjects",
    "usable",
    "usual_target",
]
