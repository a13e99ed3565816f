"""Charts and tables in characters, for a terminal of any width."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from textwrap import wrap

from rich.cells import cell_len, set_cell_size

from tablewright.phrase import Words
from tablewright.present.odds.chart import VIEWS, Chart, Series
from tablewright.present.odds.figures import percent
from tablewright.present.odds.outcomes import OUTCOMES
from tablewright.present.odds.tables import Cell, Table

# Runs of text, each with its tone: an outcome, "strong", "faint" or none.
Line = list[tuple[str, str]]

FANCY = "█▒░▏▎▍▌▋▊▉" + "".join(outcome.sign for outcome in OUTCOMES.values())
_EIGHTHS = " ▏▎▍▌▋▊▉"
_BLOCKS = dict(zip(OUTCOMES, "▼░▒◆█★", strict=True))
_PLAIN_BLOCKS = dict(zip(OUTCOMES, "v-=%#*", strict=True))
_GAP = 2
_SHORTEST_BAR, _LONGEST_BAR = 8, 64
_FIGURE = len(">99.99%")


@dataclass(frozen=True)
class Typesetter:
    width: int
    # False keeps to ASCII, for a terminal that lacks the characters of FANCY.
    fancy: bool
    say: Callable[[Words], str]

    def paragraph(self, words: Words, tone: str = "") -> Iterator[Line]:
        for line in wrap(self.say(words), self.width, break_on_hyphens=False):
            yield [(line, tone)]

    def sign(self, outcome: str) -> str:
        return OUTCOMES[outcome].sign if self.fancy else _PLAIN_BLOCKS[outcome]

    def table(self, table: Table) -> Iterator[Line]:
        labels = [self._label(row.label, row.tone) for row in table.rows]
        margin = max(map(cell_len, labels))
        columns = [
            self._column(heading, cells, self.width - margin - _GAP)
            for heading, *cells in zip(table.head[1:], *(row.cells for row in table.rows), strict=True)
        ]
        tones = ["strong" if row.tone == "current" else row.tone for row in table.rows]
        stubs = [[(set_cell_size(label, margin), tone)] for label, tone in zip(labels, tones, strict=True)]
        yield from self.paragraph(table.title, "strong")
        yield from self._side_by_side([[(" " * margin, "")], *stubs], columns)
        yield from self.paragraph(table.note, "faint")

    def chart(self, chart: Chart, view: str) -> Iterator[Line]:
        labels = [self.say(VIEWS[view]), *chart.labels(view)]
        margin = max(map(cell_len, labels))
        beside = _GAP + _FIGURE + 3
        across = max(1, min(len(chart.series), (self.width - margin) // (beside + _SHORTEST_BAR)))
        length = max(1, min(_LONGEST_BAR, (self.width - margin) // across - beside))
        peak = chart.peak(view)
        columns = [self._bars(series, view, peak, length) for series in chart.series]
        stubs = [[(label.rjust(margin), "" if at else "strong")] for at, label in enumerate(labels)]
        yield from self._side_by_side(stubs, columns)

    def _label(self, label: Words, tone: str) -> str:
        return f"{self.sign(tone) if tone in OUTCOMES else ' '} {self.say(label)}"

    def _column(self, heading: Words, cells: Sequence[Cell], room: int) -> list[Line]:
        title = self.say(heading)
        figures = [self.say(cell.figure) for cell in cells]
        wide = max(map(len, figures))
        asides = [cell.aside and f" ({cell.aside})" for cell in cells]
        if wide + max(map(len, asides)) > room:
            asides = [""] * len(cells)
        size = max(min(cell_len(title), room), wide + max(map(len, asides)))
        rows = [
            [(figure.rjust(wide), ""), (aside.ljust(size - wide), "faint")]
            for figure, aside in zip(figures, asides, strict=True)
        ]
        return [[(set_cell_size(title.rjust(wide), size), "faint")], *rows]

    def _bars(self, series: Series, view: str, peak: Fraction, length: int) -> list[Line]:
        size = _FIGURE + 3 + length
        lines = [[(set_cell_size(self.say(series.name).rjust(_FIGURE), size), "faint")]]
        for index, chance in enumerate(series.chances[view]):
            line: Line = []
            if chance and (mix := series.mix(view, index)):
                likeliest = max(mix, key=mix.__getitem__)
                line = [(f"{percent(chance):>{_FIGURE}} ", ""), (f"{self.sign(likeliest)} ", likeliest)]
                line += self._bar(mix, float(chance / peak) * length)
            lines.append([*line, (" " * (size - _length(line)), "")])
        return lines

    def _bar(self, mix: dict[str, float], length: float) -> Line:
        blocks = _BLOCKS if self.fancy else _PLAIN_BLOCKS
        line, drawn, reached = [], 0, 0.0
        for outcome, part in mix.items():
            reached += part * length
            line.append((blocks[outcome] * (round(reached) - drawn), outcome))
            drawn = round(reached)
        if not drawn and self.fancy:
            return [(_EIGHTHS[max(1, int(length * 8))], max(mix, key=mix.__getitem__))]
        return line

    def _side_by_side(self, stubs: Sequence[Line], columns: Sequence[list[Line]]) -> Iterator[Line]:
        """Columns that do not fit go on below, under the same labels."""
        lines = list(stubs)
        for at, column in enumerate(columns):
            if at and _length(lines[0]) + _GAP + _length(column[0]) > self.width:
                yield from (*lines, [])
                lines = list(stubs)
            lines = [[*line, (" " * _GAP, ""), *more] for line, more in zip(lines, column, strict=True)]
        yield from lines


def _length(line: Line) -> int:
    return sum(cell_len(text) for text, _tone in line)
