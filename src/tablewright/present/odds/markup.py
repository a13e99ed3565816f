"""SVG elements as text. Only `Markup` goes in unescaped, so that a label is always just a label."""

import re
from html import escape

from markupsafe import Markup

from tablewright.controls import LAYOUT_CONTROLS

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# These cannot be seen, and most reorder the text around them. The joiners that scripts and emoji need stay.
_UNSEEN = re.compile(f"[{LAYOUT_CONTROLS}\u200b\u2028\u2029\u2060-\u2065\ufeff]")


def legible(text: str) -> str:
    return _NOT_XML.sub("\ufffd", _UNSEEN.sub("", text))


def tag(name: str, *children: str, **attributes: object) -> Markup:
    """`class_` is written class, and `text_anchor` text-anchor."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(legible(str(value)))}"'
        for key, value in attributes.items()
    )
    inside = "".join(child if isinstance(child, Markup) else escape(legible(child)) for child in children)
    return Markup(f"<{name}{written}>{inside}</{name}>")


def share(part: float) -> str:
    return f"{part * 100:.2f}%"
