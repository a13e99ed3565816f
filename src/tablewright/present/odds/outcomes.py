"""The six outcomes, worst first, each with a name and a sign so that colour is never the only clue."""

from typing import NamedTuple

from tablewright.phrase import Phrase, _


class Outcome(NamedTuple):
    name: Phrase
    sign: str
    # The plain outcome whose chance includes this one's.
    side: str


OUTCOMES = {
    "fumble": Outcome(_("Fumble"), "▼", "failure"),
    "failure": Outcome(_("Failure"), "✕", "failure"),
    "neutral": Outcome(_("Neutral"), "=", "neutral"),
    "hyperbole": Outcome(_("Hyperbole"), "◆", "neutral"),
    "success": Outcome(_("Success"), "✓", "success"),
    "critical": Outcome(_("Critical"), "★", "success"),
}
