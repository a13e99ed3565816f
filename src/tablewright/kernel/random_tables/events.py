"""What the log says of a roll on a table."""

from tablewright.kernel.event import Die, Event, Shown
from tablewright.kernel.quoted import Quoted, quoted
from tablewright.kernel.random_tables.contents import Text, words_of
from tablewright.kernel.random_tables.drawing import Drawing
from tablewright.phrase import Words, _, joined


class TableRolled(Event):
    """What onlookers are told. It holds only the open words of the result."""

    key = "table-rolled.1"

    question: str = ""
    # Empty unless they may hear it.
    title: Text = ""
    dice: tuple[Die, ...] = ()
    total: int | None = None
    result: Text
    typed: bool = False

    def words(self) -> Words:
        line = self._line()
        # Another sentence may follow it in the entry.
        unended = isinstance(self.result, str) and self.result.rstrip("\"'”’»)")[-1:] not in set(".!?…")
        return joined([line, "."], "") if unended else line

    def _line(self) -> Words:
        table = words_of(self.title) or _("a table")
        if self.total is None:
            rolled = _("Rolled on {table}", table=table)
        else:
            rolled = _("Rolled {total} on {table}", total=self.total, table=table)
        line = joined([rolled, words_of(self.result)], ": ") if self.result else rolled
        return joined([self.question, line], " · ") if self.question else line

    def shown(self) -> Shown | None:
        return Shown(self.dice, total=self.total, typed=self.typed) if self.dice else None

    def report(self) -> dict[str, object]:
        return {
            "table": words_of(self.title) or None,
            "faces": [die.face for die in self.dice],
            "total": self.total,
            "result": words_of(self.result),
            "typed": self.typed,
        }


class TableRolledInFull(TableRolled):
    """What the one who rolled is told, and the GM."""

    key = "table-rolled-in-full.1"

    # The result's own dice and links, each with its total.
    further: tuple[tuple[Text, int], ...] = ()
    faults: tuple[Quoted, ...] = ()
    # The id of the record that keeps it to be shown later.
    kept_as: str | None = None

    def words(self) -> Words:
        further = joined((joined([words_of(what), total], " = ") for what, total in self.further), "; ")
        rolls = [joined(["(", further, ")"], "")] if self.further else []
        return joined(
            [joined([super().words(), *rolls], " "), *(each.words() for each in self.faults)], " — "
        )

    def replaces(self, other: Event) -> bool:
        return type(other) is TableRolled

    def report(self) -> dict[str, object]:
        further = [{"roll": words_of(what), "total": total} for what, total in self.further]
        faults = [each.words() for each in self.faults]
        return super().report() | {"further": further, "faults": faults, "result_id": self.kept_as}

    def about(self) -> str | None:
        return self.kept_as


def _text(words: Words) -> Text:
    return words if isinstance(words, str) else quoted(words)


def in_full(drawing: Drawing, typed: bool, question: str = "") -> TableRolledInFull:
    (_table, first), *further = drawing.throws
    return TableRolledInFull(
        question=question,
        title=drawing.table.title,
        dice=tuple(Die(sides=die.sides, face=die.face, kept=die.kept) for die in first.dice),
        total=drawing.total,
        result=_text(drawing.result.whole),
        typed=typed,
        further=tuple((_text(what), each.total) for what, each in further),
        faults=tuple(map(quoted, drawing.faults)),
    )


def for_onlookers(drawing: Drawing, full: TableRolledInFull) -> TableRolled:
    table = drawing.table
    return TableRolled(
        question=full.question,
        title=table.title if table.known else "",
        dice=() if table.listed else full.dice,
        total=None if table.listed else full.total,
        result=_text(drawing.result.open),
        typed=full.typed,
    )
