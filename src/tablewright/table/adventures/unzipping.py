"""The files in a zip. It is checked from its list of contents, before anything is unpacked."""

import stat
import struct
import zipfile
import zlib
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import IO, cast

from tablewright.phrase import _
from tablewright.refusal import Unreadable
from tablewright.table.adventures import files
from tablewright.table.adventures.files import File, is_hidden, path_of
from tablewright.table.decoding import MEGABYTE

# The comment on a zip of ours. There, a file's own comment is its path in the binder, if that differs.
SIGNATURE = b"Tablewright adventure"

# What `zipfile` raises over bytes that are not as they should be.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    ValueError,
    OverflowError,
)

_ENCRYPTED, _UTF_8 = 0x1, 0x800
_LONGEST_LIST = 8 * MEGABYTE


class _Measured:
    """`zipfile` reads the whole list of contents at once, and takes minutes over millions of names."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, stream.seekable

    def read(self, size: int = -1) -> bytes:
        if size > _LONGEST_LIST:
            raise files.too_many_files()
        return self._stream.read(size)


def unzipped(zipped: File, stream: IO[bytes]) -> tuple[list[File], dict[str, str]]:
    """Its files, and the true names of any that an export had to respell."""
    if zipped.size > files.MOST_BYTES:
        raise files.too_many_bytes()
    try:
        archive = zipfile.ZipFile(cast(IO[bytes], _Measured(stream)))
    except (*DAMAGE, OSError):
        raise Unreadable(
            _("“{name}” is damaged, or is not a zip. Make the zip again.", name=zipped.name)
        ) from None
    listed = [(_checked_path(entry), entry) for entry in archive.infolist()]
    if sum(entry.file_size for _path, entry in listed) > files.MOST_BYTES:
        raise files.too_many_bytes()
    ours, found, true_names = archive.comment == SIGNATURE, [], dict[str, str]()
    for path, entry in listed:
        if path and not is_hidden(path) and not entry.filename.endswith(("/", "\\")):
            if (
                ours
                and len(true := tuple(entry.comment.decode(errors="replace").split("/"))) == len(path)
                and all(true)
            ):
                true_names |= dict(zip(path, true, strict=True))
                path = true
            found.append(File(path, entry.file_size, partial(archive.open, entry)))
    if not ours and _is_wrapped(zipped, found, [path for path, _entry in listed]):
        found = [replace(file, path=file.path[1:]) for file in found]
    return found, true_names


def _checked_path(entry: zipfile.ZipInfo) -> tuple[str, ...]:
    path = path_of(name := _name(entry))
    if entry.flag_bits & _ENCRYPTED:
        raise Unreadable(_("The zip has a password. Unpack it yourself, and add the folder."))
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise Unreadable(_("“{name}” in the zip is a symbolic link. Nothing was added.", name=name[:200]))
    # `zipfile` puts no bound on what one step of the other methods unpacks to.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable(
            _("The zip is compressed in an unusual way. Unpack it yourself, and add the folder.")
        )
    return path


def _name(entry: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and Windows writes its DOS code page."""
    if entry.flag_bits & _UTF_8:
        return entry.filename
    written = entry.orig_filename.encode("cp437")
    name = written.decode(errors="replace")
    # Code page 850 has the letters of 437, and the accented capitals too. Its "Íñ" is also a Hebrew accent
    # in UTF-8.
    return written.decode("cp850") if "\ufffd" in name or "\u05a4" in name else name


def _is_wrapped(zipped: File, found: list[File], paths: list[tuple[str, ...]]) -> bool:
    """Whether a folder itself was zipped, and not its contents."""
    tops = {file.path[0] for file in found}
    if len(tops) != 1 or any(len(file.path) == 1 for file in found):
        return False
    [top] = tops
    is_vault = any(path[:2] == (top, ".obsidian") for path in paths)
    # A second download is called "notes (1).zip".
    return is_vault or PurePosixPath(zipped.name).stem.casefold().startswith(top.casefold())
