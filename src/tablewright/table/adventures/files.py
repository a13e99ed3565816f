"""The files that somebody hands in, from a disk, an upload or a zip, and the limits on them."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from itertools import islice
from pathlib import Path
from typing import IO

from tablewright.phrase import _
from tablewright.refusal import Impossible, Unreadable
from tablewright.table.decoding import MEGABYTE

# Of a zip, of all that it unpacks to, and of one upload.
MOST_BYTES = 500 * MEGABYTE
MOST_FILES = 10_000
# Text is slower to read than pictures.
MOST_TEXT = 20 * MEGABYTE

_LEFT_BY_SYSTEMS = ("__macosx", "thumbs.db", "desktop.ini", "icon\r")


@dataclass(frozen=True)
class File:
    path: tuple[str, ...]
    size: int
    # None for what is not a plain file, such as a symbolic link.
    open: Callable[[], AbstractContextManager[IO[bytes]]] | None

    @property
    def name(self) -> str:
        return "/".join(self.path)

    @property
    def ending(self) -> str:
        return "." + self.path[-1].rpartition(".")[2].lower() if "." in self.path[-1] else ""


def path_of(typed: str) -> tuple[str, ...]:
    """The parts of a path that came with a file. macOS spells an accent apart from its letter."""
    path = unicodedata.normalize("NFC", typed.encode(errors="replace").decode()).replace("\\", "/")
    parts = tuple(part for part in path.split("/") if part not in ("", "."))
    if path.startswith("/") or path[1:3] == ":/" or ".." in parts:
        raise Unreadable(_("The path “{path}” leads out of its folder. Nothing was added.", path=path[:200]))
    return parts


def is_hidden(path: Iterable[str]) -> bool:
    return any(part.startswith(".") or part.lower() in _LEFT_BY_SYSTEMS for part in path)


def too_many_files() -> Unreadable:
    return Unreadable(_("That is more than the limit of {most} files. Add them in parts.", most=MOST_FILES))


def too_many_bytes(most: int = MOST_BYTES) -> Unreadable:
    return Unreadable(
        _("The files come to more than the limit of {most} MB. Add them in parts.", most=most // MEGABYTE)
    )


def cannot_read(path: object, error: OSError) -> Impossible:
    return Impossible(
        _("Cannot read “{path}”: {reason}.", path=str(path), reason=error.strerror or str(error))
    )


def files_at(places: Sequence[Traversable]) -> list[File]:
    """Each path starts with the name of the file or folder that was given, as it does in an upload."""
    try:
        walks = (_walk(place, (_own_name(place),), named=True) for place in places)
        return list(islice((file for walk in walks for file in walk), MOST_FILES + 1))
    except OSError as error:
        raise cannot_read(error.filename, error) from None


def _own_name(place: Traversable) -> str:
    name = Path(os.path.normpath(place.absolute())).name if isinstance(place, Path) else place.name
    # A folder that is asked for by name is wanted, even if it is hidden.
    return (name.lstrip(".") if place.is_dir() else name) or "_"


def _walk(place: Traversable, path: tuple[str, ...], named: bool = False) -> Iterator[File]:
    # A link inside a folder could lead anywhere on the disk, or round in a circle.
    followed = named or not (isinstance(place, Path) and place.is_symlink())
    if followed and place.is_dir():
        for child in sorted(place.iterdir(), key=lambda child: child.name):
            if not is_hidden([child.name]):
                yield from _walk(child, (*path, child.name))
    elif not followed:
        yield File(path_of("/".join(path)), 0, None)
    else:
        size = place.stat().st_size if isinstance(place, Path) else len(place.read_bytes())
        yield File(path_of("/".join(path)), size, (lambda: place.open("rb")) if place.is_file() else None)
