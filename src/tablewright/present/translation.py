"""Phrases in the reader's language."""

from functools import cache, lru_cache
from gettext import GNUTranslations
from pathlib import Path

from tablewright.phrase import SENSE_MARK, Embed, Phrase, Translate, Words, english
from tablewright.present.directions import contained

LANGUAGES = {"en": "English", "es": "Español"}


@cache
def translator(language: str) -> Translate:
    """The compiled catalogue is kept in git, so that every kind of install has it without a build step."""
    if language == "en" or language not in LANGUAGES:
        return english
    with (Path(__file__).parent / "locale" / f"{language}.mo").open("rb") as file:
        catalogue = GNUTranslations(file)

    def translate(singular: str, plural: str | None, count: int) -> str:
        found = catalogue.ngettext(singular, plural, count) if plural else catalogue.gettext(singular)
        # A word with no translation comes back with its sense before it.
        return found.rpartition(SENSE_MARK)[2]

    return translate


def say(words: Words, language: str = "en", embed: Embed = contained) -> str:
    if type(words) is Phrase and not words.values:
        return _label(words.template, translator(language))
    return words.render(translator(language), embed) if isinstance(words, Phrase) else words


@lru_cache(maxsize=8192)
def _label(template: str, translate: Translate) -> str:
    return Phrase(template, {}).render(translate)
