"""On the narrowest phone, no text is too small, cut off or broken inside a word."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.long_names import busy_table

NARROW = {"viewport": {"width": 320, "height": 568}}
MEASURE = (Path(__file__).parent / "legibility.js").read_text(encoding="utf-8").rstrip(";\n")

# In one call to the browser, since there are hundreds of dialogs.
_EVERY_DIALOG = f"""async (openers) => {{
  const measure = {MEASURE};
  const {{ showDialog }} = await import("/static/dialogs.js");
  const faults = new Map(), sources = new Map();
  const find = (place) => {{
    for (const {{ dataset }} of place.querySelectorAll(`${{openers}}:not([data-post])`)) {{
      const path = dataset.open.split("?")[0];
      if (!sources.has(path)) sources.set(path, fetch(dataset.open, {{ headers: {{ "x-fragment": "1" }} }}));
    }}
  }};
  find(document);
  for (const [path, asked] of sources) {{
    const reply = await asked;
    if (!reply.ok) continue;
    showDialog(await reply.text(), path);
    const dialog = document.querySelector("dialog[open]");
    for (const fold of dialog.querySelectorAll("details")) fold.open = true;
    for (const fault of measure()) faults.set(fault, path.split("/").at(-1));
    find(dialog);
    dialog.close();
    dialog.remove();
  }}
  return [sources.size, Array.from(faults, ([fault, name]) => `${{name}}: ${{fault}}`)];
}}"""


def faults_on_each_tab(page):
    faults = []
    for tab in page.locator("#tabs a").all():
        tab.click()
        expect(page.locator("[data-unseen]:visible")).to_have_count(0)
        faults += page.evaluate(MEASURE)
    return faults


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("game", ["chassis", "survival"])
def test_a_table_and_its_dialogs_can_be_read(devices, served, game, language):
    table, player = busy_table(served, game)
    faults = []
    for seat in (player, table.seat_as()):
        table.seating.prefer(seat, language=language, real_dice=seat is player)
        page = devices.phone(f"/seat/{table.seating.link(seat, seat.id)}", settles=False, **NARROW)
        faults += faults_on_each_tab(page)
        # The GM's search leads to every command, a player's among them.
        opened, in_dialogs = page.evaluate(_EVERY_DIALOG, "[data-open]" + ":not(.search)" * (seat is player))
        assert opened > (5 if seat is player else 40)
        faults += in_dialogs
    # A dialog that makes a link is opened by a post.
    page.locator(".tools [data-post]").dispatch_event("click")
    expect(page.locator("dialog .link")).to_be_visible()
    faults += page.evaluate(MEASURE)
    page.keyboard.press("Escape")
    page.set_viewport_size({"width": 1024, "height": 700})
    faults += page.evaluate(MEASURE)
    assert not faults, "\n".join(dict.fromkeys(faults))


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_other_pages_can_be_read(devices, server, served, language):
    table, _player = busy_table(served, "survival")
    page = devices.phone(server.host_link, locale=language, settles=False, **NARROW)
    faults = []
    invitation = f"/join/{table.seating.invite(table.seat_as(), 'player')}"
    papers = [
        f"/paper/{game}/{paper}" for game in ("chassis", "survival") for paper in ("sheet", "reference")
    ]
    for path in ("/", invitation, "/odds", "/rules/chassis", "/rules/survival", *papers):
        page.goto(path)
        expect(page.locator(":not(:defined)")).to_have_count(0)
        page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
        faults += [f"{path}: {fault}" for fault in page.evaluate(MEASURE)]
    assert not faults, "\n".join(faults)
