"""The shape of a ruling, and of the settings that change one."""

from dataclasses import dataclass

from tablewright.kernel.glossary import Source
from tablewright.phrase import Phrase


@dataclass(frozen=True, slots=True)
class Ruling:
    """With a default it is a setting: a number, one of `options`, a skill, or a list with commas."""

    source: Source
    text: Phrase
    default: int | str | None = None
    options: tuple[str, ...] = ()
    least: int = 0
    most: int = 99
    skill: bool = False


def switch(source: Source, text: Phrase, *options: str) -> Ruling:
    """The first option is the default."""
    return Ruling(source, text, options[0], options)


def yes(source: Source, text: Phrase) -> Ruling:
    return switch(source, text, "on", "off")


def no(source: Source, text: Phrase) -> Ruling:
    return switch(source, text, "off", "on")
