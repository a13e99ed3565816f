"""Words for people, kept untranslated until we know who is reading."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache

# (English singular, English plural or None, count) -> the template in the reader's language.
Translate = Callable[[str, str | None, int], str]
# What is done to somebody's own text as it goes into a sentence.
Embed = Callable[[str], str]

# Between a word's sense and the word, as in gettext.
SENSE_MARK = "\x04"


def english(singular: str, plural: str | None, count: int) -> str:
    return singular.rpartition(SENSE_MARK)[2] if plural is None or count == 1 else plural


class Phrase:
    """A template and its values. `str()` gives English; values may be phrases themselves."""

    __slots__ = ("plural", "template", "values")

    def __init__(self, template: str, values: dict[str, object], plural: str | None = None) -> None:
        self.template = template
        self.values = values
        self.plural = plural

    def render(self, translate: Translate, embed: Embed = str) -> str:
        if not self.values:
            return translate(self.template, None, 1).format()
        count = self.values.get("n")
        template = translate(self.template, self.plural, count if isinstance(count, int) else 1)
        return template.format_map(
            {key: _filled(value, translate, embed) for key, value in self.values.items()}
        )

    def __str__(self) -> str:
        return self.render(english)

    def __repr__(self) -> str:
        return f"Phrase({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and (self._recipe() == other._recipe() or str(self) == str(other))

    def _recipe(self) -> tuple[object, ...]:
        return self.template, self.plural, self.values

    def __hash__(self) -> int:
        return hash(str(self))


class Joined(Phrase):
    __slots__ = ("parts",)

    def __init__(self, parts: tuple[object, ...], separator: str) -> None:
        super().__init__(separator, {})
        self.parts = parts

    def _recipe(self) -> tuple[object, ...]:
        return self.template, self.parts

    def render(self, translate: Translate, embed: Embed = str) -> str:
        return self.template.join(str(_filled(part, translate, embed)) for part in self.parts)


# A plain string is somebody's own text, such as a name, and is never translated.
Words = Phrase | str


def _filled(value: object, translate: Translate, embed: Embed) -> object:
    if isinstance(value, Phrase):
        return value.render(translate, embed)
    return embed(value) if isinstance(value, str) else value


def _(template: str, /, **values: object) -> Phrase:
    """Mark a sentence for translation. The template must be a literal, so that it can be extracted."""
    return Phrase(template, values) if values else _plain(template)


# Pages compare hundreds of labels after each command, which is quickest when they are one object.
@cache
def _plain(template: str) -> Phrase:
    return Phrase(template, {})


def counted(singular: str, plural: str, /, n: int, **values: object) -> Phrase:
    """A sentence whose form depends on the number `{n}`."""
    return Phrase(singular, {"n": n, **values}, plural)


def sense(which: str, word: str, /) -> Phrase:
    """A word that English also uses for something else, such as `sense("noun", "Roll")`."""
    return _plain(which + SENSE_MARK + word)


def joined(parts: Iterable[object], separator: str = ", ") -> Phrase:
    return Joined(tuple(parts), separator)
