"""Telling one browser from another."""

import json
import re
import secrets
from datetime import UTC, datetime

from tablewright.table.credentials import SHORTEST_SECRET, Credential, Device, SeatRequest, short
from tablewright.table.seat import Grant, digest

# The first match counts, since most browsers also claim to be those further down.
_BROWSERS = {
    "Edge": r"Edg(A|iOS)?/",
    "Opera": r"OP[RT]/",
    "Samsung Internet": r"SamsungBrowser/",
    "Firefox": r"Firefox/|FxiOS/",
    "Chrome": r"Chrome/|CriOS/",
    "Safari": r"Safari/",
}
_SYSTEMS = {
    "iPhone": r"iPhone",
    "iPad": r"iPad",
    "Android": r"Android",
    "Windows": r"Windows",
    "ChromeOS": r"CrOS",
    "Mac": r"Macintosh",
    "Tizen": r"Tizen",
    "webOS": r"Web[0O]S",
    "Linux": r"Linux",
}


def _named(patterns: dict[str, str], agent: str) -> str:
    return next((name for name, pattern in patterns.items() if re.search(pattern, agent)), "")


def new_device(request: SeatRequest, seat: Grant, came_by: Credential | None) -> Device:
    """A browser that comes to the same seat by a second link has the same id. Its header is not kept."""
    secret = request.browser if len(request.browser) >= SHORTEST_SECRET else secrets.token_hex(18)
    return Device(
        id=short(digest(json.dumps([secret, seat.campaign, seat.subject]))),
        browser=_named(_BROWSERS, request.agent or ""),
        system=_named(_SYSTEMS, request.agent or ""),
        first_seen=datetime.now(UTC).isoformat(timespec="seconds"),
        let_in_by=tuple(sorted(came_by.read_by)) if came_by else (),
        unrecorded=bool(came_by and came_by.of_format_1),
    )
