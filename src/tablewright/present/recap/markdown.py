"""Sentences as Markdown, in which people's own text stays text."""

import html
import re
from collections.abc import Iterable, Iterator

from tablewright.kernel.story import CardTitle, Scene, Sentence
from tablewright.phrase import Words, _
from tablewright.present.directions import contained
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


def _with_links(value: str) -> str:
    is_link = isinstance(value, CardTitle) and _LINKABLE.fullmatch(value)
    return contained(f"[[{value}]]" if is_link else text(value))


def _without_links(value: str) -> str:
    return contained(f"“{text(value)}”" if isinstance(value, CardTitle) else text(value))


def _sentence(sentence: Sentence, language: str, links: bool) -> str:
    words, embed = sentence.words, _with_links if links else _without_links
    said = embed(words) if isinstance(words, str) else say(words, language, embed)
    return f"{said} *({say(_('secret'), language)})*" if sentence.secret else said


def story_text(scenes: Iterable[Scene], language: str, *, links: bool) -> str:
    """With `links` it is a card's Markdown, and its clues lead to their cards."""
    return "\n\n".join(_blocks(scenes, language, links))


def _blocks(scenes: Iterable[Scene], language: str, links: bool) -> Iterator[str]:
    for at, scene in enumerate(scenes):
        if scene.title or at:
            yield f"### {text(' '.join(scene.title.split()) or _('Afterwards'), language)}"
        if scene.opening:
            yield f"> {text(scene.opening)}"
        for paragraph in scene.paragraphs:
            yield " ".join(_sentence(each, language, links) for each in paragraph)
