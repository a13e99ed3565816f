"""Every command and page handles all that the state holds, so nothing in it may grow with the log."""

from collections.abc import Sequence
from typing import ClassVar

from tablewright.games.survival.facts import Fact
from tablewright.kernel.audience import Audience
from tablewright.kernel.play import Play
from tablewright.kernel.record import Record
from tablewright.phrase import _

MOST_KEPT = 40


class Crowded(Fact):
    key = "survival.crowded.1"
    # By the kind of record.
    lines: ClassVar = {
        "request": _("Only {n} tests can wait for one character, so the oldest is set aside."),
        "find": _("Only {n} finds can wait for one character, so the oldest is set aside."),
        "blast": _("Only {n} blasts can wait, so the oldest is set aside."),
        "track": _("Only {n} group tests and tallies of work are kept, so the oldest is set aside."),
    }


def keep_latest(play: Play, alike: Sequence[Record], audience: Audience) -> None:
    """`audience` must know of them all, or the one that goes would betray those that it cannot see."""
    for old in alike[:-MOST_KEPT]:
        play.remove(old)
    if len(alike) > MOST_KEPT:
        play.tell(Crowded(what=alike[0].kind, n=MOST_KEPT), audience)
