"""Real dice for a roller who may not know how many a test takes. What is asked for never tells."""

from collections.abc import Iterator
from contextlib import contextmanager
from sys import maxsize
from typing import ClassVar

from tablewright.dice.source import NeedsFaces
from tablewright.games.survival.book import odds
from tablewright.games.survival.state.facts import Fact
from tablewright.games.survival.state.roll_records import Trial
from tablewright.kernel.hidden_rolls import made_up_dice
from tablewright.kernel.play import Play
from tablewright.phrase import _, counted
from tablewright.refusal import Impossible


class DiceMadeUp(Fact):
    key = "survival.dice-made-up.1"
    lines: ClassVar = {
        "thrown": _("The table threw {n} of the dice."),
        "spare": counted("{n} real die was not needed.", "{n} real dice were not needed.", 0),
    }


class NeedsFirstFace(NeedsFaces):
    # A keypad must send it as a face: the table decides which die is kept.
    kept = False

    def __init__(self) -> None:
        Impossible.__init__(self, _("Throw one D20 and give its face. The table throws any others."))
        self.count, self.sides = 1, odds.SIDES


@contextmanager
def blind_dice(
    play: Play, trials: list[Trial], *, covered: bool = False, early: bool = False
) -> Iterator[None]:
    """Around the throwing of these tests. It does nothing for an actor who knew their numbers.

    Dice that came `early`, with a request, were thrown for the odds as they stood then.
    """
    secret = covered or not all(trial.open_to(play.actor) for trial in trials)
    if play.actor.gm or not (secret or early):
        yield
    elif play.typed:
        with made_up_dice(play) as dice:
            yield
        spare = len(dice.typed(maxsize, odds.SIDES))
        if dice.thrown or spare:
            DiceMadeUp.tell(play, "spare" if spare else "thrown", n=dice.thrown or spare, secret=secret)
    else:
        try:
            yield
        except NeedsFaces as needs:
            raise needs if getattr(needs, "kept", False) else NeedsFirstFace() from None
