"""Files made into cards and pictures. All the slow work is done here, before the table is touched."""

import io
import pickle
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from tablewright.cards.parsing import MAX_CARD, Parsed, parse, too_long
from tablewright.cards.problems import problems_of
from tablewright.cards.random_tables.pasting import csv_to_markdown
from tablewright.phrase import Words, _, counted, joined
from tablewright.refusal import Refusal, Unreadable
from tablewright.table.adventures import files
from tablewright.table.adventures.file_names import relinked
from tablewright.table.adventures.files import File
from tablewright.table.adventures.unzipping import DAMAGE, unzipped
from tablewright.table.binder import keys
from tablewright.table.binder.writing import tidy_folder, tidy_title
from tablewright.table.card import path_in
from tablewright.table.decoding import MEGABYTE, read_text
from tablewright.table.pictures import NewPicture, Pictures
from tablewright.table.pictures import files as picture_files
from tablewright.table.pictures import names as picture_names

MARKDOWN, SPREADSHEETS = (".md", ".markdown"), (".csv", ".tsv")
ENDINGS = (*MARKDOWN, *SPREADSHEETS, *picture_files.ENDINGS)
_MOST_NAMED = 10
_UNKNOWN = _("It is not Markdown, CSV, or a PNG, JPEG, WebP or GIF picture.")


class Remark(NamedTuple):
    file: str
    words: Words


class UnreadableFiles(Unreadable):
    """The other files could be added without these."""


@dataclass(frozen=True)
class NewCard:
    folder: str
    title: str
    text: str
    # It was handed in by itself, so nothing says which folder it belongs in.
    loose: bool
    # Held so that storing the card need not parse it again.
    parsed: Parsed

    @property
    def name(self) -> str:
        return path_in(self.folder, self.title)


@dataclass(frozen=True)
class SpooledPicture:
    """A vault's pictures may not fit in memory together, so they wait in a temporary file."""

    name: str
    digest: str
    spool: IO[bytes]
    offset: int

    def load(self) -> NewPicture:
        self.spool.seek(self.offset)
        new: NewPicture = pickle.load(self.spool)
        return replace(new, name=self.name)


@dataclass
class Adventure:
    # By their names without case, since some disks tell no case apart.
    cards: dict[str, NewCard] = field(default_factory=dict)
    pictures: dict[str, SpooledPicture] = field(default_factory=dict)
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)


class _Found(NamedTuple):
    file: File
    loose: bool
    true_names: dict[str, str]


def numbered_titles(title: str) -> Iterator[str]:
    yield title
    yield from (f"{title[: keys.MAX_TITLE - 10]} {number}" for number in count(2))


def listed(items: Sequence[Words], separator: str) -> Words:
    more = [_("and {count} more", count=len(items) - _MOST_NAMED)] if len(items) > _MOST_NAMED else []
    return joined([*items[:_MOST_NAMED], *more], separator)


@contextmanager
def read(given: Sequence[File], into: str = "", *, skip_unreadable: bool = False) -> Iterator[Adventure]:
    with ExitStack() as stack:
        found = _within_limits(list(_unpacked(given, stack)))
        reader = _Reader(tidy_folder(into), stack.enter_context(SpooledTemporaryFile(20 * MEGABYTE)))
        adventure, faults = reader.adventure, []
        for each in found:
            try:
                reader.take(each)
            except Refusal as refusal:
                faults.append(Remark(each.file.name, refusal.words))
        adventure.skipped += faults
        if not (adventure.cards or adventure.pictures):
            raise Unreadable(_with_remarks(_("There is no card or picture to add."), adventure.skipped))
        if faults and not skip_unreadable:
            why = counted(
                "{n} file cannot be read, so nothing was added.",
                "{n} files cannot be read, so nothing was added.",
                len(faults),
            )
            raise UnreadableFiles(_with_remarks(why, faults))
        yield adventure


def _with_remarks(words: Words, remarks: list[Remark]) -> Words:
    return (
        joined([words, listed([joined(remark, ": ") for remark in remarks], "\n")], "\n")
        if remarks
        else words
    )


def _unpacked(given: Sequence[File], stack: ExitStack) -> Iterator[_Found]:
    """One folder stands for its contents. Of several folders, each keeps its name."""
    given = [file for file in given if file.path and not files.is_hidden(file.path)]
    one_folder = len({file.path[0] for file in given if len(file.path) > 1}) == 1
    for file in given:
        if len(file.path) > 1:
            yield _Found(replace(file, path=file.path[1:]) if one_folder else file, False, {})
        elif file.ending == ".zip" and file.open:
            try:
                inside, true_names = unzipped(file, stack.enter_context(file.open()))
            except OSError as error:
                raise files.cannot_read(file.name, error) from None
            yield from (_Found(each, False, true_names) for each in inside)
        else:
            yield _Found(file, True, {})


def _within_limits(found: list[_Found]) -> list[_Found]:
    if len(found) > files.MOST_FILES:
        raise files.too_many_files()
    for endings, most in ((ENDINGS, files.MOST_BYTES), ((*MARKDOWN, *SPREADSHEETS), files.MOST_TEXT)):
        if sum(each.file.size for each in found if each.file.ending in endings) > most:
            raise files.too_many_bytes(most)
    # Of two files that want one title, the Markdown gets it, in whatever order they came.
    return sorted(found, key=lambda each: (each.file.ending not in MARKDOWN, each.file.name))


class _Reader:
    def __init__(self, into: str, spool: IO[bytes]) -> None:
        self.adventure, self._into, self._spool = Adventure(), into, spool

    def take(self, found: _Found) -> None:
        file = found.file
        if file.open is None:
            self._skip(file, _("It is a symbolic link, or something else that is not a plain file."))
        elif file.ending in MARKDOWN:
            self._card(found, relinked(_exact_text(file), found.true_names))
        elif file.ending in SPREADSHEETS:
            self._table(found)
        elif file.ending in picture_files.ENDINGS:
            self._picture(found)
        else:
            self._skip(file, _UNKNOWN)

    def _skip(self, file: File, words: Words) -> None:
        self.adventure.skipped.append(Remark(file.name, words))

    def _warn(self, file: File, *warnings: Words) -> None:
        self.adventure.warnings += (Remark(file.name, words) for words in warnings)

    def _table(self, found: _Found) -> None:
        text = read_text(io.BytesIO(_bytes_of(found.file)), files.MOST_TEXT)
        try:
            text = csv_to_markdown(text)
        except Unreadable as refusal:
            # A vault may hold any spreadsheet.
            self._skip(found.file, refusal.words)
        else:
            self._card(found, text)

    def _card(self, found: _Found, text: str) -> None:
        *folders, name = found.file.path
        folder, parsed = tidy_folder("/".join([self._into, *folders])), parse(text)
        self._warn(found.file, *problems_of(text))
        # These are worked out when first asked for, which must not be while the table is locked.
        parsed.links, parsed.pictures  # noqa: B018
        for title in numbered_titles(wanted := tidy_title(PurePosixPath(name).stem)):
            card = NewCard(folder, title, text, found.loose and not folder, parsed)
            if self.adventure.cards.setdefault(card.name.casefold(), card).text == text:
                break
        if title != wanted:
            self._warn(found.file, _("Another file has that name, so this one is “{name}”.", name=title))

    def _picture(self, found: _Found) -> None:
        if found.file.size > picture_files.MOST_BYTES:
            raise picture_files.too_heavy(found.file.path[-1])
        new = Pictures.prepare(f"{self._into}/{found.file.name}", _bytes_of(found.file))
        offset = self._spool.tell()
        pickle.dump(new, self._spool)
        for name in picture_names.numbered(new.name):
            picture = SpooledPicture(name, new.digest, self._spool, offset)
            if self.adventure.pictures.setdefault(name.casefold(), picture).digest == new.digest:
                break
        if name != new.name:
            self._warn(found.file, _("Another file has that name, so this one is “{name}”.", name=name))


def _exact_text(file: File) -> str:
    """With its byte-order mark and line endings, so that it can come out as it went in."""
    if file.size > 4 * MAX_CARD:
        raise too_long()
    data = _bytes_of(file)
    text = read_text(io.BytesIO(data), len(data))
    try:
        return data.decode()
    except UnicodeDecodeError:
        # It was UTF-16, which Obsidian cannot read.
        return text


def _bytes_of(file: File) -> bytes:
    """No more than it was said to hold, and in small steps, since a zip can lie."""
    assert file.open
    try:
        with file.open() as stream:
            return b"".join(stream.read(MEGABYTE) for _step in range(file.size // MEGABYTE + 1))
    except DAMAGE:
        raise Unreadable(_("It is damaged in the zip. Make the zip again.")) from None
    except OSError as error:
        raise files.cannot_read(file.name, error) from None
