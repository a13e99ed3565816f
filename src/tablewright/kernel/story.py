"""A game session as a story to read aloud. Each game's narrator says which of its events belong in it."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from tablewright.phrase import Phrase, Words, _, joined, sense

_NUMBERED = re.compile(r"(.+) \d+")
# Spanish has another word for "and" before this sound.
_SOUND_OF_I = re.compile(r"[ií]|h[ií](?![aeo])", re.IGNORECASE)
_BEFORE_I = sense("before the sound of i", "{first} and {last}")
_SENTENCE = re.compile(r".{30,}?[.!?…][”\"»]?(?=\s)|.+")
_LONGEST_GIST = 240
_MOST_SENTENCES = 7


class CardTitle(str):
    """In a sentence, it may become a link."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Sentence:
    words: Words
    secret: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    # Empty for play outside any named scene.
    title: str
    # The first words that were read aloud in it.
    opening: str
    paragraphs: tuple[tuple[Sentence, ...], ...]


def stem_of(name: str) -> str:
    """A name without the number that tells it from its namesakes."""
    return found[1] if (found := _NUMBERED.fullmatch(name)) else name


def listed(items: Iterable[Words]) -> Words:
    """As one would say them, with numbered namesakes counted in place of being named."""
    distinct = list(dict.fromkeys(items))
    stems = [stem_of(item) if isinstance(item, str) else item for item in distinct]
    counts = Counter(stems)
    said = (
        _("{name} ({n} of them)", name=stem, n=counts[stem]) if counts[stem] > 1 else item
        for item, stem in zip(distinct, stems, strict=True)
    )
    *others, last = [*dict.fromkeys(said)] or [""]
    if not others:
        return last
    values: dict[str, object] = {"first": joined(others), "last": last}
    if isinstance(last, str) and _SOUND_OF_I.match(last):
        return Phrase(_BEFORE_I.template, values)
    return _("{first} and {last}", **values)


def closed(text: str) -> str:
    """Somebody's own words, with a full stop if they need one."""
    text = text.strip()
    return text + "." * text[-1:].isalnum()


def gist(text: str) -> str:
    """The opening sentence of plain text, if that is short enough to quote."""
    first = _SENTENCE.match(text.strip())
    return closed(first[0]) if first and len(first[0]) <= _LONGEST_GIST else ""


@dataclass(frozen=True, slots=True)
class _Beat:
    line: Words
    items: tuple[Words, ...]
    key: Hashable
    early: bool
    secret: bool


@dataclass(slots=True)
class _Paragraph:
    # It only sets the time, so it is left out unless something follows.
    lead: Words = ""
    beats: list[_Beat] = field(default_factory=list)

    def forget(self, key: Hashable) -> None:
        self.beats = [beat for beat in self.beats if beat.key != key]

    def sentences(self) -> list[Sentence]:
        gathered: dict[object, list[_Beat]] = {}
        for at, beat in enumerate(self.beats):
            # Somebody's own words are told as often as they were written.
            alike = (_pattern(beat.line), beat.secret) if isinstance(beat.line, Phrase) else at
            earlier = gathered.get(alike, []) if beat.early else gathered.pop(alike, [])
            earlier.append(beat)
            gathered[alike] = earlier
        told = [_as_one(beats) for beats in gathered.values()]
        return [Sentence(self.lead), *told] if told and self.lead else told


def _pattern(line: Phrase) -> Hashable:
    """A line cannot be put into words, and so compared, until it has its items."""
    return line.template, *line.values.values()


def _as_one(beats: list[_Beat]) -> Sentence:
    line, items = beats[0].line, {item: None for beat in beats for item in beat.items}
    if items and isinstance(line, Phrase):
        line = Phrase(line.template, line.values | {"items": listed(items), "n": len(items)}, line.plural)
    return Sentence(line, beats[0].secret)


class Draft:
    """The story so far, to which a narrator adds sentences and from which it takes them back."""

    def __init__(self) -> None:
        # Whether what is being told now was kept from somebody.
        self.secret = False
        self._scenes: list[tuple[str, list[_Paragraph]]] = []
        self._openings: dict[int, str] = {}
        self._lasting: dict[Hashable, _Paragraph] = {}
        self.scene()

    @property
    def _paragraph(self) -> _Paragraph:
        return self._scenes[-1][1][-1]

    def scene(self, title: str = "") -> None:
        if title or not self._scenes or self._scenes[-1][0]:
            self._scenes.append((title, [_Paragraph()]))
        else:
            self.paragraph()

    def open_with(self, text: str) -> None:
        self._openings[len(self._scenes) - 1] = gist(text)

    def paragraph(self, lead: Words = "") -> None:
        if self._paragraph.beats:
            self._scenes[-1][1].append(_Paragraph())
        self._paragraph.lead = lead or self._paragraph.lead

    def say(self, line: Words, *items: Words, key: Hashable = None, early: bool = False) -> None:
        """A paragraph says each line once, with all of its `{items}` listed and `{n}` of them.

        It stands where it was last said, or if `early`, where it was first. A line replaces any that was
        said with its key in this paragraph.
        """
        if key is not None:
            self.forget(key)
        self._paragraph.beats.append(_Beat(line, items, key, early, self.secret))

    def forget(self, key: Hashable) -> None:
        self._paragraph.forget(key)

    def revise(self, key: Hashable, line: Words = "", *items: Words) -> None:
        """Take back what was revised with this key, however long ago, and say any line in its place."""
        if earlier := self._lasting.pop(key, None):
            earlier.forget(key)
        if line:
            self._lasting[key] = self._paragraph
            self._paragraph.beats.append(_Beat(line, items, key, False, self.secret))

    def scenes(self) -> list[Scene]:
        told = (
            Scene(title, self._openings.get(at, ""), tuple(p for each in paragraphs for p in _cut(each)))
            for at, (title, paragraphs) in enumerate(self._scenes)
        )
        return [scene for scene in told if scene.title or scene.paragraphs]


def _cut(paragraph: _Paragraph) -> list[tuple[Sentence, ...]]:
    """Into even parts that a reader can take in."""
    sentences = paragraph.sentences()
    parts = -(-len(sentences) // _MOST_SENTENCES)
    return [
        tuple(sentences[len(sentences) * at // parts : len(sentences) * (at + 1) // parts])
        for at in range(parts)
    ]
