"""Words as they are stored, for the few events that quote others' words. They are translated when read."""

from __future__ import annotations

from string import Formatter
from typing import Self

from pydantic import model_validator

from tablewright.kernel.model import Model
from tablewright.phrase import Joined, Phrase, Words, joined


class Quoted(Model):
    # A template, or with `parts`, what goes between them.
    text: str
    plural: str | None = None
    values: dict[str, Quoted | int | str] = {}  # noqa: RUF012 (pydantic copies defaults)
    parts: tuple[Quoted | int | str, ...] | None = None

    @model_validator(mode="after")
    def _only_names_values(self) -> Self:
        """An archive can come from anywhere, and a template can do more than name a value."""
        for template in (self.text, self.plural or "") if self.parts is None else ():
            for _text, name, spec, conversion in Formatter().parse(template):
                if name is not None and (
                    spec or conversion or not name.isidentifier() or name not in self.values
                ):
                    raise ValueError(f"{name!r} is not one of its values")
        return self

    def words(self) -> Words:
        if self.parts is not None:
            return joined(map(_restored, self.parts), self.text)
        return Phrase(self.text, {name: _restored(value) for name, value in self.values.items()}, self.plural)


def quoted(words: Words) -> Quoted:
    if isinstance(words, str):
        return Quoted(text="", parts=(words,))
    if isinstance(words, Joined):
        return Quoted(text=words.template, parts=tuple(map(_stored, words.parts)))
    values = {name: _stored(value) for name, value in words.values.items()}
    return Quoted(text=words.template, plural=words.plural, values=values)


def _stored(value: object) -> Quoted | int | str:
    return quoted(value) if isinstance(value, Phrase) else value if type(value) is int else str(value)


def _restored(value: Quoted | int | str) -> object:
    return value.words() if isinstance(value, Quoted) else value
