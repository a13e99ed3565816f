"""Take the pictures in docs/images again: python scripts/screenshots.py [chassis] [survival] [adventure]

Each name's scenes are a function `scenes(studio)` in screenshots_NAME.py, beside this file.
"""

import sys
from contextlib import closing
from importlib import import_module
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tablewright.table.club import Club
from tablewright.table.stores import open_store

ROOT = Path(__file__).parents[1]
MOST_BYTES = 250_000
LAPTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


class Studio:
    """`club` makes and plays tables on a running server, `open` shows one, and `save` takes a picture."""

    def __init__(self, browser, server, club):
        self._browser = browser
        self._server = server
        self.club = club

    def open(self, table, seat, **options):
        device = PHONE | {"device_scale_factor": 2} if seat.role == "player" else LAPTOP
        page = self._browser.new_page(reduced_motion="reduce", **device | options)
        page.goto(f"{self._server.direct}/seat/{table.seating.link(seat, seat.id)}")
        page.wait_for_selector("#live[data-connected]")
        return page

    def save(self, page, name):
        # In full colour, a laptop's screen is too big a file.
        file = BytesIO()
        whole = Image.open(BytesIO(page.screenshot())).convert("RGB")
        whole.quantize(method=Image.Quantize.MEDIANCUT, kmeans=1).save(file, "PNG", optimize=True)
        picture = file.getvalue()
        if len(picture) > MOST_BYTES:
            sys.exit(f"{name}.png would take {len(picture):,} bytes; the most is {MOST_BYTES:,}.")
        path = ROOT / "docs" / "images" / f"{name}.png"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(picture)
        print(path.relative_to(ROOT))


def main(games):
    sys.path.append(str(ROOT))
    from tests.support.chromium import find_chromium
    from tests.support.server import Server

    if (chromium := find_chromium()) is None:
        sys.exit("Screenshots need Chromium. Install it, or run: playwright install chromium")
    flags = ["--disable-background-networking", "--no-proxy-server"]
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder) / "tables.db") as server,
        closing(open_store(server.db)) as store,
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=chromium, args=flags)) as browser,
    ):
        for file in sorted(Path(__file__).parent.glob("screenshots_*.py")):
            if not games or file.stem.removeprefix("screenshots_") in games:
                import_module(file.stem).scenes(Studio(browser, server, Club(store)))


if __name__ == "__main__":
    main(sys.argv[1:])
