"""Before each action and each `expect`, every open page has its answers and shows the table as it is.

So no assertion can pass on a stale page, and no tap can land on one. Playwright calls `Settler` by itself
for a locator's actions and assertions. Before `keyboard`, `mouse`, `evaluate` or a read such as
`bounding_box`, say `settled(page)`.
"""

import time

from playwright.sync_api import Error, expect

PATIENCE = 30_000

# Counts what a page is waiting for: replies, and short timers such as the pause after typing.
_WATCH = """(() => {
  const awaited = new Set(), { setTimeout: later, clearTimeout: cancel } = window;
  for (const [owner, name] of [[window, "fetch"], [Response.prototype, "text"]]) {
    const real = owner[name];
    owner[name] = function (...args) {
      const reply = real.apply(this, args);
      awaited.add(reply);
      return reply.finally(() => awaited.delete(reply));
    };
  }
  window.setTimeout = (call, delay) => {
    const id = later(() => { awaited.delete(id); call(); }, delay);
    if (delay <= 200) awaited.add(id);
    return id;
  };
  window.clearTimeout = (id) => { awaited.delete(id); cancel(id); };

  // The page drops a finger's tap that follows a sending one this closely, as half of a double tap.
  let tapsFrom = 0;
  new MutationObserver((changes) => {
    const sent = changes.some(({ oldValue }) => oldValue === null);
    if (sent && matchMedia("(pointer: coarse)").matches) tapsFrom = performance.now() + 400;
  }).observe(document, { subtree: true, attributeFilter: ["aria-busy"], attributeOldValue: true });

  const BUSY = "form[aria-busy], :not(:defined), #live:not([data-connected]) ~ #offline[hidden]";
  window.shownWhenIdle = async (inHand, patience) => {
    const deadline = performance.now() + patience;
    const busy = () => awaited.size || document.readyState !== "complete" || document.querySelector(BUSY);
    const { isAwaited } = document.getElementById("live") ? await import("/static/sight.js") : {};
    while (busy() || isAwaited?.() || (inHand && performance.now() < tapsFrom)) {
      if (performance.now() > deadline) throw new Error(`Still busy with: ${busy()?.outerHTML ?? "a reply"}`);
      await new Promise((resolve) => later(resolve, 10));
    }
    const entry = document.querySelector("#live[data-connected] #latest .entry");
    return entry && [entry.closest("#live").dataset.root, entry.id];
  };
})()"""


def settled(page):
    expect(page.locator("html")).to_be_attached()
    return page


class Settler:
    def __init__(self, club):
        self._club = club
        self._pages = []

    def watch(self, page):
        self._pages.append(page)
        page.add_init_script(_WATCH)
        page.add_locator_handler(page.locator("html"), lambda: self._settle(page), no_wait_after=True)

    def _settle(self, in_hand):
        deadline = time.monotonic() + PATIENCE / 1000
        while behind := self._behind(in_hand):
            assert time.monotonic() < deadline, f"These pages never caught up: {behind}"

    def _behind(self, in_hand):
        # The tables are read last, when no page has a command on its way.
        try:
            shown = [
                page.evaluate("args => shownWhenIdle(...args)", [page is in_hand, PATIENCE])
                for page in self._pages
            ]
        except Error as error:
            if "navigation" not in error.message:
                raise
            return [error.message]
        return [root for root, entry in filter(None, shown) if entry != self._latest(root)]

    def _latest(self, root):
        *_, id, seat = root.split("/")
        table = self._club.table(id)
        return f"entry-{table.feed(table.seating.get(seat), 1)[0].ref}"
