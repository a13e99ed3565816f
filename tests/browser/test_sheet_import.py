from playwright.sync_api import expect

from tablewright.table.sheet_file import export_sheet


def upload(page, data):
    page.get_by_label("Add a character from a sheet").set_input_files(
        {"name": "sheet.toml", "mimeType": "application/toml", "buffer": data}
    )
    page.get_by_role("button", name="Import the sheet").click()


def test_a_player_brings_their_own_sheet_and_the_gm_grants_the_rest(served, devices):
    elsewhere, table = (served.create(name, "chassis") for name in ("Elsewhere", "Here"))
    gm = table.seat_as()
    elsewhere.do(gm, "add-character", {"name": "Łucja", "emphasis": 2})
    sheet = export_sheet(elsewhere.view(elsewhere.seat_as("Łucja")), "Łucja")
    phone, laptop = devices.at(table, table.seating.admit("Ana", "player")[0]), devices.at(table, gm)
    phone.get_by_role("button", name="Menu").click()
    phone.get_by_role("dialog").get_by_text("Files", exact=True).click()

    upload(phone, sheet.encode("cp1250"))
    expect(phone.get_by_role("dialog")).to_contain_text("save it as UTF-8")
    upload(phone, sheet.encode())
    expect(phone.get_by_text("Waiting for the GM")).to_be_in_viewport()

    laptop.get_by_role("button", name="Grant it").click()
    expect(phone.get_by_text("Waiting for the GM")).to_have_count(0)
    assert "emphasis = 2" in export_sheet(table.view(gm), "Łucja")
