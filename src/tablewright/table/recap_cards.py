"""The GM's own text for a session's story. It is a card, so it has versions and is searched and archived."""

from tablewright.cards.parsing import parse, with_properties
from tablewright.kernel.names import visible
from tablewright.phrase import _
from tablewright.refusal import Impossible, NotAllowed, Unreadable
from tablewright.table.binder.seen import SeenCard
from tablewright.table.binder.writing import EditedMeanwhile
from tablewright.table.seat import Seat
from tablewright.table.table import Table

# Its id is fixed, since a player is told neither a card's folder nor its front matter.
_PREFIX = "previously-"
# In its front matter: a digest of the built story at the time that it was saved.
BUILT = "built"


def is_recap(id: str) -> bool:
    return id.startswith(_PREFIX)


def find(table: Table, seat: Seat, session: int) -> SeenCard | None:
    card = table.binder.finder(seat).by_id(f"{_PREFIX}{session}")
    return table.binder.open(seat, card.id) if card and not card.deleted else None


def _require_gm(seat: Seat) -> None:
    if seat.role != "gm":
        raise NotAllowed(_("Only the GM can do that."))


def save(
    table: Table, seat: Seat, session: int, version: int, title: str, folder: str, text: str, built: str
) -> None:
    """It is revealed to everyone. The title and the folder are for a new card."""
    _require_gm(seat)
    if not visible(text):
        raise Unreadable(_("The text is empty. Write something, or go back to the built story."))
    id = f"{_PREFIX}{session}"
    with table.binder.changing(seat) as writer:
        card = writer.finder.by_id(id)
        if card is None:
            writer.add(title, with_properties(text, {BUILT: built}), folder, id=id)
        else:
            old = parse(writer.finder.text_of(card))
            whole = with_properties(text, {**old.properties, BUILT: built})
            if not card.deleted and card.version != version and parse(whole).body != old.body:
                raise EditedMeanwhile(
                    _("“{title}” has been changed since you opened it. Nothing was saved.", title=card.title)
                )
            writer.edit(id, writer.bring_back(id).version, text=whole)
        writer.reveal(id)


def drop(table: Table, seat: Seat, session: int) -> None:
    """The card can be brought back like any other."""
    _require_gm(seat)
    if (card := find(table, seat, session)) is None:
        raise Impossible(_("The story of game session {number} has not been edited.", number=session))
    table.binder.delete(seat, card.id)
