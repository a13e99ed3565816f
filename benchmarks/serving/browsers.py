"""Real Chromium pages in place of the usual clients, to check that they cost the server the same."""

import asyncio
import json
import sys
import time
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from serving.pages import PATIENCE
from serving.tables import OpenTable
from tests.support.chromium import find_chromium

LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 844}
_NEWEST = """Math.max(0, ...[...document.querySelectorAll(".entry[id]")]
  .map(({ id }) => Number(id.split("-").at(-1)) || 0))"""
# The page's own scripts send this form, and do whatever they do after a command.
_SEND = """([action, args]) => {
  document.getElementById("benchmark")?.remove();
  const form = Object.assign(document.createElement("form"), { id: "benchmark", method: "post", action });
  form.innerHTML = '<input type="hidden" name="_args"><button></button><div class="answer"></div>';
  form.elements._args.value = args;
  form.dataset.send = "";
  document.body.append(form);
  form.requestSubmit();
}"""


class BrowserPage:
    def __init__(self, browser, viewport, port, root, cookie):
        self._browser, self._viewport = browser, viewport
        self._origin, self._root, self._cookie = f"http://127.0.0.1:{port}", root, cookie

    async def open(self):
        self._context = await self._browser.new_context(viewport=self._viewport, reduced_motion="reduce")
        name, value = self._cookie.split("=", 1)
        await self._context.add_cookies([{"name": name, "value": value, "url": self._origin}])
        self._page = await self._context.new_page()
        self._page.set_default_timeout(1000 * PATIENCE)
        await self._page.goto(self._origin + self._root)
        await self._page.wait_for_selector("#live[data-connected]", state="attached")
        self.newest = await self._page.evaluate(_NEWEST)

    async def close(self):
        await self._context.close()

    async def send(self, word, args):
        await self._page.evaluate(_SEND, [f"{self._root}/do/{word}", json.dumps(args)])

    async def showing(self, entry):
        while self.newest < entry:
            await asyncio.sleep(0.02)
            self.newest = await self._page.evaluate(_NEWEST)
        return time.perf_counter()


@asynccontextmanager
async def chromium():
    """Yields a function like `OpenTable.on`."""
    if not (program := await asyncio.to_thread(find_chromium)):
        sys.exit("--browsers needs Chromium, and none is installed.")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program) as browser,
    ):

        def on(servers, seats, phones=True):
            sizes = [LAPTOP] + [PHONE if phones else LAPTOP] * (len(seats) - 1)
            port = servers[0].port
            return OpenTable(
                [BrowserPage(browser, size, port, *seat) for size, seat in zip(sizes, seats, strict=True)]
            )

        yield on
