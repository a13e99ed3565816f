"""Two people's edits of one text, put together line by line."""

from difflib import SequenceMatcher
from itertools import chain
from typing import NamedTuple


class _Edit(NamedTuple):
    start: int
    end: int
    lines: list[str]


class Merged(NamedTuple):
    text: str
    # Whether both changed the same lines. The text then has both wordings, theirs first.
    overlaps: bool


def _edits(base: list[str], text: str) -> list[_Edit]:
    lines = text.splitlines()
    steps = SequenceMatcher(None, base, lines).get_opcodes()
    return [_Edit(start, end, lines[first:last]) for tag, start, end, first, last in steps if tag != "equal"]


def _applied(base: list[str], start: int, end: int, edits: list[_Edit]) -> list[str]:
    lines = []
    for edit in edits:
        lines += base[start : edit.start] + edit.lines
        start = edit.end
    return lines + base[start:end]


def merged(base: str, theirs: str, mine: str) -> Merged:
    """No line that either of them wrote is left out."""
    old = base.splitlines()
    waiting = sorted((edit, side) for side, text in enumerate((theirs, mine)) for edit in _edits(old, text))
    lines, done, overlaps = list[str](), 0, False
    while waiting:
        start, end, _lines = waiting[0][0]
        sides: tuple[list[_Edit], ...] = [], []
        while waiting and (waiting[0][0].start < end or waiting[0][0][:2] == (start, end)):
            edit, side = waiting.pop(0)
            sides[side].append(edit)
            end = max(end, edit.end)
        # Each wording stays whole, since a secret's lines mean something else without its first.
        wordings = dict.fromkeys(tuple(_applied(old, start, end, edits)) for edits in sides if edits)
        overlaps |= start < end and len(wordings) > 1
        lines += chain(old[done:start], *wordings)
        done = end
    return Merged("\n".join([*lines, *old[done:], ""]), overlaps)


def marked(text: str, other: str) -> list[tuple[str, bool]]:
    """Each line of the text, and whether the other lacks it."""
    lines = text.splitlines()
    blocks = SequenceMatcher(None, lines, other.splitlines()).get_matching_blocks()
    shared = {block.a + step for block in blocks for step in range(block.size)}
    return [(line, number not in shared) for number, line in enumerate(lines)]
