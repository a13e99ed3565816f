"""Everybody's own hours, a journey and a downtime, on the screens."""

from playwright.sync_api import expect


def send(page, label):
    page.locator("dialog").get_by_role("button", name=label).last.click()
    page.wait_for_selector("dialog", state="detached")


def test_a_party_rests_travels_and_spends_a_downtime(served, devices, accessible):
    table = served.create("The Road", "survival")
    boss, (seat, _link) = table.seat_as(), table.seating.admit("Ana", "player")
    table.do(seat, "add-character", {"name": "Mara", "ready_made": "fixer"})
    table.do(boss, "add-character", {"name": "Bo", "ready_made": "bruiser"})
    table.do(boss, "task", {"character": "Bo", "task": "forage", "amount": 1, "kept": [5]})
    gm, phone = devices.at(table, boss), devices.at(table, seat)
    expect(phone.locator("#hours")).to_contain_text("Mara at 08:00, with 2 hours in hand")
    expect(gm.locator("#hours")).to_contain_text("22 hours until the day ends")

    gm.get_by_role("button", name="Day 1, 10:00").click()
    gm.get_by_role("button", name="Journey").click()
    gm.get_by_label("Destination").fill("The Dam")
    gm.get_by_role("spinbutton", name="Distance in km").fill("90")
    send(gm, "Set out")
    expect(phone.locator(".journey")).to_contain_text("0 of 90 km")
    phone.locator(".journey").get_by_role("button", name="Travel").click()
    expect(phone.locator("dialog")).to_contain_text("40 of the 90 km left to The Dam on a success")
    phone.keyboard.press("Escape")

    gm.locator(".journey").get_by_role("button", name="Travel").click()
    gm.locator("dialog").get_by_role("spinbutton", name="Hours").fill("14")
    expect(gm.locator("dialog")).to_contain_text("Day 2 begins.")
    gm.keyboard.press("Escape")
    table.do(boss, "travel", {"character": "Bo", "hours": 4, "behind": ["Mara"], "kept": [15]})
    expect(gm.locator(".journey .stretch")).to_have_count(2)
    expect(phone.locator(".journey")).to_contain_text("16 of 90 km")
    accessible(phone)

    gm.get_by_role("button", name="Day 1, 14:00").click()
    gm.get_by_role("button", name="Set the clock").click()
    gm.locator("dialog").get_by_role("spinbutton", name="Day").fill("2")
    expect(gm.locator("dialog")).to_contain_text("Mara eats")
    gm.keyboard.press("Escape")
    gm.get_by_role("button", name="Day 1, 14:00").click()
    gm.get_by_role("button", name="Let hours pass").click()
    send(gm, "Let hours pass")
    expect(phone.locator("#hours")).to_have_text("17 hours until the day ends at 08:00")

    gm.get_by_role("button", name="Downtime").click()
    send(gm, "Downtime")
    expect(phone.locator("#hours")).to_contain_text("7 days of downtime left")
    table.do(seat, "task", {"character": "Mara", "task": "pastime"})
    expect(phone.locator("#hours")).to_contain_text("6 days of downtime left")
    gm.locator(".journey").get_by_role("button", name="Travel").first.click()
    send(gm, "Roll")
    expect(gm.locator("#hours")).to_contain_text("Mara, Bo 6 days of downtime left")
    gm.locator("#hours").get_by_role("button", name="End the downtime").click()
    expect(phone.locator("#hours")).to_have_count(0)


def test_a_traveller_goes_back_to_the_one_who_stayed(served, devices):
    table = served.create("The Road", "survival")
    boss, (seat, _link) = table.seat_as(), table.seating.admit("Ana", "player")
    table.do(seat, "add-character", {"name": "Mara", "ready_made": "fixer"})
    table.do(boss, "add-character", {"name": "Bo", "ready_made": "bruiser"})
    table.do(boss, "journey", {"destination": "The Dam", "distance": 8, "travellers": ["Mara"]})
    table.do(boss, "travel", {"character": "Mara", "kept": [15]})
    phone = devices.at(table, seat)
    phone.locator(".journey").get_by_role("button", name="Go back: Mara").click()
    expect(phone.locator(".journey")).to_contain_text("The way back to Bo")
    table.do(boss, "travel", {"character": "Mara", "kept": [15]})
    expect(phone.locator(".journey")).to_have_count(0)
