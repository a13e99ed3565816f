"""`tablewright compare`."""

import re
from collections.abc import Sequence
from typing import Any

import click

from tablewright.cli.dice.options import SETTINGS, refuse_unknown_options
from tablewright.cli.dice.report import report, report_options
from tablewright.phrase import _
from tablewright.refusal import Unreadable

MOST_ROLLS = 20
# No roll starts with a label, or with any word but a die's D.
_CARRIES_ON = re.compile(r"#|(?!df)[a-z]{2}", re.IGNORECASE)


def _rolls_in(words: Sequence[str]) -> list[str]:
    texts: list[str] = []
    for word in words:
        if texts and _CARRIES_ON.match(word):
            texts[-1] += f" {word}"
        else:
            texts.append(word)
    return texts


@click.command(context_settings=SETTINGS)
@click.argument("words", nargs=-1, metavar="EXPR EXPR...")
@report_options
def compare(words: tuple[str, ...], **given: Any) -> None:
    """Set the exact odds of several rolls side by side.

    \b
      tablewright compare 1D12 2D6+ "3d12 center"
      tablewright compare 1d20 1d20+2 2d20kh1 --average 10 --at-least
    """
    refuse_unknown_options(words)
    texts = _rolls_in(words)
    if not 2 <= len(texts) <= MOST_ROLLS:
        raise Unreadable(
            _("Give from 2 to {most} rolls to compare, as in: tablewright compare 1D12 2D6+", most=MOST_ROLLS)
        )
    report(texts, given)
