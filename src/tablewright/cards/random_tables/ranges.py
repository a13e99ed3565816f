"""The totals that a row stands for, as books and people write them."""

import re
import unicodedata
from typing import NamedTuple

# The open end of a range such as "11+".
ENDLESS = 10**12
DASH = "[-‐‑‒–—―−﹘﹣－~]"

_N = r"-?\d{1,9}"
_BETWEEN = re.compile(rf"({_N})(?: ?(?:-{{1,3}}|\.{{2,3}}|to|a|al) ?({_N}))?")
_AT_LEAST = re.compile(rf"({_N}) ?(?:\+|or (?:more|higher|above)|and (?:up|above)|[oy] más)|(?:≥|>=) ?({_N})")
_AT_MOST = re.compile(rf"({_N}) ?(?:-|or (?:less|lower|below|fewer)|o menos)|(?:≤|<=) ?({_N})")
_BEYOND = re.compile(rf"([<>]) ?({_N})")
_SEVERAL = re.compile(r" ?[,;&] ?| (?:or|and|o|u|y) (?=\d)")
_MONTH = r"(?:jan|ene|feb|m[aä]r|apr|abr|ma[yi]|jun|jul|aug|ago|sep|o[ck]t|nov|d[eé][cz]|dic)[a-z]*\.?"
_DATE = re.compile(
    rf"\d+\W{{0,2}}(?:de )?{_MONTH}(?:\W+\d+)?|{_MONTH}\W{{0,2}}\d+(?:\W+\d+)?"
    r"|\d+([-/.])\d+\1\d+(?:[ t][\d:]+)?|\d+/\d+|\d\d\.\d\d\.?"
)


class Span(NamedTuple):
    low: int
    high: int

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


def _tidy(typed: str) -> str:
    """Without emphasis, a list's full stop, or the quotes that keep a spreadsheet from making a date."""
    text = re.sub(DASH, "-", unicodedata.normalize("NFKC", typed).lower())
    text = " ".join(re.sub(r"""^\s*=|[*_`"'’\\\u200b\ufeff]""", "", text).split())
    return re.sub(r"(?<=[\d+])(?:[.):]|\.0)$", "", text)


def is_date(typed: str) -> bool:
    return bool(_DATE.fullmatch(_tidy(typed)))


def spans_in(typed: str, zero: int = 0) -> tuple[Span, ...]:
    """Empty if it cannot be read. `zero` is what a face marked 0 or 00 counts for."""
    parts = [_spans(part, zero) for part in _SEVERAL.split(_tidy(typed))]
    return tuple(span for part in parts for span in part) if all(parts) else ()


def _spans(text: str, zero: int) -> list[Span]:
    if found := _BETWEEN.fullmatch(text):
        low, high = int(found[1]), int(found[2] or found[1])
        if zero and high == 0 and low >= 0:
            return [Span(low or zero, zero)]
        if zero and low == 0 and 0 < high < zero:
            return [Span(1, high), Span(zero, zero)]
        return [Span(low, high)] if low <= high else []
    if found := _AT_LEAST.fullmatch(text):
        return [Span(int(found[1] or found[2]), ENDLESS)]
    if found := _AT_MOST.fullmatch(text):
        return [Span(-ENDLESS, int(found[1] or found[2]))]
    if found := _BEYOND.fullmatch(text):
        return [Span(int(found[2]) + 1, ENDLESS) if found[1] == ">" else Span(-ENDLESS, int(found[2]) - 1)]
    return []


def is_range(typed: str) -> bool:
    """It is one, or was one before a spreadsheet made a date of it."""
    return bool(spans_in(typed, 100)) or is_date(typed)
