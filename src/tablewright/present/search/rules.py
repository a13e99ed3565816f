"""The rules of the table's game, in the order of the rules page's own search."""

from collections.abc import Iterator

from tablewright.present.rules import search as glossary
from tablewright.present.search.results import Result, Search


def find(search: Search) -> Iterator[Result]:
    game = search.view.game.key
    for hit in glossary.search(search.query.text, [game]):
        name, text = search.say(hit.term.name), search.say(glossary.prose_of(hit.term))
        # That search also guesses at misspellings, which would offer a rule for many a name in the story.
        if hit.fit <= glossary.Fit.PART or search.query.matches(f"{name} {text}"):
            yield search.result(hit.term.slug, name, text, f"/rules/{game}#{hit.term.slug}")
