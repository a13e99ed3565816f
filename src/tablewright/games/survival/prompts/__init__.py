"""What a screen asks for each command: only what fits the character, and the answers so far."""

from collections.abc import Mapping

from tablewright.games.survival.prompts import fighting, living, running, testing
from tablewright.games.survival.prompts.interview import Interview, Script
from tablewright.kernel.audience import Viewer
from tablewright.kernel.state import State

SCRIPTS: Mapping[str, Script] = {**testing.SCRIPTS, **fighting.SCRIPTS, **living.SCRIPTS, **running.SCRIPTS}


def interview(
    state: State,
    viewer: Viewer,
    word: str,
    fixed: Mapping[str, object],
    given: Mapping[str, object],
    more: bool = False,
) -> Interview:
    """`fixed` is not asked. `given` is what has been answered, and `more` asks the rare questions too."""
    asking = Interview(state, viewer, word, fixed, given, more)
    if word in SCRIPTS:
        SCRIPTS[word](asking)
    asking.close()
    return asking
