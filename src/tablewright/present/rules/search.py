"""Finding a term by whatever somebody typed, in any of our languages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import IntEnum
from functools import cache
from importlib import import_module

from tablewright.kernel.glossary import Glossary, Term
from tablewright.kernel.names import folded
from tablewright.phrase import _, joined
from tablewright.present.translation import LANGUAGES, say
from tablewright.refusal import Unreadable
from tablewright.table.catalog import GAMES

_LONGEST = 120
_MOST_SUGGESTED = 5
_MOST_SLIPS = 5
_NEAR, _FAINT = 0.8, 0.6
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


def _singular(word: str) -> str:
    """Rough, but both sides of a comparison lose the same letters."""
    return re.sub(r"(?<=\w{3})(ie|y|e)$", "", re.sub(r"(?<=\w{2}[^s])s$", "", word))


def _key(text: str) -> str:
    words = re.findall(r"\w+", folded(text))
    return " ".join(_singular(word) for word in [w for w in words if not _FILLER.fullmatch(w)] or words)


def _stems(key: str) -> str:
    """Too blunt for exact names, where Stressing is not stress, but right for a likeness."""
    return re.sub(r"(?<=\w{4})(ing|ed)\b", "", key)


def _bare(heading: str) -> str:
    """A heading as printed, without its number, its brackets and what follows its colon."""
    return re.sub(r"^\d+\s|\(.*?\)|:.*", " ", heading)


@dataclass(frozen=True, slots=True)
class _Indexed:
    term: Term
    # Each name as written, since signs such as D+ and D- differ only there, and as its key.
    names: tuple[tuple[Fit, str, str], ...]


@cache
def _index(game: str, language: str) -> tuple[_Indexed, ...]:
    def names(term: Term) -> Iterator[tuple[Fit, str, str]]:
        for fit, each in (
            (Fit.NAME, [term.name]),
            (Fit.OTHER_NAME, term.other_names),
            (Fit.LISTED, term.lists),
        ):
            for name in (say(words, language) for words in each):
                yield fit, name.casefold(), _key(name)

    return tuple(_Indexed(term, tuple(names(term))) for term in glossary_of(game))


@cache
def _prose(game: str, language: str) -> tuple[str, ...]:
    def prose(term: Term) -> str:
        cells = [cell for chart in term.charts for row in chart.rows for cell in row]
        return say(joined([term.name, term.text, *cells, *(each.text for each in term.rulings)]), language)

    return tuple(" " + _key(prose(term)) for term in glossary_of(game))


def _named(typed: str, game: str, language: str) -> list[Hit]:
    """Terms with just that name."""
    index = _index(game, language)
    keys = [_key(typed).replace(" ", ""), _key(_bare(typed)).replace(" ", "")]
    names = [(each.term, *name) for each in index for name in each.names]
    for found in (
        [(term, fit) for term, fit, written, _key in names if written == typed.casefold()],
        *(
            [(t, fit) for t, fit, _text, key in names if want and key.replace(" ", "") == want]
            for want in keys
        ),
    ):
        if found:
            return [Hit(glossary_of(game), term, fit) for term, fit in found]
    return []


def _likeness(wanted: str, key: str) -> float:
    # Two letters that changed places cost a short word too much of its ratio.
    if sorted(key) == sorted(wanted) and sum(map(str.__ne__, key, wanted)) == 2:
        return 0.9
    # Most names share too few letters to be worth the slow comparison.
    if len(set(wanted) & set(key)) < _FAINT * len(set(wanted)):
        return 0
    pairs = {(wanted, key), (_stems(wanted), _stems(key))}
    return max(SequenceMatcher(None, *pair).ratio() for pair in pairs)


def _alike(typed: str, game: str, language: str) -> Iterator[Hit]:
    wanted = _key(typed)
    if not wanted:
        return
    glossary, words, command = glossary_of(game), wanted.split(), folded(typed).replace(" ", "-")
    for each, prose in zip(_index(game, language), _prose(game, language), strict=True):
        if command in each.term.commands:
            yield Hit(glossary, each.term, Fit.COMMAND, 1 / len(each.term.commands))
        if all(f" {word}" in prose for word in words):
            yield Hit(glossary, each.term, Fit.MENTION, prose.count(f" {wanted}"))
        for fit, _written, key in each.names:
            # Taking the fit off puts a term's own name before another's alias.
            if all(f" {word}" in f" {key}" for word in words):
                yield Hit(glossary, each.term, Fit.PART, len(wanted) / len(key) - fit / 5)
            elif (
                abs(len(key) - len(wanted)) <= _MOST_SLIPS and (likeness := _likeness(wanted, key)) >= _FAINT
            ):
                yield Hit(
                    glossary, each.term, Fit.NEAR if likeness >= _NEAR else Fit.FAINT, likeness - fit / 100
                )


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
