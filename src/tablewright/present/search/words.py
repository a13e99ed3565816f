"""What counts as a word, and which words find each other."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import snowballstemmer  # type: ignore[import-untyped]

from tablewright.kernel.names import folded, visible

Span = tuple[int, int]

LONGEST_QUERY = 200
_MOST_TERMS = 16
_LONGEST_WORD = 40
_SHORTEST_STEM = 3
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words, and Korean joins endings on.
_UNSPACED = (
    r"\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7a3"
    r"\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
)
# Accents and vowel signs, which `\w` leaves out.
_MARKS = r"\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u064b-\u065f\u0670\u0900-\u0963\u0970-\u0dff"
_WORD = re.compile(rf"([{_UNSPACED}]+)|(?:[^\W_{_UNSPACED}]|[{_MARKS}])+")
_PUNCTUATION = re.compile(r"[^0-9a-z\x80-\U0010ffff]")
# A query passes over these, and no other word is cut down to one: "note" must not find "not".
_FILLER = re.compile(
    "an?|and|are|at|but|can|did|do|does|for|has|her|his|how|i[nst]|not|o[fnr]|s|that|the|to|was|were|what|who"
    "|al|como|con|del?|el|en|era|es|fue|las?|los?|para?|por|que|quien|sus?|un[ao]?|y"
)
# Plurals that the stemmers miss: wolves, knives and luces.
_PLURALS = (("ves", "f"), ("ives", "ife"), ("ces", "z"))


def tidy(text: str) -> str:
    """On one line, and with each accent joined to its letter."""
    return " ".join(unicodedata.normalize("NFC", visible(text)).split())


def _bare(word: str) -> str:
    return _PUNCTUATION.sub("", folded(word[:_LONGEST_WORD]))


@lru_cache(50_000)
def _forms(word: str) -> frozenset[str]:
    """The word without case or accents, and its stems in both languages. Words that share a form match."""
    bare = _bare(word)
    stems = set()
    if len(bare) > _SHORTEST_STEM and bare.isascii() and bare.isalpha():
        # A stemmer holds the word that it is working on, so threads cannot share one.
        english, spanish = (snowballstemmer.stemmer(name).stemWord for name in ("english", "spanish"))
        # Some Spanish endings are known only by their accents.
        stems = {english(bare), *map(spanish, {bare, word[:_LONGEST_WORD]})}
        stems |= {bare.removesuffix(many) + one for many, one in _PLURALS if bare.endswith(many)}
    useful = (stem for stem in map(_bare, stems) if len(stem) >= _SHORTEST_STEM)
    return frozenset(filter(None, (bare, *(stem for stem in useful if not _FILLER.fullmatch(stem)))))


def _words(text: str) -> Iterator[tuple[Span, frozenset[str]]]:
    """Where no spaces part the words, each character and each pair of neighbours counts as one."""
    for found in _WORD.finditer(text):
        if not found[1]:
            yield found.span(), _forms(found[0].lower())
            continue
        for start in range(*found.span()):
            for end in range(start + 1, min(start + 2, found.end()) + 1):
                yield (start, end), frozenset([text[start:end]])


def forms_in(text: str) -> set[str]:
    return set[str]().union(*(forms for _span, forms in _words(tidy(text))))


class Term(NamedTuple):
    """One word of a query."""

    forms: frozenset[str]
    # The last word may be half typed, and so it also finds whatever starts with this.
    start: str = ""

    def finds(self, forms: frozenset[str]) -> bool:
        if not self.forms.isdisjoint(forms):
            return True
        return bool(self.start) and any(form.startswith(self.start) for form in forms)


def _terms(typed: str) -> Iterator[Term]:
    words = [found for found in _WORD.finditer(typed) if _bare(found[0])]
    for found in [each for each in words if not _FILLER.fullmatch(_bare(each[0]))] or words:
        if run := found[1]:
            yield from (Term(frozenset([run[at : at + 2]])) for at in range(max(len(run) - 1, 1)))
        else:
            yield Term(_forms(found[0].lower()), _bare(found[0]) if found is words[-1] else "")


class Query:
    """Whatever was typed, as words that must all be there. Nothing in it is syntax."""

    def __init__(self, typed: str) -> None:
        self.text = tidy(typed[:LONGEST_QUERY])
        self.terms = [term for term in dict.fromkeys(_terms(self.text)) if term.forms][:_MOST_TERMS]

    def found_in(self, text: str) -> list[tuple[Span, Term]]:
        """Each word of a tidy text that a term finds, in order."""
        return [(span, term) for span, forms in _words(text) for term in self.terms if term.finds(forms)]

    def matches(self, text: str) -> bool:
        return len({term for _span, term in self.found_in(tidy(text))}) == len(self.terms)
