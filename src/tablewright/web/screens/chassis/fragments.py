"""The fragments of a Chassis table's page, and what each is drawn from.

Each rule here says what has no bearing on a fragment, so that a new kind of record or field redraws it.
"""

from tablewright.web.pages.changes import Change
from tablewright.web.pages.fragments import Fragment, kinds, nothing
from tablewright.web.pages.layout import SHARED, last_rolls
from tablewright.web.pages.page import Page
from tablewright.web.screens.chassis.rolling import session_has_ended

_TABLE, _DESK, _CONTEST = "chassis/table.html", "chassis/desk.html", "chassis/contest.html"


def _shows(page: Page, change: Change, id: str) -> bool:
    return change.kind != "memo"


FRAGMENTS = SHARED | {
    "status": Fragment(_TABLE, _shows),
    "waiting": Fragment(_TABLE, _shows, lambda page, id: session_has_ended(page)),
    "sequel": Fragment("parts/log.html", _shows, last_rolls),
    "stage": Fragment(_TABLE, kinds("contest")),
    "contest": Fragment(_CONTEST, _shows),
    "forecast": Fragment(_CONTEST, _shows, on_sight=True, late=True),
    "covered": Fragment(_TABLE, _shows),
    "act": Fragment(_TABLE, _shows),
    "roller": Fragment(_DESK, _shows, on_sight=True),
    "starts": Fragment(_TABLE, _shows),
    "moves": Fragment(_TABLE, _shows),
    "panels": Fragment(_TABLE, kinds("contest", "label", "memo")),
    "memo": Fragment(_TABLE, lambda page, change, id: change.record.id == id),
    "own": Fragment(_TABLE, _shows),
    "member": Fragment(_TABLE, _shows),
    "after_group": Fragment(_TABLE, nothing),
}
