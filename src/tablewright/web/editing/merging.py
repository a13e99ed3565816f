"""A three-way merge of what a form was opened with, what it holds, and what the table holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tablewright.kernel.command import Command
from tablewright.kernel.editor import Editor, Values
from tablewright.kernel.fields import Field, fields_of, read_command
from tablewright.phrase import _
from tablewright.refusal import Impossible


@dataclass(frozen=True, slots=True)
class Clash:
    field: Field
    # Of a mapping's entry.
    key: str
    theirs: str
    mine: str

    @property
    def place(self) -> str:
        return f"{self.field.name}.{self.key}"


class Clashed(Impossible):
    def __init__(self, clashes: Sequence[Clash]) -> None:
        super().__init__(_("Not saved yet: this would overwrite a change that the form does not show."))
        self.clashes = clashes


class Unedited(Impossible):
    def __init__(self) -> None:
        super().__init__(_("That would change nothing."))


def spelled(value: object) -> Any:
    """As a form writes it: text, or a list or mapping of texts."""
    if isinstance(value, Mapping):
        return {key: _text(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [text for each in value if (text := _text(each))]
    return _text(value)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value).replace("\r\n", "\n").strip()


@dataclass
class Merge:
    command: type[Command]
    editor: Editor
    # What the form was opened with, for the values that it sends.
    was: Values
    # Clashes that were shown, by place: the value that may be overwritten, or None to keep the table's.
    settled: Values
    clashes: list[Clash] = field(default_factory=list)

    def edits(self, posted: Values, now: Values) -> dict[str, object]:
        """The arguments that make the edits and touch nothing else."""
        if not now:
            if self.was:
                raise Impossible(_("Nothing was saved: that was removed while this form was open."))
            return dict(posted)
        args: dict[str, object] = {}
        for each in fields_of(self.command):
            name = each.name
            if name not in now:
                if name in posted and spelled(posted[name]) not in (spelled(each.default), [""], []):
                    args[name] = posted[name]
            elif name in posted and (edit := self._edit(each, posted, spelled(now[name]))) is not None:
                args[name] = edit
        if self.clashes:
            raise Clashed(self.clashes)
        if args.keys() <= {*self.editor.subject, "override"}:
            raise Unedited
        return {kept: now[kept] for name, kept in self.editor.resets.items() if name in args} | args

    def _edit(self, field: Field, posted: Values, now: Any) -> object:
        mine, was = posted[field.name], spelled(self.was.get(field.name))
        if type(was) is not type(now):
            was = type(now)()
        if isinstance(now, dict):
            subject = {name: posted[name] for name in self.editor.subject if name in posted}
            read = read_command(self.command, {**subject, field.name: mine})
            return self._mapping(field, was, spelled(getattr(read, field.name)), now)
        if isinstance(now, list) and field.shape == "many":
            return self._list(field, was, spelled(mine if isinstance(mine, list) else [mine]), now)
        if isinstance(now, list) and _text(mine):
            merged = self._list(field, was, spelled(_text(mine).split(",")), now)
            return merged and ", ".join(merged)
        if isinstance(now, list):
            was, now = ", ".join(was), ", ".join(now)
        edited = _text(mine) != was or field.name in self.editor.blank
        return _text(mine) if edited and self._stands(field, "", was, _text(mine), now) else None

    def _stands(self, field: Field, key: str, was: str, mine: str, now: str) -> bool:
        """Whether an edited value is to be written."""
        clash = Clash(field, key, now, mine)
        known = self.settled.get(clash.place, was)
        if mine == now or known is None:
            return False
        if now not in (was, known):
            self.clashes.append(clash)
        return True

    def _mapping(
        self, field: Field, was: dict[str, str], mine: dict[str, str], now: dict[str, str]
    ) -> dict[str, str] | None:
        return {
            key: new
            for key, new in mine.items()
            if new != was.get(key, "") and self._stands(field, key, was.get(key, ""), new, now.get(key, ""))
        } or None

    def _list(self, field: Field, was: list[str], mine: list[str], now: list[str]) -> list[str] | None:
        if mine == was:
            return None
        merged = both_edits(was, mine, now)
        if merged is None:
            return mine if self._stands(field, "", *map(", ".join, (was, mine, now))) else None
        return None if merged == now else merged


def both_edits(was: list[str], mine: list[str], theirs: list[str]) -> list[str] | None:
    """None if both replaced one entry, or both reordered the list, each in their own way."""
    old, ours, others = set(was), set(mine), set(theirs)
    if old - ours - others and ours - old - others and others - old - ours:
        return None
    kept = old & ours & others
    before, my_order, their_order = ([each for each in side if each in kept] for side in (was, mine, theirs))
    if before != my_order != their_order != before:
        return None
    leading, other = (theirs, mine) if my_order == before else (mine, theirs)
    dropped = (old - ours) | (old - others)
    merged = [each for each in leading if each not in dropped]
    # An entry that only the other side has goes after the one that it follows there.
    at = 0
    for each in other:
        if each not in dropped:
            if each not in merged:
                merged.insert(at, each)
            at = merged.index(each) + 1
    return merged
