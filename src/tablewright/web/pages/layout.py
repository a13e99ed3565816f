"""The fragments that both games' pages have. Each game's screen adds its own."""

from tablewright.kernel.proposals import Proposal
from tablewright.web.pages.changes import Change
from tablewright.web.pages.fragments import Fragment, nothing, while_there_is
from tablewright.web.pages.page import Page

_TABLE, _LOG = "table.html", "parts/log.html"


def _newcomer_minds(page: Page, change: Change, id: str) -> bool:
    return page.lacks_character


def _cast(page: Page, id: str) -> object:
    listed = [(each.id, each.npc) for each in page.characters]
    return listed, [each.id for each in page.mine], bool(page.mourned), page.lacks_character


def _card_minds(page: Page, change: Change, ref: str) -> bool:
    return page.cards[ref].unfolded


def _is_plain(page: Page, ref: str) -> bool:
    return not page.cards[ref].rolls


def last_rolls(page: Page, id: str) -> object:
    return [(roll, entry, page.suggested(roll.id)) for roll, entry in page.last_rolls]


SHARED = {
    "frame": Fragment(_TABLE, nothing, lambda page, id: page.view.campaign),
    "undo": Fragment(_TABLE, nothing, lambda page, id: page.undoable),
    "awaited": Fragment("parts/reseating.html", nothing, lambda page, id: page.awaited),
    "requests": Fragment(_TABLE, while_there_is(Proposal)),
    "newcomer": Fragment(
        _TABLE, _newcomer_minds, lambda page, id: (page.lacks_character, len(page.feed) > 1)
    ),
    "cast": Fragment(_TABLE, nothing, _cast),
    "latest": Fragment(_LOG, nothing, lambda page, id: page.feed[0].ref),
    "earlier": Fragment(_LOG, nothing, lambda page, id: list(page.cards), alike=lambda page, id: True),
    "card": Fragment(_LOG, _card_minds, lambda page, ref: page.cards[ref], alike=_is_plain),
    "options": Fragment(_LOG, reads=lambda page, ref: page.cards[ref], on_sight=True),
}
