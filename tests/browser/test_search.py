"""The search box, from the table's screen to the place."""

from playwright.sync_api import expect

from tests.browser.chassis_play import button
from tests.support.databases import write


def typed(page, words):
    """One tap opens the box, and the keys then go into it."""
    button(page, "Search").click()
    expect(page.locator(".search-box input")).to_be_focused()
    page.keyboard.type(words)
    return page.locator(".search-box")


def test_two_taps_find_who_the_smuggler_was(devices, train, accessible):
    gm, ana = train.seat_as(), train.seat_as("Ruth")
    train.do(gm, "add-character", {"name": "Voss", "npc": True, "hidden": True, "archetype": "Smuggler"})
    card = train.binder.add(gm, "Ilse Marr", "She runs the <b>smugglers</b>. %% For the Crown. %%")
    train.binder.reveal(gm, card.id)
    write(train, "A smuggler left by the roof.")
    for n in range(12):
        write(train, f"The bell strikes {n}.")

    laptop = devices.at(train, gm)
    box = typed(laptop, "who was the smuggler?")
    expect(box.locator(".found h3")).to_contain_text(["Characters", "Cards", "The log"])
    box.locator(".person-results button").click()
    expect(laptop.locator("dialog[open]").last.get_by_role("heading", name="Voss")).to_be_visible()
    assert laptop.taps == 2

    train.do(gm, "send-off", {"characters": ["Voss"]})
    laptop.reload()
    expect(typed(laptop, "smuggler").locator(".person-results")).to_contain_text("Offstage")
    box.locator(".person-results button").click()
    expect(laptop.locator("dialog[open]").last.locator("dl")).to_contain_text("Smuggler")

    phone = devices.at(train, ana)
    box = typed(phone, "SMÚGGLER")
    expect(box.locator(".found h3")).to_have_text(["Cards", "The log"])
    expect(box.locator(".card-results small")).to_have_text("She runs the <b>smugglers</b>.")
    accessible(phone)
    box.locator(".card-results button").click()
    expect(phone.locator("dialog[open]").last.get_by_role("heading", name="Ilse Marr")).to_be_visible()
    assert phone.taps == 2

    # The list waits behind the card.
    phone.keyboard.press("Escape")
    box.locator(".entry-results button").click()
    expect(phone.locator(".sought")).to_contain_text("A smuggler left by the roof.")
    expect(phone.locator(".sought")).to_be_in_viewport()
