"""What tasks have left on a Survival table, sorted so that the panel stays short."""

from collections.abc import Sequence
from typing import NamedTuple

from tablewright.games.survival.preparations.old_counters import usable_counters
from tablewright.games.survival.preparations.rumors import Rumor
from tablewright.games.survival.state.camps import Camp
from tablewright.games.survival.state.prepared import Prepared
from tablewright.games.survival.state.reach import likely_victims
from tablewright.games.survival.state.survivor import Survivor
from tablewright.games.survival.state.traps import Trap
from tablewright.kernel.command import Offer
from tablewright.phrase import Words, _
from tablewright.web.pages.page import Page

KINDS = {
    "morale": _("Morale"),
    "camp": _("Camps"),
    "trap": _("Traps"),
    "rumor": _("Rumors"),
    "contact": _("Contacts"),
    "groundwork": _("Groundwork"),
}

_SHOWN = 2
_AT_HAND = 2
# These are never the likeliest thing to do.
_TIDYING = ("put-away", "take-down", "break-camp", "camp", "edit-trap")


class Group(NamedTuple):
    kind: str
    title: Words
    shown: list[Prepared]
    folded: list[Prepared]


def _can_wait(page: Page, record: Prepared) -> bool:
    if isinstance(record, Trap):
        return not likely_victims(page.state, record)
    if isinstance(record, Rumor):
        return record.told == page.gm
    if isinstance(record, Camp):
        return record.left
    return not page.viewer.controls(getattr(record, "owner", "") or "")


def prepared(page: Page) -> list[Group]:
    """Of each kind, those that matter now come first, and then the newest."""
    groups, newest = [], page.state.all(Prepared)[::-1]
    for kind, title in KINDS.items():
        records = sorted((each for each in newest if each.kind == kind), key=lambda r: _can_wait(page, r))
        cut = _SHOWN if len(records) > _SHOWN + 1 else len(records)
        groups += [Group(kind, title, records[:cut], records[cut:])] if records else []
    return groups


def likeliest(offers: Sequence[Offer]) -> list[Offer]:
    if len(offers) <= _AT_HAND:
        return list(offers)
    at_once = {offer.command for offer in offers if not offer.asks}
    useful = (offer for offer in offers if offer.command.word not in _TIDYING)
    return [offer for offer in useful if not (offer.asks and offer.command in at_once)][:_AT_HAND]


def is_secret(record: Prepared) -> bool:
    if isinstance(record, Rumor):
        return record.private or not record.told
    return bool(getattr(record, "hidden", False) or getattr(record, "secret", False))


def old_counters(page: Page) -> list[tuple[Survivor, list[Offer]]]:
    holders = filter(usable_counters, page.state.all(Survivor)) if page.gm else ()
    return [(who, offers) for who in holders if (offers := page.about(who.id, "use-counter"))]
