"""An adventure put among what a binder holds already, in one transaction."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import unified_diff
from itertools import islice
from typing import Literal, get_args

from tablewright.cards.syntax import tidied
from tablewright.phrase import _, counted
from tablewright.refusal import Impossible
from tablewright.table.adventures.reading import (
    Adventure,
    NewCard,
    Remark,
    SpooledPicture,
    listed,
    numbered_titles,
)
from tablewright.table.binder import keys
from tablewright.table.binder.finding import path_of
from tablewright.table.binder.writing import Writer
from tablewright.table.card import Card
from tablewright.table.pictures import Pictures, owner_of
from tablewright.table.pictures import names as picture_names
from tablewright.table.seat import Seat
from tablewright.table.table import Table

Choice = Literal["mine", "theirs", "both"]
CHOICES: tuple[Choice, ...] = get_args(Choice)
Outcome = Literal["added", "replaced", "unchanged", "kept"]

_LINES_COMPARED, _LINES_SHOWN = 1_000, 30


@dataclass(frozen=True)
class Clash:
    # Its path in the binder, with .md after a card's. An answer is given under this name.
    name: str
    # If so, whoever has the card would read their text in place of mine.
    revealed: bool = False
    mine: str = ""
    theirs: str = ""

    def difference(self) -> list[str]:
        """The first lines that differ, with - before mine and + before theirs."""
        mine, theirs = (tidied(text).splitlines()[:_LINES_COMPARED] for text in (self.mine, self.theirs))
        lines = islice(unified_diff(mine, theirs, n=0, lineterm=""), 2, None)
        return [line[:300] for line in lines if not line.startswith("@@")][:_LINES_SHOWN]


class Clashing(Impossible):
    def __init__(self, clashes: list[Clash]) -> None:
        why = counted(
            "Nothing was added, because {n} file differs from what the binder has under that name: {names}.",
            "Nothing was added, because {n} files differ from what the binder has under those names: "
            "{names}.",
            len(clashes),
            names=listed([clash.name for clash in clashes], ", "),
        )
        super().__init__(why)
        self.clashes = clashes


@dataclass(frozen=True)
class Merged:
    what: Literal["card", "picture"]
    name: str
    outcome: Outcome


@dataclass
class Report:
    skipped: list[Remark]
    warnings: list[Remark]
    merged: list[Merged] = field(default_factory=list)


def merge(
    table: Table,
    seat: Seat,
    adventure: Adventure,
    on_clash: Choice | None = None,
    choices: Mapping[str, Choice] | None = None,
) -> Report:
    """`choices` answer clashes by name, and `on_clash` the rest. Any left over are raised as `Clashing`."""
    with table.binder.changing(seat) as writer:
        merger = _Merger(writer, table.pictures, owner_of(seat), adventure, on_clash, choices or {})
        for card in adventure.cards.values():
            merger.card(card)
        for picture in adventure.pictures.values():
            merger.picture(picture)
        if merger.unanswered:
            raise Clashing(merger.unanswered)
    return merger.report


class _Merger:
    def __init__(
        self,
        writer: Writer,
        pictures: Pictures,
        owner: str,
        adventure: Adventure,
        on_clash: Choice | None,
        choices: Mapping[str, Choice],
    ) -> None:
        self._writer, self._pictures, self._owner, self._adventure = writer, pictures, owner, adventure
        self._on_clash, self._choices = on_clash, choices
        self.report = Report(adventure.skipped, list(adventure.warnings))
        self.unanswered: list[Clash] = []

    def _choice(self, clash: Clash) -> Choice | None:
        if (choice := self._choices.get(clash.name, self._on_clash)) is None:
            self.unanswered.append(clash)
        return choice

    def _warn_of_twin(self, name: str, twin: str) -> None:
        words = _("Theirs is now “{name}”. Links that use the old name lead to yours.", name=twin)
        self.report.warnings.append(Remark(name, words))

    def card(self, new: NewCard) -> None:
        card, outcome = self._merged_card(new)
        self.report.merged.append(Merged("card", path_of(card), outcome))

    def _merged_card(self, new: NewCard) -> tuple[Card, Outcome]:
        writer = self._writer
        if (mine := writer.at(new.folder, new.title) or self._elsewhere(new)) is None:
            return writer.add(new.title, new.text, new.folder), "added"
        # An earlier "keep both" may have left it under a number.
        for title in numbered_titles(new.title):
            if other := writer.at(mine.folder, title):
                if self._is_same(other, new):
                    return other, "unchanged"
            elif replace(new, folder=mine.folder, title=title).name.casefold() not in self._adventure.cards:
                break
        clash = Clash(f"{path_of(mine)}.md", bool(mine.audience), writer.finder.text_of(mine), new.text)
        match self._choice(clash):
            case "theirs":
                if clash.revealed:
                    words = _("It is revealed, so its readers now have the new text.")
                    self.report.warnings.append(Remark(clash.name, words))
                return writer.edit(mine.id, mine.version, text=new.text), "replaced"
            case "both":
                self._warn_of_twin(clash.name, title)
                return writer.add(title, new.text, mine.folder), "added"
        return mine, "kept"

    def _elsewhere(self, new: NewCard) -> Card | None:
        """A file that comes by itself is taken for the one card with its title, wherever that is."""
        named = self._writer.finder.keyed(keys.named(new.title)) if new.loose else []
        same = [c for c in named if c.owner == self._owner and c.title.casefold() == new.title.casefold()]
        same = [card for card in same if self._is_same(card, new)][:1] or same
        if len(same) != 1 or path_of(same[0]).casefold() in self._adventure.cards:
            return None
        return same[0]

    def _is_same(self, card: Card, new: NewCard) -> bool:
        return tidied(self._writer.finder.text_of(card)) == tidied(new.text)

    def picture(self, new: SpooledPicture) -> None:
        self.report.merged.append(Merged("picture", *self._merged_picture(new)))

    def _merged_picture(self, new: SpooledPicture) -> tuple[str, Outcome]:
        for name in picture_names.numbered(new.name):
            if other := self._pictures.holder(self._owner, name, self._writer.connection):
                if other.digest == new.digest:
                    return name, "unchanged"
            elif name == new.name:
                return self._put(new), "added"
            elif name.casefold() not in self._adventure.pictures:
                break
        match self._choice(Clash(new.name)):
            case "theirs":
                return self._put(new, take_name=True), "replaced"
            case "both":
                self._warn_of_twin(new.name, name)
                return self._put(replace(new, name=name)), "added"
        return new.name, "kept"

    def _put(self, new: SpooledPicture, take_name: bool = False) -> str:
        self._writer.wrote = True
        return self._pictures.put(self._writer.connection, new.load(), self._owner, take_name=take_name).name
