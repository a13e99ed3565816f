"""The GM's pinned notes, each of which is a card. It gets rows of its own once anything is done to it."""

import re
from collections import Counter

from tablewright.kernel.common import Memo
from tablewright.kernel.names import folded, visible
from tablewright.kernel.state import State
from tablewright.table.binder.seen import Heading
from tablewright.table.card import GMS, Card

FOLDER = "Notes"
_PREFIX = "note-"
_LONGEST_TITLE = 50
# What a link or a file's name cannot hold.
_UNFIT = re.compile(r'[\[\]#^|/\\:*?"<>%]')


def card_id(memo: Memo) -> str:
    return _PREFIX + memo.id


def is_note(card: Card | Heading) -> bool:
    return card.id.startswith(_PREFIX)


def _title(text: str) -> str:
    line = " ".join(visible(_UNFIT.sub(" ", text.partition("\n")[0])).split())
    if len(line) > _LONGEST_TITLE:
        line = line[: _LONGEST_TITLE + 1].rsplit(" ", 1)[0][:_LONGEST_TITLE]
    return line.strip(" .") or "Note"


def pinned_notes(state: State) -> dict[str, tuple[Card, str]]:
    """Each with its text, by the card's id."""
    found, used = {}, Counter[str]()
    for memo in state.all(Memo):
        title = _title(memo.text)
        used[folded(title)] += 1
        title += f" {count}" if (count := used[folded(title)]) > 1 else ""
        card = Card(id=card_id(memo), owner=GMS, title=title, folder=FOLDER, version=1)
        found[card.id] = card, memo.text
    return found
