"""The refusal of text that has two likely readings, with a spelling for each."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from tablewright.dice.tokens import Ambiguous, Misread, printable
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Refusal

# Each doubt costs one more reading of the text. Past these, the refusal only points at the first.
_MOST_DOUBTS = 20


def explained(ambiguous: Ambiguous, reading: Callable[[str], Words]) -> Refusal:
    """`reading` reads a text into words, so each spelling is described by what it really gives."""
    choices: dict[Words, str] = {}
    for place in range(len(ambiguous.spellings)):
        with suppress(Refusal):
            words, spelling = _settled(ambiguous, place, reading)
            choices.setdefault(words, spelling)
    if not choices:
        try:
            _settled(ambiguous, 0, reading)
        except Refusal as refusal:
            return refusal
    sentences = [_("“{text}” could be misread.", text=printable(ambiguous.text.strip()))]
    for words, spelling in choices.items():
        sentences.append(_("Write “{spelling}” for {reading}.", spelling=spelling, reading=words))
    if ambiguous.advice:
        sentences.append(ambiguous.advice)
    refusal_with_choices = Ambiguous(joined(sentences, " "), ambiguous.text, ambiguous.start, ambiguous.end)
    refusal_with_choices.spellings = tuple(choices.values())
    return refusal_with_choices


def _settled(ambiguous: Ambiguous, place: int, reading: Callable[[str], Words]) -> tuple[Words, str]:
    """Any later doubt in the same text is settled the same way, so that the spelling can be used as it is."""
    first = ambiguous
    for _doubt in range(_MOST_DOUBTS):
        spelling = " ".join(ambiguous.spellings[min(place, len(ambiguous.spellings) - 1)].split())
        try:
            return reading(spelling), printable(spelling)
        except Ambiguous as later:
            ambiguous = later
    raise Misread(first.words, first.text, first.start, first.end)
