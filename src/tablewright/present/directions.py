"""Somebody's text must not change the order in which the words and numbers around it are drawn."""

import re
import unicodedata

from tablewright import controls

_TURNING = {"R", "AL", "AN", "LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI"}

_MARKS = f"[{controls.DIRECTION_CONTROLS}{controls.RIGHT_TO_LEFT_MARKS}]"
_MARK = re.compile(_MARKS)
_TAG_OR_MARK = re.compile(rf"(<textarea.*?</textarea>|<[^>]*+>)|{_MARKS}", re.DOTALL)


def contained(text: str) -> str:
    """The same text, followed by what ends its effect: numbers after a Hebrew name would run leftwards."""
    if text.isascii() or _TURNING.isdisjoint(map(unicodedata.bidirectional, set(text))):
        return text
    isolates, embeddings = (sum(map(text.count, marks)) for marks in (controls.ISOLATES, controls.EMBEDDINGS))
    ends = controls.END_ISOLATE * isolates + controls.END_EMBEDDING * embeddings
    return text + ends + controls.LEFT_TO_RIGHT_MARK


def without_marks(html: str) -> str:
    """A page with no direction marks in what it shows. Its fields keep theirs, since they are sent back."""
    return _TAG_OR_MARK.sub(r"\1", html) if _MARK.search(html) else html
