"""Names that every system's disks accept, and links that follow a file whose name had to change."""

import posixpath
import re
from collections.abc import Mapping
from itertools import count
from urllib.parse import quote, unquote

from tablewright.cards.links import DESTINATION, WIKILINK

_LONGEST_STEM = 200
# Their full-width twins look alike, and `folded` reads them as the same.
_TWINS = {ord(sign): ord(sign) + 0xFEE0 for sign in '<>:"\\|?*'} | dict.fromkeys(range(32), ord("_"))
_END_DOT = re.compile(r"^\.|\.$")
_DEVICE = re.compile(r"^(con|prn|aux|nul|com[0-9]|lpt[0-9])(?= *(\.|$))", re.IGNORECASE)
_TARGET = re.compile(r"(.*?)(\\?\||#|$)")


class SafeNames:
    """One name is respelt in the same way wherever it comes, so that links can follow without a search."""

    def __init__(self, names: set[str]) -> None:
        self.changed: dict[str, str] = {}
        taken = {name.casefold() for name in names}
        for name in sorted(names):
            stem, ending = posixpath.splitext(name)
            stem, ending = (stem, ending) if ending[1:].isalnum() and len(ending) < 6 else (name, "")
            safe = _DEVICE.sub(r"\1_", _END_DOT.sub("．", stem + ending).translate(_TWINS))
            safe = safe.removesuffix(ending).encode()[:_LONGEST_STEM].decode(errors="ignore").rstrip()
            if safe != stem:
                tries = (f"{safe} {number}{ending}" if number > 1 else safe + ending for number in count(1))
                self.changed[name] = next(each for each in tries if each.casefold() not in taken)
                taken.add(self.changed[name].casefold())

    def of(self, path: str) -> str:
        return "/".join(self.changed.get(name, name) for name in path.split("/"))


def relinked(text: str, changed: Mapping[str, str]) -> str:
    """The text with its links following the names of files and folders that have changed."""
    new = {old.casefold(): name for old, name in changed.items() if old != name}
    if not new:
        return text

    def renamed(name: str) -> str:
        key = name.strip().casefold()
        return new.get(f"{key}.md", "").removesuffix(".md") or new.get(key, name)

    def in_wikilink(link: re.Match[str]) -> str:
        inside = _TARGET.sub(lambda m: "/".join(map(renamed, m[1].split("/"))) + m[2], link[2], count=1)
        return f"{link[1]}[[{inside}]]"

    def in_destination(link: re.Match[str]) -> str:
        path, mark, heading = link[1].partition("#")
        names = ((typed, renamed(unquote(typed))) for typed in path.split("/"))
        path = "/".join(typed if name == unquote(typed) else quote(name) for typed, name in names)
        return f"]({path}{mark}{heading})"

    return DESTINATION.sub(in_destination, WIKILINK.sub(in_wikilink, text))
