"""A table is pasted from a book, checked, and rolled in the open and in secret."""

from playwright.sync_api import expect

BOOK = "2d6 Weather\n2–6 Fog rolls in from\nthe marsh\n7 Rain\n9–12 Sun"


def test_a_pasted_table_is_rolled_in_two_taps(devices, pharmacy):
    table = pharmacy
    gm, ana = (devices.at(table, seat) for seat in table.seating.all())
    gm.evaluate(
        "import('/static/dialogs.js').then((m) => m.openDialog(location.pathname + '/binder/new?kind=table'))"
    )
    gm.get_by_role("textbox", name="Title").fill("Skies")
    text = gm.locator(".editor textarea")
    text.focus()
    gm.keyboard.insert_text(BOOK)
    preview = gm.locator(".previewed")
    expect(preview.locator("tbody tr")).to_have_text(
        ["2–6 Fog rolls in from the marsh 41.67% (5/12)", "7 Rain 16.67% (1/6)", "9–12 Sun 27.78% (5/18)"],
        use_inner_text=True,
    )
    expect(preview).to_contain_text("There is a gap: no row has 8.")
    text.fill(text.input_value().replace("9–12", "8–12"))
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator(".card-pane article")).to_contain_text("Sun")
    gm.keyboard.press("Escape")

    for button, seen in (("Roll in secret on “Skies”", 0), ("Roll on “Skies”", 1)):
        gm.taps = 0
        gm.locator("#at-hand").get_by_role("button", name="Roll on “Skies”").click()
        gm.locator("dialog").get_by_role("button", name=button).click()
        expect(gm.locator("dialog")).to_have_count(0)
        expect(gm.locator("#latest")).to_contain_text("on Skies")
        expect(ana.locator("#latest").get_by_text("on a table")).to_have_count(seen)
        assert gm.taps == 2

    table.binder.reveal(
        table.seat_as(), table.binder.add(table.seat_as(), "Omens", "| d2 | |\n|-|-|\n|1-2|Owl|").id
    )
    ana.get_by_role("button", name="Oracle").tap()
    expect(ana.locator("dialog")).to_contain_text("Omens")
    expect(ana.locator("dialog")).not_to_contain_text("Skies")
    ana.get_by_role("textbox", name="Question").fill("Is it locked?")
    ana.get_by_role("button", name="Roll on “Likely oracle”").tap()
    expect(gm.locator("#latest")).to_contain_text("Is it locked? · Rolled")
    assert ana.taps == 2
