"""Somebody's text must not change the order in which the words and numbers around it are drawn."""

import re
import unicodedata

_EMBEDDINGS, _ISOLATES = "\u202a\u202b\u202d\u202e", "\u2066\u2067\u2068"
_END_EMBEDDING, _END_ISOLATE, _LEFT_TO_RIGHT = "\u202c", "\u2069", "\u200e"
_TURNING = {"R", "AL", "AN", "LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI"}

_MARKS = "[\u061c\u200f\u202a-\u202e\u2066-\u2069]"
_MARK = re.compile(_MARKS)
_TAG_OR_MARK = re.compile(rf"(<textarea.*?</textarea>|<[^>]*+>)|{_MARKS}", re.DOTALL)


def contained(text: str) -> str:
    """The same text, followed by what ends its effect: numbers after a Hebrew name would run leftwards."""
    if text.isascii() or _TURNING.isdisjoint(map(unicodedata.bidirectional, set(text))):
        return text
    isolates, embeddings = (sum(map(text.count, marks)) for marks in (_ISOLATES, _EMBEDDINGS))
    return text + _END_ISOLATE * isolates + _END_EMBEDDING * embeddings + _LEFT_TO_RIGHT


def without_marks(html: str) -> str:
    """A page with no direction marks in what it shows. Its fields keep theirs, since they are sent back."""
    return _TAG_OR_MARK.sub(r"\1", html) if _MARK.search(html) else html
