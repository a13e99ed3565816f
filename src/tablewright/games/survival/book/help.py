"""What a module needs to explain its rules on the rules page."""

from dataclasses import replace

from tablewright.games.survival.book.rulings import RULINGS
from tablewright.kernel.glossary import LAST, Ruling, Term
from tablewright.phrase import Phrase


def ruled(keys: str) -> tuple[Ruling, ...]:
    cited = ((key, RULINGS[key]) for key in keys.split())
    return tuple(
        Ruling(each.text, each.source, None if each.default is None else key, each.default)
        for key, each in cited
    )


def terms_under(chapter: Phrase, place: int, *terms: Term) -> tuple[Term, ...]:
    """Terms of a chapter, from a place that counts from 1. Each follows the last, unless it gives a place."""
    placed = []
    for term in terms:
        place = place if term.place == LAST else term.place
        placed.append(replace(term, chapter=chapter, place=place))
        place += 1
    return tuple(placed)
