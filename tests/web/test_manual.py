"""The manual states the limits, routes and refusals that the server really has."""

import re
from pathlib import Path

from tablewright.kernel.fields import MAX_TEXT
from tablewright.kernel.play import MAX_NAME
from tablewright.table.archive import MAX_ARCHIVE
from tablewright.table.decoding import MEGABYTE
from tablewright.table.sheet_file import MAX_SHEET
from tablewright.web.http import limits
from tablewright.web.http.addresses import API_PATH
from tablewright.web.http.refusals import STATUSES
from tests.support.routes import routes_of

DOCS = Path(__file__).parents[2] / "docs"


def test_every_limit_is_stated():
    manual = (DOCS / "hosting.md").read_text("utf-8")
    for stated in (
        *(f"| {size // MEGABYTE:,} MB |" for size in (limits.MAX_BODY, MAX_ARCHIVE, MAX_SHEET)),
        *(f"| {length:,} characters |" for length in (MAX_TEXT, MAX_NAME)),
        *(
            f"{burst:,} at once, then {rate} a second"
            for burst, rate in (limits.SEAT_RATE, limits.ADDRESS_RATE)
        ),
        f"{limits.SOCKETS_OF_A_SEAT} for a seat; {limits.SOCKETS_IN_ALL:,} in all",
    ):
        assert stated in manual


def test_every_route_and_refusal_of_the_api_is_explained(site):
    index = (DOCS / "api.md").read_text("utf-8")
    sections = re.findall(r"\]\(([\w-]+\.md)#[\w-]*the-api\)", index)
    manual = index + "".join((DOCS / page).read_text("utf-8") for page in sections)
    parts = [route.part for route in routes_of(site.app) if route.path.startswith(API_PATH)]
    assert not [name for name in (*parts, *STATUSES) if f"{name}`" not in manual]
