"""The odds as files to keep: every total for a spreadsheet, and the chart as a picture."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from markupsafe import Markup

from tablewright.dice.numbers import exact_text
from tablewright.phrase import _
from tablewright.present.odds.chart import VIEWS, chart_of
from tablewright.present.odds.figures import percent
from tablewright.present.odds.markup import legible, tag
from tablewright.present.odds.outcomes import OUTCOMES
from tablewright.present.odds.study import SIDES, Study
from tablewright.present.odds.svg import INK, MOST_BINS, PAPER, bar, pen_key, plot
from tablewright.present.translation import say
from tablewright.refusal import Impossible

MOST_CSV_MEGABYTES = 50
_COLUMNS = ("roll", "label", "total", "degree", "exactly", "at_least", "at_most", "ways", "out_of")
# Where a cell could start, whichever separator a spreadsheet is set to, and what starts a formula there.
# After a space, a lone sign or a plain number, as in “Sword +1”, is harmless.
_FORMULA = re.compile(r"""(?:^|[;|:]|\s(?![-+][0-9]*,?(?:\s|$)))["\s]*(?=[-=+@＝＋－＠])""")
_WIDTH, _MARGIN, _PLOT_HEIGHT, _ROW = 880, 24, 320, 22


def csv_text(studies: Sequence[Study]) -> str:
    """Exact chances are `ways` over `out_of`, in two columns: a spreadsheet would take 1/6 for a date."""
    size = sum(
        len(each.weights) * (each.out_of.bit_length() * 0.6 + len(each.roll.text) + 60) for each in studies
    )
    if size > MOST_CSV_MEGABYTES * 10**6:
        raise Impossible(
            _("That CSV file would pass the limit of {most} MB. Use fewer dice.", most=MOST_CSV_MEGABYTES)
        )
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for study in studies:
        names = (_inert(study.roll.formula), _inert(study.roll.label))
        out_of, below = exact_text(study.out_of), 0
        for total, weight in study.weights.items():
            chances = [ways / study.out_of for ways in (weight, study.out_of - below, below + weight)]
            writer.writerow((*names, total, total - study.odds.average, *chances, exact_text(weight), out_of))
            below += weight
    return file.getvalue()


def _inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return _FORMULA.sub(r"\g<0>'", legible(" ".join(text.split())).strip())


def svg_text(studies: Sequence[Study], view: str, language: str = "en") -> str:
    names = ", ".join(study.name for study in studies)
    title = say(_("{rolls}: {view}", rolls=names, view=VIEWS[view]), language)
    legend = list(_legend(studies, language))
    top = 64 + _ROW * len(legend)
    height = top + _PLOT_HEIGHT + 44
    heading = title if len(title) < 80 else say(VIEWS[view], language)
    picture = tag(
        "svg",
        tag("title", title),
        tag("rect", width="100%", height="100%", fill=PAPER),
        tag("text", heading, x=_MARGIN, y=34, font_size=20, font_weight="bold"),
        *(
            tag("g", *row, transform=f"translate({_MARGIN} {48 + _ROW * at})")
            for at, row in enumerate(legend)
        ),
        plot(
            chart_of(studies, MOST_BINS), view, x=64, y=top, width=_WIDTH - 64 - _MARGIN, height=_PLOT_HEIGHT
        ),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_WIDTH} {height}",
        width=_WIDTH,
        height=height,
        role="img",
        font_family="system-ui, sans-serif",
        font_size=13,
        fill=INK,
    )
    return f"{picture}\n"


def _legend(studies: Sequence[Study], language: str) -> Iterator[list[Markup]]:
    def words(study: Study, outcome: str) -> str:
        return f"{say(OUTCOMES[outcome].name, language)} {percent(study.chance(outcome))}"

    if studies[1:]:
        for pen, study in enumerate(studies):
            chances = " · ".join(words(study, side) for side in SIDES)
            yield [pen_key(pen), tag("text", f"{study.name}: {chances}", x=44, y=11)]
        return
    row = []
    for at, outcome in enumerate(filter(studies[0].chance, OUTCOMES)):
        row.append(bar(outcome, x=at * 140, width=12, height=12))
        row.append(tag("text", words(studies[0], outcome), x=at * 140 + 18, y=11, font_size=12))
    yield row
