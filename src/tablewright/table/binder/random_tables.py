"""The random tables that a seat may roll on: those on the cards that it may read, and ours."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from tablewright.cards.random_tables import tables_of
from tablewright.cards.random_tables.ranges import Span
from tablewright.cards.random_tables.rolls import one_die
from tablewright.cards.random_tables.table import RandomTable, Row
from tablewright.kernel.names import folded, pick
from tablewright.kernel.random_tables.shipped import Shipped
from tablewright.phrase import Words, _, joined
from tablewright.refusal import Impossible
from tablewright.table.binder import keys
from tablewright.table.binder.binder import Binder
from tablewright.table.binder.finding import Finder
from tablewright.table.card import Card
from tablewright.table.seat import Seat


class Placed(NamedTuple):
    """A table on a card, numbered from 1 among those that the seat may read there."""

    card: Card
    number: int
    table: RandomTable

    @property
    def address(self) -> str:
        return f"{self.card.id}#{self.number}"

    @property
    def title(self) -> str:
        """It is the same however many tables the card has, since some may be secret."""
        name, title = self.table.name, self.card.title
        return title if folded(name) in folded(title) else f"{title} › {name}"


class Listed(NamedTuple):
    # What a command's `card` takes.
    address: str
    title: Words
    roll: str
    # The id of its card. Ours have none.
    card: str | None = None
    secret: bool = False


def tables_on(finder: Finder, card: Card) -> list[Placed]:
    if card.deleted:
        return []
    tables = tables_of(finder.text_of(card), open_only=not card.shows_all_to(finder.viewer))
    return [Placed(card, number, table) for number, table in enumerate(tables, 1)]


def rollable(binder: Binder, seat: Seat, ours: Iterable[Shipped] = ()) -> list[Listed]:
    """Those on cards, by title, and then these of ours."""
    shipped = (Listed(each.id, each.title, as_table(each).roll.label) for each in ours)
    return [*binder.remembered(seat, _rollable), *shipped]


def _rollable(binder: Binder, seat: Seat) -> list[Listed]:
    finder = binder.finder(seat)
    placed = (each for card in finder.keyed(keys.of_kind("table")) for each in tables_on(finder, card))
    return [Listed(p.address, p.title, p.table.roll.label, p.card.id, p.table.secret) for p in placed]


def as_table(shipped: Shipped) -> RandomTable:
    """For its ranges and chances. Its rows' words are in `shipped.outcomes`, to be translated."""
    ends = list(accumulate(each.faces for each in shipped.outcomes))
    spans = (Span(end - each.faces + 1, end) for end, each in zip(ends, shipped.outcomes, strict=True))
    return RandomTable(
        "", one_die(ends[-1]), (), tuple(Row(str(s), (s,), (), 0) for s in spans), secret=False
    )


def shipped_called(finder: Finder, typed: str, ours: Iterable[Shipped]) -> Shipped | None:
    """A card of that very title comes first, if it has a table."""
    named = (each for each in ours if folded(typed) in map(folded, (each.id, str(each.title), each.also)))
    found = next(named, None)
    taken = found and any(tables_on(finder, card) for card in finder.keyed(keys.named(typed)))
    return None if taken else found


def table_called(finder: Finder, typed: str, which: str | None) -> Placed:
    """`typed` names a card, and after a # it may say `which` of its tables, as a link does."""
    if "#" in typed and not finder.keyed(keys.named(typed)):
        typed, _mark, heading = typed.rpartition("#")
        which = which or heading
    card = finder.find(typed)
    if not (tables := tables_on(finder, card)):
        raise Impossible(
            _(
                "“{title}” has no random table. That is a table whose first heading is a roll such as d6, or"
                " a list on a card of kind table.",
                title=card.title,
            )
        )
    return one_of(tables, which)


def one_of(tables: list[Placed], which: str | None) -> Placed:
    """By its heading or number. With neither, it is the only one, or the only one that is not secret."""
    title = tables[0].card.title
    if which:
        fitting = [each for each in tables if folded(which) in (str(each.number), folded(each.table.name))]
        unknown = _("“{title}” has no table called “{name}”.", title=title, name=which[: keys.MAX_TITLE])
        fitting = fitting or [
            pick(which, ((each.table.name or str(each.number), each) for each in tables), unknown)
        ]
    else:
        fitting = tables
    if len(fitting := [each for each in fitting if not each.table.secret] or fitting) == 1:
        return fitting[0]
    choices = (
        f"#{each.number} {each.table.name} ({each.table.roll.label})".replace("  ", " ") for each in tables
    )
    raise Impossible(
        _(
            "“{title}” has several tables: {tables}. Say which after its title, as in “{title}#2”.",
            title=title,
            tables=joined(choices),
        )
    )
