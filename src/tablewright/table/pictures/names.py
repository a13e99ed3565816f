"""Pictures' names, which are paths as in a folder of notes."""

import posixpath
import unicodedata
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from tablewright.kernel.names import folded, visible
from tablewright.phrase import _, joined
from tablewright.refusal import Impossible, Unreadable
from tablewright.table.pictures.files import ENDINGS
from tablewright.table.stores.picture_rows import Picture, PictureRows

LONGEST = 300


class _Fit(NamedTuple):
    """The least is the best."""

    looseness: tuple[bool, ...]
    distance: int
    depth: int
    name: str
    picture: Picture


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


def find(
    rows: PictureRows, owner: str, typed: str, folder: str = "", *, guess: bool = True
) -> Picture | None:
    """The picture that an id or a name means, in a note that is in that folder.

    As in Obsidian, a path may start at the note or at the top, or be just the end of the whole path.
    """
    path = typed.replace("\\", "/").strip()
    beside = posixpath.normpath(posixpath.join(folder, path)).lstrip("/")
    end = "/".join(part for part in path.split("/") if part.strip("."))
    fits = []
    for picture in rows.with_stem(owner, stem(path)):
        for name in picture.names:
            key = folded(name if _split(end)[1] else _split(name)[0])
            if key == folded(beside) or f"/{key}".endswith(f"/{folded(end)}"):
                looseness = name != beside, key != folded(beside), name != end, key != folded(end)
                shared = len(posixpath.commonprefix([name.split("/")[:-1], folder.split("/")]))
                fits.append(_Fit(looseness, -shared, name.count("/"), name, picture))
    if not fits:
        return by_id if (by_id := rows.get(typed)) and by_id.owner == owner else None
    best = min(fits)
    rivals = [fit.name for fit in fits if fit.looseness == best.looseness and fit.picture != best.picture]
    if rivals and not guess:
        names = joined(sorted([best.name, *rivals]))
        raise Impossible(_("“{typed}” could mean {names}. Say which.", typed=typed, names=names))
    return best.picture
