"""Phrases in the reader's language."""

from functools import cache
from importlib.resources import files

from tablewright.phrase import Phrase, Translate, Words, english

LANGUAGES = {"en": "English", "es": "Español"}


@cache
def translator(language: str) -> Translate:
    """Catalogues are read as .po text: compiled ones would be missing from an install from git."""
    if language == "en" or language not in LANGUAGES:
        return english
    from babel.messages.pofile import read_po

    forms: dict[tuple[str, str | None], tuple[str, ...]] = {}
    folder = files(__package__) / "locale" / language
    for file in folder.iterdir() if folder.is_dir() else ():
        with file.open("rb") as stream:
            for message in read_po(stream):
                if isinstance(message.id, str) and isinstance(message.string, str):
                    forms[message.id, None] = (message.string,)
                elif message.string:
                    forms[message.id[0], message.id[1]] = tuple(message.string)

    def translate(singular: str, plural: str | None, count: int) -> str:
        found = forms.get((singular, plural))
        return (found and found[0 if count == 1 else -1]) or english(singular, plural, count)

    return translate


def say(words: Words, language: str = "en") -> str:
    return words.render(translator(language)) if isinstance(words, Phrase) else words
