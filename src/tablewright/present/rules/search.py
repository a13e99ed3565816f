"""Finding a term by whatever somebody typed, in any of our languages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from importlib import import_module

import snowballstemmer  # type: ignore[import-untyped]
from rapidfuzz.distance import OSA, Indel, Prefix

from tablewright.kernel.glossary import Glossary, Term
from tablewright.kernel.names import folded
from tablewright.phrase import Words, _, joined
from tablewright.present.translation import LANGUAGES, say
from tablewright.refusal import Unreadable
from tablewright.table.catalog import GAMES

_LONGEST = 120
_MOST_SUGGESTED = 5
_MOST_SLIPS = 5
_NEAR, _FAINT = 0.8, 0.6
_STEMMERS = {"en": "english", "es": "spanish"}
_FILLER = re.compile("an?|the|of|to|and|or|what|is|are|does|do|how|el|las?|los|del?|una?|y")


class Fit(IntEnum):
    """How well a term answers a search, best first."""

    NAME = 0
    OTHER_NAME = 1
    # The last of the fits that are no guess.
    LISTED = 2
    COMMAND = 3
    PART = 4
    NEAR = 5
    MENTION = 6
    FAINT = 7


@dataclass(frozen=True, slots=True)
class Hit:
    glossary: Glossary
    term: Term
    fit: Fit
    likeness: float = 1


@cache
def glossary_of(game: str) -> Glossary:
    glossary: Glossary = import_module(f"tablewright.games.{game}.glossary").GLOSSARY
    return glossary


def _key(text: str) -> str:
    words = re.findall(r"\w+", folded(text))
    return " ".join([word for word in words if not _FILLER.fullmatch(word)] or words)


@lru_cache(10_000)
def _stem(word: str, language: str) -> str:
    # A stemmer holds the word that it is working on, so threads cannot share one.
    return str(snowballstemmer.stemmer(_STEMMERS[language]).stemWord(word))


def _stems(key: str, language: str) -> str:
    return "".join(_stem(word, language) for word in key.split())


def _same_stems(one: str, other: str, language: str) -> bool:
    # Stemming every name is slow, and no stem has another first letter than its word.
    return one[:1] == other[:1] and _stems(one, language) == _stems(other, language)


def _bare(heading: str) -> str:
    """A heading as printed, without its number, its brackets and what follows its colon."""
    return re.sub(r"^\d+\s|\(.*?\)|:.*", " ", heading)


@cache
def _index(game: str, language: str) -> list[tuple[Term, Fit, str, str]]:
    """Each name of each term: as written, since signs such as D+ and D- differ only there, and as its key."""
    names: list[tuple[Term, Fit, str]] = []
    for term in glossary_of(game):
        names.append((term, Fit.NAME, say(term.name, language)))
        names += [(term, Fit.OTHER_NAME, name) for name in term.other_names]
        names += [(term, Fit.LISTED, say(words, language)) for words in term.lists]
    return [(term, fit, name.casefold(), _key(name)) for term, fit, name in names]


def prose_of(term: Term) -> Words:
    """All that a term says, but for its name."""
    cells = joined(cell for chart in term.charts for row in chart.rows for cell in row)
    return joined([term.text, *(each.text for each in term.rulings), cells], " ")


@cache
def _prose(game: str, language: str) -> tuple[str, ...]:
    return tuple(" " + _key(say(joined([term.name, prose_of(term)]), language)) for term in glossary_of(game))


def _named(typed: str, game: str, language: str) -> list[Hit]:
    """Terms with just that name, or else with another form of its words."""
    names = _index(game, language)
    found = [(term, fit) for term, fit, written, _key in names if written == typed.casefold()]
    for wanted in (_key(typed), _key(_bare(typed))):
        if wanted and not found:
            forms = [
                (Indel.distance(wanted, key) // 2, term, fit)
                for term, fit, _written, key in names
                if key.replace(" ", "") == wanted.replace(" ", "") or _same_stems(key, wanted, language)
            ]
            # Stress and Stressing share a stem, so only the closest spellings count, give or take a letter.
            found = [(term, fit) for slips, term, fit in forms if slips == min(form[0] for form in forms)]
    return [Hit(glossary_of(game), term, fit) for term, fit in found]


def _likeness(wanted: str, key: str, language: str) -> float:
    if abs(len(key) - len(wanted)) > _MOST_SLIPS:
        return 0
    # Two letters that changed places cost a short word too much of its ratio.
    if OSA.distance(wanted, key) == 1 and sorted(wanted) == sorted(key):
        return 0.9
    if (likeness := Indel.normalized_similarity(wanted, key)) < _FAINT:
        return likeness
    return max(likeness, 0.9 * Indel.normalized_similarity(_stems(wanted, language), _stems(key, language)))


def _holds(key: str, wanted: str, language: str) -> bool:
    """Whether a name has each wanted word, unfinished or in another form."""
    return all(
        any(each.startswith(word) or _same_stems(each, word, language) for each in key.split())
        for word in wanted.split()
    )


def _alike(typed: str, game: str, language: str) -> Iterator[Hit]:
    wanted = _key(typed)
    if not wanted:
        return
    glossary, command = glossary_of(game), folded(typed).replace(" ", "-")
    # What every form of each word opens with. Stemming all the prose instead would be slow.
    starts = [" " + word[: Prefix.similarity(word, _stem(word, language))] for word in wanted.split()]
    for term, prose in zip(glossary, _prose(game, language), strict=True):
        if command in term.commands:
            yield Hit(glossary, term, Fit.COMMAND, 1 / len(term.commands))
        if all(start in prose for start in starts):
            yield Hit(glossary, term, Fit.MENTION, prose.count(f" {wanted}"))
    for term, fit, _written, key in _index(game, language):
        # Taking the fit off puts a term's own name before another's alias.
        if _holds(key, wanted, language):
            yield Hit(glossary, term, Fit.PART, Indel.normalized_similarity(wanted, key) - fit / 5)
        elif (likeness := _likeness(wanted, key, language)) >= _FAINT:
            yield Hit(glossary, term, Fit.NEAR if likeness >= _NEAR else Fit.FAINT, likeness - fit / 100)


def _ranked(hits: Sequence[Hit]) -> list[Hit]:
    best: dict[tuple[str, str], Hit] = {}
    for hit in sorted(hits, key=lambda hit: (hit.fit, -hit.likeness)):
        best.setdefault((hit.glossary.game, hit.term.slug), hit)
    return list(best.values())


def _tidy(typed: str) -> str:
    return " ".join(typed.split())[:_LONGEST]


def search(typed: str, games: Sequence[str], languages: Sequence[str] = tuple(LANGUAGES)) -> list[Hit]:
    """Every term that might be meant, best first."""
    typed = _tidy(typed)
    places = [(game, language) for game in games for language in languages]
    return _ranked([hit for place in places for hit in (*_named(typed, *place), *_alike(typed, *place))])


def look_up(typed: str, games: Sequence[str], language: str = "en") -> list[Hit]:
    """The term that was meant: one for each game that has it by that name, or else the likeliest."""
    typed = _tidy(typed)
    # Other languages' catalogues are slow to read, so they wait until the reader's own has failed.
    named = _ranked([hit for game in games for hit in _named(typed, game, language)])
    hits = named or search(typed, games)
    if exact := [hit for hit in hits if hit.fit <= Fit.LISTED]:
        firsts: dict[str, Hit] = {}
        for hit in exact:
            firsts.setdefault(hit.glossary.game, hit)
        return list(firsts.values())
    if hits and hits[0].fit <= Fit.NEAR and len(typed) > 2:
        return hits[:1]
    raise _unknown(
        typed, hits, [hit for game in GAMES if game not in games for hit in _named(typed, game, language)]
    )


def _unknown(typed: str, hits: Sequence[Hit], elsewhere: Sequence[Hit]) -> Unreadable:
    if elsewhere:
        other = elsewhere[0].glossary
        return Unreadable(
            _(
                "“{name}” is a term of {title}. Ask with --game {game}.",
                name=typed[:60],
                title=other.title,
                game=other.game,
            )
        )
    names = list(dict.fromkeys(hit.term.name for hit in hits))[:_MOST_SUGGESTED]
    mend = _("Try: {names}.", names=joined(names)) if names else _("Give no term to see them all.")
    return Unreadable(joined([_("No rule is called “{name}”.", name=typed[:60]), mend], " "))
