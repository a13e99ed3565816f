"""What a link or an embedded picture points at, and which words stand for it."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, Protocol
from urllib.parse import unquote

WIKILINK = re.compile(r"(!?)\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\]){1,500}?)\]\]")

_PICTURE_ENDINGS = "png|jpe?g|jfif|webp|gif|svg|bmp|avif|heic|tiff?"
_PICTURE = re.compile(rf"\.(?:{_PICTURE_ENDINGS})$", re.IGNORECASE)
_CARD = re.compile(r"\.(?:md|markdown|csv|tsv)$", re.IGNORECASE)
# The second half of a Markdown link to a file, even with the spaces that Markdown does not allow there.
DESTINATION = re.compile(
    rf"\]\(((?:[^()<>\n\"]|\([^()\n]*\)){{1,300}}?\.(?:md|csv|{_PICTURE_ENDINGS})(?:#[^()<>\n\"]*)?)\)",
    re.IGNORECASE,
)
_OUTSIDE = re.compile(r"https?://|mailto:", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?! )|//", re.IGNORECASE)
_SIZE = re.compile(r"\s*([0-9]{1,4})(?:x[0-9]{1,4})?\s*")


@dataclass(frozen=True)
class Linked:
    id: str
    title: str


@dataclass(frozen=True)
class Pictured:
    id: str
    width: int
    height: int


class Resolver(Protocol):
    """Finds what one reader may see. A target is a name, after any folders, with no heading and no `.md`."""

    def card(self, target: str) -> Linked | None: ...

    def picture(self, target: str) -> Pictured | None: ...


class NothingResolves:
    def card(self, target: str) -> None:
        return None

    def picture(self, target: str) -> None:
        return None


@dataclass(frozen=True)
class Addresses:
    """Where a page finds a card, and a picture, by its id."""

    card: Callable[[str], str]
    picture: Callable[[str], str]


@dataclass(frozen=True)
class Link:
    kind: Literal["card", "picture", "outside", "nowhere"]
    target: str = ""
    words: str = ""
    width: int | None = None
    # The part of the card that it points at. It is never shown.
    heading: str = ""


def wikilink(inside: str, embedded: bool) -> Link:
    """What is between [[ and ]]."""
    address, _bar, words = inside.replace("\\|", "|").partition("|")
    path, _hash, heading = address.partition("#")
    link = _file(path.partition("^")[0])
    if embedded:
        return replace(_embedded(link, words), heading=heading.strip())
    if link.kind == "picture":
        return Link("nowhere", link.target, words.strip())
    # Obsidian would show the folder and the heading too, but either may tell what the reader is not to know.
    name = link.target.rpartition("/")[2] or heading.partition("^")[0].strip()
    return Link(link.kind, link.target, words.strip() or name, heading=heading.strip())


def markdown_link(destination: str) -> Link:
    if _OUTSIDE.match(destination):
        return Link("outside", destination)
    if _SCHEME.match(unquote(destination)):
        return Link("nowhere")
    link = _file(unquote(destination.partition("#")[0]))
    return Link("nowhere", link.target) if link.kind == "picture" else link


def markdown_picture(destination: str, words: str) -> Link:
    link = markdown_link(destination)
    return _embedded(link if link.kind == "outside" else _file(link.target), words)


def names_its_file(words: str, target: str) -> bool:
    """Editors fill in a picture's description with its file's name."""
    name = target.rpartition("/")[2]
    said = _letters(words)
    return bool(name) and (said == _letters(_PICTURE.sub("", name)) or _letters(name) in said)


def words_only(text: str) -> str:
    """For links that Markdown leaves as they were typed, as it does in code."""
    text = WIKILINK.sub(lambda match: "" if match[1] else wikilink(match[2], False).words, text)
    return DESTINATION.sub("]", text)


def _file(path: str) -> Link:
    target = unicodedata.normalize("NFC", path).strip().replace("\\", "/")
    if _PICTURE.search(target):
        return Link("picture", target)
    return Link("card", _CARD.sub("", target)) if target else Link("nowhere")


def _embedded(link: Link, options: str) -> Link:
    words, _bar, last = options.rpartition("|")
    size = _SIZE.fullmatch(last)
    words = (words if size else options).strip()
    width = int(size[1]) or None if size else None
    return Link(link.kind, link.target, "" if names_its_file(words, link.target) else words, width)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", text).casefold()))
