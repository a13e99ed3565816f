"""Buying, describing, loading, wearing and selling, on a phone."""

from playwright.sync_api import expect

from tablewright.games.survival.state.survivor import Survivor
from tests.browser.chassis_play import turn_to


def mara(table):
    return table.view(table.seat_as()).state.all(Survivor)[0]


def trading(phone):
    turn_to(phone, "Play").get_by_role("radio", name="Actions").tap()
    phone.get_by_role("button", name="Buy or sell").tap()
    return phone.locator("dialog")


def test_a_shotgun_is_described_and_fed_and_a_sale_shows_what_it_brings(devices, pharmacy, accessible):
    phone = devices.at(pharmacy, pharmacy.seating.find("Ana"))
    pharmacy.do(pharmacy.seat_as(), "trade", {"character": "Mara", "item": "Shotgun", "price": 30})
    expect(phone.locator(".waiting")).to_contain_text("What is Mara's Shotgun?")
    phone.get_by_role("button", name="Say what it is").tap()
    dialog = phone.locator("dialog")
    dialog.get_by_role("radio", name="Long Arms").tap()
    dialog.get_by_role("spinbutton", name="Magazine").fill("2")
    dialog.get_by_role("button", name="Save").tap()
    expect(turn_to(phone, "Sheet").locator(".kit").first).to_contain_text("Long Arms, 0/2 loaded")

    trading(phone).get_by_role("textbox", name="What is bought").fill("Slugs")
    dialog.get_by_role("radio", name="Ammunition").tap()
    dialog.locator("[data-key=feeds]").get_by_role("radio", name="Shotgun").tap()
    dialog.get_by_role("spinbutton", name="How many").fill("18")
    dialog.get_by_role("spinbutton", name="Price in all").fill("9")
    expect(dialog).to_contain_text("Mara buys Slugs ×18 for 9.")
    accessible(phone)
    dialog.get_by_role("button", name="Buy", exact=True).tap()
    phone.get_by_role("button", name="Reload").tap()
    expect(turn_to(phone, "Sheet").locator(".kit").first).to_contain_text("2/2 loaded")

    trading(phone).get_by_role("radio", name="Sell").tap()
    dialog.get_by_role("radio", name="Slugs").tap()
    dialog.get_by_role("spinbutton", name="How many").fill("16")
    expect(dialog).to_contain_text("Mara sells Slugs ×16 for 8.")
    dialog.get_by_role("button", name="Sell", exact=True).tap()
    expect(phone.locator("#latest")).to_contain_text("sells Slugs")
    assert mara(pharmacy).money == 50 - 30 - 9 + 8


def test_a_plain_find_is_answered_and_armor_put_on_with_a_tap_each(devices, pharmacy):
    gm = pharmacy.seat_as()
    pharmacy.do(gm, "loot", {"character": "Mara", "gains": {"Rope": 1}, "item": "Vest", "armor": 2})
    phone = devices.at(pharmacy, pharmacy.seating.find("Ana"))
    phone.get_by_role("button", name="Tool or other").tap()
    expect(phone.get_by_text("What is Mara's Rope?")).to_have_count(0)
    turn_to(phone, "Sheet").get_by_role("button", name="Put it on").tap()
    expect(phone.locator(".vitals")).to_contain_text("Muscular + Armor 2")
    # The third tap turned to the sheet.
    assert (phone.taps, mara(pharmacy).items["Rope"].kind) == (3, "tool")
