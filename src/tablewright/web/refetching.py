"""The route that every open page calls after each command, and so most of a busy server's work."""

import gzip
import threading
from collections import OrderedDict
from dataclasses import dataclass, field

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from tablewright.table.seat import Seat
from tablewright.table.view import SeenEntry
from tablewright.web.access import SEAT_PATH, Sitting, seat_path, sit
from tablewright.web.page import FEED_LENGTH, Page
from tablewright.web.redrawing import Parts, WatchedPage
from tablewright.web.render import language_of, render, template_for
from tablewright.web.turns import in_turn

router = APIRouter(prefix=SEAT_PATH, include_in_schema=False)

_MOST_SEATS = 1_200


@dataclass(frozen=True, slots=True)
class _Drawn:
    # Who it was drawn for, and the moment that it shows.
    reader: object = None
    moment: object = None
    packed: bytes = b""
    feed: list[SeenEntry] = field(default_factory=list)
    parts: Parts = field(default_factory=dict)


def _feed(sitting: Sitting, earlier: list[SeenEntry]) -> list[SeenEntry]:
    """Mostly it has only grown by one entry, and the rest need not be read again."""
    newest = sitting.table.feed(sitting.seat, 2)
    if earlier and newest[1:] == earlier[:1] and not newest[0].undoes:
        return [newest[0], *earlier][:FEED_LENGTH]
    return sitting.table.feed(sitting.seat, FEED_LENGTH)


class Drawings:
    """What was last drawn for each of the seats that have asked lately."""

    def __init__(self) -> None:
        self._by_seat: OrderedDict[str, _Drawn] = OrderedDict()
        self._lock = threading.Lock()

    def latest(self, request: Request) -> bytes:
        """The seat's live regions as they are now, gzipped."""
        sitting = sit(request)
        sitting = Sitting(sitting.table.paused(), sitting.seat)
        head, last = sitting.table.moment(), self._by_seat.get(sitting.root, _Drawn())
        seats = sitting.table.seating.all()
        language = language_of(request)
        moment = (head.number, head.mark, sitting.seat, seats, language)
        if moment == last.moment:
            return last.packed
        page = Page(sitting)
        reader = (page.seat, page.viewer, language)
        last = last if reader == last.reader else _Drawn()
        page.feed = self._shared(sitting, seats, _feed(sitting, last.feed))
        page.seats = {seat.id: seat for seat in seats}
        watched = WatchedPage(page, last.parts)
        context = {"page": watched, "frame": "live_frame.html"}
        html = render(request, template_for(page.game.key, "table.html"), context).body
        drawn = _Drawn(reader, moment, gzip.compress(html, 1, mtime=0), page.feed, watched.close())
        with self._lock:
            self._by_seat[sitting.root] = drawn
            self._by_seat.move_to_end(sitting.root)
            if len(self._by_seat) > _MOST_SEATS:
                self._by_seat.popitem(last=False)
        return drawn.packed

    def _shared(self, sitting: Sitting, seats: list[Seat], feed: list[SeenEntry]) -> list[SeenEntry]:
        """The same entries; but where another seat holds an equal one, that one, to save memory."""
        id = sitting.table.campaign.id
        others = (self._by_seat.get(seat_path(id, seat.id)) for seat in seats)
        held = {entry.ref: entry for drawn in others if drawn for entry in drawn.feed}
        return [held[entry.ref] if held.get(entry.ref) == entry else entry for entry in feed]


@router.get("/live")
async def live_regions(request: Request) -> Response:
    drawings: Drawings = request.app.state.drawings
    packed = await in_turn(drawings.latest, request)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return HTMLResponse(packed, headers={"content-encoding": "gzip"})
    return HTMLResponse(gzip.decompress(packed))
