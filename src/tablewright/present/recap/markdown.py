"""Sentences as Markdown, in which people's own text stays text."""

import html
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

from tablewright.kernel.story import CardTitle, Plural, Scene, Sentence, both
from tablewright.phrase import Phrase, Words, _
from tablewright.present.directions import contained
from tablewright.present.recap.plurals import plural
from tablewright.present.translation import say
from tablewright.table.decoding import CONTROLS

# Markup anywhere, what would open a list or a heading, an address, and the start of a card's secret.
_MARKUP = re.compile(r"[\\`*_\[\]|~#$^]|^[-+=]|:(?=//)|(?<=www)\.|@|(?<=%)%|(?<==)=")
_NUMBERED = re.compile(r"^(\d+)([.)])")
_LINKABLE = re.compile(r"[^\[\]|#^\\%<>&]+")


def _escaped(line: str) -> str:
    line = _MARKUP.sub(r"\\\g<0>", CONTROLS.sub("\ufffd", line).strip())
    return _NUMBERED.sub(r"\1\\\2", html.escape(line, quote=False))


def text(words: Words, language: str = "en", indent: str = "") -> str:
    lines = filter(None, map(_escaped, say(words, language).split("\n")))
    return f"  \n{indent}".join(lines)


def _embedded(language: str, links: bool, value: str) -> str:
    if isinstance(value, CardTitle):
        return contained(f"[[{value}]]" if links and _LINKABLE.fullmatch(value) else f"*{text(value)}*")
    return contained(text(plural(value, language) if isinstance(value, Plural) else value))


def _subject(line: Phrase) -> Words:
    """Who it is about, if it starts with them."""
    if line.template.startswith("The party "):
        return _("The party")
    opening = re.match(r"\{(name|items)\} ", line.template)
    who = opening and line.values[opening[1]]
    return who if isinstance(who, str) else ""


def _marked(said: str, secret: bool, language: str) -> str:
    return f"{said} *({say(_('secret'), language)})*" if secret else said


def _prose(sentences: Iterable[Sentence], language: str, links: bool) -> str:
    """Two sentences in a row about the same person become one."""
    embed, conjunction = partial(_embedded, language, links), say(both(" ", " "), language)[1:-1]
    told: list[tuple[str, bool]] = []
    open_to = None
    for each in sentences:
        assert isinstance(each.words, Phrase)
        said, who = say(each.words, language, embed), _subject(each.words)
        who = embed(who) if isinstance(who, str) else say(who, language)
        deed = said.removeprefix(f"{who} ") if who else said
        if deed != said and open_to == (who, each.secret):
            said, open_to = say(both(told.pop()[0][:-1], deed), language, str), None
        else:
            simple = deed != said and deed.endswith(".") and ":" not in deed and conjunction not in deed
            open_to = (who, each.secret) if simple else None
        told.append((said, each.secret))
    return " ".join(_marked(said[:1].upper() + said[1:], secret, language) for said, secret in told)


def _quotation(words: Words) -> str:
    return f"> {text(words, indent='> ')}"


def story_text(scenes: Iterable[Scene], language: str, *, links: bool) -> str:
    """With `links` it is a card's Markdown, and its clues lead to their cards."""
    return "\n\n".join(_blocks(scenes, language, links))


def _blocks(scenes: Iterable[Scene], language: str, links: bool) -> Iterator[str]:
    for at, scene in enumerate(scenes):
        if scene.title or at:
            yield f"### {text(' '.join(scene.title.split()) or _('Afterwards'), language)}"
        if scene.opening:
            yield _quotation(scene.opening)
        for paragraph in scene.paragraphs:
            for own, sentences in groupby(paragraph, key=lambda each: isinstance(each.words, str)):
                if own:
                    yield from (_marked(_quotation(each.words), each.secret, language) for each in sentences)
                else:
                    yield _prose(sentences, language, links)
