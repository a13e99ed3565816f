"""What a chart shows, before it is drawn in characters or as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from tablewright.dice.outcome import Outcome, judge
from tablewright.phrase import _
from tablewright.present.odds.bins import Bin, Weights, binned, bins_for
from tablewright.present.odds.figures import brief
from tablewright.present.odds.outcomes import OUTCOMES
from tablewright.present.odds.study import Study

VIEWS = {"exactly": _("Exactly"), "at-least": _("At least"), "at-most": _("At most")}


@dataclass(frozen=True)
class Series:
    name: str
    # For each view, a chance for each bin.
    chances: dict[str, list[Fraction]]
    # For each bin, the share that each outcome has of it. A bin that cannot be rolled has none.
    mixes: list[dict[str, float]]

    def mix(self, view: str, index: int) -> dict[str, float]:
        """A running total is not made of its own bin alone, so it takes that bin's likeliest outcome."""
        mix = self.mixes[index]
        if view == "exactly":
            return mix
        onward = self.mixes[index:] if view == "at-least" else self.mixes[index::-1]
        mix = next(filter(None, onward), {})
        return {max(mix, key=mix.__getitem__): 1.0} if mix else {}


@dataclass(frozen=True)
class Chart:
    bins: list[Bin]
    series: list[Series]

    @property
    def grouped(self) -> bool:
        return any(each.low != each.high for each in self.bins)

    def labels(self, view: str) -> list[str]:
        if view == "exactly":
            return [str(each) for each in self.bins]
        return [brief(each.low if view == "at-least" else each.high) for each in self.bins]

    def peak(self, view: str) -> Fraction:
        return max(max(series.chances[view]) for series in self.series)


def chart_of(studies: Sequence[Study], most: int | None) -> Chart:
    """One axis for all the rolls, of at most `most` bins, or with a bin for every total."""
    rolls = [study.weights for study in studies]
    if most:
        bins = bins_for(rolls, most, endless=any(study.odds.endless for study in studies))
    else:
        bins = [Bin(total, total) for total in sorted(set().union(*rolls))]
    return Chart(bins, [_series(each.name, each.odds.by_outcome, each.out_of, bins) for each in studies])


def tally_chart(name: str, counts: Weights, average: int, most: int) -> Chart:
    """How often each total was thrown."""
    by_outcome: dict[Outcome, dict[int, int]] = {}
    for total, count in counts.items():
        by_outcome.setdefault(judge(total - average)[0], {})[total] = count
    bins = bins_for([counts], most)
    return Chart(bins, [_series(name, by_outcome, sum(counts.values()), bins)])


def _series(name: str, by_outcome: Mapping[Outcome, Weights], out_of: int, bins: Sequence[Bin]) -> Series:
    found = dict[str, Weights](by_outcome.items())
    parts = {outcome: binned(found[outcome], bins) for outcome in OUTCOMES if outcome in found}
    weights = [sum(column) for column in zip(*parts.values(), strict=True)]
    below = list(accumulate(weights, initial=0))
    chances = {
        "exactly": weights,
        "at-least": [out_of - weight for weight in below[:-1]],
        "at-most": below[1:],
    }
    mixes = [
        {outcome: part[index] / weight for outcome, part in parts.items() if part[index]}
        for index, weight in enumerate(weights)
    ]
    fractions = {view: [Fraction(weight, out_of) for weight in row] for view, row in chances.items()}
    return Series(name, fractions, mixes)
