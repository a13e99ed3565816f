"""The lab's tables, as rows of finished words that any front end can lay out."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from tablewright.dice import contests
from tablewright.dice.odds import Forecast
from tablewright.phrase import Words, _, sense
from tablewright.present.odds.chart import VIEWS, Chart
from tablewright.present.odds.figures import brief, decimal, percent, points, short_fraction
from tablewright.present.odds.outcomes import OUTCOMES
from tablewright.present.odds.study import SIDES, Study

BONUSES = range(-3, 4)


class Cell(NamedTuple):
    figure: Words
    # Shown smaller: the exact fraction, or the change from the row before.
    aside: str = ""


class Row(NamedTuple):
    label: Words
    cells: list[Cell]
    # An outcome, or "current" for the roll as it stands.
    tone: str = ""


class Table(NamedTuple):
    title: Words
    # The heading of the labels, then of each column of cells.
    head: list[Words]
    rows: list[Row]
    note: Words = ""


def _chance(chance: Fraction, exact: bool = True) -> Cell:
    return Cell(percent(chance), short_fraction(chance) if exact else "")


def _amount(amount: Fraction, exact: bool = True) -> Cell:
    return Cell(decimal(amount), short_fraction(amount) if exact else "")


def outcomes_table(studies: Sequence[Study]) -> Table:
    extremes = {
        "critical": _("of which critical"),
        "hyperbole": _("of which hyperbole"),
        "fumble": _("of which fumble"),
    }
    rows = [
        Row(
            extremes.get(outcome, OUTCOMES[outcome].name),
            [_chance(study.chance(outcome), study.odds.exact) for study in studies],
            outcome,
        )
        for outcome in ("success", "critical", "neutral", "hyperbole", "failure", "fumble")
        if outcome in SIDES or any(study.chance(outcome) for study in studies)
    ]
    return Table(_("Outcomes"), [_("Outcome"), *_names(studies)], rows)


def figures_table(studies: Sequence[Study]) -> Table:
    rows = [
        Row(_("Average"), [Cell(brief(study.odds.average)) for study in studies]),
        Row(_("Maximum"), [Cell(brief(study.odds.maximum)) for study in studies]),
        Row(_("Mean total"), [_amount(study.odds.mean, study.odds.mean_exact) for study in studies]),
        Row(_("Standard deviation"), [Cell(decimal(study.spread)) for study in studies]),
    ]
    note = _("The average and the maximum are the base roll's: modifiers never move them.")
    modified = any(study.roll.modifiers for study in studies)
    return Table(_("Figures"), [_("Figure"), *_names(studies)], rows, note if modified else "")


def rivals_table(studies: Sequence[Study]) -> Table:
    rows = [
        Row(
            mine.name,
            [Cell("") if mine is theirs else Cell(percent(mine.beats(theirs))) for theirs in studies],
        )
        for mine in studies
    ]
    note = _("The chance that the row's total is higher than the column's.")
    return Table(_("Head to head"), [sense("noun", "Roll"), *_names(studies)], rows, note)


def worth_table(studies: Sequence[Study]) -> Table:
    """For one roll, all three outcomes. For several, success alone."""
    columns = [column for study in studies for column in _worth(study, SIDES[: 1 if studies[1:] else 3])]
    rows = [
        Row(f"{bonus:+}" if bonus else _("As it is"), list(cells), "" if bonus else "current")
        for bonus, *cells in zip(BONUSES, *columns, strict=True)
    ]
    head = _names(studies) if studies[1:] else [OUTCOMES[side].name for side in SIDES]
    note = _("Beside each chance of success: the percentage points gained over the row before.")
    return Table(_("What each +1 is worth"), [_("Modifier"), *head], rows, note)


def _worth(study: Study, sides: Sequence[str]) -> Iterator[list[Cell]]:
    steps = study.with_bonuses(range(BONUSES.start - 1, BONUSES.stop))
    if not steps:
        yield from ([Cell(_("too costly"))] * len(BONUSES) for _side in sides)
        return
    success = [step["success"] for step in steps]
    yield [Cell(percent(now), points(now - before)) for before, now in pairwise(success)]
    for side in sides[1:]:
        yield [Cell(percent(step[side])) for step in steps[1:]]


def contest_tables(
    studies: Sequence[Study], race: tuple[int, int] | None, duel: tuple[int, int] | None
) -> list[Table]:
    tables = []
    if race:
        title = _("A race of {successes} OK / {failures} KO", successes=race[0], failures=race[1])
        note = _("A critical or a fumble counts two, a neutral nothing, and a hyperbole two of each.")
        tables.append(_forecasts(title, studies, [contests.race(each.odds, *race) for each in studies], note))
    if duel:
        title = _("A duel of {mine} points against {theirs}", mine=duel[0], theirs=duel[1])
        note = _("Each roll's degree comes off one side's points, times 1.5 on a critical or a fumble.")
        tables.append(_forecasts(title, studies, [contests.duel(each.odds, *duel) for each in studies], note))
    return tables


def _forecasts(title: Words, studies: Sequence[Study], forecasts: list[Forecast], note: Words) -> Table:
    rows = [Row(_("Win"), [_chance(each.win, each.exact) for each in forecasts], "success")]
    if any(each.tie for each in forecasts):
        rows.append(Row(_("Tie"), [_chance(each.tie, each.exact) for each in forecasts], "neutral"))
    rows.append(Row(_("Lose"), [_chance(each.loss, each.exact) for each in forecasts], "failure"))
    rows.append(Row(_("Rolls, on average"), [_amount(each.length, each.exact) for each in forecasts]))
    return Table(title, [_("Result"), *_names(studies)], rows, note)


def totals_table(chart: Chart, view: str) -> Table:
    """The chart in figures."""
    rows = [
        Row(label, [_chance(series.chances[view][index]) for series in chart.series])
        for index, label in enumerate(chart.labels(view))
    ]
    return Table(_("The chart as a table"), [VIEWS[view], *(series.name for series in chart.series)], rows)


def _names(studies: Sequence[Study]) -> list[Words]:
    return [study.name for study in studies]


def summary_tables(studies: Sequence[Study]) -> list[Table]:
    rivals = [rivals_table(studies)] if studies[1:] else []
    return [outcomes_table(studies), figures_table(studies), worth_table(studies), *rivals]
