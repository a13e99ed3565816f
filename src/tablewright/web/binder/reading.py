"""The binder's dialog, with its list and the card that is open."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from tablewright.cards.parsing import parse
from tablewright.cards.problems import problems_of
from tablewright.table.binder.seen import Heading, SeenCard
from tablewright.web.binder.kinds import KINDS
from tablewright.web.http.access import Access, Seated
from tablewright.web.http.render import render
from tablewright.web.pages.card_index import Folder
from tablewright.web.pages.page import Page

router = APIRouter(prefix="/binder")

_ROWS = 60
_BACKLINKS = 40
# A binder of no more cards than this starts with its folders open.
_SMALL = 40
_Names = Annotated[tuple[str, ...], Query()]


@dataclass(frozen=True)
class Listing:
    """How much of the list its reader has asked for."""

    opened: Collection[str] = ()
    shut: Collection[str] = ()
    # A part of the list is named once for each time that more of it was asked for.
    more: Sequence[str] = ()

    def is_open(self, folder: Folder, top: Folder) -> bool:
        path = folder.path.lower()
        return path in self.opened or (top.count <= _SMALL and path not in self.shut)

    def most(self, part: str) -> int:
        return _ROWS * (1 + 4 * self.more.count(part))


def in_binder(request: Request, page: Page, template: str, **context: object) -> Response:
    return render(request, f"binder/{template}.html", {"page": page, "KINDS": KINDS, **context})


@router.get("")
def binder(request: Request, access: Seated) -> Response:
    return in_binder(request, Page(access), "home", listing=Listing(), found=None)


@router.get("/list")
def card_list(
    request: Request,
    access: Seated,
    q: str = "",
    only: str = "",
    opened: _Names = (),
    shut: _Names = (),
    more: _Names = (),
) -> Response:
    page = Page(access)
    found = page.binder.index.matching(q, _narrowed(access, page, only)) if q.strip() or only else None
    return in_binder(request, page, "list", listing=Listing(opened, shut, more), found=found)


def _narrowed(access: Access, page: Page, only: str) -> list[Heading]:
    index = page.binder.index
    if only == "deleted":
        return access.table.binder.headings(access.seat, deleted=True)
    if only == "revealed":
        return [card for card in index.all if card.audience]
    return index.of_kind[only] if only in KINDS else index.all


@router.get("/at-hand")
def at_hand(request: Request, access: Seated, q: str = "") -> Response:
    page = Page(access)
    return in_binder(request, page, "found_at_hand", groups=page.binder.at_hand(q) if page.gm else [])


@router.get("/card/{card}")
def open_card(request: Request, access: Seated, card: str) -> Response:
    page = Page(access)
    if (seen := page.binder.open(card)) is None:
        return in_binder(request, page, "gone")
    parsed = parse(seen.text or "")
    return in_binder(
        request,
        page,
        "card",
        card=seen,
        backlinks=access.table.binder.backlinks(access.seat, seen.id, _BACKLINKS + 1),
        most_backlinks=_BACKLINKS,
        problems=problems_of(seen.text or ""),
        has_secrets=bool(parsed.secrets),
        unmade=_unmade(seen),
    )


def _unmade(card: SeenCard) -> list[str]:
    """The targets of its links that lead to no card, for somebody who could make one."""
    targets = dict.fromkeys(link.target for link in parse(card.text or "").links)
    return [target for target in targets if card.resolver.card(target) is None]


@router.get("/card/{card}/versions")
def versions(request: Request, access: Seated, card: str, number: int = 0) -> Response:
    page = Page(access)
    if (seen := page.binder.open(card)) is None or not seen.version:
        return in_binder(request, page, "gone")
    kept = access.table.binder.versions(access.seat, seen.id)
    chosen = next((version for version in kept if version.number == number), None)
    parsed = chosen and parse(chosen.text)
    return in_binder(request, page, "versions", card=seen, versions=kept, chosen=chosen, parsed=parsed)
