"""A GM gives an imported table's seats back, and manages them while the players come and go."""

import io

from playwright.sync_api import expect

from tablewright.table.archive import export_archive, import_archive
from tests.web.routes.test_roster import ANDROID, IPHONE


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def test_reseating_presence_one_device_and_language(devices, served, train, accessible):
    train.seating.admit("Ben", "player")
    archive = "".join(export_archive(train, train.seat_as())).encode()
    table = import_archive(served, io.BytesIO(archive), "Copy")
    gm = devices.at(table, table.seat_as())
    press(gm, "Give them their seats")
    step = gm.get_by_role("dialog", name="Ana's seat")
    link = step.locator(".link").inner_text()
    phone, tablet = (devices.phone(link, user_agent=agent, settles=False) for agent in (IPHONE, ANDROID))
    expect(step.get_by_role("status").first).to_have_text("Ana is back.")
    expect(step.locator(".link")).to_have_text(link)
    accessible(gm)
    press(step, "Next: Ben")
    press(gm.get_by_role("dialog", name="Ben's seat"), "Done")
    expect(gm.locator("#reseat")).to_contain_text("Waiting for their seats: Ben.")
    press(gm, "Not now")
    gm.reload()
    expect(gm.locator("#reseat")).to_be_hidden()

    press(gm, "Menu")
    press(gm, "Seats and invitations")
    ana = gm.get_by_role("group", name="Ana")
    expect(ana.locator(".devices .here")).to_have_count(2)
    accessible(gm)
    press(ana, "Shut out Safari on iPhone")
    press(gm.get_by_role("dialog", name="Shut out this device?"), "Shut out")
    expect(phone.get_by_role("alert")).to_contain_text("You have no seat")
    expect(ana.get_by_role("listitem")).to_have_count(1)

    # Chosen on another device. Her browser then opens the GM's seat too, which is in English.
    table.seating.prefer(table.seating.find("Ana"), language="es")
    expect(tablet.locator("html")).to_have_attribute("lang", "es")
    other_tab = tablet.context.new_page()
    other_tab.goto(f"/seat/{table.seating.link(table.seat_as(), 'gm')}")
    expect(other_tab.locator("html")).to_have_attribute("lang", "en")
    press(tablet, "Menú")
    with tablet.expect_popup() as rules:
        tablet.get_by_role("link", name="Reglas").click()
    expect(rules.value.locator("html")).to_have_attribute("lang", "es")

    tablet.close()
    expect(ana.locator(".here")).to_have_count(0)
