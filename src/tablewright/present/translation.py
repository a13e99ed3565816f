"""Phrases in the reader's language."""

import json
import re
from functools import cache
from pathlib import Path

from tablewright.phrase import SENSE_MARK, Embed, Phrase, Translate, Words, english
from tablewright.present.directions import contained

LANGUAGES = {"en": "English", "es": "Español"}

_TEXT = r'(".*")\n'
_PLURAL = rf"msgid_plural {_TEXT}msgstr\[0\] {_TEXT}msgstr\[1\] {_TEXT}"
_MESSAGE = re.compile(rf"^(?:msgctxt {_TEXT})?msgid {_TEXT}(?:msgstr {_TEXT}|{_PLURAL})", re.MULTILINE)


def _messages(po: str) -> list[list[str]]:
    """Each message's sense, English, translation, English plural and two translations of that; or "".

    Babel would take six times as long, which every one-shot command would pay.
    """
    found = _MESSAGE.findall(po.replace('"\n"', "") + "\n")
    rows = ("[" + ",".join(text or '""' for text in texts) + "]" for texts in found)
    # A .po file escapes its strings as JSON does.
    messages: list[list[str]] = json.loads(f"[{','.join(rows)}]")
    return messages


@cache
def translator(language: str) -> Translate:
    """Catalogues are read as .po text: compiled ones would be missing from an install from git."""
    if language == "en" or language not in LANGUAGES:
        return english
    forms = {
        (sense + SENSE_MARK + singular if sense else singular, plural or None): (only or one, only or many)
        for file in (Path(__file__).parent / "locale" / language).glob("*.po")
        for sense, singular, only, plural, one, many in _messages(file.read_text(encoding="utf-8"))
        if singular
    }

    def translate(singular: str, plural: str | None, count: int) -> str:
        found = forms.get((singular, plural))
        return (found and found[count != 1]) or english(singular, plural, count)

    return translate


def say(words: Words, language: str = "en", embed: Embed = contained) -> str:
    return words.render(translator(language), embed) if isinstance(words, Phrase) else words
