"""What was last drawn for each seat, so that its next refetch draws only what has changed."""

import gzip
import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from functools import partial

from tablewright.table.view import SeenEntry
from tablewright.web.http.access import Access
from tablewright.web.http.render import filled, for_reader
from tablewright.web.pages.page import FEED_LENGTH, Page
from tablewright.web.pages.redrawing import Drawing, Parts, WatchedPage

_MOST_SEATS = 1_200


@dataclass(frozen=True, slots=True)
class _Drawn:
    # Who it was drawn for, and the moment that it shows.
    reader: object = None
    moment: object = None
    packed: bytes = b""
    feed: list[SeenEntry] = field(default_factory=list)
    parts: Parts = field(default_factory=dict)


def _feed(access: Access, earlier: list[SeenEntry]) -> list[SeenEntry]:
    """Mostly it has only grown by one entry, and the rest need not be read again."""
    newest = access.table.feed(access.seat, 2)
    if earlier and newest[1:] == earlier[:1] and not (newest[0].undoes or newest[0].rewrites):
        return [newest[0], *earlier][:FEED_LENGTH]
    return access.table.feed(access.seat, FEED_LENGTH)


def _html(page: Page, drawing: Drawing, language: str) -> str:
    watched = WatchedPage(page, drawing)
    context = {"page": watched, "frame": "live_frame.html"}
    body = partial(filled, f"{page.game.key}/table.html", context, language)
    return for_reader(watched, language, partial(drawing.whole, body))


class Drawings:
    def __init__(self) -> None:
        self._by_seat: OrderedDict[str, _Drawn] = OrderedDict()
        self._lock = threading.Lock()

    def latest(self, access: Access, language: str) -> bytes:
        """The seat's live regions, gzipped. Its table must be paused."""
        head, last = access.table.moment(), self._by_seat.get(access.root, _Drawn())
        moment = (head.number, head.mark, access.seat, access.table.seating.all(), language)
        if moment == last.moment:
            return last.packed
        page = Page(access)
        reader = (page.seat, page.viewer, language)
        last = last if reader == last.reader else _Drawn()
        page.feed = _feed(access, last.feed)
        drawing = Drawing(page, last.parts)
        html = _html(page, drawing, language)
        drawn = _Drawn(reader, moment, gzip.compress(html.encode(), 1, mtime=0), page.feed, drawing.parts)
        with self._lock:
            self._by_seat[access.root] = drawn
            self._by_seat.move_to_end(access.root)
            if len(self._by_seat) > _MOST_SEATS:
                self._by_seat.popitem(last=False)
        return drawn.packed
