"""What the callouts that mean something to a table are called, where a card gives them no title."""

from tablewright.phrase import _, sense
from tablewright.present.translation import say

_NAMES = {"secret": sense("a part of a card", "Secret"), "read-aloud": _("Read aloud")}


def callout_names(language: str) -> dict[str, str]:
    return {kind: say(name, language) for kind, name in _NAMES.items()}
