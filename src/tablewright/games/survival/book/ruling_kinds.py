"""The shape of a ruling, and of the settings that change one."""

from dataclasses import dataclass

from tablewright.kernel.glossary import Source
from tablewright.phrase import Phrase


@dataclass(frozen=True, slots=True)
class Ruling:
    """With a default it is a setting: a number, one of `options`, a skill, or a list with commas."""

    text: Phrase
    default: int | str | None = None
    options: tuple[str, ...] = ()
    least: int = 0
    most: int = 99
    skill: bool = False
    source: Source = "ours"


def switch(text: Phrase, *options: str, source: Source = "ours") -> Ruling:
    """The first option is the default."""
    return Ruling(text, options[0], options, source=source)


def yes(text: Phrase, source: Source = "ours") -> Ruling:
    return switch(text, "on", "off", source=source)


def no(text: Phrase, source: Source = "ours") -> Ruling:
    return switch(text, "off", "on", source=source)
