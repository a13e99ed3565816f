import re

from playwright.sync_api import expect

# Elements that reach past the edge of the sheet, or whose own content does not fit them.
_CLIPPED = """[...document.querySelectorAll('.leaflet :is(h1, li, td, p)')].filter((each) =>
    each.scrollWidth > each.clientWidth + 1
    || each.getBoundingClientRect().right > each.closest('.leaflet').getBoundingClientRect().right + 1
).length"""


def test_a_player_finds_a_rule_on_a_phone(devices, accessible):
    page = devices.phone("/rules/survival")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("searchbox").fill("grapling")
    expect(page.locator("#found h3").first).to_contain_text("Grapple")
    expect(page.locator("#everything")).to_be_hidden()
    page.locator("#found h3 a").first.tap()
    expect(page.locator("#grapple")).to_be_in_viewport()
    assert page.url.endswith("/rules/survival#grapple")
    page.goto("/rules?q=scatter")
    accessible(page)


def test_a_blank_sheet_fits_one_page_and_long_words_stay_on_it(devices, served):
    page = devices.laptop("about:blank")
    for game in ("chassis", "survival"):
        page.goto(f"/paper/{game}/sheet")
        # Letter is the shorter of the two papers.
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
    table = served.create("Long", "chassis", {})
    gm = table.seat_as()
    table.do(gm, "add-character", {"name": "W" * 100, "past": "m" * 4000})
    page.goto(f"/seat/{table.seating.link(gm, gm.id)}")
    page.goto(f"/t/{table.campaign.id}/{gm.id}/paper/sheet")
    expect(page.get_by_text("m" * 4000)).to_be_visible()
    assert page.evaluate(_CLIPPED) == 0
