"""A Spanish phone and an English laptop at one table."""

from playwright.sync_api import expect

from tests.browser.chassis_play import turn_to


def test_a_spanish_keypad_leaves_room_for_its_sentence(devices, train):
    seat = train.seating.prefer(train.seat_as("Ruth"), language="es", real_dice=True)
    assert devices.at(train, seat).locator(".keypad .prompt").bounding_box()["height"] < 70


def test_a_spanish_phone_plays_in_spanish_while_the_gm_reads_english(devices, served):
    table = served.create("Tren", "chassis", {"base": "1D12"})
    phone = devices.phone(f"/join/{table.seating.invite(table.seat_as(), 'player')}", locale="es-ES")
    phone.get_by_label("Tu nombre").fill("Ana")
    phone.get_by_role("button", name="Unirse").click()

    phone.get_by_role("button", name="Elegir un pregenerado").click()
    phone.get_by_role("button", name="Odessa Pike").click()
    expect(phone.locator("#latest")).to_contain_text("Odessa Pike se une a la historia: Tahúr del Misisipi.")
    expect(turn_to(phone, "Ficha").locator("#cast")).to_contain_text("Una Derringer en la manga")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360

    gm = devices.at(table, table.seat_as())
    expect(gm.locator("#latest")).to_contain_text("Odessa Pike joins the story: Tahúr del Misisipi.")

    phone.get_by_role("button", name="Buscar").click()
    phone.get_by_role("searchbox").fill("enfasis giro")
    expect(phone.locator(".commands button:visible").first).to_contain_text("Giro de la historia")
