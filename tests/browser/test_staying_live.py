"""A page is current or says that it is not, whatever the network does."""

import time
from contextlib import ExitStack, closing

import httpx
from playwright.sync_api import expect

from tests.support.faults import BACK_WITHIN, SLACK, side_by_side
from tests.support.proxy import Proxy
from tests.support.server import NAME

_HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# Keeps each push in `pushes` and each poll's answer in `answers`, as a function that hands it to the page.
# Heartbeats are kept back, and the page's long timers stopped, so that only what is handed over moves it.
_HOLD = """{
  const { fetch: realFetch, setTimeout: later } = window;
  Object.assign(window, { pushes: [], answers: [] });
  window.setTimeout = (call, wait) => later(call, wait > 1000 ? 1e6 : wait);
  window.WebSocket = class extends WebSocket {
    set onmessage(hear) {
      super.onmessage = (event) => {
        if (!document.querySelector("[data-connected]")) hear(event);
        else if (JSON.parse(event.data).html) pushes.push(() => hear(event));
      };
    }
  };
  window.fetch = async (url, options) => {
    if (!url.includes("/live?")) return realFetch(url, options);
    const reply = await realFetch(url, { ...options, signal: null });
    return new Promise((resolve) => answers.push(() => resolve(reply)));
  };
}"""
SOON = (BACK_WITHIN + SLACK) * 1000


def note(table, text):
    table.do(table.seat_as(), "note", {"text": text})


def link_of(table):
    seat = table.seat_as("Ruth")
    return f"/seat/{table.seating.link(seat, seat.id)}"


def connected(page):
    expect(page.locator("#live[data-connected]")).to_be_attached()
    return page


def test_pages_come_through_every_fault_in_time(devices, server, served, train):
    """One test, since the faults take a while and can share it."""

    def open_page(port, path):
        return devices.phone(f"http://{NAME}:{port}{path}", settles=False)

    with ExitStack() as stack:
        pocket = stack.enter_context(closing(Proxy(server.port)))
        pocketed = connected(open_page(pocket.port, link_of(train)))
        pocketed.evaluate(_HIDE, True)
        pocket.requests.clear()
        pocket.drop_upgrades()
        pocket.drop()
        pocket.heal()
        hidden_at = time.monotonic()

        trials = side_by_side(stack, server, served, open_page)
        for name, trial in trials.items():
            print("Checking:", name)
            trial.check()

        assert trials["none"].proxy.requests == []
        for name in ("none", "no sockets"):
            assert not any(state["offline"] for state in trials[name].states), name
        polling = trials["no sockets"]
        assert len(polling.proxy.requests) < time.time() - polling.struck
        # A socket and a poll when the socket is lost, and then every half minute.
        assert len(pocket.requests) <= 2 * (1 + (time.monotonic() - hidden_at) // 27)
        note(train, "Meanwhile")
        pocketed.evaluate(_HIDE, False)
        expect(pocketed.locator("#live")).to_contain_text("Meanwhile", timeout=SOON)

        # A tap is not lost to a connection that died.
        revived = trials["old connections die"].page
        revived.get_by_role("button", name="Roll", exact=True).tap()
        expect(revived.locator("#latest .die")).to_have_count(1, timeout=SOON)

        for trial in trials.values():
            trial.proxy.pass_upgrades()
        for name in ("dropped", "stalled", "3 s each way"):
            connected(trials[name].page)


def test_a_page_mends_pushes_that_are_lost_or_out_of_order(devices, train):
    page = devices.laptop(link_of(train), settles=False)
    page.add_init_script(_HOLD)
    page.reload()
    live = connected(page).locator("#live")

    def held(kind, count):
        while page.evaluate(f"{kind}.length") < count:
            page.wait_for_timeout(20)

    def push(text):
        count = page.evaluate("pushes.length")
        note(train, text)
        held("pushes", count + 1)

    # The first push is lost, so the second does not fit.
    push("First news")
    push("Second news")
    page.evaluate("pushes[1]()")
    held("answers", 1)
    expect(live).not_to_contain_text("Second news")
    page.evaluate("answers[0]()")
    expect(live).to_contain_text("First news")
    expect(live).to_contain_text("Second news")

    # It turns up after all, and makes the page ask again. A newer push overtakes the answer.
    push("Third news")
    page.evaluate("pushes[0]()")
    held("answers", 2)
    push("Fourth news")
    page.evaluate("pushes[2](), pushes[3](), answers[1]()")
    page.wait_for_timeout(300)
    assert "Fourth news" in live.text_content()


def test_a_browser_without_javascript_is_told_what_to_do(browser, server, train):
    with browser.new_context(base_url=server.url, java_script_enabled=False) as context:
        page = context.new_page()
        for path in (link_of(train), f"/join/{train.seating.invite(train.seat_as())}"):
            page.goto(path)
            expect(page.get_by_role("alert")).to_contain_text("Turn it on for this site")
            expect(page.get_by_role("alert")).to_be_in_viewport()


def test_only_a_browser_that_lacks_a_feature_is_told_that_it_is_too_old(devices, server, train):
    page = devices.phone(link_of(train), settles=False)
    expect(page.locator("#too-old")).to_be_hidden()
    # Chromium knows no `:had`, as Firefox 120 knows no `:has`.
    styles = httpx.get(f"{server.direct}/static/unsupported.css", trust_env=False).text
    page.route(
        "**/unsupported.css",
        lambda route: route.fulfill(content_type="text/css", body=styles.replace(":has(", ":had(")),
    )
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_in_viewport()
