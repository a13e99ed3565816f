"""The plural of a foe's name, by the usual rules of the reader's language. The GM can mend an odd one."""

import re

# The first pattern that fits a word's end is replaced. Names are often typed as plurals already.
_ENGLISH = (
    (r"(?<=m)(?<!hum)(?<!sham)(?<!caim)(?<!germ)(?<!rom)an$", "en"),
    (r"(?<=child)$", "ren"),
    (r"(?:(?<=wol)|(?<=el)|(?<=thie)|(?<=dwar))f$|(?<=wi)fe$", "ves"),
    (r"(?<=[ml])ouse$", "ice"),
    (r"(?<=\bg)oose$", "eese"),
    (r"(?:(?<=[^su]s)|(?<=[^e]ed)|(?<=dead)|(?<=men)|(?<=folk)|(?<=fish)|(?<=sheep)|(?<=deer))$", ""),
    (r"(?:(?<=[sxz])|(?<=[cs]h))$", "es"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<=[a-zé])$", "s"),
)
_SPANISH = (
    (r"z$", "ces"),
    *((f"{marked}([ns])$", rf"{plain}\1es") for marked, plain in zip("áéíóú", "aeiou", strict=True)),
    (r"(?<=[aeiouáéíóú][dljnry])$", "es"),
    (r"(?<=[a-rt-wyáéíóú])$", "s"),
)
_ARTICLE = re.compile(r"^(?:the|an?|el|la|los|las|una?) +(?=\S)", re.IGNORECASE)
# What follows one of these stays as it is, as in "Hounds of the Baron".
_TAIL = re.compile(r"(?= (?:of|with|in|at|on|from|del?|con|sin|en|al?) | \(|,|$)", re.IGNORECASE)


def _inflected(word: str, rules: tuple[tuple[str, str], ...]) -> str:
    for pattern, ending in rules:
        plural, found = re.subn(pattern, ending, word, count=1, flags=re.IGNORECASE)
        if found:
            return plural
    return word


def plural(name: str, language: str) -> str:
    head, tail = _TAIL.split(_ARTICLE.sub("", name), maxsplit=1)
    if language == "es":
        # Adjectives agree with their noun.
        return " ".join(_inflected(word, _SPANISH) for word in head.split(" ")) + tail
    return _inflected(head, _ENGLISH) + tail
