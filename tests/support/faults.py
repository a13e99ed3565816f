"""Ways for a network to fail, tried side by side in any browser, on one page each."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass

from tests.support.proxy import Proxy

# What docs/staying-live.md promises, in seconds.
TOLD_WITHIN, BACK_WITHIN = 15, 5
# For a busy machine. Each way of failing that these tests look for costs 10 s or more.
SLACK = 3
NEWS = "The door gives way."

# Notes when the page changes. It also leaves the browser with as many idle connections as it will keep.
_WATCH = f"""async () => {{
  const states = (window.states = []);
  const note = () => states.push({{
    at: Date.now() / 1000,
    current: document.getElementById("live").textContent.includes("{NEWS}"),
    offline: !document.getElementById("offline").hidden,
    connected: "connected" in document.getElementById("live").dataset,
  }});
  new MutationObserver(note).observe(document.body, {{ subtree: true, childList: true, attributes: true }});
  note();
  const fetched = () => fetch("/static/mark.svg", {{ cache: "no-store" }}).then((reply) => reply.text());
  await Promise.all(Array.from({{ length: 12 }}, fetched));
}}"""


def _nothing(proxy):
    pass


def _forget(proxy):
    proxy.stall(new=False)


def _slow_down(proxy):
    proxy.delay(3)
    proxy.drop()


@dataclass(frozen=True)
class Fault:
    strike: Callable[[Proxy], None]
    lasts: float = 0
    sockets: Callable[[Proxy], None] = _nothing
    back_within: float = BACK_WITHIN


FAULTS = {
    "none": Fault(_nothing),
    "dropped": Fault(Proxy.drop, TOLD_WITHIN),
    "stalled": Fault(Proxy.stall, TOLD_WITHIN),
    "old connections die": Fault(_forget),
    "old connections die, and new sockets stall": Fault(
        lambda proxy: (proxy.stall_upgrades(), _forget(proxy))
    ),
    "no sockets": Fault(_nothing, sockets=Proxy.drop_upgrades),
    "no sockets, and old connections die": Fault(_forget, sockets=Proxy.drop_upgrades),
    "sockets stall, and then everything": Fault(Proxy.stall, 8, sockets=Proxy.stall_upgrades),
    # A retry that is due in 2 s and then takes 6, on top of the usual time.
    "3 s each way": Fault(_slow_down, back_within=BACK_WITHIN + 8),
}


class Trial:
    """A page behind a proxy of its own, at a table of its own. The table moves on as the fault strikes."""

    def __init__(self, fault, proxy, club, open_page):
        self.fault, self.proxy = fault, proxy
        self.table = club.create(f"Night Train {proxy.port}", "chassis", {"base": "1D12"})
        seat, _link = self.table.seating.admit("Ana", "player")
        self.table.do(seat, "add-character", {"name": "Ruth"})
        fault.sockets(proxy)
        self.page = open_page(proxy.port, f"/seat/{self.table.seating.link(seat, seat.id)}")
        self.states = []

    def strike(self):
        self.page.evaluate(_WATCH)
        while self.fault.sockets is _nothing and not self.look()["connected"]:
            time.sleep(0.1)
        self.proxy.requests.clear()
        self.struck = time.time()
        self.fault.strike(self.proxy)
        self.table.do(self.table.seat_as(), "note", {"text": NEWS})

    def heal(self):
        self.proxy.heal()
        self.healed = time.time()

    def look(self):
        self.states = self.page.evaluate("() => states")
        return self.states[-1]

    def _first(self, holds, since):
        times = (state["at"] - since for state in self.states if holds(state))
        return next(times, float("inf"))

    @property
    def told(self):
        """How long after the fault the page was current, or said that it was not."""
        return self._first(lambda state: state["current"] or state["offline"], self.struck)

    @property
    def back(self):
        """How long after the path came back the page was current, and no longer said otherwise."""
        return self._first(lambda state: state["current"] and not state["offline"], self.healed)

    def check(self):
        assert self.told < TOLD_WITHIN
        assert self.back < self.fault.back_within + SLACK
        assert not self.states[-1]["offline"]
        if self.fault.lasts:
            assert self.back > -1, "The fault did not keep the news from the page."


def side_by_side(stack: ExitStack, server, club, open_page, faults=FAULTS):
    """`open_page(port, path)` gives something that can `evaluate` a function in the page."""
    trials = {
        name: Trial(fault, stack.enter_context(closing(Proxy(server.port))), club, open_page)
        for name, fault in faults.items()
    }
    for trial in trials.values():
        trial.strike()
        if not trial.fault.lasts:
            trial.heal()
    lasting = [trial for trial in trials.values() if trial.fault.lasts]
    for trial in sorted(lasting, key=lambda trial: trial.struck + trial.fault.lasts):
        time.sleep(max(0, trial.struck + trial.fault.lasts - time.time()))
        trial.heal()
    for name, trial in trials.items():
        deadline = trial.healed + trial.fault.back_within + SLACK
        while trial.look() and trial.back > deadline - trial.healed and time.time() < deadline:
            time.sleep(0.2)
        print(f"{name}: current or told so after {trial.told:.1f} s, back after {trial.back:.1f} s")
    return trials
