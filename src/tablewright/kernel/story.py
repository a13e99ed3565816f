"""A game session as a story to read aloud. Each game's narrator says which of its events belong in it."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace

from tablewright.phrase import Phrase, Words, _, joined, sense

_NUMBERED = re.compile(r"(.+) \d+")
# Spanish has another word for "and" before this sound.
_SOUND_OF_I = re.compile(r"[ií]|h[ií](?![aeo])", re.IGNORECASE)
_BEFORE_I = sense("before the sound of i", "{first} and {last}")
_GIST = re.compile(r".{1,200}$|.{20,200}[.!?…][”\"»]?(?=\s)|.{1,300}?(?:[.!?…][”\"»]?(?=\s)|$)")
_LONGEST_CUT = 200
_MOST_SENTENCES = 9
_NUMBERS = (
    *(_("two"), _("three"), _("four"), _("five"), _("six"), _("seven")),
    *(_("eight"), _("nine"), _("ten"), _("eleven"), _("twelve")),
)


class CardTitle(str):
    """In a sentence, it may become a link."""

    __slots__ = ()


class Plural(str):
    """The name of a kind, which a sentence puts in the plural."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Sentence:
    # Plain text is the GM's own, and is quoted apart from the story's sentences.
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


def spelt(number: int) -> Words:
    return _NUMBERS[number - 2] if 0 <= number - 2 < len(_NUMBERS) else str(number)


def both(first: Words, last: Words) -> Phrase:
    values: dict[str, object] = {"first": first, "last": last}
    if isinstance(last, str) and _SOUND_OF_I.match(last):
        return Phrase(_BEFORE_I.template, values)
    return _("{first} and {last}", **values)


def listed(items: Iterable[Words]) -> Words:
    """As one would say them, with numbered namesakes counted in place of being named."""
    alike: dict[Words, list[Words]] = {}
    for item in dict.fromkeys(items):
        alike.setdefault(stem_of(item) if type(item) is str else item, []).append(item)
    said = (
        joined([spelt(len(each)), Plural(stem)], " ") if len(each) > 1 else each[0]
        for stem, each in alike.items()
    )
    *others, last = [*said] or [""]
    return both(joined(others), last) if others else last


def closed(text: str) -> str:
    """Somebody's own words, with a full stop if they need one."""
    text = text.strip()
    return text + "." * text[-1:].isalnum()


def gist(text: str) -> str:
    """As many of the opening sentences of plain text as are short enough to quote."""
    text = " ".join(filter(None, (closed(" ".join(part.split())) for part in text.split("\n\n"))))
    if opening := _GIST.match(text):
        return opening[0]
    return text and f"{text[:_LONGEST_CUT].rsplit(' ', 1)[0].rstrip(',;:')}…"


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


def _is_worded(said: Words, line: Phrase) -> bool:
    return isinstance(said, Phrase) and said.template == line.template


def _pattern(line: Phrase) -> Hashable:
    """A line cannot be put into words, and so compared, until it has its items."""
    return line.template, *line.values.values()


def _as_one(beats: list[_Beat]) -> Sentence:
    line, items = beats[0].line, {item: None for beat in beats for item in beat.items}
    if items and isinstance(line, Phrase):
        values = {"items": listed(items), "n": len(items), "number": spelt(len(items))}
        line = Phrase(line.template, line.values | values, line.plural)
    return Sentence(line, beats[0].secret)


class Draft:
    """The story so far, to which a narrator adds sentences and from which it takes them back."""

    def __init__(self, title: str = "") -> None:
        """`title` is that of a scene which an earlier session began."""
        # Whether what is being told now was kept from somebody.
        self.secret = False
        self._scenes: list[tuple[str, list[_Paragraph]]] = []
        self._openings: dict[int, str] = {}
        self._lasting: dict[Hashable, _Paragraph] = {}
        self.scene(title)

    @property
    def _paragraph(self) -> _Paragraph:
        return self._scenes[-1][1][-1]

    @property
    def title(self) -> str:
        return self._scenes[-1][0]

    def scene(self, title: str = "") -> None:
        if title or not self._scenes or self._scenes[-1][0]:
            lead = self._paragraph.lead if self._scenes and not self._paragraph.beats else ""
            self._scenes.append((title, [_Paragraph(lead)]))
        else:
            self.paragraph()

    def open_with(self, text: str) -> None:
        self._openings[len(self._scenes) - 1] = gist(text)

    def paragraph(self, lead: Words = "") -> None:
        if self._paragraph.beats:
            self._scenes[-1][1].append(_Paragraph())
        self._paragraph.lead = lead or self._paragraph.lead

    def say(self, line: Words, *items: Words, key: Hashable = None, early: bool = False) -> None:
        """A paragraph says each line once, with all of its `{items}` listed and their `{number}`.

        It stands where it was last said, or if `early`, where it was first. A line replaces any that was
        said with its key in this paragraph.
        """
        if key is not None:
            self.forget(key)
        self._paragraph.beats.append(_Beat(line, items, key, early, self.secret))

    def forget(self, key: Hashable) -> None:
        self._paragraph.forget(key)

    def bring_forward(self, line: Phrase) -> None:
        """The paragraph opens with that line, if so far it has only `early` ones."""
        beats = self._paragraph.beats
        if all(beat.early for beat in beats):
            beats.sort(key=lambda beat: not _is_worded(beat.line, line))

    def reword(self, key: Hashable, line: Words, *items: Words) -> bool:
        """Put a line in the place of the one that this scene last said with the key, if it has any."""
        for paragraph in reversed(self._scenes[-1][1]):
            for at, beat in enumerate(paragraph.beats):
                if beat.key == key and beat.secret == self.secret:
                    paragraph.beats[at] = replace(beat, line=line, items=items)
                    return True
        return False

    def follows(self, line: Phrase) -> bool:
        """Whether the latest sentence of this paragraph has that line's wording."""
        last = next((beat.line for beat in reversed(self._paragraph.beats)), "")
        return _is_worded(last, line)

    def revise(self, key: Hashable, line: Words = "", *items: Words) -> None:
        """Take back what was revised with this key, however long ago, and say any line in its place."""
        if earlier := self._lasting.pop(key, None):
            earlier.forget(key)
        if line:
            self._lasting[key] = self._paragraph
            self._paragraph.beats.append(_Beat(line, items, key, True, self.secret))

    def scenes(self) -> list[Scene]:
        told = (
            Scene(title, self._openings.get(at, ""), tuple(p for each in paragraphs for p in _cut(each)))
            for at, (title, paragraphs) in enumerate(self._scenes)
        )
        return [scene for at, scene in enumerate(told) if scene.paragraphs or (at and scene.title)]


def _cut(paragraph: _Paragraph) -> list[tuple[Sentence, ...]]:
    """Into even parts that a reader can take in."""
    sentences = paragraph.sentences()
    parts = -(-len(sentences) // _MOST_SENTENCES)
    return [
        tuple(sentences[len(sentences) * at // parts : len(sentences) * (at + 1) // parts])
        for at in range(parts)
    ]
