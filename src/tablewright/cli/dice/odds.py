"""`tablewright odds`."""

from typing import Any

import click

from tablewright.cli.dice.options import SETTINGS, refuse_unknown_options
from tablewright.cli.dice.report import report, report_options


@click.command(context_settings=SETTINGS)
@click.argument("words", nargs=-1, metavar="EXPR")
@report_options
def odds(words: tuple[str, ...], **given: Any) -> None:
    """Chart a roll's exact odds.

    \b
      tablewright odds 2D6+
      tablewright odds 4d6kh3 --at-least
      tablewright odds 1D12 --critical total=12 --fumble total=1 --duel 12/12
    """
    refuse_unknown_options(words)
    report([" ".join(words)], given)
