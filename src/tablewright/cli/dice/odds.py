"""`odds` and `compare`: the exact odds of one roll, or of several."""

import re
from collections.abc import Sequence
from typing import Any

from tablewright.cli.dice.options import dice_command
from tablewright.cli.dice.report import report, report_options
from tablewright.phrase import _
from tablewright.refusal import Unreadable

MOST_ROLLS = 20
# No roll starts with a label, or with any word but a die's D.
_CARRIES_ON = re.compile(r"#|(?!df)[a-z]{2}", re.IGNORECASE)


@dice_command("EXPR")
@report_options
def odds(words: tuple[str, ...], **given: Any) -> None:
    """Chart a roll's exact odds.

    \b
      tablewright odds 2D6+
      tablewright odds 4d6kh3 --at-least
      tablewright odds 1D12 --critical total=12 --fumble total=1 --duel 12/12
    """
    report([" ".join(words)], given)


def _rolls_in(words: Sequence[str]) -> list[str]:
    texts: list[str] = []
    for word in words:
        if texts and _CARRIES_ON.match(word):
            texts[-1] += f" {word}"
        else:
            texts.append(word)
    return texts


@dice_command("EXPR EXPR...")
@report_options
def compare(words: tuple[str, ...], **given: Any) -> None:
    """Set the exact odds of several rolls side by side.

    \b
      tablewright compare 1D12 2D6+ "3d12 center"
      tablewright compare 1d20 1d20+2 2d20kh1 --average 10 --at-least
    """
    texts = _rolls_in(words)
    if not 2 <= len(texts) <= MOST_ROLLS:
        raise Unreadable(
            _("Give from 2 to {most} rolls to compare, as in: tablewright compare 1D12 2D6+", most=MOST_ROLLS)
        )
    report(texts, given)
