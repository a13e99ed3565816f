"""The report that `odds` prints for one roll, and `compare` for several."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import click

from tablewright.cli.console.options import combined
from tablewright.cli.console.output import language, note, print_json, printable, translated
from tablewright.cli.console.progress import spinner
from tablewright.cli.dice.options import can_write, print_styled, roll_options, showing_misread
from tablewright.dice.contests import duel, parse_duel, parse_race, race
from tablewright.dice.limits import afford
from tablewright.dice.notation import parse
from tablewright.dice.odds.budgeting import cost
from tablewright.phrase import _, counted
from tablewright.present.odds.chart import chart_of, tally_chart
from tablewright.present.odds.figures import decimal
from tablewright.present.odds.study import Study
from tablewright.present.odds.tables import contest_tables, summary_tables
from tablewright.present.odds.text import FANCY, Line, Typesetter
from tablewright.refusal import Impossible, Unreadable

MOST_ROWS = 41

report_options = combined(
    click.option("--race", metavar="3OK/4KO", help="Forecast a race to 3 successes before 4 failures."),
    click.option("--duel", metavar="MINE/THEIRS", help="Forecast a duel from these points, such as 12/12."),
    roll_options,
    click.option("--at-least", is_flag=True, help="Chart the chance of each total or more."),
    click.option("--at-most", is_flag=True, help="Chart the chance of each total or less."),
    click.option("--all", "every", is_flag=True, help="Give each total a row, however many there are."),
    click.option("--csv", is_flag=True, help="Print every total's chances as CSV."),
    click.option("--svg", is_flag=True, help="Print the chart as SVG."),
)


@dataclass
class Request:
    """The values of `report_options`."""

    race: tuple[int, int] | None
    duel: tuple[int, int] | None
    view: str
    form: str
    every: bool
    rules: dict[str, Any]

    @classmethod
    def of(cls, **given: Any) -> "Request":
        race, duel = given.pop("race"), given.pop("duel")
        contest = _one_of(race=race is not None, duel=duel is not None)
        view = _one_of(at_least=given.pop("at_least"), at_most=given.pop("at_most"))
        form = _one_of(json=given.pop("as_json"), csv=given.pop("csv"), svg=given.pop("svg"))
        if form in ("csv", "svg"):
            _one_of(**{form: True, contest: bool(contest)})
        limits = parse_race(race) if contest == "race" else None
        points = parse_duel(duel) if contest == "duel" else None
        return cls(limits, points, view or "exactly", form, given.pop("every"), given)


def _one_of(**flags: bool) -> str:
    """Which of some options that exclude each other was given, if any."""
    given = [flag.replace("_", "-") for flag, on in flags.items() if on]
    if given[1:]:
        raise Unreadable(_("Give --{one} or --{other}, not both.", one=given[0], other=given[1]))
    return given[0] if given else ""


def report(texts: Sequence[str], given: dict[str, Any]) -> None:
    """Nothing is printed until everything is worked out, so a refusal never follows half an answer."""
    with showing_misread(), spinner():
        request = Request.of(**given)
        studies = _studies(texts, request)
        if request.form == "json":
            documents = [_document(study, request) for study in studies]
        elif request.form:
            file = _file(studies, request)
        else:
            lines = list(_lines(studies, request))
    if request.form == "json":
        print_json({"rolls": documents} if documents[1:] else documents[0])
    elif request.form:
        # As bytes: a file is UTF-8, whatever the terminal's code page.
        click.echo(file.encode(), nl=False)
    else:
        print_styled(lines)
    for study in studies:
        for warning in study.odds.warnings:
            note(_("{roll}: {warning}", roll=study.name, warning=warning) if studies[1:] else warning)


def _studies(texts: Sequence[str], request: Request) -> list[Study]:
    """Every roll is read and costed before any is worked out, so a refusal comes at once."""
    rolls = []
    for text in texts:
        try:
            rolls.append(parse(text, **request.rules))
            afford(cost(rolls[-1]))
        except Impossible as refusal:
            if texts[1:]:
                raise Impossible(_("{roll}: {warning}", roll=text[:40], warning=refusal.words)) from None
            raise
    return [Study(roll) for roll in rolls]


def _document(study: Study, request: Request) -> dict[str, object]:
    if request.race:
        study.odds.forecast = race(study.odds, *request.race)
    if request.duel:
        study.odds.forecast = duel(study.odds, *request.duel)
    return study.odds.as_json() | {"reading": translated(study.roll.reading)}


def _file(studies: Sequence[Study], request: Request) -> str:
    from tablewright.present.odds.downloads import csv_text, svg_text  # noqa: PLC0415 (starts faster)

    return csv_text(studies) if request.form == "csv" else svg_text(studies, request.view, language())


def _lines(studies: Sequence[Study], request: Request) -> Iterator[Line]:
    contests = contest_tables(studies, request.race, request.duel)
    setter = _typesetter()
    for study in studies:
        yield from setter.paragraph(study.roll.text, "strong")
        yield from setter.paragraph(_("Read as: {reading}.", reading=study.roll.reading))
        yield from setter.paragraph(_("By total: {verdicts}.", verdicts=study.verdicts))
        yield []
    chart = chart_of(studies, None if request.every else MOST_ROWS)
    yield from setter.chart(chart, request.view)
    if chart.grouped:
        yield from setter.paragraph(_("Totals are grouped to fit. Add --all to see each one."), "faint")
    for table in (*summary_tables(studies), *contests):
        yield []
        yield from setter.table(table)


def tally(counts: dict[int, int], average: int) -> Iterator[Line]:
    """The chart of many throws."""
    times = sum(counts.values())
    mean = Fraction(sum(total * count for total, count in counts.items()), times)
    name = translated(counted("{n} throw", "{n} throws", times))
    setter = _typesetter()
    yield from setter.chart(tally_chart(name, counts, average, MOST_ROWS), "exactly")
    yield from setter.paragraph(_("Mean total of these throws: {mean}", mean=decimal(mean)))


def _typesetter() -> Typesetter:
    # A line that fills the last column wraps on some terminals.
    width = max(30, shutil.get_terminal_size().columns - 1)
    return Typesetter(width, can_write(FANCY), printable)
