"""Pictures' names, which are paths as in a folder of notes."""

import posixpath
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count

from tablewright.kernel.names import folded, visible
from tablewright.phrase import _
from tablewright.refusal import Unreadable
from tablewright.table.pictures.files import ENDINGS
from tablewright.table.stores.picture_rows import Picture

LONGEST = 300


def tidy(name: str) -> str:
    """A path that cannot leave the folder that it is written into."""
    text = unicodedata.normalize("NFC", name.encode(errors="replace").decode()).replace("\\", "/")
    parts = (" ".join(visible(part).split()) for part in text.split("/"))
    path = "/".join(part for part in parts if part.strip("."))
    if len(path) > LONGEST:
        raise Unreadable(_("A picture's name may have up to {most} characters.", most=LONGEST))
    return path or "picture"


def _split(name: str) -> tuple[str, str]:
    start, ending = posixpath.splitext(name)
    return (start, ending) if ending.lower() in ENDINGS else (name, "")


def stem(name: str) -> str:
    """What all the ways of naming one file share."""
    return folded(_split(posixpath.basename(name.replace("\\", "/")))[0])


def numbered(name: str) -> Iterator[str]:
    """face.jpg, face 2.jpg, face 3.jpg and so on."""
    start, ending = _split(name)
    yield name
    yield from (f"{start} {number}{ending}" for number in count(2))


def closest(typed: str, folder: str, pictures: Iterable[Picture]) -> Picture | None:
    """Among pictures with the right stem, the one that a note in that folder means.

    As in Obsidian, a path may start at the note or at the top, or be just the end of the whole path.
    """
    path = typed.replace("\\", "/").strip()
    beside = posixpath.normpath(posixpath.join(folder, path)).lstrip("/")
    end = "/".join(part for part in path.split("/") if part.strip("."))

    def rank(name: str) -> tuple[object, ...] | None:
        key = folded(name if _split(end)[1] else _split(name)[0])
        if key != folded(beside) and not f"/{key}".endswith(f"/{folded(end)}"):
            return None
        near = len(posixpath.commonprefix([name.split("/")[:-1], folder.split("/")]))
        exact = name != beside, key != folded(beside), name != end, key != folded(end)
        return *exact, -near, name.count("/"), name

    ranked = [
        (order, picture)
        for picture in pictures
        for name in picture.names
        if (order := rank(name)) is not None
    ]
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None
