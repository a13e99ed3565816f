"""A random table as the rules are handed it: plain words, with its dice and its links picked out."""

from tablewright.kernel.model import Model
from tablewright.kernel.quoted import Quoted
from tablewright.phrase import Words

# Ours are translated when they are read.
Text = str | Quoted


def words_of(text: Text) -> Words:
    return text.words() if isinstance(text, Quoted) else text


class Piece(Model):
    """A stretch of a result. With `dice` or a `link`, what comes of rolling that stands in its place."""

    text: Text = ""
    dice: str = ""
    # A place in `Tables.tables`.
    link: int | None = None
    secret: bool = False


Cell = tuple[Piece, ...]


class Row(Model):
    # Its range as it was typed, and the lowest and highest totals of each part of that.
    label: str
    spans: tuple[tuple[int, int], ...]
    cells: tuple[Cell, ...]


class Table(Model):
    title: Text
    # Everybody may hear the title.
    known: bool = False
    # Its roll as people write it, and as the dice package reads it.
    roll: str = ""
    formula: str = ""
    # Its die says how many rows it has, secret ones included, so onlookers are not shown that.
    listed: bool = False
    # The headings of its results, if it has several.
    columns: tuple[Cell, ...] = ()
    rows: tuple[Row, ...] = ()
    faults: tuple[Quoted, ...] = ()
    # Why it cannot be rolled at all.
    refusal: Quoted | None = None
    # All of it is in a secret part of its card.
    secret: bool = False


class Tables(Model):
    """The one to roll, and then all that its links lead to."""

    tables: tuple[Table, ...]
    # The id of the first one's card, and the heading or number that finds it there.
    card: str
    which: str | None = None
